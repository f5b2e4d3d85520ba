"""Nothing in an earlier queue waits for a later one. Here the later one stands still in Redis."""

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
