"""A whole crowd bets in a window's last second, and is then settled."""

from statistics import median

from tests.benchmarks.contenders import OURS
from tests.benchmarks.processes import TrialFailed

TITLE = "{crowd:,} players bet in the last second and are settled"
CONTENDERS = (OURS,)

# The last bets leave as long before the deadline as the goal allows an ack to take.
FIRST_BET_MS, LAST_BET_MS = 1000, 100


def trial(rig, plan):
    rig.start(betting_seconds=2, card_seconds=0.3, result_seconds=1.5)
    crowd = rig.crowd(plan.crowd, "players")
    crowd.seat()
    crowd.next_wave("result")
    crowd.do(f"play {FIRST_BET_MS} {LAST_BET_MS}")
    opened = crowd.next_wave("betting_open")
    before = rig.usage(crowd)
    crowd.next_wave("betting_closed")
    betting = rig.usage(crowd) - before
    counts = crowd.do("stop")
    if not counts.acks:
        raise TrialFailed(f"no bet was accepted: {counts.last_refusal}")
    figures = {
        "not_accepted": crowd.size - counts.acks,
        "ack_p50_ms": counts.p50,
        "ack_p99_ms": counts.p99,
        **betting.per(counts.acks),
    }
    crowd.next_wave("betting_open")
    if counts.acks < crowd.size:
        return figures  # Fewer are settled than are seated, so that wave never completes.
    return figures | _settlement([wave for wave in crowd.waves if wave.round == opened.round])


def _settlement(waves):
    by_type = {wave.type: wave for wave in waves}
    if "settled" not in by_type:
        raise TrialFailed("the next round opened before every bettor was told of their settlement")
    broadcast = median(wave.last - wave.first for wave in waves if wave.type == "card")
    settlement = by_type["settled"].last - by_type["result"].first
    return {
        "broadcast_ms": broadcast,
        "settlement_ms": settlement,
        "settlement_broadcasts": settlement / max(broadcast, 0.001),
    }
