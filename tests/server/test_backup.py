"""Backup and restore."""

import asyncio
import gzip
import json
import re
import signal
import stat
import struct
import subprocess
import sys
import time
from pathlib import Path

import pytest

from baccarat_server.maintenance import backup, backup_file, key_kinds
from baccarat_server.maintenance.access import WentBack, open_existing
from baccarat_server.maintenance.restore import restore_house
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.house import FORMAT
from baccarat_server.redis_link.lane import Lane
from baccarat_server.redis_link.scripts import SCRIPTS
from tests.faults.books import read_accounts
from tests.harness.programs import free_port, program, wait_until
from tests.harness.server import CONFIG, Server
from tests.server.houses import (
    PREFIX,
    TWO_TABLES,
    contents,
    crowd,
    fails,
    listed,
    play_an_evening,
    quick_tables,
    read_ledger,
    sit_after_restore,
    succeeds,
)
from tests.server.parties import Party, id_of

# The command, with a copy that never ends.
STALLED = """
import asyncio, signal, sys
from baccarat_server import __main__
from baccarat_server.admin import actions
signal.signal(signal.SIGINT, signal.default_int_handler)
actions.copy_house = lambda *_: asyncio.Event().wait()
sys.exit(__main__.main())
"""


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """A backup of a played house."""
    folder = tmp_path_factory.mktemp("evening")
    server = Server(folder, TWO_TABLES)
    try:
        asyncio.run(play_an_evening(server.start()))
        succeeds("admin", "backup", folder / "backup", *server.store_flags)
    finally:
        server.close()
    return folder / "backup"


async def back_up(url, path, on_record):
    with backup_file.writing(path, True, FORMAT) as write:
        async with open_existing(url) as store:
            moment, _ = await backup.copy_house(store, lambda each: (write(each), on_record(each)))
        write(backup_file.End(moment.at, moment.entry))


def test_every_kind_of_key_is_either_backed_up_or_left_out():
    python = "".join(path.read_text() for path in Path(key_kinds.__file__).parents[1].rglob("*.py"))
    lua = "".join(script.source for script in SCRIPTS.values())
    kinds = set(re.findall(r"""\b(?:results_)?key\(['"](\w+)""", lua + python))
    assert kinds | {"lane"} == key_kinds.BACKED_UP | key_kinds.LEFT_OUT


async def test_a_restored_house_has_all_the_data_and_no_lease_or_presence(
    serve, start_redis, raw, tmp_path
):
    source, target = start_redis(), start_redis()
    server = serve(TWO_TABLES, redis=source.url)
    ada, _ = await play_an_evening(server)
    succeeds("admin", "kick", "Bo", "--redis", source.url)
    succeeds("admin", "end-shoe", "lesson", "--redis", source.url)
    client = await raw(server)
    await client.sit(token=ada["token"])
    await client.deal(await client.watch("lesson"), "lesson")
    await client.expect("betting_open", table="lesson")
    party = await Party.start(server, raw)
    await party.order("grant", player_id=id_of(party.owner), amount=-100_000)
    await party.ask("rebuy")
    await party.order("ban", player_id=ada["player_id"])
    await party.order("start_contest", hands=1, chips=10_000)
    await party.owner.expect("contest_started")
    await party.play((party.owner, {"banker": 100}))
    await party.owner.expect("contest_ended")
    succeeds("admin", "hide", "Bo", "--redis", source.url)
    server.kill()
    succeeds("admin", "backup", tmp_path / "backup", "--redis", source.url)
    started = time.time() * 1000
    succeeds("admin", "restore", tmp_path / "backup", "--redis", target.url)

    before, after = contents(source.client), contents(target.client)
    assert {"processes", "present:main"} <= before.keys()
    kept = key_kinds.BACKED_UP - {"checkpoint"}
    assert {key_kinds.kind_of(key) for key in after} == kept | {"tokens", "feed"}
    old, new = before["house"], after.pop("house")
    assert new[b"founded"] == old[b"founded"]
    assert int(new[b"epoch"]) > started
    assert set(after.pop("leaders").values()) == {b"new"}
    kinds = kept - {"house", "leaders"} | {"tokens"}
    del after["feed"]
    assert after == {key: value for key, value in before.items() if key_kinds.kind_of(key) in kinds}


async def test_after_a_restore_the_open_round_is_refunded_and_no_number_is_used_again(
    serve, raw, tmp_path
):
    server, path = serve(), tmp_path / "backup"
    lost = await raw(server)
    await lost.bet(await lost.sit(), banker=5000)
    succeeds("admin", "backup", path, *server.store_flags)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "in use" in fails("admin", "restore", path, "--replace", *server.store_flags)
    succeeds("admin", "end-shoe", "main", *server.store_flags)
    for number in range(1, 6):
        await lost.bet(number, 2, player=100)
        await lost.deal(number)
        await lost.expect("betting_open", round=number + 1)
    server.stop()
    assert "--replace" in fails("admin", "restore", path, *server.store_flags)
    assert "positions settled: 5" in succeeds("audit", *server.store_flags)

    succeeds("admin", "restore", path, "--replace", *server.store_flags)
    assert "positions settled: 0; in play: 1" in succeeds("audit", *server.store_flags)
    back = await raw(server.start())
    now = await sit_after_restore(back, lost.welcome["token"])
    number = now["round"]
    [refund] = now["settlements"]
    assert (refund["round"], refund["void"], refund["returned"]) == (1, True, 5000)
    assert now["balance"] == 100_000
    for field in ("round", "seq", "shoe", "balance_version"):
        assert now[field] > max(message.get(field, 0) for message in lost.seen), field
    await back.bet(number, banker=100)
    await back.deal(number)
    await back.expect("settled", round=number)
    assert "positions settled: 2; in play: 0" in succeeds("audit", *server.store_flags)


async def test_a_backup_during_play_is_of_one_moment(serve, start_redis, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "_LINES_PER_PATCH", 300)
    source, target = start_redis(), start_redis()
    serve(quick_tables(0.1), redis=source.url)
    stalled = set()

    def latest():
        return int(source.client.hget(PREFIX + "house", "ledger") or 0)

    def let_play_go_on(record):
        if (kind := key_kinds.kind_of(record.key)) not in stalled:
            stalled.add(kind)
            wanted = latest() + 15
            wait_until(lambda: latest() > wanted, "more play")

    with crowd(source.url, 1200):
        wait_until(lambda: source.client.exists(PREFIX + "standings:main"), "a settlement")
        await back_up(source.url, tmp_path / "backup", let_play_go_on)
    succeeds("admin", "restore", tmp_path / "backup", "--redis", target.url)
    succeeds("audit", "--redis", target.url)
    assert_indexes_match_the_ledger(target.client)
    serve(quick_tables(0.1), redis=target.url)
    wait_until(
        lambda: not any(each.staked for each in read_accounts(target.client).values()), "refunds"
    )
    assert "in play: 0" in succeeds("audit", "--redis", target.url)


def assert_indexes_match_the_ledger(client):
    house, expected = contents(client), {}
    for number, (kind, _, _, *rest) in read_ledger(client).items():
        if kind == "grant":
            expected["players", rest[1]] = True
            continue
        table, round_number, _, flat = rest[:4]
        for line in zip(*[iter(flat)] * (6 if kind == "bets" else 7), strict=True):
            if kind == "bets":
                expected[f"positions:{table}", line[0]] = number
            else:
                expected[f"paid:{table}:{round_number}", line[0]] = number
                expected[f"standings:{table}", line[0]] = line[4]
                expected[f"recent:{table}", line[0]] = line[3]
    meanings = {
        "players": lambda profile: json.loads(profile)["token"].encode() in house["tokens"],
        "positions": lambda position: struct.unpack_from("<dddd", position)[3],
        "paid": int,
        "standings": int,
        "recent": lambda lines: json.loads(lines.splitlines()[0])[2],
    }
    stored = {
        (key, player.decode()): meanings[kind](value)
        for key, values in house.items()
        if (kind := key_kinds.kind_of(key)) in meanings
        for player, value in dict(values).items()
        if not (kind == "paid" and int(value) < 0)
    }
    assert stored == expected
    for table in ("main", "side"):
        assert set(house[f"shoes:{table}"].values()) <= {at for at, _ in house[f"history:{table}"]}


async def test_a_kick_during_a_backup_is_in_it(serve, start_redis, tmp_path):
    source, target = start_redis(), start_redis()
    await play_an_evening(serve(TWO_TABLES, redis=source.url))

    def kick(record):
        if record.key == "positions:main":
            succeeds("admin", "kick", "Bo", "--redis", source.url)

    await back_up(source.url, tmp_path / "backup", kick)
    succeeds("admin", "restore", tmp_path / "backup", "--redis", target.url)
    assert [player["kicked"] for player in listed("players", "--redis", target.url)] == [
        False,
        True,
    ]
    assert target.client.hlen(PREFIX + "tokens") == 1


async def test_a_backup_that_fails_leaves_the_earlier_file(start_redis, evening, tmp_path):
    redis, folder = start_redis(), tmp_path / "backups"
    succeeds("admin", "restore", evening, "--redis", redis.url)
    folder.mkdir()
    (folder / "backup").write_text("earlier")
    flags = ("--redis", redis.url)
    assert "--replace" in fails("admin", "backup", folder / "backup", *flags)
    assert "not a plain file" in fails("admin", "backup", folder, "--replace", *flags)
    assert "No such file" in fails("admin", "backup", folder / "absent" / "backup", *flags)
    with pytest.raises(WentBack):
        await back_up(
            redis.url, folder / "backup", lambda _: redis.client.hincrby(PREFIX + "house", "epoch")
        )
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("backup", "earlier")]
    succeeds("admin", "backup", folder / "backup", "--replace", *flags)
    assert gzip.decompress((folder / "backup").read_bytes()).startswith(
        b"baccarat backup, format 2"
    )


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_backup_that_is_stopped_leaves_no_file(start_redis, evening, tmp_path, how):
    redis, folder = start_redis(), tmp_path / "backups"
    succeeds("admin", "restore", evening, "--redis", redis.url)
    folder.mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", STALLED, "admin", "backup", folder / "b", "--redis", redis.url],
        stderr=subprocess.PIPE,
    ) as process:
        wait_until(lambda: any(folder.iterdir()), "the backup to start")
        process.send_signal(how)
        assert (process.wait(), process.stderr.read()) == (130, b"")
    assert not any(folder.iterdir())


def repacked(change):
    return lambda good: gzip.compress(change(gzip.decompress(good)))


def flip(good):
    middle = len(good) // 2
    return good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :]


def test_a_bad_file_is_refused_before_anything_changes(start_redis, evening, tmp_path):
    redis, bad = start_redis(), tmp_path / "bad"
    succeeds("admin", "restore", evening, "--redis", redis.url)
    before = contents(redis.client)
    for spoil, reason in (
        (lambda good: b"", "is not a backup"),
        (gzip.decompress, "is not a backup"),
        (lambda good: good[: len(good) // 2], "is cut short"),
        (lambda good: good[:-1], "is cut short"),
        (flip, "is damaged"),
        (repacked(lambda body: body[: body.rindex(b"\x94\xa3end") - 4]), "is cut short"),
        (repacked(lambda body: body.replace(b"format 2", b"format 3")), "upgrade baccarat"),
        (repacked(lambda body: body.replace(b"\xa7players", b"\xa7strange")), "'strange'"),
        (repacked(lambda body: body.replace(b"founded", b"unknown")), "holds no house"),
        (repacked(lambda body: body + b"\xff" * 4), "too long"),
    ):
        bad.write_bytes(spoil(evening.read_bytes()))
        with pytest.raises(backup_file.BackupError, match=reason), backup_file.reading(bad):
            pass
    bad.write_bytes(evening.read_bytes()[:-1])
    assert "cut short" in fails("admin", "restore", bad, "--redis", redis.url, "--replace")
    assert contents(redis.client) == before
    for path in (bad, tmp_path / "absent", tmp_path):
        fails("admin", "restore", path, "--data", tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_restore_is_refused_while_a_server_holds_a_lease(serve, start_redis, evening):
    redis = start_redis()
    server = serve(CONFIG, redis=redis.url)
    restore = ("admin", "restore", evening, "--redis", redis.url, "--replace")
    assert "a server is running" in fails(*restore)
    assert [table["table"] for table in listed("tables", "--redis", redis.url)] == ["main"]
    server.kill()
    succeeds(*restore)


def test_a_restore_replaces_only_its_own_house_and_passes_its_epoch(start_redis, evening):
    redis = start_redis()
    succeeds("admin", "restore", evening, "--redis", f"{redis.url}?prefix=other")
    neighbours = set(redis.client.keys())
    restore = ("admin", "restore", evening, "--redis", redis.url)
    redis.client.hset(PREFIX + "accounts:old", "someone", "something")
    assert "already holds" in fails(*restore)
    far_ahead = int(time.time() * 1000) + 10**9
    redis.client.hset(PREFIX + "house", "epoch", far_ahead)
    succeeds(*restore, "--replace")
    assert int(redis.client.hget(PREFIX + "house", "epoch")) > far_ahead
    assert not redis.client.exists(PREFIX + "accounts:old")
    assert neighbours < set(redis.client.keys())


@pytest.mark.parametrize(
    "mishap", ["it dies", "Redis is full", "a server wakes", "another restore"]
)
async def test_no_server_opens_a_house_whose_restore_did_not_finish(
    start_redis, evening, monkeypatch, mishap
):
    monkeypatch.setattr("baccarat_server.maintenance.restore._ARGUMENTS_PER_BATCH", 1)
    redis = start_redis()

    def interrupted(records):
        for record in records:
            if record.key == "history:main":
                match mishap:
                    case "it dies":
                        raise MemoryError
                    case "Redis is full":
                        redis.client.config_set("maxmemory", 1)
                    case "a server wakes":
                        redis.client.zadd(PREFIX + "processes", {"thawed": 1})
                    case "another restore":
                        redis.client.hset(PREFIX + "house", "restoring", "another")
            yield record

    with backup_file.reading(evening) as (end, records), pytest.raises((StoreError, MemoryError)):
        await restore_house(redis.url, interrupted(records), end.at, replace=False)
    redis.client.config_set("maxmemory", 0)
    assert redis.client.exists(PREFIX + "ledger")
    for command in (["serve", "--port", free_port()], ["audit"]):
        assert "has not finished" in fails(*command, "--redis", redis.url, status=2)
    succeeds("admin", "restore", evening, "--redis", redis.url)
    assert "positions settled: 10" in succeeds("audit", "--redis", redis.url)


async def test_a_restore_whose_every_script_is_sent_twice_acts_once(
    start_redis, evening, monkeypatch
):
    script = Lane.script
    monkeypatch.setattr(
        Lane, "script", lambda *call, **named: [script(*call, **named) for _ in range(2)][1]
    )
    redis = start_redis()
    with backup_file.reading(evening) as (end, records):
        await restore_house(redis.url, records, end.at, replace=False)
    assert "positions settled: 10" in succeeds("audit", "--redis", redis.url)


async def test_a_house_moves_to_valkey_and_back(serve, start_redis, evening, tmp_path, monkeypatch):
    redis = start_redis()
    monkeypatch.setattr("tests.harness.redis.program", lambda *_: program("valkey-server"))
    valkey = start_redis()
    assert valkey.client.info()["server_name"] == "valkey"
    succeeds("admin", "restore", evening, "--redis", valkey.url)
    serve(TWO_TABLES, redis=valkey.url)
    wait_until(lambda: "in play: 0" in succeeds("audit", "--redis", valkey.url), "the refund")
    succeeds("admin", "backup", tmp_path / "backup", "--redis", valkey.url)
    succeeds("admin", "restore", tmp_path / "backup", "--redis", redis.url)
    assert "positions settled: 11" in succeeds("audit", "--redis", redis.url)
