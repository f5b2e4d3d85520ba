"""Nothing in an earlier queue waits for a later one. Here the later one stands still in Redis."""

import asyncio

from tests.harness.server import NO_RATE_LIMIT
from tests.harness.tables import table

CONFIG = NO_RATE_LIMIT + table("main") + table("other") + table("den", invite="sesame")


async def test_play_passes_joins_and_both_pass_reads(casino, start_redis, raw):
    await casino.open(start_redis(), servers=1, config=CONFIG, punters=0)
    ada, bob = await raw(casino.servers[0]), await raw(casino.servers[0])
    round = await ada.sit()
    await ada.watch("den", invite="sesame")

    def answered():
        return {message.get("id") for message in ada.seen} & {101, 102, 103}

    # A held call is sent again after three seconds, and is then held again.
    reads = [casino.proxy.trap("XRANGE", after_it_ran=False) for _ in range(10)]
    await ada.send("get_history", id=101, table="main")
    await reads[0].sprung()
    await ada.send("get_shoes", id=102, table="den")
    assert (await ada.ask("leave", table="den"))["type"] == "ok"
    assert (await ada.bet(round, tie=100))["type"] == "bet_ok"
    await bob.sit(name="Bob")
    await bob.expect("pool", players=2, totals={"tie": 100})
    await bob.ask("leave", table="main")

    joins = [casino.proxy.trap("seat_take", after_it_ran=False) for _ in range(10)]
    await ada.send("join", id=103, table="other")
    await joins[0].sprung()
    assert (await ada.bet(round, 2, tie=200))["type"] == "bet_ok"
    await ada.deal(round)
    assert not answered()

    casino.proxy.disarm()
    for trap in reads + joins:
        if trap.caller is not None:
            trap.cut()
    replies = [await ada.expect(id=number) for number in (101, 102, 103)]
    assert [reply["type"] for reply in replies] == ["history", "shoes", "snapshot"]


async def test_the_time_says_that_redis_is_frozen_while_a_bet_waits(casino, start_redis, raw):
    await casino.open(start_redis(), servers=1, config=CONFIG, punters=0)
    ada = await raw(casino.servers[0])
    round = await ada.sit()

    async def until_store_down(expected):
        async with asyncio.timeout(60):
            while (await ada.ask("get_time")).get("store_down", False) != expected:
                await asyncio.sleep(0.1)

    with casino.frozen(casino.redis.process):
        await ada.send("bet", id=10_000, table="main", round=round, rev=1, stakes={"tie": 100})
        await until_store_down(True)
    await ada.expect("bet_ok", id=10_000)
    await until_store_down(False)
