import gc
from itertools import count

import pytest
from hypothesis import settings

from tests.harness import server as harness
from tests.harness.order import running_order
from tests.harness.raw import RawClient
from tests.harness.redis import RedisServer
from tests.harness.server import CONFIG, Server
from tests.harness.tables import NO_RATE_LIMITS, OwnTable, table

pytest.register_assert_rewrite(
    "tests.faults.books",
    "tests.faults.casino",
    "tests.faults.cuts",
    "tests.faults.mishaps",
    "tests.faults.real_hands",
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_UNMARKED = pytest.mark.table().mark


def pytest_collection_modifyitems(items):
    places = {path: place for place, path in enumerate(running_order(test.path for test in items))}
    items.sort(key=lambda test: places[test.path])
    gc.freeze()


@pytest.fixture(scope="module", autouse=True)
def forking(request):
    """Spare each command its imports, except where it is started or measured as a user would."""
    harness.FORKING = request.path.parent.name not in ("end_to_end", "benchmarks")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep tests away from the user's own house and remembered players."""
    for kind in ("DATA", "STATE", "CONFIG"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / "home" / kind.lower()))


@pytest.fixture
def serve(tmp_path):
    """Start servers: `serve(config_text, *flags, redis=url)`. A logged traceback fails the test."""
    yield from _servers(tmp_path)


@pytest.fixture(scope="module")
def module_tables(request, tmp_path_factory):
    """One server for the module, with a table for each test that asks for `own_table`.

    The module's `HOUSE`, if it has one, is the rest of the config.
    """
    tests = [
        test
        for test in request.session.items
        if test.path == request.path and "own_table" in test.fixturenames
    ]
    names = {test.nodeid: f"t{number}" for number, test in enumerate(tests, 1)}
    sections = [
        table(names[test.nodeid], **test.get_closest_marker("table", _UNMARKED).kwargs)
        for test in tests
    ]
    config = getattr(request.module, "HOUSE", NO_RATE_LIMITS) + "".join(sections)
    with Server(tmp_path_factory.mktemp("server"), config) as server:
        yield {test: OwnTable(server, name) for test, name in names.items()}


@pytest.fixture
def own_table(request, module_tables):
    """A fresh table on the module's server, set up by the test's `table` mark."""
    own = module_tables[request.node.nodeid]
    logged = len(own.server.log)
    yield own
    assert "Traceback" not in own.server.log[logged:], own.server.log


@pytest.fixture(scope="module")
def serve_module(tmp_path_factory):
    """Like `serve`, for a fixture of module scope."""
    yield from _servers(tmp_path_factory.mktemp("servers"))


@pytest.fixture
def start_redis(tmp_path):
    """Start outside Redis servers: `start_redis(*options)`."""
    started, numbers = [], count()

    def start(*options, **keywords):
        started.append(RedisServer(tmp_path / f"redis{next(numbers)}", *options, **keywords))
        return started[-1].start()

    yield start
    for server in started:
        server.kill()


@pytest.fixture
async def raw():
    """Open raw clients: `await raw(server, encoding)`."""
    clients = []

    async def open_client(server, encoding="json", **options):
        clients.append(await RawClient.connect(server.ws_url, encoding, **options))
        return clients[-1]

    yield open_client
    for client in clients:
        client.socket.transport.abort()


def _servers(folder):
    servers = []

    def start(config=CONFIG, *arguments, **options):
        servers.append(Server(folder / f"server{len(servers)}", config, *arguments, **options))
        return servers[-1].start()

    yield start
    for server in servers:
        server.close()
    for server in servers:
        assert "Traceback" not in server.log, server.log
