"""A run's figures by the names that `--fail-if` knows, from this run or an earlier one's JSON."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, convert

from baccarat_protocol.errors import UsageError

_COMPARED = (
    *("bets_per_second", "events_per_second", "missed_windows", "refusals"),
    *(
        f"{latency}.{stat}"
        for latency in ("connect", "reconnect", "ack", "event", "settlement")
        for stat in ("p50", "p99")
    ),
)


class Change(Struct, frozen=True):
    """`change` is a fraction of `baseline`, and None if that is 0."""

    figure: str
    baseline: float
    measured: float
    change: float | None


class Figures(Struct, frozen=True, kw_only=True):
    """The part of a report that two runs are compared by. Release 0.1.0 wrote no `rounds`."""

    started_at: str
    settings: dict[str, Any]
    rounds: int = 0
    bets_per_second: float
    events_per_second: float
    latency_ms: dict[str, dict[str, float]]
    counts: dict[str, int]
    refusals: dict[str, int]

    def by_name(self) -> dict[str, float]:
        latencies = self.latency_ms.items()
        return {
            **self.counts,
            "rounds": self.rounds,
            "bets_per_second": self.bets_per_second,
            "events_per_second": self.events_per_second,
            "refusals": sum(self.refusals.values()),
            **{f"refusals.{code}": times for code, times in self.refusals.items()},
            **{f"{name}.{stat}": ms for name, seen in latencies for stat, ms in seen.items()},
        }

    def changes_from(self, baseline: "Figures") -> Iterator[Change]:
        now, then = self.by_name(), baseline.by_name()
        for name in _COMPARED:
            if name in now and name in then:
                change = now[name] / then[name] - 1 if then[name] else None
                yield Change(name, then[name], now[name], change)

    def settings_unlike(self, baseline: "Figures") -> Iterator[str]:
        """Another address or seed is still the same test."""
        for name, before in baseline.settings.items():
            if name not in ("url", "seed") and self.settings.get(name, before) != before:
                yield f"{name} was {before}"


def read_baseline(path: Path) -> Figures:
    try:
        baseline = convert(json.loads(path.read_bytes()), Figures)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, ValidationError, RecursionError) as error:
        raise UsageError(f"{path} is not a report of `baccarat load --json`: {error}") from None
    if not baseline.latency_ms:
        raise UsageError(f"{path} is of a run that measured nothing")
    return baseline
