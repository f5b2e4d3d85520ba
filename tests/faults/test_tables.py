"""Races between tabs and with the clock, and a host who changes things in mid-round."""

import asyncio
import time
from random import Random

import pytest

from tests.faults.books import PREFIX, Books, read_history
from tests.faults.casino import RICH, eventually
from tests.faults.mishaps import step_with
from tests.harness.metrics import reads
from tests.harness.server import CONFIG, NO_RATE_LIMIT, ON_DEAL

TWO_ON_DEAL = f"{CONFIG}[tables.side]\n{ON_DEAL}"


@pytest.fixture
async def tabs(casino, start_redis, raw):
    """One player in two tabs, on different processes, seated at `main` and `side` in both."""
    await casino.open(start_redis(), config=f"starting_balance = 1\n{TWO_ON_DEAL}", punters=0)
    first, second = [await raw(server) for server in casino.servers]
    await first.sit()
    await second.sit(token=first.welcome["token"])
    for tab in (first, second):
        await tab.watch("side")
    # The first tab's process has heard of the second once the pool shows what came after.
    await (await raw(casino.servers[1])).watch()
    await first.expect("pool", table="main", spectators=1)
    return first, second


async def test_tabs_on_different_processes_stay_in_step(tabs):
    first, second = tabs
    await first.bet(1, banker=100)
    assert (await second.expect("position", rev=1))["stakes"] == {"banker": 100}
    assert (await second.bet(1, tie=100))["code"] == "stale_bet"
    await second.bet(1, rev=2, player=100)
    assert (await first.expect("position", rev=2))["stakes"] == {"player": 100}

    # The player is one player, so Deal in either tab is enough.
    assert await second.deal(1) == await first.expect("result")
    assert await first.expect("settled") == await second.expect("settled")
    for tab in tabs:
        await tab.expect("betting_open", round=2)
    stories = [[m for m in tab.seen if "seq" in m and m["type"] != "snapshot"] for tab in tabs]
    since_both_sat = [m for m in stories[0] if m["table"] == "main" and m["type"] != "betting_open"]
    assert since_both_sat == [m for m in stories[1] if m["type"] != "betting_open"]


async def test_two_tabs_at_two_tables_race_for_the_last_dollar(casino, tabs):
    first, second = tabs
    for rev in range(1, 200, 2):
        bets = [first.bet(1, rev, "main", player=100), second.bet(1, rev, "side", player=100)]
        answers = await asyncio.gather(*bets[:: 1 if rev % 4 == 1 else -1])
        assert sorted(each.get("code", "ok") for each in answers) == ["insufficient_funds", "ok"]
        [winner] = (answer for answer in answers if answer["type"] == "bet_ok")
        assert winner["balance"] == 0
        assert (await first.bet(1, rev + 1, winner["table"]))["balance"] == 100
    assert len(Books(casino.store).bets) == 200


async def test_a_bet_on_the_deadline_is_either_taken_and_settled_or_refused(
    serve, start_redis, raw
):
    redis, random = start_redis(), Random(1)
    pace = "betting_seconds = 0.15\ncard_seconds = 0\nresult_seconds = 0\n"
    server = serve(f"{RICH}[tables.main]\n{pace}", redis=redis.url)
    players = [await raw(server) for _ in range(20)]
    await asyncio.gather(*(player.sit() for player in players))
    answers = {}

    async def bet_at(player, opened, offset):
        await asyncio.sleep(opened["closes_at"] / 1000 + offset - time.time())
        key = player.welcome["player_id"], "main", opened["round"], 1
        answers[key] = (await player.bet(opened["round"], banker=100)).get("code", "ok")

    watcher = await raw(server)
    await watcher.watch()
    while len(answers) < 200 or len(set(answers.values())) < 2:
        opened = await watcher.expect("betting_open")
        await asyncio.gather(*(bet_at(p, opened, random.uniform(-0.01, 0.003)) for p in players))
    await watcher.expect("betting_open", round=opened["round"] + 1)
    server.stop()

    books = Books(redis.client)
    assert set(answers.values()) == {"ok", "betting_closed"}
    assert books.bets.keys() == {key for key, answer in answers.items() if answer == "ok"}
    assert not books.unsettled


async def test_the_deadline_holds_with_no_coordinator_to_announce_it(casino, start_redis, raw):
    config = f"{NO_RATE_LIMIT}[tables.main]\nbetting_seconds = 0.3\n"
    await casino.open(start_redis(), servers=1, config=config, punters=0)
    closing = casino.proxy.trap(*step_with("betting_closed"), after_it_ran=False)
    ada = await raw(casino.servers[0])
    round = await ada.sit()
    await closing.sprung()
    assert (await ada.bet(round, banker=100))["code"] == "betting_closed"
    closing.cut()


async def test_a_round_is_settled_under_the_rules_that_it_was_bet_under(serve, start_redis, raw):
    redis = start_redis()
    banker_wins = 'cards = "2S 9H 3C KD"\n'
    server = serve(f"{CONFIG}{banker_wins}", redis=redis.url)
    ada = await raw(server)
    round = await ada.sit()
    await ada.bet(round, banker=40_000)
    server.kill()
    server.config.write_text(f"{CONFIG}{banker_wins}commission_percent = 50\nmax_bet = 100\n")

    again = await raw(server.start())
    assert await again.sit(token=ada.welcome["token"]) == round
    assert (await again.bet(round, rev=2, banker=20_000))["type"] == "bet_ok"
    await again.deal(round)
    assert (await again.expect("settled"))["returned"] == 39_000
    assert (await again.expect("shoe_ended"))["reason"] == "rules_changed"
    await again.expect("betting_open", round=round + 1)
    assert (await again.bet(round + 1, banker=20_000))["code"] == "bad_stake"
    await again.bet(round + 1, banker=10_000)
    await again.deal(round + 1)
    assert (await again.expect("settled"))["returned"] == 15_000


async def test_a_removed_table_finishes_its_round_and_may_come_back(casino, start_redis, raw):
    redis = start_redis()
    server = await casino.add_server(TWO_ON_DEAL, redis=redis.url)
    ada = await raw(server)
    round = await ada.sit("side")
    await ada.bet(round, table="side", banker=500)
    server.kill()
    server.config.write_text(CONFIG)

    again = await raw(server.start())
    assert await again.sit("side", token=ada.welcome["token"]) == round
    await again.deal(round, "side")
    assert (await again.expect("settled"))["stakes"] == {"banker": 500}
    closed = await again.expect("table_closed")
    assert (await again.ask("join", table="side"))["code"] == "no_such_table"
    assert read_history(redis.client, "side")[-1]["reason"] == "table_closed"

    await casino.add_server(TWO_ON_DEAL, redis=redis.url)
    await eventually(lambda: server.get("/table/side")[0] == 200, "the table to reopen")
    assert await again.watch("side") > round
    assert again.snapshot["seq"] > closed["seq"]
    assert not Books(redis.client).unsettled


async def test_a_table_that_cannot_be_run_holds_up_no_other(serve, start_redis, raw):
    redis = start_redis()
    server = serve(TWO_ON_DEAL, redis=redis.url)
    server.stop()
    secret = redis.client.hget(f"{PREFIX}secrets", "side")
    redis.client.hset(f"{PREFIX}secrets", "side", secret[:-3])

    ada = await raw(server.start())
    await ada.deal(await ada.sit())
    await eventually(lambda: "Table side is stuck" in server.log, "the table to be named")
    await asyncio.to_thread(reads, server, tables_led=2, tables_stalled=1)
    redis.client.hset(f"{PREFIX}secrets", "side", secret)
    await ada.deal(await ada.watch("side"), "side")
    await asyncio.to_thread(reads, server, tables_stalled=0)
