"""The figures and the verdict of a run. The JSON report is this structure as it stands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from msgspec import Struct, convert, json

from baccarat_client.load.figures import Change, Figures
from baccarat_client.load.record import Record, Second
from baccarat_client.load.tally import COUNTS, FAULTS, LATENCIES
from baccarat_client.load.thresholds import Threshold
from baccarat_protocol.game.money import dollars

BUSY_CPU = 0.9
LATE_MILLISECONDS = 50
FEWEST_ROUNDS = 3

# Even steps along a percentile plot's axis, from p0 to p99.99.
CURVE = tuple(round(100 - 100 * 10 ** (-step / 10), 4) for step in range(41))

_FAULT_WORDS = {
    "gaps": "gaps in seq",
    "wrong_balances": "wrong balances",
    "wrong_places": "wrong places in the contest",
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
    warm_up: float
    duration: float
    processes: int
    encoding: str
    seed: int
    hands: int


class Judged(Struct, frozen=True):
    condition: str
    measured: float | None
    failed: bool
    reading: str

    @property
    def failure(self) -> str:
        return f"{self.condition}: {self.reading}"


class Report(Struct, frozen=True):
    """`seconds` is the measured period, and `staked` and `profit` are the bots', in cents."""

    passed: bool
    failures: list[str]
    warnings: list[str]
    started_at: str
    settings: Settings
    seconds: float
    rounds: int
    staked: int
    profit: int
    bets_per_second: float
    events_per_second: float
    latency_ms: dict[str, dict[str, float]]
    counts: dict[str, int]
    refusals: dict[str, int]
    thresholds: list[Judged]
    baseline_started_at: str | None
    comparison: list[Change]
    timeline: list[Second]
    curves_ms: dict[str, list[tuple[float, float]]]
    histograms: dict[str, str]


def milliseconds(value: float) -> str:
    if value >= 1000:
        return f"{value / 1000:.2f} s"
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f} ms"


def profit_in_words(report: Report) -> str:
    share = f" ({report.profit / report.staked:+.2%})" if report.staked else ""
    return f"{dollars(report.profit)} on {dollars(report.staked)} staked{share}"


def comparison_rows(report: Report) -> Iterator[tuple[str, ...]]:
    """The figure, the baseline's value, this run's, and the change."""
    for each in report.comparison:
        shown = milliseconds if "." in each.figure else "{:,}".format
        change = "" if each.change is None else f"{each.change:+.0%}"
        yield each.figure, shown(each.baseline), shown(each.measured), change


def make_report(
    record: Record, thresholds: Sequence[Threshold], baseline: Figures | None = None
) -> Report:
    plan, total, seconds = record.plan, record.total, record.measured_seconds
    histograms = {name: total.latencies[name] for name in LATENCIES if name in total.latencies}
    given = asdict(plan) | {"url": plan.address.http_url, "scenario": plan.scenario.name}
    settings = convert(given, Settings)
    figures = Figures(
        started_at=record.started_at,
        settings=json.decode(json.encode(settings)),
        rounds=record.rounds,
        bets_per_second=round(total.counts["bets"] / seconds, 1) if seconds else 0,
        events_per_second=round(total.counts["events"] / seconds, 1) if seconds else 0,
        latency_ms={name: seen.summary() for name, seen in histograms.items()},
        counts={name: total.counts[name] for name in (*COUNTS, *FAULTS)},
        refusals=dict(total.refusals.most_common()),
    )
    before = baseline.by_name() if baseline else {}
    judged = [_judge(threshold, figures.by_name(), before) for threshold in thresholds]
    failures, warnings = list(dict.fromkeys(record.problems)), list(_warnings(record))
    if record.timeline:
        failures += _failures(record)
        failures += [each.failure for each in judged if each.failed]
    if baseline and (unlike := ", ".join(figures.settings_unlike(baseline))):
        warnings.append(f"the baseline is of another test: {unlike}")
    return Report(
        passed=not failures,
        failures=failures,
        warnings=warnings,
        started_at=record.started_at,
        settings=settings,
        seconds=round(seconds, 3),
        rounds=figures.rounds,
        staked=total.staked,
        profit=total.profit,
        bets_per_second=figures.bets_per_second,
        events_per_second=figures.events_per_second,
        latency_ms=figures.latency_ms,
        counts=figures.counts,
        refusals=figures.refusals,
        thresholds=judged,
        baseline_started_at=baseline.started_at if baseline else None,
        comparison=list(figures.changes_from(baseline)) if baseline else [],
        timeline=record.timeline,
        curves_ms={
            name: list(zip(CURVE, seen.milliseconds_at(CURVE), strict=True))
            for name, seen in histograms.items()
        },
        histograms={name: seen.encoded for name, seen in histograms.items()},
    )


def _judge(threshold: Threshold, now: Mapping[str, float], before: Mapping[str, float]) -> Judged:
    measured, bound = threshold.measured(now), threshold.bound(before)
    shown = milliseconds if threshold.is_time else "{:,}".format
    reading = "there were no samples" if measured is None else f"it was {shown(measured)}"
    if threshold.relative:
        then = threshold.measured(before)
        reading += f", and the baseline had {'no samples' if then is None else shown(then)}"
    return Judged(threshold.text, measured, threshold.fails(measured, bound), reading)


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
    timed = {*total.latencies, *record.unmeasured.latencies}
    if plan.players and "ack" not in timed:
        refused = ", ".join(total.refusals + record.unmeasured.refusals)
        hint = f"refused: {refused}" if refused else "is the run shorter than a round?"
        yield f"no samples: no bet was accepted ({hint})"
    if not plan.players and "event" not in timed:
        yield "no samples: no round opened or ended (is the run shorter than a round?)"


def _warnings(record: Record) -> Iterator[str]:
    plan, total = record.plan, record.total
    if record.interrupted:
        yield f"stopped early, after {record.played:.0f} s"
    if record.timeline and record.rounds < FEWEST_ROUNDS and not plan.scenario.flat_out:
        yield (
            f"the figures cover {record.rounds} of a table's rounds, and need {FEWEST_ROUNDS} or "
            "more to be typical: raise --duration, or use --deal or a quicker table"
        )
    measured = (s for s in record.timeline if plan.measured_from < s.second <= record.played + 1)
    busy = sum(second.generator_cpu >= BUSY_CPU for second in measured)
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
    if total.refusals["rate_limited"] or record.unmeasured.refusals["rate_limited"]:
        yield "the server's [limits] held the bots back: set them to 0 to measure its capacity"
    if times := total.counts["disconnects"]:
        yield f"connections were lost: {times:,}, such as: {total.examples['disconnects']}"
    if open_bets := total.counts["unsettled"]:
        yield f"{open_bets:,} bots still had a bet out when --grace ran out"
