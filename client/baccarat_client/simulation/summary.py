"""A report in the terminal."""

import io
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from baccarat_client.simulation import figures
from baccarat_client.simulation.report import Report


def print_summary(report: Report) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every locale has "±".
    # A log has no edge to wrap at.
    console = Console(highlight=False, width=None if Console().is_terminal else 1000)
    names = ("", *(own.strategy for own in report.strategies))
    console.print(Text(figures.title(report), "bold"), _table(names, figures.run_rows(report)))
    if report.sessions > 1:
        sessions = _table(names, figures.session_rows(report))
        console.print(Text(figures.sessions_title(report), "bold"), sessions)
    for own in report.strategies:
        if len(own.spots) > 1:
            spots = _table(figures.SPOT_HEADINGS, figures.spot_rows(own))
            console.print(Text(f"{own.strategy}, by spot", "bold"), spots)
    console.print(Text(f"Intervals are 95%. It took {report.seconds:.1f} s.", "dim"))
    for warning in report.warnings:
        console.print(Text.assemble(("warning: ", "yellow"), warning))


def _table(headings: Sequence[str], rows: Iterable[figures.Row]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(Text(heading), justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    return table
