"""A crowd at one table reacts without a pause, while a player there bets."""

import asyncio
import sys
import time
from itertools import count
from statistics import median

from tests.benchmarks.contenders import OPEN_WINDOW_SECONDS, OURS
from tests.benchmarks.processes import LOAD_CORE, Child
from tests.benchmarks.scenarios.readers import BET_SECONDS, bytes_read, time_each
from tests.harness.raw import RawClient

TITLE = "Bets beside {crowd:,} players who each react every 2 seconds"
CONTENDERS = (OURS,)
MOST_REPEATS = 1


def trial(rig, plan):
    rig.start(1, betting_seconds=OPEN_WINDOW_SECONDS)
    return asyncio.run(_measure(rig, plan))


async def _measure(rig, plan):
    url = f"ws://127.0.0.1:{rig.server.port}/ws"
    player, revs = await RawClient.connect(url), count(1)
    round = await player.sit("t0")

    async def ack_p50_and_p99():
        player.forget()
        end = time.monotonic() + plan.flood_seconds
        acks = await time_each(
            lambda: player.bet(round, next(revs), "t0", player=100), BET_SECONDS, end
        )
        return median(acks), sorted(acks)[len(acks) * 99 // 100]

    quiet = await ack_p50_and_p99()
    command = [sys.executable, "-m", "tests.benchmarks.read_flood", url, "reactions", plan.crowd]
    # A real crowd has its own devices, and does not hold up Redis or the timed player.
    flood = Child("the crowd", ["nice", "-n", 19, *command], LOAD_CORE, rig.folder / "flood.log")
    try:
        await asyncio.to_thread(flood.read_line)
        await asyncio.sleep(plan.warm_up)
        await player.ask("get_time")
        before, started = bytes_read(flood), time.monotonic()
        busy = await ack_p50_and_p99()
        read, seconds = bytes_read(flood) - before, time.monotonic() - started
    finally:
        flood.kill()
    notices = sum(each["type"] == "talk" for each in player.seen)
    await player.socket.close()
    return {
        "ack_p50_ms": busy[0],
        "ack_p99_ms": busy[1],
        "empty_room_ack_p50_ms": quiet[0],
        "empty_room_ack_p99_ms": quiet[1],
        "bytes_per_connection_per_second": read / plan.crowd / seconds,
        "talk_notices_per_second": notices / seconds,
    }
