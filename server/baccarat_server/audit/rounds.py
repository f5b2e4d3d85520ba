"""Each round's cards and rules, from the tables' histories."""

import sqlite3
from functools import lru_cache

from msgspec import Struct, msgpack

from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.events import HistoryEvent, Result, RoundVoid, ShoeEnded, ShoeStarted
from baccarat_server.audit.findings import Discrepancy
from baccarat_server.table.names import is_players_table

_ADD_SHOE = "REPLACE INTO shoes VALUES (?, ?, ?, ?, ?, ?, ?)"


class Terms(Struct, frozen=True):
    """What a round was played under. It has no `hand` if it is void, or not yet `decided`."""

    rules: Rules
    spots: tuple[str, ...]
    decided: bool
    hand: Hand | None
    wallet: str | None = None


class RoundIndex:
    def __init__(self, scratch: sqlite3.Connection) -> None:
        self._scratch = scratch
        scratch.executescript(
            """
            CREATE TABLE shoes (
                name, after, shoe, rules, wallet, seq, at, PRIMARY KEY (name, after, seq)
            ) WITHOUT ROWID;
            CREATE TABLE rounds (name, round, shoe, hand, cards, PRIMARY KEY (name, round))
                WITHOUT ROWID;
            """
        )

    def add(self, table: str, round_number: int, event: HistoryEvent) -> None:
        """Take a table's events in order. In `shoes`, a row with no rules is a table's closing."""
        match event:
            case ShoeStarted():
                rules = msgpack.encode(event.rules)
                row = (table, round_number, event.shoe, rules, event.wallet, event.seq, event.at)
                self._scratch.execute(_ADD_SHOE, row)
            case ShoeEnded(reason="table_closed") if is_players_table(table):
                closing = (table, round_number, event.shoe + 1, None, None, event.seq + 1, event.at)
                self._scratch.execute(_ADD_SHOE, closing)
            case Result():
                _check_cards(table, event)
                self._decide(table, event, event.hand, msgpack.encode(event.cards))
            case RoundVoid():
                self._decide(table, event, None, None)

    def is_decided(self, table: str, round_number: int) -> bool:
        query = "SELECT 1 FROM rounds WHERE name = ? AND round = ?"
        return self._scratch.execute(query, (table, round_number)).fetchone() is not None

    def hands_in(self, table: str, wallet: str) -> list[int]:
        """The rounds that were dealt for these chips, void ones aside."""
        rows = self._scratch.execute(
            "SELECT round FROM rounds WHERE name = ?1 AND cards NOT NULL AND shoe IN "
            "(SELECT shoe FROM shoes WHERE name = ?1 AND wallet = ?2) ORDER BY round",
            (table, wallet),
        )
        return [number for (number,) in rows]

    def latest_shoe(
        self, table: str, by_round: int, by_time: int, by_seq: int
    ) -> tuple[int, int, int] | None:
        """The last shoe or closing before all three: the round before it, its `seq` and number."""
        row: tuple[int, int, int] | None = self._scratch.execute(
            "SELECT after, seq, shoe FROM shoes WHERE name = ? AND after < ? AND at < ? "
            "AND seq < ? ORDER BY after DESC, seq DESC LIMIT 1",
            (table, by_round, by_time, by_seq),
        ).fetchone()
        return row

    def terms(self, table: str, round_number: int) -> Terms:
        shoe = self._scratch.execute(
            "SELECT shoe, rules, wallet FROM shoes WHERE name = ? AND after < ? "
            "AND rules NOT NULL ORDER BY after DESC, seq DESC LIMIT 1",
            (table, round_number),
        ).fetchone()
        outcome = self._scratch.execute(
            "SELECT shoe, hand, cards FROM rounds WHERE name = ? AND round = ?",
            (table, round_number),
        ).fetchone()
        if shoe is None or (outcome and outcome[0] != shoe[0]):
            raise Discrepancy("the history does not have the start of this round's shoe")
        rules, wallet = _decode_rules(shoe[1]), shoe[2]
        if outcome is None or outcome[2] is None:
            return Terms(rules, rules.spots, decided=outcome is not None, hand=None, wallet=wallet)
        hand = msgpack.decode(outcome[2], type=Hand)
        return Terms(rules, rules.open_spots(outcome[1]), decided=True, hand=hand, wallet=wallet)

    def _decide(
        self, table: str, event: Result | RoundVoid, hand: int | None, cards: bytes | None
    ) -> None:
        try:
            row = (table, event.round, event.shoe, hand, cards)
            self._scratch.execute("INSERT INTO rounds VALUES (?, ?, ?, ?, ?)", row)
        except sqlite3.IntegrityError:
            raise Discrepancy(f"table {table}, round {event.round}: it has two outcomes") from None


@lru_cache(maxsize=256)
def _decode_rules(packed: bytes) -> Rules:
    return msgpack.decode(packed, type=Rules)


def _check_cards(table: str, result: Result) -> None:
    hand, where = result.cards, f"table {table}, round {result.round}"
    if not hand.is_lawful:
        raise Discrepancy(f"{where}: its cards do not follow the drawing rules")
    if result.winner != hand.winner:
        raise Discrepancy(
            f"{where}: the winner is recorded as {result.winner}, but the cards say {hand.winner}"
        )
