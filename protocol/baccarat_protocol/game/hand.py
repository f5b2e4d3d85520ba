"""The drawing rules, and the hand that they make from the next cards of a shoe."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from baccarat_protocol.game.cards import Card, total, value

Side = Literal["player", "banker"]
Winner = Literal["player", "banker", "tie"]

MOST_CARDS = 6

_BANKER_DRAWS_AGAINST = (
    range(10),
    range(10),
    range(10),
    (0, 1, 2, 3, 4, 5, 6, 7, 9),
    range(2, 8),
    range(4, 8),
    range(6, 8),
    (),
)


class Decision(Struct, frozen=True, omit_defaults=True):
    """Why one side drew or stood on its two-card `total`.

    `natural`: one of the hands is an 8 or 9. `total`: the side draws on 0-5 and stands on 6-7.
    `third_card`: Banker goes by its total and by `against`, the value of Player's third card.
    """

    side: Side
    draws: bool
    reason: Literal["natural", "total", "third_card"]
    total: int
    against: int | None = None


class Hand(Struct, frozen=True):
    player: tuple[Card, ...]
    banker: tuple[Card, ...]

    @property
    def player_total(self) -> int:
        return total(self.player)

    @property
    def banker_total(self) -> int:
        return total(self.banker)

    @property
    def winner(self) -> Winner:
        lead = self.player_total - self.banker_total
        return "player" if lead > 0 else "banker" if lead < 0 else "tie"

    @property
    def natural(self) -> bool:
        return is_natural(total(self.player[:2]), total(self.banker[:2]))

    @property
    def player_pair(self) -> bool:
        return self.player[0][0] == self.player[1][0]

    @property
    def banker_pair(self) -> bool:
        return self.banker[0][0] == self.banker[1][0]

    @property
    def dealt(self) -> tuple[tuple[Side, Card], ...]:
        """The cards in the order that they left the shoe."""
        sides: tuple[tuple[Side, tuple[Card, ...]], ...] = (
            ("player", self.player),
            ("banker", self.banker),
        )
        return tuple((side, cards[i]) for i in range(3) for side, cards in sides if i < len(cards))

    @property
    def in_order(self) -> list[Card]:
        """Those of `dealt`, without their sides."""
        return [card for _, card in self.dealt]

    @property
    def is_lawful(self) -> bool:
        """Whether the drawing rules deal these cards, and no others."""
        try:
            return deal(self.in_order) == self
        except IndexError:
            return False

    @property
    def decisions(self) -> tuple[Decision, Decision]:
        """Player's decision, then Banker's."""
        player, banker = total(self.player[:2]), total(self.banker[:2])
        if self.natural:
            return (
                Decision("player", False, "natural", player),
                Decision("banker", False, "natural", banker),
            )
        third = value(self.player[2]) if len(self.player) == 3 else None
        reason: Literal["total", "third_card"] = "total" if third is None else "third_card"
        return (
            Decision("player", player_draws(player), "total", player),
            Decision("banker", banker_draws(banker, third), reason, banker, third),
        )


def is_natural(player_total: int, banker_total: int) -> bool:
    return max(player_total, banker_total) >= 8


def player_draws(two_card_total: int) -> bool:
    return two_card_total <= 5


def banker_draws(two_card_total: int, player_third_value: int | None) -> bool:
    if player_third_value is None:
        return player_draws(two_card_total)
    return player_third_value in _BANKER_DRAWS_AGAINST[two_card_total]


def deal(cards: Sequence[Card]) -> Hand:
    """Play one hand from the front of `cards`. Raises IndexError if they run out."""
    player: tuple[Card, ...] = (cards[0], cards[2])
    banker: tuple[Card, ...] = (cards[1], cards[3])
    if not is_natural(total(player), total(banker)):
        third = None
        if player_draws(total(player)):
            player += (cards[4],)
            third = value(cards[4])
        if banker_draws(total(banker), third):
            banker += (cards[len(player) + 2],)
    return Hand(player, banker)


def next_side(cards: Sequence[Card]) -> Side | None:
    """Who gets the next card of a hand that has had these, or None if it is complete."""
    try:
        deal(cards)
    except IndexError:
        to_player = len(cards) in (0, 2) or (len(cards) == 4 and player_draws(total(cards[::2])))
        return "player" if to_player else "banker"
    return None


def explain(decision: Decision) -> str:
    """A decision as a dealer would say it."""
    name, verb = decision.side.capitalize(), "draws" if decision.draws else "stands"
    match decision.reason:
        case "natural" if decision.total >= 8:
            return f"{name} has a natural {decision.total}"
        case "natural":
            return f"{name} stands on {decision.total} against a natural"
        case "total":
            return f"{name} {verb} on {decision.total}"
        case "third_card":
            return f"{name} {verb} on {decision.total} against a third card of {decision.against}"
