"""Every player's connection drops at once, and all come back while the table plays on."""

import time

from tests.benchmarks.contenders import OURS
from tests.benchmarks.processes import TrialFailed

TITLE = "{crowd:,} players reconnect at once; CPU is for each of them"
CONTENDERS = (OURS,)

TOO_LATE_MS = 1000


def trial(rig, plan):
    # Brisk, so that a deadline and a deal fall inside the storm.
    rig.start(betting_seconds=2, card_seconds=0.4, result_seconds=1)
    witness, crowd = rig.crowd(1, "spectators"), rig.crowd(plan.crowd, "players")
    witness.seat()
    crowd.seat()
    first_round = crowd.next_wave("betting_open").round
    time.sleep(1)

    before = rig.usage(crowd)
    counts = crowd.do("storm")
    used = rig.usage(crowd) - before

    while (opened := witness.next_wave("betting_open")).first < counts.at:
        pass
    if gaps := witness.do("report").gaps + crowd.do("report").gaps:
        raise TrialFailed(f"clients missed events {gaps} times")
    if counts.restored != crowd.size:
        raise TrialFailed(f"only {counts.restored} of {crowd.size} came back to their balance")
    rounds = range(first_round, opened.round)
    seen = [wave for wave in witness.waves if wave.round in rounds]
    late = {
        wave.round: wave.last - wave.closes_at for wave in seen if wave.type == "betting_closed"
    }
    dealt = {wave.round for wave in seen if wave.type == "result"}
    kept = [round for round in dealt if late.get(round, TOO_LATE_MS) < TOO_LATE_MS]
    return {
        "all_back_seconds": used.wall,
        "second_tries": counts.retries,
        "rounds": len(rounds),
        "rounds_missed": len(rounds) - len(kept),
        "close_worst_ms": max(late.values(), default=0),
        **used.per(crowd.size),
    }
