"""`serve --memory-budget`, and the `admin archive --keep-size` that it runs."""

import argparse
import asyncio
import json
import os
import signal

import psutil
import pytest
import redis

from baccarat_server.commands.flags import size
from baccarat_server.maintenance.access import open_existing
from baccarat_server.serving.memory_budget import ArchiveSchedule
from baccarat_server.store import bets
from tests.faults.casino import eventually
from tests.harness.server import CONFIG, baccarat
from tests.server.houses import PREFIX, fails, read_ledger, succeeds
from tests.server.test_admin_archive import read_lines

BUDGET = 4 * 2**20
HOUSE = f"starting_balance = 100000000\n{CONFIG}decks = 1\nmax_bet = 10000\n"
SPOTS = ("player", "banker", "tie", "player_pair", "banker_pair", "either_pair")
# The longest line in the ledger, so that a budget's worth of play takes few bets.
EVERYTHING = dict.fromkeys((*SPOTS, "player_bonus", "banker_bonus"), 1_000_000)
BETS_A_ROUND = 1000


def store_of(server):
    return redis.Redis(unix_socket_path=str(server.data / "redis.sock"))


def used_memory(store):
    return store.info("memory")["used_memory_dataset"]


def archives(server):
    return sorted(server.data.glob("archive-*.jsonl.gz"))


async def play(server, player, round, rounds):
    """Returns the round that is then open. Bets go straight to the store, which is quicker."""
    who, total = player.welcome["player_id"], sum(EVERYTHING.values())
    stakes = json.dumps(EVERYTHING, sort_keys=True, separators=(",", ":"))
    async with open_existing(server.data) as store:
        for number in range(round, round + rounds):
            revs = range(1, BETS_A_ROUND + 1)
            slip = [part for rev in revs for part in (who, number, rev, total, stakes)]
            await bets.place(store, number, [("main", slip)])
            await player.deal(number)
            await player.expect("betting_open", round=number + 1)
    return round + rounds


async def test_memory_is_flat_over_ten_budgets_of_play_and_nothing_is_lost(serve, raw, tmp_path):
    server = serve(HOUSE, "--memory-budget", "4MB")
    store, ada = store_of(server), await raw(server)
    round = await play(server, ada, await ada.sit(), 1)
    rounds_a_budget = BUDGET // store.memory_usage(PREFIX + "ledger", samples=0) + 1
    assert not archives(server)
    for _ in range(10):
        round = await play(server, ada, round, rounds_a_budget)
        await eventually(lambda: used_memory(store) <= BUDGET, "Redis to be within its budget")
    assert "WARNING" not in server.log

    server.stop()
    succeeds(
        "admin", "archive", server.data / "archive-z.jsonl.gz", "--keep-size=0", *server.store_flags
    )
    lines = [line for path in archives(server) for line in read_lines(path)]
    entries = {line["entry"]: line for line in lines if "entry" in line}
    assert list(entries) == list(range(1, len(entries) + 1))
    placed = sum(len(each["lines"]) for each in entries.values() if each["type"] == "bets")
    assert placed == (round - 1) * BETS_A_ROUND
    assert f"({len(entries):,} archived)" in succeeds("audit", *server.store_flags)
    history = {line["seq"]: json.dumps(line) for line in lines if "seq" in line}
    (tmp_path / "history").write_text("\n".join(history.values()))
    assert len(history) > round - 12
    succeeds("verify", tmp_path / "history")


async def test_a_failed_archive_is_logged_and_tried_again_while_play_goes_on(serve, raw):
    server = serve(HOUSE, "--memory-budget", "4MB")
    store, ada = store_of(server), await raw(server)
    round = await ada.sit()
    store.hset(PREFIX + "accounts", "nobody", "damaged")
    while store.memory_usage(PREFIX + "ledger", samples=0) < BUDGET:
        round = await play(server, ada, round, 5)
    await eventually(lambda: "archiving failed: discrepancy" in server.log, "the failure")
    assert not archives(server)
    await play(server, ada, round, 1)
    store.hdel(PREFIX + "accounts", "nobody")
    await eventually(lambda: "Redis reached its memory budget. Moved" in server.log, "a retry")


async def test_a_server_that_stops_ends_its_archive(serve):
    server = serve(HOUSE, "--memory-budget", "4MB")
    store_of(server).set("ballast", bytes(BUDGET))
    parent = psutil.Process(server.process.pid)

    def archiver():
        children = parent.children()
        return next((each for each in children if "archive" in _command_of(each)), None)

    child = await eventually(archiver, "an archive to start")
    assert await asyncio.to_thread(server.stop) == 0
    assert not child.is_running()
    assert not list(server.data.glob(".*.part"))


def _command_of(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


async def test_keep_size_leaves_the_newest_entries(serve, raw, tmp_path):
    server = serve(HOUSE, "--memory-budget", "0")
    store, ada = store_of(server), await raw(server)
    await play(server, ada, await ada.sit(), 4)
    command = ("admin", "archive", tmp_path / "old", *server.store_flags, "--keep-size")
    assert "nothing to archive beyond that size" in succeeds(*command, "10MB")
    newest = max(read_ledger(store))
    succeeds(*command, "400KB")
    kept = sum(len(fields[b"entry"]) for _, fields in store.xrange(PREFIX + "ledger"))
    assert 200 * 2**10 < kept <= 400 * 2**10
    assert max(read_ledger(store)) == newest


def test_an_archive_that_frees_too_little_is_not_repeated_at_once():
    schedule, runs = ArchiveSchedule(800), []
    assert not schedule.is_due(800, 0)
    for second in range(86_400):
        if schedule.is_due(900, second):
            schedule.note_archive(False, 900, second)
            runs.append(second)
    assert runs[:5] == [0, 1, 3, 7, 15]
    assert runs[-1] - runs[-2] == 3600
    assert not schedule.is_due(1000, runs[-1] + 1)
    assert schedule.is_due(1001, runs[-1] + 1)


def test_archives_follow_at_once_while_play_refills_what_they_move():
    schedule = ArchiveSchedule(800)
    for second in range(20):
        assert schedule.is_due(1000, second)
        schedule.note_archive(True, 1000, second)


def test_sizes():
    sizes = map(size, ("0", "12B", "500kb", "256MB", "1.5 GiB"))
    assert list(sizes) == [0, 12, 512_000, 2**28, 3 * 2**29]
    for text in ("", "256", "-1MB", "1e9B", "MB", "infMB", "1TB", "1iB", "9" * 400 + "B"):
        with pytest.raises(argparse.ArgumentTypeError, match="256MB"):
            size(text)


def test_a_budget_that_cannot_be_kept_is_refused(tmp_path):
    assert "the least is 4MB" in baccarat("serve", "--memory-budget", "1MB").stderr
    outside = ("--redis", f"unix://{tmp_path}/absent.sock")
    assert "--keep-size" in fails("serve", "--memory-budget", "1GB", *outside, status=2)


async def test_the_budget_outlasts_a_restart_of_redis_and_says_when_it_cannot_be_kept(serve):
    server = serve(HOUSE, "--memory-budget", "4MB")
    os.kill(int((server.data / "redis.pid").read_text()), signal.SIGKILL)
    await eventually(lambda: "Redis is back" in server.log, "a new Redis")
    store_of(server).set("ballast", bytes(BUDGET))
    await eventually(lambda: "nothing more can be archived" in server.log, "the warning")
    assert not archives(server)
