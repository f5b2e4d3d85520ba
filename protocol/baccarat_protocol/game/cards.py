"""A card is its rank and suit as two characters, such as "AS" or "TD"."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from baccarat_protocol.errors import UsageError

RANKS = "A23456789TJQK"
SUITS = "CDHS"

Card = Annotated[str, Meta(pattern=f"^[{RANKS}][{SUITS}]$", max_length=2)]

DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_VALUES = {card: (RANKS.index(card[0]) + 1) * (card[0] not in "TJQK") for card in DECK}
# Phones add a variation selector after a suit to ask for its emoji form.
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def value(card: Card) -> int:
    """Ace 1, two to nine their face, tens and courts 0."""
    return _VALUES[card]


def total(cards: Iterable[Card]) -> int:
    return sum(map(_VALUES.__getitem__, cards)) % 10


def parse_card(text: str) -> Card:
    """Read a card as people type it: TH, 10h and 10♥ are the same."""
    card = text.strip().translate(_SUIT_LETTERS).upper().replace("10", "T")
    if card not in _VALUES:
        raise UsageError(f"{text!r} is not a card: write a rank and a suit, such as AS, 10h or K♦")
    return card
