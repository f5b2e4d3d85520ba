"""What the bots measured over some time. Tallies add up across seconds and processes."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple, get_args

from baccarat_client.load.histogram import Histogram
from baccarat_protocol.wire.notices import Place

Latency = Literal[
    "connect", "reconnect", "ack", "event", "settlement", "contest_start", "place", "generator_lag"
]
# What the measured period saw.
Work = Literal["bets", "events", "settlements", "rebuys", "missed_windows"]
# How the bots fared from their arrival to the end, since trouble in the warm-up is still trouble.
Check = Literal[
    "joined",
    "disconnects",
    "failed_connects",
    "slow_readers_dropped",
    "resyncs",
    "balances_checked",
    "unsettled",
]
Count = Work | Check
# Any of these fails a run.
Fault = Literal[
    "gaps", "wrong_balances", "wrong_places", "failed_proofs", "bad_messages", "strategy_errors"
]

LATENCIES: tuple[Latency, ...] = get_args(Latency)
WORK: tuple[Work, ...] = get_args(Work)
COUNTS: tuple[Count, ...] = (*WORK, *get_args(Check))
FAULTS: tuple[Fault, ...] = get_args(Fault)


class FinalChips(NamedTuple):
    """An entrant's `chips` by its own books, and the last `place` that it was told."""

    chips: int | None
    place: Place


@dataclass(slots=True)
class Tally:
    """Only latencies with samples have a histogram. `examples` has the first of each fault.

    `rounds` has each result's table and round. `staked` and `profit` are of settled bets, in cents.
    """

    latencies: dict[Latency, Histogram] = field(default_factory=partial(defaultdict, Histogram))
    counts: Counter[Count | Fault] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    examples: dict[Count | Fault, str] = field(default_factory=dict)
    rounds: set[tuple[str, int]] = field(default_factory=set)
    staked: int = 0
    profit: int = 0
    entrants: dict[str, FinalChips] = field(default_factory=dict)

    def time(self, latency: Latency, seconds: float) -> None:
        self.latencies[latency].record(seconds)

    def note(self, what: Count | Fault, example: str) -> None:
        self.counts[what] += 1
        self.examples.setdefault(what, example)

    def add(self, other: "Tally") -> None:
        for latency, histogram in other.latencies.items():
            self.latencies[latency].add(histogram)
        self.counts.update(other.counts)
        self.refusals.update(other.refusals)
        self.examples = other.examples | self.examples
        self.rounds |= other.rounds
        self.entrants |= other.entrants
        self.staked += other.staked
        self.profit += other.profit
