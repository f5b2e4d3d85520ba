"""Servers die, freeze and are replaced, and the round goes on."""

import asyncio
import signal

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from baccarat_server.store.settlement import CHUNK
from tests.faults import mishaps
from tests.faults.books import PREFIX, Books
from tests.faults.casino import TWO_TABLES, eventually, has_ended
from tests.harness.metrics import workers_of
from tests.harness.server import CONFIG


async def test_a_gateway_is_killed_and_frozen_with_bets_in_hand(casino, start_redis):
    await casino.open(start_redis())
    # On a busy machine, every bet of the batch that is caught may have been too late.
    while not any(s.doubted and s.acks for n in casino.notebooks for s in n.slips.values()):
        await mishaps.kill_gateway(casino, after_it_ran=True)
    await mishaps.freeze_gateway(casino, after_it_ran=False)
    books = await casino.check()
    slips = {(n.player, *key): slip for n in casino.notebooks for key, slip in n.slips.items()}
    assert any(slip.doubted for key, slip in slips.items() if key in books.bets)


async def test_a_gateway_that_missed_events_sends_a_snapshot(casino, start_redis, raw):
    await casino.open(start_redis(), servers=0, punters=0)
    leader = await casino.add_server(CONFIG, redis=casino.redis.url)
    laggard = await casino.add_server(CONFIG, redis=casino.proxy.door(1))
    ada, other_tab = await raw(laggard), await raw(leader)
    await ada.sit()
    await other_tab.sit(token=ada.welcome["token"])
    await ada.bet(1, banker=500)

    reading, _ = await mishaps.catch(casino, "feed", after_it_ran=False)
    with casino.frozen(laggard.process):
        await other_tab.deal(1)
        opened = await other_tab.expect("betting_open", round=2)
        casino.store.xtrim(f"{PREFIX}feed", maxlen=1, approximate=False)
        await reading.release()

    snapshot = await ada.expect("snapshot")
    assert (snapshot["seq"], snapshot["round"], snapshot["stakes"]) == (opened["seq"], 2, {})
    assert [settled["stakes"] for settled in snapshot["settlements"]] == [{"banker": 500}]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
async def test_settlement_goes_on_from_the_chunk_where_it_stopped(casino, start_redis, raw, how):
    """Each player is on both servers, because on a busy machine either may come to lead."""
    await casino.open(start_redis(), config=CONFIG, punters=0)

    async def sit_twice():
        first, second = tabs = [await raw(each, compression=None) for each in casino.servers]
        assert await first.sit() == await second.sit(token=first.welcome["token"]) == round
        await first.bet(round, player=100, banker=200)
        return tabs

    round = 1
    players = await asyncio.gather(*(sit_twice() for _ in range(CHUNK + 20)))
    second_chunk = casino.proxy.trap("settlement_pay", lambda a: a["start"] > 0, after_it_ran=False)
    for first, _ in players:
        await first.send("ready", table="main", round=round)
    await second_chunk.sprung()
    leader = casino.servers[second_chunk.caller].process
    crowd = [tabs[1 - second_chunk.caller] for tabs in players]
    leader.send_signal(how)
    await asyncio.gather(*(player.expect("betting_open", round=round + 1) for player in crowd))
    late_reply = await second_chunk.release()
    leader.send_signal(signal.SIGCONT)

    assert late_reply is None or "FENCED" in str(late_reply)
    books = Books(casino.store)
    assert len(books.paid) == len(crowd)
    for player in crowd:
        [told] = (message for message in player.seen if message["type"] == "settled")
        key = player.welcome["player_id"], "main", round
        assert books.paid[key] == (told["returned"], told["balance"])


async def test_sigterm_hands_over_without_waiting_for_the_lease(casino, start_redis, raw):
    await casino.open(start_redis(), servers=1, config=CONFIG, punters=0)
    old, new = casino.servers[0], await casino.add_server(CONFIG, redis=casino.redis.url)
    ada = await raw(old)
    round = await ada.sit()
    await ada.bet(round, banker=500)

    resignation = casino.proxy.trap("lease_resign", after_it_ran=True)
    old.process.terminate()
    with pytest.raises(ConnectionClosed) as closed:
        await ada.expect("result")
    await resignation.sprung()
    leader = casino.store.hget(f"{PREFIX}leaders", "main")
    await resignation.release()

    assert closed.value.rcvd.code == 1012
    assert leader != resignation.arguments["process"].encode()
    assert await asyncio.to_thread(old.process.wait) == 0
    again = await raw(new)
    assert await again.sit(token=ada.welcome["token"]) == round
    await again.deal(round)
    assert (await again.expect("settled"))["stakes"] == {"banker": 500}


async def test_a_rolling_restart_costs_no_round(casino, start_redis):
    await casino.open(start_redis())
    for _ in range(2):
        await mishaps.hand_over(casino)
    books = await casino.check()
    rounds = sorted(round for table, round in books.outcomes if table == "main")
    assert rounds == list(range(1, len(rounds) + 1))
    assert {code for notebook in casino.notebooks for code in notebook.close_codes} >= {1012}


async def test_workers_are_replaced_and_leave_with_their_supervisor(casino):
    server = await casino.add_server(TWO_TABLES, "--workers", 2)
    await casino.seat(6)
    for worker in workers_of(server):
        worker.kill()
        await eventually(lambda: not worker.is_running(), "the worker to be reaped")  # noqa: B023
        await eventually(lambda: len(workers_of(server)) == 2, "a new worker")
        await casino.plays_on()

    orphans = workers_of(server)
    server.process.kill()
    await eventually(lambda: all(map(has_ended, orphans)), "the workers to leave")
    await casino.restart(server)
    await casino.check()

    family = psutil.Process(server.process.pid).children()
    assert await asyncio.to_thread(server.stop) == 0
    await eventually(lambda: all(map(has_ended, family)), "the workers and Redis to stop")
