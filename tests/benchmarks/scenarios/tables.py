"""Many small tables at the default pace. Each player bets once a round, at a random moment."""

import time
from statistics import median

from tests.benchmarks.contenders import OURS
from tests.benchmarks.processes import TrialFailed

TITLE = "{tables:,} tables of 7 at the default pace"
CONTENDERS = (OURS,)
MOST_REPEATS = 1

SEATS = 7
FIRST_BET_MS, LAST_BET_MS = 19_000, 1000


def trial(rig, plan):
    rig.start(plan.tables)
    crowd = rig.crowd(SEATS * plan.tables, "players")
    crowd.do(f"play {FIRST_BET_MS} {LAST_BET_MS}")
    crowd.seat()
    before = rig.usage(crowd)
    end = time.monotonic() + plan.table_seconds
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, 5))
        crowd.do("report")  # Empties the pipe.
    used = rig.usage(crowd) - before

    counts = crowd.do("stop")
    if counts.refusals or counts.gaps:
        raise TrialFailed(f"{counts.refusals} refusals {counts.last_refusal}, {counts.gaps} gaps")
    closes = [wave for wave in crowd.waves if wave.type == "betting_closed"]
    if unclosed := plan.tables - len({wave.table for wave in closes}):
        raise TrialFailed(f"{unclosed} tables closed no window in {plan.table_seconds:g} s")
    late = sorted(wave.last - wave.closes_at for wave in closes)
    return {
        **used.shares(),
        "close_p50_ms": median(late),
        "close_p99_ms": late[len(late) * 99 // 100],
        "close_worst_ms": late[-1],
        "windows": len(late),
        "acks": counts.acks,
        "tables_settled": len({wave.table for wave in crowd.waves if wave.type == "settled"}),
    }
