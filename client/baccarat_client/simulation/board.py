"""The hands that share one set of roads: a shoe, or many if every hand is shuffled."""

from collections.abc import Sequence

from msgspec import Struct

from baccarat_client.simulation.kinds import KINDS
from baccarat_protocol.game.cards import DECK, Card
from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.rules import Rules


class Board(Struct, frozen=True, kw_only=True):
    """`first` counts the run's earlier hands, and `finished` says that the last hand is here.

    A card is its place in DECK. `burn` is the one shown after the shuffle. `starts` is where each
    hand begins in `cards`, and `kinds`, `rounds` and `shoes` also have an item for each hand.
    """

    rules: Rules
    first: int
    finished: bool
    cards: bytes
    burn: int | None
    starts: Sequence[int]
    kinds: Sequence[int]
    rounds: Sequence[int]
    shoes: Sequence[int]

    @property
    def stop(self) -> int:
        return self.first + len(self.kinds)

    def hand(self, index: int) -> Hand:
        kind, start = KINDS[self.kinds[index]], self.starts[index]
        dealt: list[Card] = [DECK[card] for card in self.cards[start : start + kind.cards]]
        banker_third = kind.player_cards + 2
        return Hand(
            (dealt[0], dealt[2], *dealt[4:banker_third]),
            (dealt[1], dealt[3], *dealt[banker_third:]),
        )
