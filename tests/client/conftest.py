from types import SimpleNamespace

import pytest

from baccarat_client.sdk import Client
from tests.client.relay import Relay


@pytest.fixture
def place(own_table):
    """Stands in for a server: its `url` is a link to the test's own table on the module's."""
    server = own_table.server
    return SimpleNamespace(
        url=own_table.url(), ws_url=server.ws_url, name=own_table.name, server=server
    )


@pytest.fixture
async def relay():
    """Start relays: `await relay(server)`."""
    started = []

    async def start(server):
        started.append(await Relay(server).start())
        return started[-1]

    yield start
    for each in started:
        await each.close()


@pytest.fixture
async def sdk():
    """Open SDK clients: `await sdk(server, name=...)`. `client.heard` has every update."""
    clients = []

    async def open_client(server, **options):
        client = Client(getattr(server, "url", server), **options)
        clients.append(client)
        client.heard = []
        client.listen(client.heard.append)
        await client.open()
        return client

    yield open_client
    for client in clients:
        await client.close()
