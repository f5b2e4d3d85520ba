"""A run in the terminal: live while it lasts, and then its summary."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest

from rich import box
from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from baccarat_client.load.histogram import PERCENTILES
from baccarat_client.load.record import Record
from baccarat_client.load.report import (
    BUSY_CPU,
    Report,
    comparison_rows,
    milliseconds,
    profit_in_words,
)
from baccarat_client.load.tally import FAULTS, LATENCIES, WORK

_BARS = "▁▂▃▄▅▆▇█"
_SPARK_SECONDS = 40
_PLAIN_LINE_SECONDS = 5
_STATS = (*PERCENTILES, "max")
_BLANK = (Text(), Text())


@contextlib.contextmanager
def live_view() -> Iterator[Callable[[Record], None]]:
    """Draws on standard error. A log gets a plain line every few seconds instead."""
    console = Console(stderr=True)
    if console.is_terminal:
        with Live(Text("Starting…"), console=console, transient=True, auto_refresh=False) as live:
            yield lambda record: live.update(_dashboard(record), refresh=True)
        return

    def log(record: Record) -> None:
        if len(record.timeline) % _PLAIN_LINE_SECONDS == 0:
            online, bets = record.timeline[-1].online, sum(each.bets for each in record.timeline)
            console.out(f"{_progress(record)}: {online:,} online, {bets:,} bets", highlight=False)

    yield log


def print_summary(report: Report) -> None:
    console, settings = Console(highlight=False), report.settings
    if report.timeline:
        console.print(
            Text(
                f"{settings.scenario} on {settings.url}: {settings.players:,} players and "
                f"{settings.spectators:,} spectators\nMeasured for {report.seconds:g} s, after "
                f"{settings.ramp_up + settings.warm_up:g} s of warm-up. Rounds: {report.rounds:,}. "
                f"{report.bets_per_second:,} bets/s\nBots' profit: {profit_in_words(report)}"
            ),
            _latencies(report.latency_ms),
            _counts(report.counts, report.refusals),
            _comparison(report) if report.comparison else "",
            sep="\n",
        )
        for warning in report.warnings:
            note = Text.assemble(("warning: ", "yellow"), warning)
            console.print(note, soft_wrap=not console.is_terminal)
        console.print(Text("PASSED", "bold green") if report.passed else Text("FAILED", "bold red"))


def _progress(record: Record) -> str:
    second, plan = record.timeline[-1].second, record.plan
    if record.interrupted or second > record.played:
        return f"{second} s, settling and checking balances"
    stage = "warming up" if second <= plan.measured_from else "measuring"
    return f"{second} of {record.played:g} s, {'ramping up' if second < plan.ramp_up else stage}"


def _dashboard(record: Record) -> Group:
    plan, total, recent = record.plan, record.total, record.timeline[-_SPARK_SECONDS:]
    now = recent[-1]
    ack = [second.latency_ms.get("ack", {}).get("p99", 0) for second in recent]
    trends = Table.grid(padding=(0, 2))
    trends.add_column(style="dim")
    trends.add_column(justify="right", min_width=15)
    trends.add_column(style="cyan", no_wrap=True)
    trends.add_row("online", f"{now.online:,} / {plan.bots:,}", _spark([s.online for s in recent]))
    trends.add_row("bets/s", f"{now.bets:,}", _spark([s.bets for s in recent]))
    trends.add_row("events/s", f"{now.events:,}", _spark([s.events for s in recent]))
    trends.add_row("ack p99", milliseconds(ack[-1]) if ack[-1] else "-", _spark(ack))
    trends.add_row(
        "generator CPU",
        Text(f"{now.generator_cpu:.0%}", "bold red" if now.generator_cpu >= BUSY_CPU else ""),
        _spark([s.generator_cpu for s in recent], top=1),
    )
    return Group(
        Text(f"{plan.scenario.name} on {plan.address.http_url}: {_progress(record)}", "bold"),
        ProgressBar(record.played, min(now.second, record.played), width=72),
        Text("\n"),
        trends,
        _latencies({n: total.latencies[n].summary() for n in LATENCIES if n in total.latencies}),
        _counts({str(name): times for name, times in total.counts.items()}, total.refusals),
    )


def _spark(values: Sequence[float], top: float = 0) -> str:
    top = top or max(values)
    return "".join(_BARS[round(value / top * 7)] if value else " " for value in values)


def _latencies(latency_ms: Mapping[str, Mapping[str, float]]) -> Table:
    table = Table("ms", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in ("samples", *_STATS):
        table.add_column(heading, justify="right", no_wrap=True)
    for name, figures in latency_ms.items():
        times = (f"{figures[stat]:,.1f}" for stat in _STATS)
        table.add_row(name.replace("_", " "), f"{figures['count']:,}", *times)
    return table


def _comparison(report: Report) -> Table:
    table = Table("", box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in ("baseline", "this run", "change"):
        table.add_column(heading, justify="right")
    for row in comparison_rows(report):
        table.add_row(*row)
    return table


def _counts(counts: Mapping[str, int], refusals: Mapping[str, int]) -> Table:
    always = ("bets", "settlements", "missed_windows", "joined", "gaps", "wrong_balances")
    shown = dict.fromkeys(always, 0) | {name: times for name, times in counts.items() if times}
    work = [(name.replace("_", " "), times, "") for name, times in shown.items() if name in WORK]
    work += [(f"refused: {code}", times, "") for code, times in refusals.items()]
    checks = [
        (name.replace("_", " "), times, "bold red" if name in FAULTS and times else "")
        for name, times in shown.items()
        if name not in WORK
    ]
    grid = Table.grid(padding=(0, 2))
    for _ in range(2):
        grid.add_column(min_width=18)
        grid.add_column(justify="right", min_width=9)
    grid.add_row("While measuring", "", "In the whole run", "")
    for pair in zip_longest(work, checks):
        cells: list[Text] = []
        for count in pair:
            cells += (Text(count[0], "dim"), Text(f"{count[1]:,}", count[2])) if count else _BLANK
        grid.add_row(*cells)
    return grid
