"""One table's stored state is damaged, and the house carries on."""

import pytest

from tests.faults import mishaps
from tests.faults.books import PREFIX
from tests.faults.casino import eventually
from tests.harness.server import CONFIG, ON_DEAL
from tests.harness.tables import table

TWO_TABLES = f"{CONFIG}[tables.side]\n{ON_DEAL}"
DAMAGE = {
    "garbage": lambda redis: redis.hset(f"{PREFIX}table:side", "view", b"\xc1 no view"),
    "missing": lambda redis: redis.hdel(f"{PREFIX}table:side", "view"),
    "wrong shape": lambda redis: redis.hset(f"{PREFIX}table:side", "view", b"\x80"),
    "bad step": lambda redis: redis.rpush(f"{PREFIX}tail:side", b"\x91\x01"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
async def test_a_damaged_view_is_rebuilt_with_its_roads_and_bets(serve, start_redis, raw, damage):
    redis = start_redis()
    server = serve(TWO_TABLES, redis=redis.url)
    ada = await raw(server)
    await ada.sit("side")
    for round in (1, 2):
        await ada.deal(round, "side")
        await ada.expect("betting_open", round=round + 1)
    await ada.bet(3, table="side", banker=500)
    before = await ada.ask("join", table="side")
    server.stop()
    damage(redis.client)

    again = await raw(server.start())
    assert await again.sit(token=ada.welcome["token"]) == 1
    await eventually(lambda: server.get("/table/side")[0] == 200, "the table to be rebuilt")
    assert await again.watch("side") == 3
    for field in before.keys() - {"id", "now", "pool"}:
        assert again.snapshot[field] == before[field], field
    await again.deal(3, "side")
    assert (await again.expect("settled"))["stakes"] == {"banker": 500}
    assert "Rebuilt the view of table side" in server.log


async def test_a_table_that_cannot_be_rebuilt_is_left_out(serve, start_redis, raw):
    redis = start_redis()
    server = serve(TWO_TABLES, redis=redis.url)
    server.stop()
    redis.client.hset(f"{PREFIX}table:side", mapping={"view": "?", "notes": "?"})

    ada = await raw(server.start())
    await ada.deal(await ada.sit())
    assert (await ada.ask("join", table="side"))["code"] == "no_such_table"
    assert "Table side is left out" in server.log


async def test_a_hand_in_play_survives_the_loss_of_its_view(casino, start_redis):
    await casino.open(start_redis())
    await mishaps.damage_view(casino)
    await casino.check()


async def test_no_card_is_shown_twice_after_a_rebuild(serve, start_redis, raw):
    redis = start_redis()
    server = serve(table(card_seconds=600), redis=redis.url)
    ada = await raw(server)
    await ada.ask("ready", table="main", round=await ada.sit())
    card = await ada.expect("card")
    server.stop()
    redis.client.hdel(f"{PREFIX}table:main", "view")

    again = await raw(server.start())
    await eventually(lambda: server.get("/table/main")[0] == 200, "the table to be rebuilt")
    assert (await again.ask("join", table="main"))["cards"] == [card]
