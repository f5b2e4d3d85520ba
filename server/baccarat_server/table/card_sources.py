"""Where a table's cards come from. The dealer asks for one card at a time."""

from typing import Protocol

from baccarat_protocol.game.cards import Card
from baccarat_protocol.game.fairness import Burn, Proof


class CardSource(Protocol):
    """Positions count cards from the front of the shoe. A Shoe, shuffled or scripted, is one."""

    first_position: int

    def card(self, position: int) -> Card | None:
        """None if it is not known yet, and then the dealer waits."""

    def is_last_hand(self, position: int) -> bool: ...
    def burn(self) -> Burn | None: ...
    def link(self, position: int) -> str: ...
    def proof(self, position: int) -> Proof: ...
