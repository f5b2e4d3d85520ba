"""The ledger: one stream of every movement of money, numbered 0-1, 0-2 and so on.

Scripts write the entries. An entry's lines are one flat list, which Lua packs fastest. `wallet` is
empty for the house's, `amount` is what the balance gained, and `balance` is what it became.
"""

import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, msgpack
from msgspec.structs import astuple

from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.payouts import Payout, settle
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.requests import Stakes
from baccarat_server.redis_link.link import Store
from baccarat_server.table.wallets import purse_in

decode_stakes = msgspec.json.Decoder(Stakes).decode


class Account(NamedTuple):
    """`staked` is what is out on rounds that are not yet settled."""

    balance: int
    version: int
    staked: int

    @classmethod
    def unpack(cls, packed: bytes) -> "Account":
        return cls(*map(int, struct.unpack("<ddd", packed)))


class Verdict(Struct, frozen=True):
    """How one position came out. A settlement lists each distinct one once."""

    round: int
    stakes: Stakes
    returned: int
    payouts: tuple[Payout, ...]
    void: bool

    @classmethod
    def of(cls, round_number: int, void: bool, payouts: tuple[Payout, ...]) -> "Verdict":
        stakes = {payout.spot: payout.stake for payout in payouts}
        return cls(round_number, stakes, sum(each.returned for each in payouts), payouts, void)

    def encode(self) -> str:
        """As short JSON, because most of what a bet costs to keep would be field names."""
        rows = [astuple(payout) for payout in self.payouts]
        return msgspec.json.encode((self.round, int(self.void), rows)).decode()

    def told(self, table: str, wallet: str, balance: int, version: int, net: int) -> Settled:
        return Settled(
            table,
            self.round,
            self.stakes,
            self.returned,
            self.payouts,
            balance,
            version,
            net,
            self.void,
            purse_in(wallet),
        )


def judge(rules: Rules, hand: Hand | None, round_number: int, stakes: str) -> Verdict:
    """With no hand the round is void."""
    return Verdict.of(round_number, hand is None, settle(rules, hand, decode_stakes(stakes)))


_decode_short = msgspec.json.Decoder(tuple[int, int, list[tuple[str, int, int, int]]]).decode


def decode_verdict(text: str | msgspec.Raw) -> Verdict:
    round_number, void, rows = _decode_short(text)
    return Verdict.of(round_number, bool(void), tuple(Payout(*row) for row in rows))


class BetLine(NamedTuple):
    """`previous` is the entry with this player's bet before this one in the round, or 0."""

    player: str
    amount: int
    balance: int
    rev: int
    previous: int
    stakes: str


class SettlementLine(NamedTuple):
    """`last_bet` is the entry with the position, and `verdict` counts from 1."""

    player: str
    amount: int
    balance: int
    version: int
    net: int
    last_bet: int
    verdict: int


class _Entry(Struct, frozen=True, array_like=True):
    at: int
    wallet: str


class Grant(_Entry, frozen=True, tag="grant"):
    """`reason` is `new_player`, `rebuy`, `host` or `owner`. The last two may take chips back."""

    reason: str
    player: str
    amount: int
    balance: int


class Entrants(_Entry, frozen=True, tag="entrants"):
    """These players enter a contest, and each has a new purse with its `chips`."""

    table: str
    chips: int
    players: list[str]


class Bets(_Entry, frozen=True, tag="bets"):
    table: str
    round: int
    closes_at: int
    flat: list[Any]

    def lines(self) -> Iterator[BetLine]:
        return map(BetLine._make, _rows(self.flat, len(BetLine._fields)))

    def lines_of(self, player: str) -> list[BetLine]:
        rows = _rows(self.flat, len(BetLine._fields))
        return [BetLine._make(row) for row in rows if row[0] == player]


class Settlement(_Entry, frozen=True, tag="settlement"):
    """`closed_after` was the latest entry when the window closed, or is 0 if it never did.

    `gaps` has, for each line, how many rounds back that player's last settlement in this game was,
    or 0 for their first. An entry of store format 1 has none.
    """

    table: str
    round: int
    verdicts: list[str]
    flat: list[Any]
    closed_after: int
    gaps: tuple[int, ...] = ()

    def lines(self) -> Iterator[SettlementLine]:
        return map(SettlementLine._make, self.rows())

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """The lines as plain tuples, which cost less."""
        return _rows(self.flat, len(SettlementLine._fields))


LedgerEntry = Grant | Entrants | Bets | Settlement

decode_entry = msgpack.Decoder(LedgerEntry).decode


async def read_entry(store: Store, number: int) -> LedgerEntry:
    entry_id = f"0-{number}"
    [(_, (_, payload))] = await store.reads.command(
        "XRANGE", store.key("ledger"), entry_id, entry_id
    )
    entry: LedgerEntry = decode_entry(payload)
    return entry


def _rows(flat: list[Any], width: int) -> Iterator[tuple[Any, ...]]:
    return zip(*[iter(flat)] * width, strict=True)
