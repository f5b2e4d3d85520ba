"""Rule sets, as data."""

from typing import Literal

from msgspec import UNSET, UnsetType

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.published import Published

SideBet = Literal[
    "player_pair",
    "banker_pair",
    "either_pair",
    "perfect_pair",
    "player_bonus",
    "banker_bonus",
    "lucky_six",
    "dragon_seven",
    "panda_eight",
]

MAX_DECKS = 100
# No other spot pays as much.
MOST_TIE_PAYS = 100
MAIN_SPOTS = ("player", "banker", "tie")
_MOST_CHIPS = 5
_CHIPS = tuple(chip * 1000**power * DOLLAR for power in range(4) for chip in (1, 5, 25, 100, 500))


class Rules(Published, frozen=True, kw_only=True):
    """What a shoe is played under. Amounts are cents, and limits are per spot.

    A commitment binds the fields as they were published. Give a new field the default
    `msgspec.UNSET`, which is never encoded, so that a stored shoe is published again unchanged.
    """

    name: str
    decks: int = 8
    reshuffle: Literal["cut_card", "every_hand"] = "cut_card"
    tie_pays: int = 8
    on_tie: Literal["push", "lose"] = "push"
    commission_percent: int = 5
    commission_step: int = 1
    banker_six_pays_half: bool = False
    banker_three_card_seven_pushes: bool = False
    min_bet: int = DOLLAR
    max_bet: int = 500 * DOLLAR
    side_bets: tuple[SideBet, ...] = ()
    side_bets_until_hand: int | None = None
    scripted: bool = False
    dealer: str | UnsetType = UNSET

    @property
    def real_cards(self) -> bool:
        """Whether a person deals from a real shoe and enters the cards, which nothing can prove."""
        return self.dealer == "owner"

    @property
    def spots(self) -> tuple[str, ...]:
        return MAIN_SPOTS + self.side_bets

    @property
    def chips(self) -> tuple[int, ...]:
        """The minimum and the chips above it, and in any room left, smaller ones to raise by."""
        larger = [chip for chip in _CHIPS if self.min_bet < chip <= self.max_bet]
        room = self.max_bet - self.min_bet
        smaller = [chip for chip in reversed(_CHIPS) if chip < self.min_bet and chip <= room]
        return tuple(sorted([self.min_bet, *larger, *smaller][:_MOST_CHIPS]))

    @property
    def stake_range(self) -> range:
        """Every amount that may be staked on one spot."""
        return range(self.min_bet, self.max_bet + 1, DOLLAR)

    def open_spots(self, hand: int) -> tuple[str, ...]:
        """The spots that take bets on this hand of the shoe, counted from 1."""
        closed = self.side_bets_until_hand is not None and hand > self.side_bets_until_hand
        return MAIN_SPOTS if closed else self.spots


_PAIRS: tuple[SideBet, ...] = ("player_pair", "banker_pair")

RULE_SETS = {
    rules.name: rules
    for rules in (
        Rules(
            name="standard",
            side_bets=(*_PAIRS, "either_pair", "perfect_pair", "player_bonus", "banker_bonus"),
        ),
        Rules(name="ties-lose", tie_pays=9, on_tie="lose", commission_step=25),
        Rules(name="six-deck", decks=6, reshuffle="every_hand", max_bet=250 * DOLLAR),
        Rules(
            name="no-commission",
            commission_percent=0,
            banker_six_pays_half=True,
            side_bets=(*_PAIRS, "lucky_six"),
        ),
        Rules(
            name="ez",
            commission_percent=0,
            banker_three_card_seven_pushes=True,
            side_bets=("dragon_seven", "panda_eight"),
        ),
    )
}


def rule_set(name: str | None) -> Rules:
    """The rule set that a `--rules` flag names, or with no flag the standard one."""
    if rules := RULE_SETS.get("standard" if name is None else name):
        return rules
    raise UsageError(f"there is no rule set {name!r}: choose from {', '.join(RULE_SETS)}")
