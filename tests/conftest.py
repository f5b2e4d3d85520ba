from itertools import count

import pytest
from hypothesis import settings

from tests.harness.raw import RawClient
from tests.harness.redis import RedisServer
from tests.harness.server import CONFIG, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep tests away from the user's own house and remembered players."""
    for kind in ("DATA", "STATE", "CONFIG"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / "home" / kind.lower()))


@pytest.fixture
def serve(tmp_path):
    """Start servers: `serve(config_text, *flags, redis=url)`. A logged traceback fails the test."""
    servers = []

    def start(config=CONFIG, *arguments, redis=None):
        servers.append(Server(tmp_path / f"server{len(servers)}", config, *arguments, redis=redis))
        return servers[-1].start()

    yield start
    for server in servers:
        server.close()
    for server in servers:
        assert "Traceback" not in server.log, server.log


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
