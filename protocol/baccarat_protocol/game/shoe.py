"""A shoe: its secret order, its burn and cut card, and the proof of each hand."""

from collections.abc import Sequence
from functools import cached_property

from baccarat_protocol.game import fairness
from baccarat_protocol.game.cards import DECK, Card, value
from baccarat_protocol.game.fairness import Burn, Proof
from baccarat_protocol.game.hand import MOST_CARDS, Hand, deal
from baccarat_protocol.game.rules import Rules

CARDS_BEHIND_CUT = 16
HANDS_PER_BOARD = 72


def burns(rules: Rules) -> bool:
    return rules.reshuffle == "cut_card" and not rules.scripted


def roads_span_shoes(rules: Rules) -> bool:
    return rules.reshuffle == "every_hand" and not rules.scripted


def burn_count(shown: Card) -> int:
    """How many cards are burned unseen after the one that is shown."""
    return value(shown) or 10


def is_last_hand(rules: Rules, position: int) -> bool:
    """Whether a shuffled shoe ends with the hand that starts at `position`.

    The cut card either came out in the hand before this one, or comes out first in this one.
    """
    if rules.reshuffle == "every_hand":
        return True
    return position >= len(DECK) * rules.decks - CARDS_BEHIND_CUT


class Shoe:
    """Everything that follows from a seed. Only the coordinator holds one while it is in play."""

    def __init__(self, rules: Rules, seed: bytes, script: Sequence[Card] = ()) -> None:
        self.rules = rules
        self.seed = seed
        self.cards = tuple(script) if rules.scripted else fairness.shuffle(seed, rules.decks)
        self.first_position = 1 + burn_count(self.cards[0]) if burns(rules) else 0

    def card(self, position: int) -> Card:
        return self.cards[position]

    def link(self, position: int) -> str:
        return self._links[position].hex()

    def burn(self) -> Burn | None:
        if not burns(self.rules):
            return None
        leaves = tuple(self._leaf(i).hex() for i in range(1, self.first_position))
        return Burn(self.cards[0], fairness.salt(self.seed, 0).hex(), leaves)

    def hand(self, position: int) -> Hand:
        return deal(self.cards[position : position + MOST_CARDS])

    def proof(self, position: int) -> Proof:
        end = self.position_after(position)
        salts = tuple(fairness.salt(self.seed, i).hex() for i in range(position, end))
        return Proof(position, salts, self.link(end))

    def position_after(self, position: int) -> int:
        hand = self.hand(position)
        return position + len(hand.player) + len(hand.banker)

    def is_last_hand(self, position: int) -> bool:
        if self.rules.scripted:
            return self.position_after(position) == len(self.cards)
        return is_last_hand(self.rules, position)

    @cached_property
    def _links(self) -> list[bytes]:
        """Most of a shoe's cost, which a successor need not pay before it shows a card."""
        return fairness.chain([self._leaf(i) for i in range(len(self.cards))])

    def _leaf(self, position: int) -> bytes:
        return fairness.leaf(fairness.salt(self.seed, position), self.cards[position])
