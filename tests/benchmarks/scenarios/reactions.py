"""A crowd at one table is silent and reacts by turns, while a player there bets."""

import asyncio
import os
import time
from itertools import count

from tests.benchmarks.contenders import OPEN_WINDOW_SECONDS, OURS
from tests.benchmarks.processes import LOAD_CORE, pinned
from tests.benchmarks.scenarios.readers import time_each
from tests.harness.raw import RawClient

TITLE = "Bets beside {crowd:,} players who are silent, or each react every 2 seconds"
CONTENDERS = (OURS,)
MOST_REPEATS = 1

REACTION_MS = 2000
BET_SECONDS = 0.01


def trial(rig, plan):
    rig.start(1, betting_seconds=OPEN_WINDOW_SECONDS)
    crowd = rig.crowd(plan.crowd, "players")
    crowd.seat()
    # A real crowd has its own devices, and does not hold up Redis or the timed player.
    os.sched_setscheduler(crowd.process.pid, os.SCHED_IDLE, os.sched_param(0))
    with pinned(LOAD_CORE):
        return asyncio.run(measure(rig, crowd, plan))


async def measure(rig, crowd, plan):
    player, revs = await RawClient.connect(rig.server.url), count(1)
    round = await player.sit("t0")

    async def time_bets():
        await asyncio.sleep(plan.warm_up)
        end = time.monotonic() + plan.flood_seconds
        return await time_each(
            lambda: player.bet(round, next(revs), "t0", player=100), BET_SECONDS, end
        )

    silent, reacting, sent, seconds = [], [], 0, 0
    for _ in range(plan.repeats):
        silent += await time_bets()
        player.forget()
        before = crowd.do("report")
        crowd.do(f"react {REACTION_MS}")
        reacting += await time_bets()
        await player.expect("talk")
        after = crowd.do("stop")
        sent, seconds = sent + after.bytes - before.bytes, seconds + (after.at - before.at) / 1000
    await player.socket.close()
    figures = {}
    for rank in (50, 95, 99):
        figures[f"ack_p{rank}_ms"] = _percentile(reacting, rank)
        figures[f"silent_ack_p{rank}_ms"] = _percentile(silent, rank)
    return figures | {
        "added_p95_ms": figures["ack_p95_ms"] - figures["silent_ack_p95_ms"],
        "bytes_per_connection_per_second": sent / crowd.size / seconds,
    }


def _percentile(times, rank):
    return sorted(times)[len(times) * rank // 100]
