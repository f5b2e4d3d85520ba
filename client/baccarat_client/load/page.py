"""The HTML report: one file, with its plots inside."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape

from msgspec.structs import asdict

from baccarat_client.load.histogram import PERCENTILES
from baccarat_client.load.report import Report, comparison_rows, milliseconds, profit_in_words
from baccarat_client.load.tally import WORK
from baccarat_client.reports.document import columns, document, headlines, notes, section
from baccarat_client.reports.plots import Point, even_ticks, plot

_MEANINGS = {
    "connect": "from a bot's planned arrival to its snapshot",
    "reconnect": "from a lost connection to the new snapshot",
    "ack": "from when a bet was meant to be sent to bet_ok",
    "event": "from the server's stamp on betting_open or result to its arrival",
    "settlement": "from the stamp on a result to the bot's settled",
    "contest_start": "from the stamp on contest_started to the snapshot with the bot's chips",
    "place": "from the stamp on a contest hand's result to the bot's place",
    "generator_lag": "how late the load processes' own timers ran",
}


def render_page(report: Report) -> str:
    settings = report.settings
    verdict = "passed" if report.passed else "failed"
    return document(
        f"Load test {verdict}: {settings.url}",
        f'<h1>Load test <span class="{verdict}">{verdict}</span></h1>',
        f"<p>{escape(f'{settings.scenario} on {settings.url} at {report.started_at}')}. "
        f"Measured for {report.seconds:g} s, after {settings.ramp_up + settings.warm_up:g} s of "
        "warm-up. The plots over time show the whole run.",
        notes("failed", report.failures),
        notes("warning", report.warnings),
        headlines(_headlines(report)),
        "<h2>Latency</h2>",
        _latency_table(report),
        _comparison(report),
        columns(_plots(report)),
        columns(_details(report)),
    )


def _headlines(report: Report) -> Iterator[tuple[str, str]]:
    counts = report.counts
    yield "bots joined", f"{counts['joined']:,}"
    yield "rounds", f"{report.rounds:,}"
    yield "bets a second", f"{report.bets_per_second:,}"
    if ack := report.latency_ms.get("ack"):
        yield "ack p99", milliseconds(ack["p99"])
    for name in ("missed_windows", "gaps", "wrong_balances"):
        yield name.replace("_", " "), f"{counts[name]:,}"


def _latency_table(report: Report) -> str:
    stats = (*PERCENTILES, "max")
    rows = [
        f"<tr><th>{name.replace('_', ' ')}<small>{_MEANINGS[name]}</small><td>{seen['count']:,}"
        + "".join(f"<td>{milliseconds(seen[stat])}" for stat in stats)
        for name, seen in report.latency_ms.items()
    ]
    head = "".join(f"<td>{heading}" for heading in ("", "samples", *stats))
    return f'<div class="wide"><table><thead><tr>{head}<tbody>{"".join(rows)}</table></div>'


def _comparison(report: Report) -> str:
    title, head = f"Against {report.baseline_started_at}", ("", "baseline", "this run", "change")
    return section(title, comparison_rows(report), head) if report.comparison else ""


def _plots(report: Report) -> Iterator[str]:
    timeline = report.timeline
    if not timeline:
        return
    seconds = even_ticks(timeline[-1].second, lambda second: f"{second:g} s", least=1)

    def over_time(
        title: str, lines: Mapping[str, Sequence[Point]], label: Callable[[float], str], least: int
    ) -> str:
        top = max(value for points in lines.values() for _, value in points)
        return plot(title, lines, seconds, even_ticks(top, label, least), longest_step=1)

    def tallied(*names: str) -> dict[str, list[Point]]:
        return {name: [(s.second, getattr(s, name)) for s in timeline] for name in names}

    whole = "{:,.0f}".format
    yield _percentile_plot(report)
    yield over_time("Bets a second", tallied("bets", "refusals"), whole, 1)
    for name in report.latency_ms:
        sampled = [(s.second, s.latency_ms[name]) for s in timeline if name in s.latency_ms]
        lines = {stat: [(at, seen[stat]) for at, seen in sampled] for stat in ("p50", "p99", "max")}
        yield over_time(name.replace("_", " ").capitalize(), lines, _time_label, 0)
    yield over_time("Bots", tallied("online"), whole, 1)
    yield over_time("Events a second", tallied("events"), whole, 1)
    busiest = {"busiest process": tallied("generator_cpu")["generator_cpu"]}
    yield plot("Generator CPU", busiest, seconds, even_ticks(1, "{:.0%}".format))


def _percentile_plot(report: Report) -> str:
    """Both axes are logarithmic, so that the tail gets as much room as the bulk."""
    lines = {
        name: [(-math.log10(1 - at / 100), math.log10(max(value, 0.1))) for at, value in curve]
        for name, curve in report.curves_ms.items()
        if name != "generator_lag"
    }
    highest = max((height for points in lines.values() for _, height in points), default=0)
    up = {
        float(power): _time_label(10**power) for power in range(-1, max(0, math.ceil(highest)) + 1)
    }
    across = {0.0: "p0", math.log10(2): "p50", 1.0: "p90", 2.0: "p99", 3.0: "p99.9", 4.0: "p99.99"}
    return plot("Percentiles", lines, across, up)


def _time_label(value: float) -> str:
    return f"{value / 1000:g} s" if value >= 1000 else f"{value:g} ms"


def _details(report: Report) -> Iterator[str]:
    rows = {name: (name.replace("_", " "), f"{times:,}") for name, times in report.counts.items()}
    work = [rows.pop(name) for name in WORK]
    yield section("While measuring", [*work, ("bots' profit", profit_in_words(report))])
    yield section("In the whole run", rows.values())
    settings = asdict(report.settings) | {"tables": _some(report.settings.tables)}
    yield section("Settings", ((n.replace("_", " "), str(v)) for n, v in settings.items()))
    if report.refusals:
        yield section("Refusals", ((code, f"{t:,}") for code, t in report.refusals.items()))
    if report.thresholds:
        outcomes = ((t.condition, "failed" if t.failed else "passed") for t in report.thresholds)
        yield section("Fail if", outcomes)


def _some(tables: Sequence[str]) -> str:
    return ", ".join(tables[:5]) + (f" and {len(tables) - 5:,} more" if len(tables) > 5 else "")
