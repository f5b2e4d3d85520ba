"""Plays the ledger again, entry by entry, and checks each against the books so far."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import msgspec

from baccarat_protocol.game.money import dollars
from baccarat_protocol.game.rules import Rules
from baccarat_server.audit.findings import Discrepancy, Tally, whose
from baccarat_server.audit.rounds import RoundIndex, Terms
from baccarat_server.audit.spilling_dict import Key, SpillingDict
from baccarat_server.store.ledger import (
    Bets,
    Entrants,
    Grant,
    LedgerEntry,
    Settlement,
    decode_stakes,
    decode_verdict,
    judge,
)
from baccarat_server.table.wallets import HOUSE, purse_in, wallet_at

# Balance, staked, and the entry that opened the account, or 0 if none has.
Holding = tuple[int, int, int]
# Round, rev, the total that is still out, the entry with the bet, and its stakes as JSON.
Position = tuple[int, int, int, int, str]

_NO_POSITION: Position = (0, 0, 0, 0, "{}")
NOT_ENTERED = -1
_ROWS_PER_PAGE = 500


@dataclass(slots=True)
class _Round:
    """A table's latest round with a bet. `unsettled` counts its positions with money out."""

    number: int
    closes_at: int
    terms: Terms
    unsettled: int = 0
    latest_bets: int = 0
    settling: bool = False


class _Page(msgspec.Struct, omit_defaults=True):
    """Part of a checkpoint."""

    rounds: list[tuple[str, _Round]] = []
    holdings: list[tuple[Key, Holding]] = []
    positions: list[tuple[Key, Position]] = []
    contests: list[tuple[str, int]] = []
    entrants: list[tuple[Key, int]] = []


class Replay:
    def __init__(self, scratch: sqlite3.Connection, index: RoundIndex) -> None:
        self.tally = Tally()
        self.holdings = SpillingDict[Holding](scratch, "holdings", Holding, (0, 0, 0))
        self._positions = SpillingDict[Position](scratch, "positions", Position, _NO_POSITION)
        # By wallet, what a contest's entrants start with, and then what each has by play alone.
        self.contests: dict[str, int] = {}
        self.entrants = SpillingDict[int](scratch, "entrants", int, NOT_ENTERED)
        self._index = index
        self._rounds: dict[str, _Round] = {}

    def checkpoint(self) -> Iterator[bytes]:
        """Pages from which `resume` carries on without the entries taken so far."""
        latest = {table: played.number for table, played in self._rounds.items()}
        positions = self._positions.everything()
        for field, rows in (
            ("rounds", iter(self._rounds.items())),
            ("holdings", self.holdings.everything()),
            ("contests", iter(self.contests.items())),
            ("entrants", self.entrants.everything()),
            ("positions", (row for row in positions if row[1][0] == latest[row[0][0]])),
        ):
            while page := list(islice(rows, _ROWS_PER_PAGE)):
                yield msgspec.msgpack.encode({field: page})

    def resume(self, packed: bytes) -> None:
        try:
            page = msgspec.msgpack.decode(packed, type=_Page)
        except msgspec.DecodeError as error:
            raise Discrepancy(f"the archive's checkpoint cannot be read: {error}") from None
        self._rounds.update(page.rounds)
        self.holdings.update(page.holdings)
        self._positions.update(page.positions)
        self.contests.update(page.contests)
        self.entrants.update(page.entrants)
        self._tidy()

    def take(self, number: int, entry: LedgerEntry) -> None:
        if number != self.tally.entries + 1:
            raise Discrepancy(f"ledger entry {self.tally.entries + 1} is missing")
        try:
            match entry:
                case Grant():
                    self._grant(number, entry)
                case Entrants():
                    self._enter(number, entry)
                case Bets():
                    self._bets(number, entry)
                case Settlement():
                    self._settlement(entry)
        except (Discrepancy, msgspec.DecodeError, TypeError, ValueError) as error:
            # An entry's lines are not typed when they are decoded.
            problem = error if isinstance(error, Discrepancy) else f"it cannot be read: {error}"
            at = (
                ""
                if isinstance(entry, Grant | Entrants)
                else f" (table {entry.table}, round {entry.round})"
            )
            raise Discrepancy(f"ledger entry {number}{at}: {problem}") from None
        self.tally.entries = number
        self._tidy()

    def check_table(self, table: str, round_number: int, unpaid: int) -> None:
        """Compare with where a table stood as of the latest entry taken."""
        latest = self._rounds.get(table)
        if latest and latest.number > round_number:
            raise Discrepancy(
                f"table {table} has bets on round {latest.number}, which never opened"
            )
        if latest and (latest.number < round_number or unpaid <= 0):
            self._check_finished(table, latest, over=latest.number < round_number)

    def count_in_play(self) -> int:
        return sum(each.unsettled for each in self._rounds.values())

    def _tidy(self) -> None:
        for books in (self.holdings, self._positions, self.entrants):
            books.tidy()

    def _enter(self, number: int, entry: Entrants) -> None:
        if purse_in(entry.wallet) != entry.table:
            raise Discrepancy(f"a contest at table {entry.table} is not in that table's own chips")
        if self.contests.setdefault(entry.wallet, entry.chips) != entry.chips:
            raise Discrepancy(f"the entrants at table {entry.table} did not get equal chips")
        for player in entry.players:
            key = entry.wallet, player
            if self.holdings[key][2]:
                raise Discrepancy(f"{whose(*key)} was granted a second starting balance")
            self.holdings[key], self.entrants[key] = (entry.chips, 0, number), entry.chips

    def _grant(self, number: int, entry: Grant) -> None:
        key = entry.wallet, entry.player
        balance, staked, opened = self.holdings[key]
        if entry.reason == "owner" and entry.wallet == HOUSE:
            raise Discrepancy(f"{whose(*key)} was given the house's chips by an owner")
        may_take = entry.wallet != HOUSE and entry.reason in ("owner", "host")
        if not entry.amount or entry.balance < 0 or (entry.amount < 0 and not may_take):
            raise Discrepancy(f"{whose(*key)} was granted {dollars(entry.amount)}")
        if (entry.reason == "new_player") == bool(opened):
            problem = "a second starting balance" if opened else "chips before having an account"
            raise Discrepancy(f"{whose(*key)} was granted {problem}")
        if entry.balance != balance + entry.amount:
            raise _wrong_balance(key, entry.balance, balance + entry.amount)
        self.holdings[key] = entry.balance, staked, opened or number

    def _bets(self, number: int, entry: Bets) -> None:
        played = self._round_for_bets(entry)
        played.latest_bets = number
        holdings, positions, rules = self.holdings, self._positions, played.terms.rules
        wallet, table, round_number = entry.wallet, entry.table, entry.round
        totals: dict[str, int] = {}
        for player, amount, stated, rev, previous, stakes in entry.lines():
            key, seat = (wallet, player), (table, player)
            balance, staked, opened = holdings[key]
            old_round, old_rev, old_total, old_entry, _ = positions[seat]
            if old_round != round_number:
                old_rev = old_total = old_entry = 0
            total = totals.get(stakes)
            if total is None:
                total = totals[stakes] = _total(stakes, rules, played.terms.spots, player)
            if not opened:
                raise Discrepancy(f"{whose(*key)} bet before having an account")
            if rev <= old_rev:
                raise Discrepancy(f"{whose(*key)} had rev {rev} accepted after rev {old_rev}")
            if previous != old_entry:
                raise Discrepancy(
                    f"the bet of {whose(*key)} follows entry {old_entry}, but names {previous}"
                )
            if amount != old_total - total:
                raise Discrepancy(
                    f"{whose(*key)} was charged {dollars(-amount)} to go from stakes of "
                    f"{dollars(old_total)} to {dollars(total)}"
                )
            balance += amount
            if stated != balance:
                raise _wrong_balance(key, stated, balance)
            if balance < 0:
                raise Discrepancy(f"{whose(*key)} staked {dollars(-balance)} more than they had")
            holdings[key] = balance, staked - amount, opened
            positions[seat] = round_number, rev, total, number, stakes
            played.unsettled += (total > 0) - (old_total > 0)
            self.tally.bets += 1

    def _round_for_bets(self, entry: Bets) -> _Round:
        played = self._rounds.get(entry.table)
        if played is None or entry.round > played.number:
            if played:
                self._check_finished(entry.table, played, over=True)
            terms = self._index.terms(entry.table, entry.round)
            played = self._rounds[entry.table] = _Round(entry.round, entry.closes_at, terms)
            self.tally.rounds += 1
        if entry.round < played.number:
            raise Discrepancy(f"bets were taken after round {played.number} had opened")
        if played.settling:
            raise Discrepancy("bets were taken after the round's settlement had begun")
        if entry.closes_at != played.closes_at:
            raise Discrepancy("the window's deadline is not the one that earlier bets had")
        if entry.at >= played.closes_at:
            late = entry.at - played.closes_at
            raise Discrepancy(f"bets were taken {late} ms after the window closed")
        _check_wallet(entry, played.terms)
        return played

    def _settlement(self, entry: Settlement) -> None:
        played = self._rounds.get(entry.table)
        if played is None or played.number != entry.round:
            raise Discrepancy("it settles a round that has no open positions")
        if not played.terms.decided:
            raise Discrepancy("it settles a round that has no outcome in the history")
        rules, hand = played.terms.rules, played.terms.hand
        _check_wallet(entry, played.terms)
        # Deal can close a window before its deadline. Only a void round's may never have closed.
        if (hand or entry.closed_after) and played.latest_bets > entry.closed_after:
            raise Discrepancy(f"entry {played.latest_bets} took bets after the window had closed")
        played.settling = True
        holdings, positions = self.holdings, self._positions
        wallet, table, round_number = entry.wallet, entry.table, entry.round
        owed: dict[tuple[str, int], int] = {}
        for player, amount, stated, _, _, last_bet, verdict in entry.rows():
            key, seat = (wallet, player), (table, player)
            old_round, rev, total, bet_entry, stakes = positions[seat]
            if old_round != round_number or not total:
                again = old_round == round_number and stakes != "{}"
                problem = "was settled twice" if again else "was settled, but had no stakes"
                raise Discrepancy(f"{whose(*key)} {problem}")
            if amount != owed.get((stakes, verdict)):
                due = judge(rules, hand, round_number, stakes)
                if amount != due.returned:
                    raise Discrepancy(
                        f"{whose(*key)} was paid {dollars(amount)} on {_describe(stakes)}, but "
                        f"{'the cards pay' if hand else 'a void round refunds'} "
                        f"{dollars(due.returned)}"
                    )
                listed = 1 <= verdict <= len(entry.verdicts)
                if not listed or decode_verdict(entry.verdicts[verdict - 1]) != due:
                    raise Discrepancy(f"{whose(*key)} was told of payouts that are not theirs")
                owed[stakes, verdict] = amount
            if last_bet != bet_entry:
                raise Discrepancy(
                    f"{whose(*key)} last bet in entry {bet_entry}, but was settled on {last_bet}"
                )
            balance, staked, opened = holdings[key]
            if stated != balance + amount:
                raise _wrong_balance(key, stated, balance + amount)
            if wallet in self.contests:
                if self.entrants[key] != balance + staked:
                    raise Discrepancy(f"{whose(*key)} played a contest with chips from outside it")
                self.entrants[key] = stated + staked - total
            holdings[key] = stated, staked - total, opened
            positions[seat] = round_number, rev, 0, bet_entry, stakes
            played.unsettled -= 1
            self.tally.settled += 1

    def _check_finished(self, table: str, played: _Round, over: bool) -> None:
        where = f"table {table}, round {played.number}"
        if played.unsettled:
            player, stakes = next(
                (player, stakes)
                for (name, player), (_, _, total, _, stakes) in self._positions.everything()
                if name == table and total
            )
            raise Discrepancy(f"{where}: {_describe(stakes)} of player {player} was never settled")
        if over and not played.terms.decided:
            raise Discrepancy(f"{where}: it is over, but has no outcome in the history")


def _total(stakes: str, rules: Rules, spots: tuple[str, ...], player: str) -> int:
    amounts, allowed = _stakes(stakes), rules.stake_range
    for spot, cents in amounts.items():
        if spot not in spots:
            raise Discrepancy(f"player {player} bet on {spot}, which was not open")
        if cents not in allowed:
            raise Discrepancy(
                f"player {player} staked {dollars(cents)} on {spot}, where the limits were whole "
                f"dollars from {dollars(rules.min_bet)} to {dollars(rules.max_bet)}"
            )
    return sum(amounts.values())


_stakes = lru_cache(maxsize=4096)(decode_stakes)


def _describe(stakes: str) -> str:
    return ", ".join(f"{spot} {dollars(cents)}" for spot, cents in _stakes(stakes).items())


def _check_wallet(entry: Bets | Settlement, terms: Terms) -> None:
    if entry.wallet != wallet_at(entry.table, terms.rules, terms.wallet):
        raise Discrepancy("it mixes real balances and practice money")


def _wrong_balance(key: tuple[str, str], stated: int, expected: int) -> Discrepancy:
    return Discrepancy(
        f"it leaves {whose(*key)} with {dollars(stated)}, "
        f"but the ledger sums to {dollars(expected)}"
    )
