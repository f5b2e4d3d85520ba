"""A report's figures in words, for the terminal and the page alike."""

from collections.abc import Callable, Iterator

from baccarat_client.simulation.report import Chance, Edge, Outcome, Report, counted
from baccarat_protocol.game.money import DOLLAR, dollars

SPOT_HEADINGS = ("", "bets", "profit", "house edge", "exact")

Row = tuple[str, ...]


def title(report: Report) -> str:
    source = f"from {report.replay}" if report.replay else f"seed {report.seed}"
    size = f"{counted(report.hands, 'hand')} in {counted(report.shoes, 'shoe')}"
    # An export names its own rules, and a terminal would act on control characters.
    rules = report.rules if report.rules.isprintable() else ascii(report.rules)
    return f"{size}, {rules} rules, {source}"


def run_rows(report: Report) -> Iterator[Row]:
    """A column for each strategy."""
    yield _row(report, "hands bet", lambda own: f"{own.hands_bet:,}")
    yield _row(report, "staked", lambda own: dollars(own.staked))
    yield _row(report, "profit", lambda own: dollars(own.net))
    yield _row(report, "house edge", edge)
    yield _row(report, "exact, from a full shoe", lambda own: percent(own.exact_edge))
    yield _row(report, "worst drawdown", lambda own: dollars(own.worst_drawdown))
    yield _row(report, "rebuys", lambda own: f"{own.rebuys:,}")
    if report.session_hands >= report.hands:
        yield _row(report, "final balance", lambda own: dollars(own.balance))
    if len(report.strategies) > 1:
        first = report.strategies[0]
        yield _row(report, "against the first", lambda own: "" if own is first else _lead(own))


def sessions_title(report: Report) -> str:
    bankroll = dollars(report.starting_balance)
    return (
        f"{report.sessions:,} sessions of {counted(report.session_hands, 'hand')}, from {bankroll}"
    )


def session_rows(report: Report) -> Iterator[Row]:
    yield _row(
        report, "went broke" + (" first" if report.target else ""), lambda o: _share(o.broke)
    )
    if report.target:
        reached = f"reached {dollars(report.target)} first"
        yield _row(report, reached, lambda own: _share(own.reached_target))
    yield _row(report, "ended ahead", lambda own: _share(own.ahead))


def spot_rows(own: Outcome) -> Iterator[Row]:
    for spot, bets in own.spots.items():
        yield spot, f"{bets.hands_bet:,}", dollars(bets.net), edge(bets), percent(bets.exact_edge)


def edge(bets: Edge) -> str:
    if bets.edge is None or bets.edge_interval is None:
        return percent(bets.edge)
    return f"{bets.edge:.2%} ± {bets.edge_interval[1] - bets.edge:.2%}"


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.2%}"


def _row(report: Report, name: str, figure: Callable[[Outcome], str]) -> Row:
    return name, *map(figure, report.strategies)


def _lead(own: Outcome) -> str:
    if own.lead_interval is None:
        return dollars(own.lead)
    margin = round((own.lead_interval[1] - own.lead) / DOLLAR) * DOLLAR
    return f"{dollars(own.lead)} ± {dollars(margin)}"


def _share(share: Chance | None) -> str:
    if share is None:
        return "-"
    low, high = share.interval
    return f"{share.chance:.1%} ({100 * low:.1f}–{high:.1%})"
