"""The project's speed goals, judged on medians, except that "none" means none in any trial."""

import operator
from dataclasses import dataclass

from tests.benchmarks.contenders import FLOOR, OURS, PEER_NAMES

_RELATIONS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}


@dataclass(frozen=True)
class Goal:
    """Our `figure` is `relation` `bound`, or with `against`, `bound` times that contender's."""

    what: str
    scenario: str
    figure: str
    relation: str
    bound: float
    unit: str = ""
    against: str | None = None

    def show(self, value):
        digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        return f"{value:.3g}x {self.against}" if self.against else f"{digits}{self.unit}"

    def judge(self, results):
        """`results` has each figure's median by scenario and contender, where it was measured."""
        ours, theirs = (
            results.get(self.scenario, {}).get(name, {}).get("figures", {}).get(self.figure)
            for name in (OURS, self.against)
        )
        value = None
        if ours and not self.against:
            value = ours["median" if self.bound else "max"]
        elif ours and theirs and theirs["median"] > 0:
            value = ours["median"] / theirs["median"]
        met = value is not None and _RELATIONS[self.relation](value, self.bound)
        return {
            "what": self.what,
            "scenario": self.scenario,
            "goal": f"{self.relation} {self.show(self.bound)}",
            "value": value,
            "measured": "" if value is None else self.show(value),
            "verdict": "not measured" if value is None else "met" if met else "missed",
        }


GOALS = (
    *(
        Goal("Durable bets a second", "bets", "bets_per_second", "at least", times, against=peer)
        for peer, times in zip(PEER_NAMES, (2.5, 3, 10), strict=True)
    ),
    Goal("Server CPU a bet", "bets", "server_us", "at most", 12, " µs"),
    *(Goal("Ack p99", "bets", "ack_p99_ms", "at most", 1, against=peer) for peer in PEER_NAMES),
    Goal("CPU per delivery", "spectators", "server_us", "at most", 1.25, against=FLOOR),
    *(
        Goal("CPU per delivery", "spectators", "server_us", "under", 1, against=peer)
        for peer in PEER_NAMES
    ),
    Goal("Memory per idle spectator", "spectators", "memory_kib", "at most", 4, " KiB"),
    Goal("Memory per idle spectator", "spectators", "memory_kib", "under", 0.5, against="colyseus"),
    Goal("Last-second bets not accepted", "last-second", "not_accepted", "at most", 0),
    Goal("Last-second ack p99", "last-second", "ack_p99_ms", "under", 100, " ms"),
    Goal("Settled and told", "last-second", "settlement_broadcasts", "at most", 3, " broadcasts"),
    Goal("Everyone reconnected", "reconnect", "all_back_seconds", "at most", 2.5, " s"),
    Goal("Rounds missed meanwhile", "reconnect", "rounds_missed", "at most", 0),
    Goal("A contest has started", "contest", "start_seconds", "under", 2, " s"),
    Goal("Everyone knows their place", "contest", "place_ms", "under", 1000, " ms"),
    Goal("CPU for many tables", "tables", "server_core_percent", "under", 25, "% of a core"),
    Goal("Latest close of a window", "tables", "close_worst_ms", "at most", 50, " ms late"),
    Goal("A table on a phone, first visit", "phone", "table_first_seconds", "at most", 2, " s"),
    Goal("A table on a phone, on return", "phone", "table_return_seconds", "at most", 1.2, " s"),
    # A screen of 60 Hz gives no more than 60, so this allows for one dropped frame a second.
    *(
        Goal(f"The squeeze, {where}", "squeeze", f"{screen}_fps", "at least", 59, " frames/s")
        for screen, where in (("squeezer", "by touch"), ("watcher", "watched"), ("tv", "on the TV"))
    ),
    Goal("Ack p99 in a flood of reads", "readers", "ack_p99_ms", "under", 100, " ms"),
    Goal("Slowest light read in a flood", "readers", "light_read_ms", "under", 1000, " ms"),
    Goal("Reactions add to ack p95", "reactions", "added_p95_ms", "under", 1, " ms"),
    Goal("A quiet table beside a crowd", "quiet-table", "close_worst_ms", "under", 20, " ms late"),
    Goal("Takeover, from the kill", "takeover", "all_moved_seconds", "at most", 3, " s"),
    Goal("Tables led by each server", "sharing", "uneven_percent", "at most", 30, "% from even"),
    Goal("Even after a server joins", "sharing", "even_after_join_seconds", "at most", 10, " s"),
    Goal("Even after one leaves", "sharing", "even_after_leave_seconds", "at most", 10, " s"),
    Goal("Rounds void meanwhile", "sharing", "rounds_void", "at most", 0),
    Goal("A page's round at a table of 12", "page-bytes", "page_bytes", "at most", 5000, " bytes"),
)
