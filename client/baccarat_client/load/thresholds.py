"""`--fail-if` conditions, such as `ack.p99>50ms` and `missed_windows>0`, or `ack.p99>+20%`."""

import difflib
import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from baccarat_client.load.histogram import PERCENTILES
from baccarat_client.load.tally import COUNTS, FAULTS, LATENCIES
from baccarat_protocol.errors import UsageError
from baccarat_protocol.wire.errors import ErrorCode

_FORM = re.compile(r"([\w.]+)\s*([<>]=?)\s*([+-]?)(\d+\.?\d*|\.\d+)\s*([a-zµ%]*)")
_COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_MILLISECONDS = {"us": 0.001, "µs": 0.001, "ms": 1.0, "s": 1000.0}

_TIMES = [f"{latency}.{stat}" for latency in LATENCIES for stat in (*PERCENTILES, "max")]
_NUMBERS = [
    *COUNTS,
    *FAULTS,
    "rounds",
    "bets_per_second",
    "events_per_second",
    "refusals",
    *(f"refusals.{code}" for code in get_args(ErrorCode)),
    *(f"{latency}.count" for latency in LATENCIES),
]


@dataclass(frozen=True, slots=True)
class Threshold:
    """A `relative` limit is a change from the baseline's figure, as a fraction of it."""

    text: str
    figure: str
    comparison: str
    limit: float
    relative: bool = False

    @classmethod
    def parse(cls, text: str) -> "Threshold":
        form = _FORM.fullmatch(text.strip().lower())
        if not form:
            raise UsageError(
                f"--fail-if takes a condition like 'ack.p99>50ms', in quotes, not {text!r}"
            )
        figure, comparison, sign, number, unit = form.groups()
        if figure not in _TIMES + _NUMBERS:
            (nearest,) = difflib.get_close_matches(figure, _TIMES + _NUMBERS, 1, 0)
            raise UsageError(f"--fail-if knows no figure {figure!r}: did you mean {nearest!r}?")
        if bool(sign) != (unit == "%"):
            raise UsageError(f"--fail-if {text!r}: write a change from the baseline as +20% or -5%")
        if sign:
            return cls(text.strip(), figure, comparison, float(sign + number) / 100, relative=True)
        if figure in _TIMES and unit not in _MILLISECONDS:
            raise UsageError(f"--fail-if {text!r} needs a unit of time: us, ms or s")
        if figure in _NUMBERS and unit:
            raise UsageError(f"--fail-if {text!r}: {figure} is a plain number, with no unit")
        return cls(text.strip(), figure, comparison, float(number) * _MILLISECONDS.get(unit, 1))

    @property
    def is_time(self) -> bool:
        return self.figure in _TIMES

    def measured(self, figures: Mapping[str, float]) -> float | None:
        """None for a latency with no samples. What was never counted is 0."""
        return figures.get(self.figure, None if self.is_time else 0)

    def bound(self, baseline: Mapping[str, float]) -> float | None:
        """None if the baseline has no samples to take a change from."""
        if not self.relative:
            return self.limit
        before = self.measured(baseline)
        return None if before is None else before * (1 + self.limit)

    def fails(self, measured: float | None, bound: float | None) -> bool:
        return measured is None or bound is None or _COMPARISONS[self.comparison](measured, bound)
