"""What the config or an owner decides about one table."""

from msgspec import Struct

from baccarat_protocol.game.cards import Card
from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.game.rules import Rules

STARTING_BALANCE = 1000 * DOLLAR


class Pace(Struct, frozen=True):
    betting_ms: int = 20_000
    card_ms: int = 800
    result_ms: int = 4_000
    squeeze_ms: int = 10_000
    shortest_round_ms: int = 0
    # How long a hand of real cards may lie untouched before it is refunded.
    abandon_ms: int = 300_000


class TableSettings(Struct, frozen=True):
    """`starting_balance` is what a new purse gets, where the table has its own chips."""

    rules: Rules
    pace: Pace = Pace()
    deal_when_empty: bool = False
    script: tuple[Card, ...] = ()
    invite_digest: str | None = None
    title: str | None = None
    starting_balance: int = STARTING_BALANCE
    squeeze: bool = False
    chat: bool | None = None

    @property
    def has_chat(self) -> bool:
        """Unless somebody has chosen, only a private table has."""
        return self.invite_digest is not None if self.chat is None else self.chat
