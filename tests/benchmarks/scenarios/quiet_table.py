"""One player's table shares a process with a crowd that is sent one card after another."""

import asyncio
import time
from statistics import median

from tests.benchmarks.contenders import OURS
from tests.benchmarks.processes import TrialFailed
from tests.harness.raw import RawClient

TITLE = "A quiet table while {crowd:,} watch another"
CONTENDERS = (OURS,)

CROWDED = {"betting_seconds": 0.2, "card_seconds": 0.2, "result_seconds": 0.2}
# Out of step with the crowd's, so that its deadlines fall at every point of a broadcast.
QUIET = {"betting_seconds": 0.137, "card_seconds": 0, "result_seconds": 0}


def trial(rig, plan):
    rig.start(2, but={"t1": QUIET}, **CROWDED)
    crowd = rig.crowd(plan.crowd, "spectators", tables=1)
    crowd.seat()
    crowd.next_wave("result")
    before = rig.usage(crowd)
    late = asyncio.run(_lateness(rig, plan.windows))
    used = rig.usage(crowd) - before
    if gaps := crowd.do("report").gaps:
        raise TrialFailed(f"spectators missed events {gaps} times")
    return {"close_p50_ms": median(late), "close_worst_ms": max(late), **used.shares()}


async def _lateness(rig, windows):
    player, late = await RawClient.connect(rig.server.url), []
    async with player.socket:
        await player.sit("t1")
        for _ in range(windows):
            opened = await player.expect("betting_open")
            await player.expect("betting_closed", round=opened["round"])
            late.append(time.time() * 1000 - opened["closes_at"])
    return late
