"""A drop is not a leave, whichever way the connection goes."""

from tests.faults import drops
from tests.harness.server import NO_RATE_LIMIT


async def test_each_way_of_dropping_keeps_the_seat(casino, start_redis):
    await casino.open(start_redis(), config=NO_RATE_LIMIT + drops.TABLES, punters=0)
    for way in drops.WAYS:
        await drops.drop_player(casino, way)
    for fault in (drops.abandon_login, drops.pile_up_dead_sockets, drops.guess_invites):
        await fault(casino)


async def test_deal_shows_on_a_connection_to_another_server(casino, start_redis, raw):
    await casino.open(start_redis(), config=drops.TABLES, punters=0)
    ada, tab = [await raw(server) for server in casino.servers]
    await tab.sit("slow")
    round = await ada.sit("slow", token=tab.welcome["token"])
    await ada.ask("ready", table="slow", round=round)
    await tab.expect("deal_pressed", table="slow", round=round)
