"""The tables are shared out among the servers of a house."""

import asyncio

from tests.harness.metrics import reads
from tests.harness.tables import NO_RATE_LIMITS, table

TABLES = [f"t{number}" for number in range(12)]
CONFIG = NO_RATE_LIMITS + "".join(table(name) for name in TABLES)


async def lead(count, *servers):
    for server in servers:
        await asyncio.to_thread(reads, server, tables_led=count)


async def stops_listing_tables(client):
    """A house may have had 100,000 tables, so servers that are even must not go through them."""
    for _ in range(8):
        client.config_resetstat()
        await asyncio.sleep(1)
        if "cmdstat_hgetall" not in client.info("commandstats"):
            return True
    return False


async def test_tables_move_in_mid_round_as_servers_join_and_leave(serve, start_redis, raw):
    redis = start_redis()
    url = redis.url
    first = serve(CONFIG, redis=url)
    players = {name: await raw(first) for name in TABLES}
    for name, player in players.items():
        await player.bet(await player.sit(name), table=name, banker=500)

    second, third = [await asyncio.to_thread(serve, CONFIG, redis=url) for _ in range(2)]
    await lead(4, first, second, third)
    await asyncio.to_thread(third.stop)
    await lead(6, first, second)
    assert await stops_listing_tables(redis.client)

    for name, player in players.items():
        await player.deal(1, name)
        settled = await player.expect("settled")
        assert (settled["stakes"], settled.get("void")) == ({"banker": 500}, None)
