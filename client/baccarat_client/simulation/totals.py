"""What a strategy did: hand by hand in a job's Log, and in constant space in its Totals."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields
from functools import partial
from itertools import accumulate
from operator import mul, sub
from typing import Literal

from baccarat_client.simulation.prices import price_of
from baccarat_protocol.game.payouts import Payout
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.requests import Stakes

Fate = Literal["broke", "target"]

# How many standard errors either side make a 95% interval.
Z_95 = 1.96
_FEWEST_BETS = 30
_CURVE_POINTS = 512


@dataclass(slots=True)
class Sums:
    """Of some bets. Python's integers keep them exact, in whatever pieces they are added up."""

    bets: int = 0
    staked: int = 0
    net: int = 0
    staked_squared: int = 0
    net_squared: int = 0
    net_by_staked: int = 0
    expected: float = 0

    def add(self, other: "Sums") -> None:
        for each in fields(self):
            setattr(self, each.name, getattr(self, each.name) + getattr(other, each.name))

    @property
    def margin(self) -> float | None:
        """Half the 95% interval of net / staked, or None if there is too little to go by."""
        staked, net = self.staked, self.net
        # The squares of each bet's profit, less the run's mean on its stake, times staked**2.
        spread = (
            self.net_squared * staked**2
            - 2 * self.net_by_staked * net * staked
            + self.staked_squared * net**2
        )
        if self.bets < _FEWEST_BETS or not spread:
            return None
        return Z_95 * math.sqrt(spread * self.bets / (self.bets - 1)) / staked**2


@dataclass(slots=True)
class Sessions:
    """Whole sessions. `fates` counts each by the percentage of the session that it took."""

    count: int = 0
    ahead: int = 0
    fates: Counter[tuple[Fate, int]] = field(default_factory=Counter)

    def add(self, net: int, fate: tuple[Fate, int] | None) -> None:
        self.count += 1
        self.ahead += net > 0
        if fate:
            self.fates[fate] += 1


@dataclass(slots=True)
class Log:
    """`staked` and `nets` have an item for each hand from `start`, and so may `rows`."""

    start: int
    staked: list[int] = field(default_factory=list)
    nets: list[int] = field(default_factory=list)
    rows: list[tuple[Stakes, int]] = field(default_factory=list)
    paid: dict[Rules, list[Payout]] = field(default_factory=dict)
    sessions: Sessions = field(default_factory=Sessions)
    rebuys: int = 0
    unaffordable: int = 0
    balance: int = 0


@dataclass(slots=True)
class Totals:
    """Of consecutive hands. `peak` and `trough` bound the running profit, and `curve` samples it.

    `gap_squared` sums the square of each hand's difference from the first strategy's profit.
    """

    hands: int = 0
    sums: Sums = field(default_factory=Sums)
    spots: dict[str, Sums] = field(default_factory=partial(defaultdict, Sums))
    sessions: Sessions = field(default_factory=Sessions)
    peak: int = 0
    trough: int = 0
    drawdown: int = 0
    curve: list[tuple[int, int]] = field(default_factory=list)
    gap_squared: int = 0
    rebuys: int = 0
    unaffordable: int = 0
    balance: int = 0

    def add(self, later: "Totals") -> None:
        net = self.sums.net
        self.hands += later.hands
        self.drawdown = max(self.drawdown, later.drawdown, self.peak - (net + later.trough))
        self.peak = max(self.peak, net + later.peak)
        self.trough = min(self.trough, net + later.trough)
        points = [*self.curve, *((hand, net + profit) for hand, profit in later.curve)]
        step = _curve_step(self.hands)
        self.curve = [point for point in points if point[0] % step == 0]
        self.sums.add(later.sums)
        for spot, sums in later.spots.items():
            self.spots[spot].add(sums)
        self.sessions.count += later.sessions.count
        self.sessions.ahead += later.sessions.ahead
        self.sessions.fates += later.sessions.fates
        self.gap_squared += later.gap_squared
        self.rebuys += later.rebuys
        self.unaffordable += later.unaffordable
        self.balance = later.balance


def total_up(log: Log, first: Log) -> Totals:
    """`first` is the log of the strategy that the others are compared with."""
    staked, nets, spots = log.staked, log.nets, _by_spot(log)
    running = list(accumulate(nets, initial=0))
    peaks = list(accumulate(running, max))
    gaps = [] if log is first else list(map(sub, nets, first.nets))
    stop = log.start + len(nets)
    step = _curve_step(stop)
    sampled = range(log.start // step * step + step, stop + 1, step)
    return Totals(
        hands=len(nets),
        sums=Sums(
            bets=len(staked) - staked.count(0),
            staked=sum(staked),
            net=running[-1],
            staked_squared=sum(map(mul, staked, staked)),
            net_squared=sum(map(mul, nets, nets)),
            net_by_staked=sum(map(mul, nets, staked)),
            expected=sum(sums.expected for sums in spots.values()),
        ),
        spots=spots,
        sessions=log.sessions,
        peak=peaks[-1],
        trough=min(running),
        drawdown=max(map(sub, peaks, running)),
        curve=[(hand, running[hand - log.start]) for hand in sampled],
        gap_squared=sum(map(mul, gaps, gaps)),
        rebuys=log.rebuys,
        unaffordable=log.unaffordable,
        balance=log.balance,
    )


def _by_spot(log: Log) -> dict[str, Sums]:
    spots: dict[str, Sums] = defaultdict(Sums)
    for rules, paid in log.paid.items():
        for payout, times in Counter(paid).items():
            stake, net, sums = payout.stake, payout.returned - payout.stake, spots[payout.spot]
            sums.bets += times
            sums.staked += times * stake
            sums.net += times * net
            sums.staked_squared += times * stake * stake
            sums.net_squared += times * net * net
            sums.net_by_staked += times * net * stake
            sums.expected += times * price_of(rules, payout.spot, stake).expected
    return spots


def _curve_step(hands: int) -> int:
    """A power of two, so that a longer run's samples are among a shorter one's."""
    return 1 << (hands // _CURVE_POINTS).bit_length()
