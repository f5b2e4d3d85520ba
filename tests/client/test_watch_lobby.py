"""The SDK's live lobby."""

from baccarat_protocol.wire.notices import LobbyNews
from tests.client.tables import heard


async def test_a_watcher_gets_the_whole_lobby_on_each_connection_until_it_stops(place, sdk, relay):
    wire = await relay(place)
    client = await sdk(wire)
    await client.watch_lobby()
    assert place.name in heard(client, LobbyNews)[0].order

    updates = client.updates()
    wire.cut()
    async for update in updates:
        if isinstance(update, LobbyNews) and update.order:
            break
    assert place.name in update.order

    await client.watch_lobby(False)
    wire.cut()
    await client.lobby()
    assert [request.get("on", True) for request in wire.sent("watch_lobby")] == [True, True, False]
