"""Every player changes their stake again as soon as the last change is acknowledged."""

import time

from tests.benchmarks.contenders import OPEN_WINDOW_SECONDS, OURS
from tests.benchmarks.processes import TrialFailed

TITLE = "Durable bets from {connections:,} connections; CPU is for each bet"
CONTENDERS = (OURS, "colyseus", "colyseus-batched", "socket.io", "websockets")
IN_EVERY_RUN = CONTENDERS[:3]


def trial(rig, plan):
    rig.start(betting_seconds=OPEN_WINDOW_SECONDS, deal_when_empty=True)
    crowd = rig.crowd(plan.connections, "players")
    crowd.seat()
    crowd.do("flood")
    time.sleep(plan.warm_up)
    start, before = crowd.do("report"), rig.usage(crowd)
    time.sleep(plan.seconds)
    end, used = crowd.do("report"), rig.usage(crowd) - before

    total = crowd.do("stop")
    if total.refusals:
        raise TrialFailed(f"{total.refusals} bets were refused: {total.last_refusal}")
    if not (acks := end.acks - start.acks):
        raise TrialFailed("no bet was acknowledged")
    return {
        "bets_per_second": acks * 1000 / (end.at - start.at),
        "ack_p50_ms": end.p50,
        "ack_p99_ms": end.p99,
        **used.per(acks),
        **used.shares(),
        "acks": total.acks,
        "positions_stored": _stored(rig, crowd),
    }


def _stored(rig, crowd):
    """A new server process knows only what Redis does, and must give each player's last bet."""
    crowd.do("leave")
    rig.server.kill()
    rig.server.start()
    restored = crowd.seat().restored
    if restored != crowd.size:
        raise TrialFailed(f"only {restored} of {crowd.size} players' last bets were stored")
    return restored
