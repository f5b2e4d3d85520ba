"""The release's servers cannot share a Redis with today's, and stop before they harm anything."""

import asyncio
import signal
from contextlib import closing

import psutil
import pytest

from baccarat_server.maintenance.key_kinds import BACKED_UP, kind_of
from baccarat_server.redis_link.house import FORMAT
from tests.harness.programs import free_port, wait_until
from tests.harness.server import Server
from tests.harness.tables import NO_RATE_LIMITS, table
from tests.release.installed import PROGRAMS
from tests.server.houses import PREFIX, contents, fails, sit_after_restore, succeeds

CONFIG = NO_RATE_LIMITS + table(betting_seconds=3600)
TOO_NEW = f"has format {FORMAT}, and this release reads up to format 1; upgrade baccarat"


@pytest.fixture
async def house(release, start_redis, serve, raw):
    """A server of the release, where Ada has $25 out on round 1."""
    redis = start_redis()
    old = serve(CONFIG, redis=redis.url, program=[release.baccarat])
    ada = await raw(old)
    await ada.sit()
    assert (await ada.bet(1, player=2500))["type"] == "bet_ok"
    return redis, old, ada


def stored_format(redis):
    return int(redis.client.hget(f"{PREFIX}house", "format"))


def lasting_data(redis):
    """Without what a running server changes by itself: leases, the feed and its clock's notes."""
    data = {
        key: value for key, value in contents(redis.client).items() if kind_of(key) in BACKED_UP
    }
    for field in (b"feed", b"clock"):
        data["house"].pop(field, None)
    return data


def has_lease(redis, process):
    seconds, microseconds = redis.client.time()
    until = redis.client.zscore(f"{PREFIX}processes", process) or 0
    return until > seconds * 1000 + microseconds / 1000


async def settle_at(server, raw, ada):
    """Ada comes back at this server, finds her stake, and is paid for it."""
    client = await raw(server)
    await client.sit(token=ada.welcome["token"])
    assert (client.snapshot["round"], client.snapshot["stakes"]) == (1, {"player": 2500})
    await client.deal(1)
    settled = await client.expect("settled", round=1)
    assert settled["balance"] == 97_500 + settled["returned"]
    await client.expect("betting_open", round=2)
    return client


async def test_todays_server_will_not_start_until_the_old_ones_have_stopped(
    release, house, serve, raw
):
    redis, old, ada = house
    where, before = ("--redis", redis.url), lasting_data(redis)
    refusal = fails("serve", "--port", free_port(), *where, status=2)
    assert "a server of an earlier release is running" in refusal
    assert lasting_data(redis) == before
    assert (await ada.bet(1, 2, player=2500))["type"] == "bet_ok"
    assert succeeds("audit", *where) == release.succeeds("audit", *where)
    assert stored_format(redis) == 1

    assert old.stop() == 0
    await settle_at(serve(CONFIG, redis=redis.url), raw, ada)
    assert stored_format(redis) == FORMAT > 1
    assert "positions settled: 1; in play: 0" in succeeds("audit", *where)


async def test_an_old_server_or_command_refuses_a_migrated_store(release, house, serve, tmp_path):
    redis, old, _ = house
    old.stop()
    serve(CONFIG, redis=redis.url).stop()
    before = contents(redis.client)
    for command in (["serve", "--port", free_port()], ["admin", "grant", "Ada", "5"], ["audit"]):
        done = release.run(*command, "--redis", redis.url)
        assert (done.returncode, TOO_NEW in done.stderr) == (2, True), done.stderr
    assert contents(redis.client) == before

    succeeds("admin", "backup", tmp_path / "backup", "--redis", redis.url)
    done = release.run("admin", "restore", tmp_path / "backup", "--data", tmp_path / "data")
    assert (done.returncode, f"format {FORMAT}" in done.stderr) == (1, True), done.stderr


async def test_an_old_server_that_wakes_to_a_migrated_store_changes_nothing(house, serve, raw):
    redis, old, ada = house
    newcomer = await raw(old)
    old.process.send_signal(signal.SIGSTOP)
    [old_process] = redis.client.zrange(f"{PREFIX}processes", 0, -1)
    wait_until(lambda: not has_lease(redis, old_process), "the old server's lease to run out")
    today = serve(CONFIG, redis=redis.url)
    client = await settle_at(today, raw, ada)
    before = lasting_data(redis)

    # These wait in the sleeper's sockets, and it reads them as it wakes.
    await ada.send("bet", table="main", round=2, rev=1, stakes={"banker": 700})
    await ada.send("ready", table="main", round=2)
    await newcomer.send("login", name="Bo")
    old.process.send_signal(signal.SIGCONT)
    await asyncio.to_thread(wait_until, lambda: TOO_NEW in old.log, "the old server to say why")
    assert old.process.poll() is not None or old.get("/readyz")[0] == 503
    assert lasting_data(redis) == before
    assert not has_lease(redis, old_process)

    assert (await client.bet(2, tie=100))["type"] == "bet_ok"
    await client.deal(2)
    await client.expect("settled", round=2)
    assert "positions settled: 2; in play: 0" in succeeds("audit", "--redis", redis.url)


@pytest.mark.parametrize("step", ["fence", "call"])
@pytest.mark.parametrize("script", ["tables_publish", "lease_renew"])
async def test_an_old_server_that_was_starting_changes_nothing(
    release, house, serve, raw, tmp_path, script, step
):
    """It has seen format 1, and has no lease yet to hold the migration up."""
    redis, old, ada = house
    old.stop()
    program = [release.python, PROGRAMS / "freezing_server.py", script, step]
    with closing(Server(tmp_path / "late", CONFIG, redis=redis.url, program=program)) as late:
        late.launch()
        process = psutil.Process(late.process.pid)
        wait_until(lambda: process.status() == psutil.STATUS_STOPPED, "the old server to freeze")
        today = serve(CONFIG + table("added"), redis=redis.url)
        await settle_at(today, raw, ada)
        today.stop()
        before = lasting_data(redis)

        process.resume()
        wait_until(lambda: TOO_NEW in late.log, "the old server to say why")
        assert lasting_data(redis) == before
        assert not redis.client.zcard(f"{PREFIX}processes")


async def test_a_host_can_go_back_with_a_backup_from_before_the_upgrade(
    release, house, serve, raw, tmp_path
):
    redis, old, ada = house
    old.stop()
    release.succeeds("admin", "backup", tmp_path / "backup", "--redis", redis.url)
    serve(CONFIG, redis=redis.url).stop()
    release.succeeds("admin", "restore", tmp_path / "backup", "--replace", "--redis", redis.url)
    view = await sit_after_restore(await raw(old.start()), ada.welcome["token"])
    assert (view["balance"], stored_format(redis)) == (100_000, 1)
