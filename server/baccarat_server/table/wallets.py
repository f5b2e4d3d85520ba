"""Whose chips a table plays with.

A wallet has an account for each player. It is the house's, or else a table's own, named `TABLE` or
`TABLE:N` for its game N. A player's account in a table's wallet is their purse there.
"""

from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.events import ShoeStarted
from baccarat_protocol.wire.replies import Snapshot

HOUSE = ""


def wallet_of(shoe: ShoeStarted | Snapshot) -> str:
    return wallet_at(shoe.table, shoe.rules, shoe.wallet)


def wallet_at(table: str, rules: Rules, named: str | None) -> str:
    """Known cards never play for the house's chips, so a scripted table has its own."""
    return named or (table if rules.scripted else HOUSE)


def wallet_for(table: str, game: int) -> str | None:
    """What a shoe names as its wallet. Game 0 is before the table had a game of its own."""
    return f"{table}:{game}" if game else None


def purse_in(wallet: str) -> str | None:
    """What a balance in this wallet is labelled with: its table, or nothing for the house's."""
    return wallet.partition(":")[0] or None
