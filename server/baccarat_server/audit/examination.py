"""Audits a house while play goes on.

Accounts and tables are read first, a page at a time, each page with the number of the ledger entry
that it is as of. The ledger is then replayed, and each page is compared as its entry goes by. So
nothing has to hold still, and the audit ends however fast the ledger grows.
"""

import contextlib
import sqlite3
from collections.abc import AsyncIterator, Iterator

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game.money import dollars
from baccarat_server.audit import contests
from baccarat_server.audit.findings import Discrepancy, Tally, whose
from baccarat_server.audit.replay import Replay
from baccarat_server.audit.rounds import RoundIndex
from baccarat_server.maintenance import audit_reads, checkpoints
from baccarat_server.maintenance.access import WentBack, again_if_overtaken
from baccarat_server.maintenance.audit_reads import TableMark, Unreadable
from baccarat_server.maintenance.checkpoints import Era, read_era
from baccarat_server.printable import printable
from baccarat_server.redis_link.link import Store
from baccarat_server.store import tables
from baccarat_server.store.ledger import LedgerEntry


async def audit(store: Store) -> Tally:
    """Raises Discrepancy at the first thing that does not add up."""
    return await again_if_overtaken(lambda: _audit(store))


async def _audit(store: Store) -> Tally:
    async with examining(store) as examination:
        async for _ in examination.entries():
            pass
    return examination.replay.tally


@contextlib.asynccontextmanager
async def examining(store: Store) -> AsyncIterator["Examination"]:
    """Raises WentBack if records were taken away meanwhile, since that could explain anything."""
    if era := await read_era(store):
        try:
            with _scratch() as scratch:
                yield Examination(store, scratch, era)
        except (Discrepancy, Unreadable) as error:
            if await read_era(store) == era:
                raise Discrepancy(f"discrepancy: {printable(str(error))}") from None
        else:
            if await read_era(store) == era:
                return
    raise WentBack("the store went back in time or was archived meanwhile; run this again")


@contextlib.contextmanager
def _scratch() -> Iterator[sqlite3.Connection]:
    """A nameless database is a private temporary file, which is gone however we exit."""
    try:
        with contextlib.closing(sqlite3.connect("")) as scratch:
            scratch.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -32768")
            yield scratch
    except sqlite3.OperationalError as error:
        raise BaccaratError(f"the audit's temporary file failed ({error}); see TMPDIR") from None


class Examination:
    """`marks` says where each table stood before the ledger's last entry was chosen."""

    def __init__(self, store: Store, scratch: sqlite3.Connection, era: Era) -> None:
        self.era = era
        self.index = RoundIndex(scratch)
        self.replay = Replay(scratch, self.index)
        self.marks: dict[str, TableMark] = {}
        self._store = store
        self._stored = _Stored(scratch)

    async def entries(self) -> AsyncIterator[tuple[int, LedgerEntry]]:
        """Carries out the audit, and gives each ledger entry just before it is replayed."""
        store, replay, stored = self._store, self.replay, self._stored
        first = await audit_reads.read_latest_entry(store)
        await self._read_accounts_and_tables()
        finished = [
            each for name in self.marks async for each in contests.read_finished(store, name)
        ]
        last = await audit_reads.read_latest_entry(store)
        # Read after `last`, so that every round in the replay has its shoe and its outcome here.
        for name in await tables.read_names(store):
            async for round_number, event in audit_reads.read_history(store, name):
                self.index.add(name, round_number, event)
        async for page in checkpoints.read_pages(store, self.era):
            replay.resume(page)
        replay.tally.entries = replay.tally.archived = self.era.archived

        stored.compare(replay)
        async for number, entry in audit_reads.read_ledger(store, last, self.era.archived):
            yield number, entry
            replay.take(number, entry)
            stored.compare(replay)
        if replay.tally.entries != last:
            raise Discrepancy(f"ledger entry {replay.tally.entries + 1} is missing")
        for key, (balance, _, opened) in replay.holdings.everything():
            replay.tally.accounts += 1
            if opened <= first and not stored.has_account(*key):
                raise Discrepancy(
                    f"{whose(*key)} has no account, but {dollars(balance)} in the ledger"
                )
        await contests.check(store, finished, replay, self.index)
        replay.tally.in_play = replay.count_in_play()

    async def _read_accounts_and_tables(self) -> None:
        names = await tables.read_names(self._store)
        for wallet in await audit_reads.read_wallets(self._store):
            async for as_of, accounts in audit_reads.read_accounts(self._store, wallet):
                rows = [(wallet, player, each.balance, each.staked) for player, each in accounts]
                self._stored.add_accounts(as_of, rows)
        for name in names:
            self.marks[name] = await audit_reads.read_table_mark(self._store, name)
            self._stored.add_table(name, self.marks[name])


class _Stored:
    """What the store said, waiting for the replay to reach the entry that it was as of."""

    def __init__(self, scratch: sqlite3.Connection) -> None:
        self._scratch = scratch
        self._tables: dict[int, list[tuple[str, TableMark]]] = {}
        self._account_pages: set[int] = set()
        scratch.executescript(
            """
            CREATE TABLE stored (as_of, wallet, player, balance, staked);
            CREATE INDEX by_entry ON stored (as_of);
            CREATE INDEX by_player ON stored (wallet, player);
            """
        )

    def add_accounts(self, as_of: int, rows: list[tuple[str, str, int, int]]) -> None:
        self._account_pages.add(as_of)
        # As text, since a damaged amount may not fit one of SQLite's integers.
        self._scratch.executemany(
            "INSERT INTO stored VALUES (?, ?, ?, ?, ?)",
            (
                (as_of, wallet, who, str(balance), str(staked))
                for wallet, who, balance, staked in rows
            ),
        )

    def add_table(self, name: str, mark: TableMark) -> None:
        self._tables.setdefault(mark.as_of, []).append((name, mark))

    def has_account(self, wallet: str, player: str) -> bool:
        query = "SELECT 1 FROM stored WHERE wallet = ? AND player = ?"
        return self._scratch.execute(query, (wallet, player)).fetchone() is not None

    def compare(self, replay: Replay) -> None:
        as_of = replay.tally.entries
        for name, mark in self._tables.get(as_of, ()):
            replay.check_table(name, mark.round, mark.unpaid)
        if as_of not in self._account_pages:
            return
        query = "SELECT wallet, player, balance, staked FROM stored WHERE as_of = ?"
        for wallet, player, *amounts in self._scratch.execute(query, (as_of,)):
            balance, staked = map(int, amounts)
            true_balance, true_staked, opened = replay.holdings[wallet, player]
            if not opened:
                problem = f"has an account with {dollars(balance)}, but no entry in the ledger"
            elif balance != true_balance:
                problem = f"has {dollars(balance)}, but the ledger sums to {dollars(true_balance)}"
            elif staked != true_staked:
                problem = (
                    f"has {dollars(staked)} marked as staked, but the ledger leaves "
                    f"{dollars(true_staked)} unsettled"
                )
            else:
                continue
            raise Discrepancy(f"{whose(wallet, player)} {problem} as of entry {as_of}")
