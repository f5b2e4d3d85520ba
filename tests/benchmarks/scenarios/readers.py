"""Floods of reads, one kind after another, while a player bets and a light reader looks around."""

import asyncio
import sys
import time
from itertools import count, cycle

from tests.benchmarks.contenders import OPEN_WINDOW_SECONDS, OURS
from tests.benchmarks.processes import LOAD_CORE, Child, TrialFailed
from tests.benchmarks.read_flood import FLOODS
from tests.harness.raw import RawClient

TITLE = "Bets beside floods of reads from {readers:,} connections, and odds at {tables:,} tables"
CONTENDERS = (OURS,)
MOST_REPEATS = 1

# Each of these stays inside the default limit of 50 messages a second.
BET_SECONDS = 0.05
LIGHT_READ_SECONDS = 0.5


def trial(rig, plan):
    pace = {"betting_seconds": OPEN_WINDOW_SECONDS, "card_seconds": 0, "result_seconds": 0}
    rig.start(1 + plan.tables, **pace)
    return asyncio.run(_measure(rig, plan))


async def _measure(rig, plan):
    url = rig.server.url
    player, revs = await RawClient.connect(url), count(1)
    round = await player.sit("t0")
    for _ in range(plan.hands):
        await player.deal(round, "t0")
        round = (await player.expect("betting_open", round=round + 1))["round"]
        player.forget()

    figures = {}
    for name in FLOODS:
        size = plan.tables if name == "odds" else plan.readers
        command = [sys.executable, "-m", "tests.benchmarks.read_flood", url, name, size]
        flood = Child("the flood", command, LOAD_CORE, rig.folder / "flood.log")
        try:
            await asyncio.to_thread(flood.read_line)
            await asyncio.sleep(plan.warm_up)
            before, end = _bytes_read(flood), time.monotonic() + plan.flood_seconds
            acks, reads = await asyncio.gather(_bet(player, round, revs, end), _read(url, end))
            read = _bytes_read(flood) - before
        finally:
            flood.kill()
        figures[f"{name}_flood_ack_p99_ms"] = sorted(acks)[len(acks) * 99 // 100]
        figures[f"{name}_flood_light_read_ms"] = max(reads)
        figures[f"{name}_flood_kib_per_second"] = read / 1024 / plan.flood_seconds
    await player.socket.close()
    return {
        "ack_p99_ms": max(figures[f"{name}_flood_ack_p99_ms"] for name in FLOODS),
        "light_read_ms": max(figures[f"{name}_flood_light_read_ms"] for name in FLOODS),
        **figures,
    }


def _bytes_read(flood):
    flood.write(b"\n")
    return int(flood.read_line())


async def _bet(player, round, revs, end):
    """Each bet follows a read on its own connection.

    It is timed from when it was due, so that a stall counts against every bet that it held up.
    """

    async def bet():
        await player.send("get_round", table="t0", round=round)
        return await player.bet(round, next(revs), "t0", player=100)

    return await time_each(bet, BET_SECONDS, end)


async def _read(url, end):
    reader = await RawClient.connect(url)
    requests = cycle(
        [
            {"type": "get_lobby", "limit": 10},
            {"type": "get_round", "table": "t0", "round": 1},
            {"type": "get_history", "table": "t0", "limit": 20},
            {"type": "get_odds", "table": "t0"},
        ]
    )
    async with reader.socket:
        return await time_each(lambda: reader.ask(**next(requests)), LIGHT_READ_SECONDS, end)


async def time_each(ask, interval, end):
    """Milliseconds for each of a steady series of requests."""
    times, due = [], time.monotonic()
    while due < end or not times:
        await asyncio.sleep(due - time.monotonic())
        try:
            reply = await ask()
        except TimeoutError:
            raise TrialFailed("a request was not answered") from None
        if reply["type"] == "error":
            raise TrialFailed(f"a request was refused: {reply['message']}")
        times.append((time.monotonic() - due) * 1000)
        due += interval
    return times
