"""What the bots measured over some time. Tallies add up across seconds and processes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, get_args

from hdrh.histogram import HdrHistogram  # type: ignore[import-untyped]

Latency = Literal["connect", "reconnect", "ack", "event", "settlement", "generator_lag"]
Count = Literal[
    "joined",
    "bets",
    "events",
    "settlements",
    "rebuys",
    "missed_windows",
    "disconnects",
    "failed_connects",
    "slow_readers_dropped",
    "resyncs",
    "balances_checked",
    "unsettled",
]
# Any of these fails a run.
Fault = Literal["gaps", "wrong_balances", "failed_proofs", "bad_messages", "strategy_errors"]

LATENCIES: tuple[Latency, ...] = get_args(Latency)
COUNTS: tuple[Count, ...] = get_args(Count)
FAULTS: tuple[Fault, ...] = get_args(Fault)
PERCENTILES = {"p50": 50.0, "p90": 90.0, "p95": 95.0, "p99": 99.0, "p99.9": 99.9}

_LONGEST_MICROSECONDS = 3600 * 10**6


class Histogram:
    """Latencies from a microsecond to an hour, to three significant figures."""

    def __init__(self) -> None:
        self._hdr = HdrHistogram(1, _LONGEST_MICROSECONDS, 3)

    def __getstate__(self) -> bytes:
        return bytes(self._hdr.encode())

    def __setstate__(self, encoded: bytes) -> None:
        self._hdr = HdrHistogram.decode(encoded)

    @property
    def count(self) -> int:
        return int(self._hdr.get_total_count())

    @property
    def encoded(self) -> str:
        """The standard compressed form, in microseconds, which any HdrHistogram library reads."""
        return self.__getstate__().decode()

    def record(self, seconds: float) -> None:
        self._hdr.record_value(min(max(round(seconds * 1e6), 1), _LONGEST_MICROSECONDS))

    def add(self, other: "Histogram") -> None:
        self._hdr.add(other._hdr)

    def milliseconds_at(self, percentiles: Iterable[float]) -> list[float]:
        wanted = list(percentiles)
        found = self._hdr.get_percentile_to_value_dict(list(wanted))
        return [found[percentile] / 1000 for percentile in wanted]

    def summary(self) -> dict[str, float]:
        """The usual percentiles and `max`, in milliseconds, and `count`."""
        named = PERCENTILES | {"max": 100.0}
        values = self.milliseconds_at(named.values())
        return {"count": self.count, **dict(zip(named, values, strict=True))}


@dataclass(slots=True)
class Tally:
    """Only latencies with samples have a histogram. `examples` has the first of each fault."""

    latencies: dict[Latency, Histogram] = field(default_factory=dict)
    counts: Counter[Count | Fault] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    examples: dict[Count | Fault, str] = field(default_factory=dict)

    def time(self, latency: Latency, seconds: float) -> None:
        self._histogram(latency).record(seconds)

    def note(self, what: Count | Fault, example: str) -> None:
        self.counts[what] += 1
        self.examples.setdefault(what, example)

    def add(self, other: "Tally") -> None:
        for latency, histogram in other.latencies.items():
            self._histogram(latency).add(histogram)
        self.counts.update(other.counts)
        self.refusals.update(other.refusals)
        self.examples = other.examples | self.examples

    def _histogram(self, latency: Latency) -> Histogram:
        if latency not in self.latencies:
            self.latencies[latency] = Histogram()
        return self.latencies[latency]
