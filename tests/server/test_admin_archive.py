"""`baccarat admin archive`"""

import gzip
import json
import stat
import time
from argparse import Namespace

import msgpack
import pytest

from baccarat_server.admin import actions
from baccarat_server.admin.archiving import archive
from baccarat_server.audit.examination import audit
from baccarat_server.maintenance import audit_reads, backup, checkpoints
from baccarat_server.maintenance.access import WentBack, open_existing
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.lane import Lane
from tests.harness.programs import wait_until
from tests.server.houses import (
    PREFIX,
    TWO_TABLES,
    contents,
    crowd,
    fails,
    play_an_evening,
    quick_tables,
    read_ledger,
    succeeds,
)

FOR_EVER = 2**50


class Killed(Exception):
    pass


@pytest.fixture
async def house(serve, start_redis):
    """After an evening. The lesson table's first shoe has rounds 1 and 2, and its second 3 on."""
    redis = start_redis()
    server = serve(TWO_TABLES, redis=redis.url)
    ada, _ = await play_an_evening(server)
    return redis, server, ada


def read_lines(path):
    return list(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))


def export(server):
    return succeeds("export", server.url, "--table", "lesson").splitlines()


async def test_old_entries_move_to_the_file_and_play_goes_on(house, raw, tmp_path):
    redis, server, ada = house
    where, path = ("--redis", redis.url), tmp_path / "old.jsonl.gz"
    ledger, history = read_ledger(redis.client), export(server)
    assert "nothing to archive" in succeeds("admin", "archive", path, *where)
    assert not path.exists()
    assert not redis.client.keys(PREFIX + "checkpoint*")

    moved = succeeds("admin", "archive", path, "--keep-days", 0, *where)
    assert f"Moved {len(ledger) - 1} ledger entries and 4 history events" in moved
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "exists" in fails("admin", "archive", path, *where)
    lines = read_lines(path)
    entries = [line for line in lines if "entry" in line]
    assert [line["entry"] for line in entries] + list(read_ledger(redis.client)) == list(ledger)
    own = [
        movement["amount"]
        for line in entries
        for movement in line.get("lines", [line])
        if movement["player"] == ada["player_id"] and line["purse"] == "lesson"
    ]
    assert sum(own) == 102_550
    kinds = [line["type"] for line in lines]
    assert (kinds[0], kinds.count("refused_bet"), kinds.count("past_shoe")) == ("archive", 6, 1)
    left = contents(redis.client)
    assert not [key for key in left if key.startswith(("paid", "refused"))]
    assert (list(left["shoes:lesson"]), left["boards:lesson"]) == ([b"shoe_started 2"], [])

    old, live = [json.dumps(line) for line in lines if "seq" in line], export(server)
    assert list(map(json.loads, old + live)) == list(map(json.loads, history))
    for part in (old, live):
        (tmp_path / "history").write_text("\n".join(part))
        succeeds("verify", tmp_path / "history")

    client = await raw(server)
    await client.sit(token=ada["token"])
    for number in (1, 3):
        refusal = await client.ask("get_round", table="lesson", round=number)
        assert (refusal["code"], "archived" in refusal["message"]) == ("no_such_round", True)
    assert (await client.ask("get_history", table="lesson", cursor="1-1"))[
        "code"
    ] == "no_such_round"
    await client.deal(4)
    await client.expect("settled", round=4)
    record = await client.ask("get_round", table="main", round=4)
    assert record["bets"][0]["stakes"] == record["settled"]["stakes"] == {"player": 2500}
    report = succeeds("audit", *where)
    assert f"({len(ledger) - 1} archived)" in report
    assert "positions settled: 1; in play: 0" in report


async def test_a_checkpoint_can_fall_after_any_entry(house, tmp_path):
    redis, *_ = house
    ledger, numbers = read_ledger(redis.client), []
    async with open_existing(redis.url) as store:
        for at in sorted({entry[1] for entry in ledger.values()}):
            if await archive(store, tmp_path / str(at), at):
                numbers += [
                    line["entry"] for line in read_lines(tmp_path / str(at)) if "entry" in line
                ]
            assert (await audit(store)).in_play == 1
    assert numbers == list(ledger)[: len(numbers)]
    assert len(numbers) > len(ledger) - 3
    assert len(redis.client.keys(PREFIX + "checkpoint*")) == 1


async def test_a_discrepancy_is_never_archived_and_is_still_found_afterwards(house, tmp_path):
    redis, _, ada = house
    command = ("admin", "archive", tmp_path / "old", "--keep-days", 0, "--redis", redis.url)
    accounts, player = PREFIX + "accounts:lesson", ada["player_id"]
    account, ledger = redis.client.hget(accounts, player), read_ledger(redis.client)
    redis.client.hset(accounts, player, bytes(24))
    assert "discrepancy" in fails(*command)
    assert (read_ledger(redis.client), (tmp_path / "old").exists()) == (ledger, False)

    redis.client.hset(accounts, player, account)
    succeeds(*command)
    redis.client.hset(accounts, player, bytes(24))
    assert "the ledger sums to $1,025.50" in fails("audit", "--redis", redis.url)
    redis.client.hset(accounts, player, account)
    [checkpoint] = redis.client.keys(PREFIX + "checkpoint*")
    redis.client.xadd(checkpoint, {"page": msgpack.packb({"holdings": 1})})
    assert "checkpoint cannot be read" in fails("audit", "--redis", redis.url)
    redis.client.delete(checkpoint)
    assert "discrepancy" in fails("audit", "--redis", redis.url)


async def test_an_archive_that_dies_at_any_write_loses_nothing(house, tmp_path, monkeypatch):
    redis, server, _ = house
    server.stop()
    dumps = {key: redis.client.dump(key) for key in redis.client.scan_iter()}
    ledger, script, left = read_ledger(redis.client), Lane.script, 0

    def mortal(lane, name, **arguments):
        nonlocal left
        left -= name.startswith("archive")
        if left < 0:
            raise Killed
        return script(lane, name, **arguments)

    for writes in range(100):
        redis.client.flushall()
        for key, dump in dumps.items():
            redis.client.restore(key, 0, dump)
        files = [tmp_path / f"{writes}-first", tmp_path / f"{writes}-second"]
        async with open_existing(redis.url) as store:
            with monkeypatch.context() as patch:
                left = writes
                patch.setattr(Lane, "script", mortal)
                try:
                    await archive(store, files[0], FOR_EVER)
                    break
                except Killed:
                    pass
            assert (await audit(store)).in_play == 1
            await archive(store, files[1], FOR_EVER)
            assert (await audit(store)).archived == len(ledger) - 1
        lines = [line for file in files if file.exists() for line in read_lines(file)]
        assert {line.get("entry") for line in lines} == {None, *list(ledger)[:-1]}
        assert len({line["seq"] for line in lines if "seq" in line}) == 4
        assert redis.client.xlen(PREFIX + "ledger") == 1
    assert 20 < writes < 99


async def test_readers_keep_to_the_boundary_while_the_sweep_is_unfinished(
    house, raw, tmp_path, monkeypatch
):
    redis, server, _ = house
    monkeypatch.setattr(checkpoints, "sweep", lambda store, _: audit_reads.read_time(store))
    async with open_existing(redis.url) as store:
        await archive(store, tmp_path / "old", FOR_EVER)
    redis.client.xtrim(PREFIX + "history:lesson", minid="1", approximate=False)
    client = await raw(server)
    for options in ({}, {"round": 1}, {"backwards": True}):
        page = await client.ask("get_history", table="lesson", **options)
        assert [event["shoe"] for event in page["events"]] == [2, 2]
    assert "archived" in (await client.ask("get_round", table="main", round=1))["message"]
    succeeds("admin", "backup", tmp_path / "backup", "--redis", redis.url)
    succeeds("admin", "restore", tmp_path / "backup", "--data", tmp_path / "data")
    assert "archived); accounts: 4" in succeeds("audit", "--data", tmp_path / "data")


async def test_nothing_is_deleted_if_the_store_changes_under_an_archive(
    house, tmp_path, monkeypatch
):
    redis, *_ = house
    ledger, commit = read_ledger(redis.client), checkpoints.commit

    async def fail_over_before(*arguments):
        redis.client.hincrby(PREFIX + "house", "epoch")
        return await commit(*arguments)

    async with open_existing(redis.url) as store:
        monkeypatch.setattr(checkpoints, "commit", fail_over_before)
        with pytest.raises(StoreError, match="nothing was moved"):
            await archive(store, tmp_path / "old", FOR_EVER)
        with pytest.raises(StoreError, match="came in between"):
            await checkpoints.sweep(store, checkpoints.Era(1, "lost", len(ledger)))
    assert ledger.items() <= read_ledger(redis.client).items()


async def test_an_archive_works_when_redis_is_full(house, tmp_path):
    redis, *_ = house
    redis.client.config_set("maxmemory", 1)
    succeeds("admin", "archive", tmp_path / "old", "--keep-days", 0, "--redis", redis.url)
    assert redis.client.xlen(PREFIX + "ledger") == 1


async def test_a_backup_that_an_archive_overtakes_says_so(house, tmp_path):
    redis, *_ = house

    def overtake(record):
        if record.key == "positions:main":
            succeeds("admin", "archive", tmp_path / "old", "--keep-days", 0, "--redis", redis.url)

    async with open_existing(redis.url) as store:
        with pytest.raises(WentBack):
            await backup.copy_house(store, overtake)


async def test_a_backup_starts_again_after_an_archive_and_says_what_it_leaves_out(
    house, tmp_path, monkeypatch, capsys
):
    redis, *_ = house
    where, old, copy_house = ("--redis", redis.url), tmp_path / "old", actions.copy_house
    assert "leaves out" not in succeeds("admin", "backup", tmp_path / "whole", *where)
    left_out = f"leaves out the first {len(read_ledger(redis.client)) - 1} ledger entries"

    def overtaken_once(store, write):
        def overtake(record):
            write(record)
            if not old.exists():
                succeeds("admin", "archive", old, "--keep-days", 0, *where)

        return copy_house(store, overtake)

    monkeypatch.setattr(actions, "copy_house", overtaken_once)
    flags = Namespace(action="backup", file=tmp_path / "partial", replace=False)
    await actions.carry_out(flags, redis.url)
    assert left_out in capsys.readouterr().out
    elsewhere = ("--data", tmp_path / "restored")
    assert left_out in succeeds("admin", "restore", flags.file, *elsewhere)
    assert "The books agree" in succeeds("audit", *elsewhere)


async def test_archives_during_play_join_up_and_pass_the_audit(serve, start_redis, tmp_path):
    redis, numbers = start_redis(), []
    serve(quick_tables(0.1), redis=redis.url)
    with crowd(redis.url, 600):
        async with open_existing(redis.url) as store:
            for turn in range(4):
                wait_until(lambda: redis.client.keys(PREFIX + "paid:*")[4:], "more rounds")
                await archive(store, tmp_path / str(turn), int(time.time() * 1000))
                lines = read_lines(tmp_path / str(turn))
                numbers += [line["entry"] for line in lines if "entry" in line]
                assert (await audit(store)).archived == len(numbers)
    assert numbers == list(range(1, len(numbers) + 1))
