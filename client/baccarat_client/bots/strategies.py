"""Strategies: functions from what a bot can see to its stakes."""

import importlib
import runpy
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.game.rules import MAIN_SPOTS
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.replies import Snapshot
from baccarat_protocol.wire.requests import Stakes


@dataclass(frozen=True, slots=True)
class Situation:
    """`last` is the bot's latest settlement, and `random` its own generator."""

    view: Snapshot
    balance: int
    last: Settled | None
    random: Random

    @property
    def unit(self) -> int:
        """An ordinary stake: $5, or the table's minimum if that is more."""
        return max(5 * DOLLAR, self.view.rules.min_bet)

    def allowed(self, stakes: Mapping[str, int]) -> Stakes:
        """`stakes` cut down to the open spots, the limits and the balance, first spots first."""
        rules, left, kept = self.view.rules, self.balance, {}
        for spot, wanted in stakes.items():
            stake = min(wanted, rules.max_bet, left) // DOLLAR * DOLLAR
            if spot in self.view.spots and stake >= rules.min_bet:
                kept[spot] = stake
                left -= stake
        return kept


Strategy = Callable[[Situation], Mapping[str, int]]


def flat(situation: Situation) -> Stakes:
    """One unit on Banker, every hand."""
    return situation.allowed({"banker": situation.unit})


def at_random(situation: Situation) -> Stakes:
    """A few units on either side, and now and then the minimum on Tie or a side bet."""
    random, view = situation.random, situation.view
    stakes = {random.choice(("player", "banker")): situation.unit * random.choice((1, 1, 2, 3, 5))}
    if random.random() < 0.15:
        stakes["tie"] = view.rules.min_bet
    side_bets = [spot for spot in view.spots if spot not in MAIN_SPOTS]
    if side_bets and random.random() < 0.3:
        stakes[random.choice(side_bets)] = view.rules.min_bet
    return situation.allowed(stakes)


def martingale(situation: Situation) -> Stakes:
    """Player, doubled after a loss. It starts again after a win, or a loss at the limit."""
    stake, last = situation.unit, situation.last
    if last and (staked := sum(last.stakes.values())):
        if last.returned == staked:
            stake = staked
        elif last.returned < staked < situation.view.rules.max_bet:
            stake = 2 * staked
    return situation.allowed({"player": max(stake, situation.unit)})


def follow_the_road(situation: Situation) -> Stakes:
    """The side that won last, with one more unit for each step down the big road's column."""
    big_road = situation.view.roads.big
    if not big_road or big_road[-1].mark == "tie":
        return flat(situation)
    return situation.allowed({big_road[-1].mark: situation.unit * (1 + big_road[-1].row)})


STRATEGIES: dict[str, Strategy] = {
    "random": at_random,
    "follow-the-road": follow_the_road,
    "martingale": martingale,
    "flat": flat,
}


def find_strategy(name: str) -> Strategy:
    """One of STRATEGIES, or your own as `package.module:function` or `file.py:function`."""
    if built_in := STRATEGIES.get(name.lower().replace("_", "-")):
        return built_in
    source, _, function = name.rpartition(":" if ":" in name else ".")
    if not source or name.lower().endswith(".py"):
        raise UsageError(
            f"no strategy is called {name!r}: use {', '.join(STRATEGIES)}, or module:function"
        )
    # Unlike `python -m`, a console script does not look in the working folder.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        is_file = source.lower().endswith(".py")
        names = runpy.run_path(source) if is_file else vars(importlib.import_module(source))
    except Exception as error:
        raise UsageError(f"cannot load {source}: {type(error).__name__}: {error}") from error
    strategy: Strategy | None = names.get(function)
    if not callable(strategy):
        raise UsageError(f"{source} has no function called {function!r}")
    return strategy
