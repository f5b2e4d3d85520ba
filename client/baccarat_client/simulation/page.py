"""The HTML report."""

from collections.abc import Iterator, Mapping
from html import escape

from baccarat_client.reports.document import columns, document, headlines, notes, section
from baccarat_client.reports.plots import even_ticks, plot
from baccarat_client.simulation import figures
from baccarat_client.simulation.report import Chance, Report
from baccarat_protocol.game.money import DOLLAR, dollars


def render_page(report: Report) -> str:
    names = [own.strategy for own in report.strategies]
    head = ("", *names)
    sessions = section(figures.sessions_title(report), figures.session_rows(report), head)
    return document(
        f"Simulation: {', '.join(names)}",
        "<h1>Simulation</h1>",
        f"<p>{escape(figures.title(report))}. Intervals are 95%.",
        notes("warning", report.warnings),
        headlines(
            (
                f"{own.strategy}: house edge, against an exact {figures.percent(own.exact_edge)}",
                figures.edge(own),
            )
            for own in report.strategies
        ),
        columns(_plots(report)),
        section("All hands", figures.run_rows(report), head),
        sessions if report.sessions > 1 else "",
        *(
            section(f"{own.strategy}, by spot", figures.spot_rows(own), figures.SPOT_HEADINGS)
            for own in report.strategies
            if len(own.spots) > 1
        ),
    )


def _plots(report: Report) -> Iterator[str]:
    outcomes = {own.strategy: own for own in report.strategies}
    curves = {name: own.profit_curve for name, own in outcomes.items()}
    profits = [profit for curve in curves.values() for _, profit in curve]
    up = even_ticks(max(profits), _money, DOLLAR, low=min(profits))
    yield plot("Profit, by hands played", curves, even_ticks(report.hands, _short, 1), up)
    if report.sessions > 1:
        broke = {name: own.broke for name, own in outcomes.items()}
        yield _chance_plot("Sessions gone broke, by hands played", broke, report.session_hands)
        if report.target:
            reached = {name: own.reached_target for name, own in outcomes.items()}
            title = f"Sessions that reached {dollars(report.target)}, by hands played"
            yield _chance_plot(title, reached, report.session_hands)


def _chance_plot(title: str, chances: Mapping[str, Chance | None], hands: int) -> str:
    lines = {
        name: [(hands * at / 100, share) for at, share in enumerate([0, *chance.by_percent])]
        for name, chance in chances.items()
        if chance and chance.by_percent
    }
    top = max(points[-1][1] for points in lines.values())
    up = even_ticks(top, lambda share: f"{100 * share:g}%", 0.001)
    return plot(title, lines, even_ticks(hands, _short, 1), up)


def _money(cents: float) -> str:
    return f"{'-' if cents < 0 else ''}${_short(abs(cents) / DOLLAR)}"


def _short(number: float) -> str:
    for size, letter in ((10**9, "B"), (10**6, "M"), (1000, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return f"{number:g}"
