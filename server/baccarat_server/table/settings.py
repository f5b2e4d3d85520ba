"""What a host decides about one table."""

from msgspec import Struct

from baccarat_protocol.game.cards import Card
from baccarat_protocol.game.rules import Rules


class Pace(Struct, frozen=True):
    betting_ms: int = 20_000
    card_ms: int = 800
    result_ms: int = 4_000


class TableSettings(Struct, frozen=True):
    rules: Rules
    pace: Pace = Pace()
    deal_when_empty: bool = False
    script: tuple[Card, ...] = ()
    invite_digest: str | None = None
    wallet: str | None = None
