"""A simulation's figures. The JSON report is this structure as it stands, with amounts in cents."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from msgspec import Struct

from baccarat_client.simulation.plan import Plan
from baccarat_client.simulation.totals import Z_95, Fate, Sessions, Sums, Totals

Interval = tuple[float, float]


class Edge(Struct, frozen=True):
    """The house's edge on some bets, and `exact_edge`, what it is on them from a full shoe."""

    hands_bet: int
    staked: int
    net: int
    edge: float | None
    edge_interval: Interval | None
    exact_edge: float | None


class Chance(Struct, frozen=True):
    """A share of the sessions. `by_percent` is the share so far at each 1% of their length."""

    chance: float
    interval: Interval
    by_percent: list[float] | None = None


class Outcome(Edge, frozen=True):
    """One strategy's figures. `lead` is its profit less the first strategy's."""

    strategy: str
    balance: int
    worst_drawdown: int
    rebuys: int
    unaffordable: int
    lead: int
    lead_interval: Interval | None
    broke: Chance | None
    reached_target: Chance | None
    ahead: Chance | None
    spots: dict[str, Edge]
    profit_curve: list[tuple[int, int]]


class Report(Edge, frozen=True):
    """Its own edge is the first strategy's."""

    hands: int
    shoes: int
    rules: str
    seed: int
    replay: str | None
    sessions: int
    session_hands: int
    starting_balance: int
    target: int | None
    seconds: float
    warnings: list[str]
    strategies: list[Outcome]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def make_report(
    plan: Plan, rules: str, shoes: int, totals: Sequence[Totals], seconds: float
) -> Report:
    first = totals[0]
    return Report(
        *_edge(first.sums),
        hands=first.hands,
        shoes=shoes,
        rules=rules,
        seed=plan.seed,
        replay=str(plan.source) if isinstance(plan.source, Path) else None,
        sessions=first.sessions.count,
        session_hands=plan.session or first.hands,
        starting_balance=plan.balance,
        target=plan.target,
        seconds=round(seconds, 3),
        warnings=list(_warnings(plan, totals)),
        strategies=[
            _outcome(plan, name, own, first)
            for name, own in zip(plan.strategies, totals, strict=True)
        ],
    )


def _edge(sums: Sums) -> tuple[int, int, int, float | None, Interval | None, float | None]:
    if not sums.staked:
        return 0, 0, 0, None, None, None
    edge, exact = -sums.net / sums.staked, -sums.expected / sums.staked
    return sums.bets, sums.staked, sums.net, edge, _around(edge, sums.margin), exact


def _around(middle: float, margin: float | None) -> Interval | None:
    return None if margin is None else (middle - margin, middle + margin)


def _outcome(plan: Plan, name: str, own: Totals, first: Totals) -> Outcome:
    lead, hands, sessions = own.sums.net - first.sums.net, own.hands, own.sessions
    # Each hand's gap counts as the profit of a bet of 1, so shared luck cancels out.
    margin = Sums(hands, hands, lead, hands, own.gap_squared, lead).margin
    return Outcome(
        *_edge(own.sums),
        strategy=name,
        balance=own.balance,
        worst_drawdown=own.drawdown,
        rebuys=own.rebuys,
        unaffordable=own.unaffordable,
        lead=lead,
        lead_interval=_around(lead, margin and margin * hands),
        broke=_fate(sessions, "broke"),
        reached_target=_fate(sessions, "target") if plan.target else None,
        ahead=_chance(sessions.ahead, sessions.count),
        spots={spot: Edge(*_edge(sums)) for spot, sums in sorted(own.spots.items())},
        profit_curve=sorted({(0, 0), *own.curve, (hands, own.sums.net)}),
    )


def _fate(sessions: Sessions, fate: Fate) -> Chance | None:
    so_far = list(accumulate(sessions.fates[fate, percent] for percent in range(1, 101)))
    return _chance(so_far[-1], sessions.count, so_far)


def _chance(times: int, tries: int, so_far: Sequence[int] = ()) -> Chance | None:
    """With Wilson's interval, which holds for a rare event too."""
    if not tries:
        return None
    middle = (times + Z_95**2 / 2) / (tries + Z_95**2)
    margin = Z_95 * math.sqrt(times * (tries - times) / tries + Z_95**2 / 4) / (tries + Z_95**2)
    interval = max(0, middle - margin), min(1, middle + margin)
    return Chance(times / tries, interval, [each / tries for each in so_far] or None)


def _warnings(plan: Plan, totals: Sequence[Totals]) -> Iterator[str]:
    if plan.hands and totals[0].hands < plan.hands:
        yield f"the export has only {counted(totals[0].hands, 'hand')}"
    for name, own in zip(plan.strategies, totals, strict=True):
        if own.unaffordable:
            yield (
                f"{name} sat out {counted(own.unaffordable, 'hand')} by betting over its balance, "
                "as it would at a table: use situation.allowed(), or raise --balance"
            )
