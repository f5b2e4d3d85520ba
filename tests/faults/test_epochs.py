"""Redis goes back in time, or may have: failovers, lossy restarts and files put back."""

import asyncio
import shutil
import signal
import socket

import pytest

from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Store
from tests.faults.books import PREFIX, Books, read_history
from tests.faults.casino import TWO_TABLES, eventually
from tests.faults.drops import end_graces
from tests.faults.sentinels import PROMPT, SERVICE, Sentinel, add_replica
from tests.harness.server import CONFIG
from tests.server.parties import Party, id_of


def reasons_shoes_ended(store):
    return [event["reason"] for event in read_history(store, "main") if "reason" in event]


async def next_round(player, after):
    """The number of a later round, which may come in a snapshot or an event."""
    while True:
        message = await player.expect()
        opens = message["type"] == "betting_open" or message.get("phase") == "betting"
        if opens and message["round"] > after:
            return message["round"]


def copy_files(redis):
    """A backup by file, and the function that puts it back."""
    files, copy = redis.folder / "appendonlydir", redis.folder / "copy"
    shutil.copytree(files, copy)

    def put_back():
        redis.kill()
        shutil.rmtree(files)
        copy.rename(files)
        redis.start()

    return put_back


@pytest.mark.parametrize("how", ["killed", "frozen", "by order"])
async def test_a_sentinel_failover_loses_no_acknowledged_bet(
    casino, start_redis, raw, tmp_path, how
):
    primary = start_redis(*PROMPT, password="sesame")
    replicas = [add_replica(start_redis, primary, "sesame") for _ in range(2)]
    sentinel = Sentinel(tmp_path / "sentinel", primary, 2, "sesame", "other")
    try:
        # A Sentinel that refuses connections, and one that never answers, must not matter.
        with socket.socket() as dead, socket.create_server(("127.0.0.1", 0)) as silent:
            dead.bind(("127.0.0.1", 0))
            ports = (dead.getsockname()[1], silent.getsockname()[1], sentinel.port)
            hosts = ",".join(f"127.0.0.1:{port}" for port in ports[0 if how == "killed" else 2 :])
            url = f"redis+sentinel://:sesame@{hosts}/{SERVICE}?sentinel_password=other"
            await casino.add_server(TWO_TABLES, redis=url)
            await casino.seat(6)
            party = await Party.start(casino.servers[0], raw)
            await party.order("grant", player_id=id_of(party.owner), amount=700)
            if how == "by order":
                # The primary stays up, and the replica that is not promoted follows it a while.
                sentinel.order_failover()
            else:
                primary.process.send_signal(signal.SIGKILL if how == "killed" else signal.SIGSTOP)
            await eventually(lambda: sentinel.primary_port != primary.port, "a failover")
            # A frozen primary wakes with the server's calls in hand, and believes that it leads.
            primary.process.send_signal(signal.SIGCONT)
            [casino.redis] = (each for each in replicas if each.port == sentinel.primary_port)
            casino.store = casino.redis.client
            await casino.plays_on()
            assert (await party.people())["Mei"]["chips"] == 100_000_700
            await casino.check()
    finally:
        sentinel.kill()
    assert reasons_shoes_ended(casino.store).count("new_epoch") == 1
    assert not any(notebook.close_codes for notebook in casino.notebooks)
    assert "sesame" not in casino.servers[0].log


async def test_a_late_answer_from_a_former_primary_is_ignored(casino, start_redis):
    await casino.open(start_redis(), servers=0, punters=0)
    store = Store(Address.parse(casino.proxy.door(0)), "server", accepted_risks=())
    trap = casino.proxy.trap("house_open", after_it_ran=True)
    late = asyncio.ensure_future(store.admit())
    await trap.sprung()
    casino.proxy.redis_port = start_redis().port
    await (await store.admit()).connection.disconnect()
    await trap.release()
    with pytest.raises(StoreError, match="was replaced"):
        await late


async def test_nothing_is_acknowledged_until_a_replica_has_it(casino, start_redis, raw):
    primary = start_redis(*PROMPT)
    server = await casino.add_server(CONFIG, redis=primary.url)
    ada = await raw(server)
    round = await ada.sit()
    replica = add_replica(start_redis, primary)
    await eventually(lambda: "wait for 1 replica" in server.log, "the server to notice the replica")

    with casino.frozen(replica.process):
        betting = asyncio.ensure_future(ada.bet(round, banker=500))
        await eventually(lambda: "has not confirmed" in server.log, "the wait to fail")
        assert not betting.done()
    assert (await betting)["type"] == "bet_ok"
    assert len(Books(replica.client).bets) == 1


async def test_play_goes_on_when_one_of_two_replicas_falls_behind(casino, start_redis, raw):
    primary = start_redis(*PROMPT)
    healthy, frozen = (add_replica(start_redis, primary) for _ in range(2))
    server = await casino.add_server(CONFIG, redis=primary.url)
    ada = await raw(server)
    round = await ada.sit()
    await eventually(lambda: "wait for 2 replicas" in server.log, "both replicas to count")
    with casino.frozen(frozen.process):
        assert (await ada.bet(round, banker=500))["type"] == "bet_ok"
    assert len(Books(healthy.client).bets) == 1


async def test_files_put_back_void_the_round_whose_cards_were_seen(serve, start_redis, raw):
    redis = start_redis()
    server = serve(redis=redis.url)
    ada, gone = await raw(server), await raw(server)
    round = await ada.sit()
    await gone.sit(name="Bo")
    await ada.bet(round, banker=500)
    put_back = copy_files(redis)
    await gone.ask("leave", table="main")
    await gone.socket.close()
    for lost_round in (round, round + 1):
        seen = await ada.deal(lost_round)
        opened = await ada.expect("betting_open", round=lost_round + 1)
    version = (await ada.expect("settled"))["balance_version"]

    put_back()
    # Knowing the cards is worth nothing.
    cheat = await ada.bet(round, rev=2, **{seen["winner"]: 900})
    assert cheat["code"] in ("betting_closed", "unavailable")
    fresh = await next_round(ada, after=opened["round"])

    await ada.watch()
    [refund] = ada.snapshot["settlements"]
    assert (refund["round"], refund["void"], refund["returned"]) == (round, True, 500)
    assert ada.snapshot["balance"] == 100_000
    assert ada.snapshot["balance_version"] > version
    assert ada.snapshot["seq"] > opened["seq"]
    assert ada.snapshot["shoe"] > seen["shoe"]
    assert reasons_shoes_ended(redis.client) == ["new_epoch"]
    # Bo is seated in the files, and must not be waited for past his grace.
    end_graces(redis.client)
    await ada.deal(fresh)


async def test_a_server_that_was_frozen_notices_that_redis_went_back(casino, start_redis, raw):
    """Another server has used the old files meanwhile, and run past the point that it knew."""
    redis = start_redis()
    sleeper = await casino.add_server(CONFIG, redis=redis.url)
    ada = await raw(sleeper)
    round = await ada.sit()
    put_back = copy_files(redis)
    await ada.deal(round)
    known = int(redis.client.hget(f"{PREFIX}house", "feed"))

    with casino.frozen(sleeper.process):
        put_back()
        await casino.add_server(TWO_TABLES + "deal_when_empty = true", redis=redis.url)
        await eventually(
            lambda: int(redis.client.hget(f"{PREFIX}house", "feed")) > known + 10, "other rounds"
        )
    await eventually(lambda: "new_epoch" in reasons_shoes_ended(redis.client), "a new epoch")


@pytest.mark.parametrize("afterwards", ["everysec", "always"])
async def test_a_restart_after_risky_settings_begins_an_epoch(serve, start_redis, raw, afterwards):
    redis = start_redis("--appendfsync", "everysec")
    server = serve(CONFIG, "--accept-data-loss", "appendfsync", redis=redis.url)
    await (await raw(server)).sit()
    server.stop()
    redis.kill()
    redis.options = ["--appendfsync", afterwards]
    redis.start()
    server.start()
    await eventually(lambda: reasons_shoes_ended(redis.client) == ["new_epoch"], "a new epoch")


@pytest.mark.parametrize("how", ["flushed", "restarted empty"])
async def test_a_redis_that_lost_everything_gets_a_new_house(serve, start_redis, raw, how):
    redis = start_redis()
    server = serve(redis=redis.url)
    ada = await raw(server)
    round = await ada.sit()
    await ada.bet(round, banker=500)
    if how == "flushed":
        redis.client.flushall()
    else:
        redis.kill()
        shutil.rmtree(redis.folder / "appendonlydir")
        redis.start()
    await eventually(lambda: read_history(redis.client, "main"), "a new shoe")
    await eventually(lambda: server.get("/readyz")[0] == 200, "the server to be ready")

    bo = await raw(server)
    assert (await bo.ask("login", token=ada.welcome["token"]))["code"] == "bad_token"
    await eventually(lambda: server.get("/table/main")[0] == 200, "the table to open")
    await bo.deal(await bo.sit(name="Bo"))
    assert "lost all its data" in server.log
