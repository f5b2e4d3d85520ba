"""The figures and the verdict of a run. The JSON report is this structure as it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from msgspec import Struct, convert

from baccarat_client.load.record import Record, Second
from baccarat_client.load.tally import COUNTS, FAULTS, LATENCIES
from baccarat_client.load.thresholds import Threshold

BUSY_CPU = 0.9
LATE_MILLISECONDS = 50

# Even steps along a percentile plot's axis, from p0 to p99.99.
CURVE = tuple(round(100 - 100 * 10 ** (-step / 10), 4) for step in range(41))

_FAULT_WORDS = {
    "gaps": "gaps in seq",
    "wrong_balances": "wrong balances",
    "failed_proofs": "failed proofs",
    "bad_messages": "unreadable messages",
    "strategy_errors": "errors in the strategy",
}


class Settings(Struct, frozen=True):
    url: str
    tables: tuple[str, ...]
    players: int
    spectators: int
    slow_readers: int
    scenario: str
    strategy: str
    deal: bool
    ramp_up: float
    duration: float
    processes: int
    encoding: str
    seed: int


class Judged(Struct, frozen=True):
    condition: str
    measured: float | None
    failed: bool


class Report(Struct, frozen=True):
    passed: bool
    failures: list[str]
    warnings: list[str]
    started_at: str
    settings: Settings
    seconds: float
    bets_per_second: float
    events_per_second: float
    latency_ms: dict[str, dict[str, float]]
    counts: dict[str, int]
    refusals: dict[str, int]
    thresholds: list[Judged]
    timeline: list[Second]
    curves_ms: dict[str, list[tuple[float, float]]]
    histograms: dict[str, str]


def milliseconds(value: float) -> str:
    if value >= 1000:
        return f"{value / 1000:.2f} s"
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f} ms"


def make_report(record: Record, thresholds: Sequence[Threshold]) -> Report:
    plan, total = record.plan, record.total
    histograms = {name: total.latencies[name] for name in LATENCIES if name in total.latencies}
    latency: dict[str, dict[str, float]] = {n: seen.summary() for n, seen in histograms.items()}
    counts: dict[str, int] = {name: total.counts[name] for name in (*COUNTS, *FAULTS)}
    seconds = max(record.played, 0.001)
    rates = {f"{name}_per_second": round(counts[name] / seconds, 1) for name in ("bets", "events")}
    figures = {
        **counts,
        **rates,
        "refusals": total.refusals.total(),
        **{f"refusals.{code}": times for code, times in total.refusals.items()},
        **{f"{name}.{stat}": value for name in latency for stat, value in latency[name].items()},
    }
    judged, failures = [], list(dict.fromkeys(record.problems))
    if record.timeline:
        failures += _failures(record)
    for threshold in thresholds:
        measured = threshold.measured(figures)
        judged.append(Judged(threshold.text, measured, threshold.fails(measured)))
        if judged[-1].failed and record.timeline:
            failures.append(f"{threshold.text}: {_reading(threshold, measured)}")
    given = asdict(plan) | {"url": plan.address.http_url, "scenario": plan.scenario.name}
    return Report(
        passed=not failures,
        failures=failures,
        warnings=list(_warnings(record)),
        started_at=record.started_at,
        settings=convert(given, Settings),
        seconds=round(record.played, 3),
        bets_per_second=rates["bets_per_second"],
        events_per_second=rates["events_per_second"],
        latency_ms=latency,
        counts=counts,
        refusals=dict(total.refusals.most_common()),
        thresholds=judged,
        timeline=record.timeline,
        curves_ms={
            name: list(zip(CURVE, seen.milliseconds_at(CURVE), strict=True))
            for name, seen in histograms.items()
        },
        histograms={name: seen.encoded for name, seen in histograms.items()},
    )


def _reading(threshold: Threshold, measured: float | None) -> str:
    if measured is None:
        return "there were no samples"
    return f"it was {milliseconds(measured) if threshold.is_time else f'{measured:,}'}"


def _failures(record: Record) -> Iterator[str]:
    plan, total = record.plan, record.total
    for fault in FAULTS:
        if times := total.counts[fault]:
            yield f"{_FAULT_WORDS[fault]}: {times:,}, such as: {total.examples[fault]}"
    cause = total.examples.get("failed_connects") or total.examples.get("disconnects")
    because = f" ({cause})" if cause else ""
    if absent := plan.bots - total.counts["joined"]:
        yield f"{absent:,} of {plan.bots:,} bots never joined{because}"
    if (lost := record.unfinished - absent) > 0:
        yield f"{lost:,} of {plan.bots:,} bots could not be checked at the end{because}"
    if plan.players and "ack" not in total.latencies:
        refused = ", ".join(total.refusals)
        hint = f"refused: {refused}" if refused else "is the run shorter than a round?"
        yield f"no samples: no bet was accepted ({hint})"
    if not plan.players and "event" not in total.latencies:
        yield "no samples: no round opened or ended (is the run shorter than a round?)"


def _warnings(record: Record) -> Iterator[str]:
    total = record.total
    if record.interrupted:
        yield f"stopped early, after {record.played:.0f} s"
    busy = sum(second.generator_cpu >= BUSY_CPU for second in record.timeline)
    timers = total.latencies.get("generator_lag")
    lag = timers.summary()["p99"] if timers else 0
    signs = [f"a process was out of CPU for {busy} s"] if busy else []
    if lag > LATE_MILLISECONDS:
        signs.append(f"its timers ran {milliseconds(lag)} late at p99")
    if signs:
        yield (
            f"the generator was a bottleneck ({' and '.join(signs)}), so latencies include its "
            "own delay: give it more --processes, or cores apart from the server's"
        )
    if total.refusals["rate_limited"]:
        yield "the server's [limits] held the bots back: set them to 0 to measure its capacity"
    if times := total.counts["disconnects"]:
        yield f"connections were lost: {times:,}, such as: {total.examples['disconnects']}"
    if open_bets := total.counts["unsettled"]:
        yield f"{open_bets:,} bots still had a bet out when --grace ran out"
