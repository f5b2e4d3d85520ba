"""Redis loses replies, forgets scripts, freezes, dies and fills up."""

import asyncio
import resource
import signal

import psutil

from tests.faults import mishaps
from tests.faults.books import PREFIX, Books
from tests.faults.casino import TWO_TABLES, eventually, has_ended
from tests.harness.server import CONFIG, baccarat


def is_ready(server):
    return server.get("/readyz")[0] == 200


def embedded_redis(server):
    return psutil.Process(int((server.data / "redis.pid").read_text()))


async def test_every_call_may_be_lost_on_its_way_there_or_back(casino, start_redis):
    await casino.open(start_redis(), servers=1)
    for call in mishaps.CALLS:
        for after_it_ran in (False, True):
            trap, _ = await mishaps.catch(casino, call, after_it_ran)
            trap.cut()
    await mishaps.flush_scripts(casino)
    await casino.check()
    assert not any(notebook.close_codes for notebook in casino.notebooks)


async def test_a_batch_that_arrives_after_its_repeat_is_fenced_off(casino, start_redis):
    await casino.open(start_redis(), servers=1)
    await mishaps.delay_call(casino, "bets", after_it_ran=False)
    await casino.check()


async def test_a_repeated_login_deal_and_rebuy_each_count_once(casino, start_redis, raw):
    config = f'starting_balance = 5\n{CONFIG}cards = "9H 2S KD 3C"\n'
    await casino.open(start_redis(), servers=1, config=config, punters=0)
    ada = await raw(casino.servers[0])

    async def without_first_reply(script, request):
        trap = casino.proxy.trap(script, after_it_ran=True)
        reply = asyncio.ensure_future(request)
        await trap.sprung()
        trap.cut()
        return await reply

    round = await without_first_reply("player_register", ada.sit())
    await ada.bet(round, banker=500)
    pressed = await without_first_reply("seat_ready", ada.ask("ready", table="main", round=round))
    assert (pressed["type"], (await ada.expect("settled"))["balance"]) == ("ok", 0)
    rebought = await without_first_reply("player_rebuy", ada.ask("rebuy", table="main"))
    assert (rebought["type"], rebought["balance"]) == ("ok", 500)
    # The new player's real money, their practice money, the bet, its settlement and the rebuy.
    assert casino.store.xlen(f"{PREFIX}ledger") == 5


async def test_redis_is_killed_frozen_and_cut_off_in_mid_append(casino, start_redis):
    await casino.open(start_redis())
    await mishaps.kill_redis(casino, "bets")
    await mishaps.kill_redis(casino, "pay")
    await mishaps.freeze_redis(casino, seconds=3.2)
    await mishaps.fill_disk(casino)
    books = await casino.check()
    assert {outcome["type"] for outcome, _ in books.outcomes.values()} == {"result"}


async def test_at_maxmemory_new_bets_are_refused_and_old_ones_settled(serve, start_redis, raw):
    redis = start_redis()
    server = serve(redis=redis.url)
    ada, stranger = await raw(server), await raw(server)
    round = await ada.sit()
    accepted = await ada.bet(round, banker=500)
    redis.client.config_set("maxmemory", 1)

    assert (await ada.bet(round, rev=2, banker=900))["code"] == "unavailable"
    assert (await stranger.ask("login", name="Bo"))["code"] == "unavailable"
    assert (await ada.bet(round, banker=500))["balance"] == accepted["balance"]
    # Neither the scripts nor the server need to have been there before Redis filled up.
    redis.client.script_flush()
    server.stop()
    again = await raw(server.start())
    await again.sit(token=ada.welcome["token"])
    await again.deal(round)
    assert (await again.expect("settled"))["stakes"] == {"banker": 500}

    redis.client.config_set("maxmemory", 0)
    await again.expect("betting_open", round=round + 1)
    assert (await again.bet(round + 1, tie=100))["type"] == "bet_ok"


async def test_on_a_full_disk_new_bets_are_refused_and_old_ones_settled_later(casino, raw):
    server = await casino.add_server(CONFIG)
    ada = await raw(server)
    round = await ada.sit()
    await ada.bet(round, banker=500)
    # The server's limit passes to each Redis that it starts. The logs must stay below it.
    casino.store.set("ballast", bytes(100_000))
    for pid in (server.process.pid, embedded_redis(server).pid):
        mishaps.limit_files(pid, mishaps.size_of_log(server.data))

    await eventually(lambda: not is_ready(server), "the server to notice")
    assert (await ada.bet(round, rev=2, banker=900))["code"] == "unavailable"
    assert server.get("/healthz")[0] == 200

    mishaps.limit_files(server.process.pid, resource.RLIM_INFINITY)
    await eventually(lambda: is_ready(server), "the server to recover")
    await ada.deal(round)
    assert (await ada.expect("settled"))["stakes"] == {"banker": 500}
    assert len(Books(casino.store).paid) == 1


async def test_the_embedded_redis_is_restarted_and_an_orphan_is_stopped(casino):
    server = await casino.add_server(TWO_TABLES)
    await casino.seat(4)
    embedded_redis(server).kill()
    await eventually(lambda: "starting it again" in server.log, "Redis to be missed")
    await casino.plays_on()

    second = await asyncio.to_thread(baccarat, "serve", "--port", 0, "--data", server.data)
    assert (second.returncode, "is in use" in second.stderr) == (1, True)

    orphan = embedded_redis(server)
    server.kill()
    orphan.send_signal(signal.SIGSTOP)
    await casino.restart(server)
    assert has_ended(orphan)
    books = await casino.check()
    assert {outcome["type"] for outcome, _ in books.outcomes.values()} == {"result"}


async def test_a_server_stops_cleanly_while_redis_is_away(serve, start_redis):
    redis = start_redis()
    server = serve(redis=redis.url)
    redis.kill()
    await eventually(lambda: not is_ready(server), "the server to notice")
    assert server.stop() == 0
