import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.harness.raw import RawClient
from tests.web.profiles import Profiles
from tests.web.relay import Relay
from tests.web.visitor import launch_chromium

expect.set_options(timeout=30_000)

# The tests here share one browser, and so one event loop.
shared_loop_fixture = pytest_asyncio.fixture(loop_scope="session")

_THRIFT = (
    # With no memory for tiles, pages are laid out and painted but never turned into pixels, which
    # no test reads. Take this out for a screenshot.
    "--force-gpu-mem-available-mb=0",
    # A page here lives for seconds, so more processes and optimised code cost more than they save.
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    "--js-flags=--max-optimized-bytecode-size=0 --single-threaded-gc --min-semi-space-size=16",
)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with async_playwright() as playwright:
        yield await launch_chromium(playwright, *_THRIFT)


@pytest.fixture(scope="session")
def profiles(browser):
    return Profiles(browser)


@shared_loop_fixture
async def visit(profiles, serve, relay):
    """Open a page in a browser profile of its own. Any console error fails the test.

    A test that measures a first load or the browser's memory asks for a `brand_new` profile.
    It names `serve` and `relay` so that pages close first, and none finds its server gone.
    """
    visitors = []

    async def open_page(url, **options):
        visitors.append(await profiles.lend(**options))
        await visitors[-1].page.goto(url)
        return visitors[-1]

    yield open_page
    complaints = [complaint for visitor in visitors for complaint in visitor.complaints]
    for visitor in visitors:
        await profiles.take_back(visitor)
    assert complaints == []


@shared_loop_fixture
async def relay():
    """Put a relay in front of a server: `await relay(server)`."""
    relays = []

    async def start(server):
        relays.append(await Relay(server).start())
        return relays[-1]

    yield start
    for started in relays:
        await started.stop()


@shared_loop_fixture
async def raw():
    clients = []

    async def open_client(server):
        clients.append(await RawClient.connect(server.ws_url))
        return clients[-1]

    yield open_client
    for client in clients:
        client.socket.transport.abort()
