"""Moves old ledger and history entries to a file of JSON lines.

An audit passes over the whole house first, so that no discrepancy is ever archived out of sight,
and its state at the last old entry becomes the checkpoint. The file is on disk before the
checkpoint is put in use, and nothing is deleted before that.
"""

import asyncio
import contextlib
import secrets
from collections import Counter
from pathlib import Path
from typing import BinaryIO, cast

import msgspec

from baccarat_server.audit.examination import Examination, examining
from baccarat_server.maintenance import audit_reads, checkpoints
from baccarat_server.maintenance.checkpoints import Era
from baccarat_server.maintenance.private_file import private_gzip
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Store
from baccarat_server.store import history
from baccarat_server.store.boundary import Boundary, read_boundary
from baccarat_server.store.ledger import (
    Bets,
    Entrants,
    Grant,
    LedgerEntry,
    decode_stakes,
    decode_verdict,
)
from baccarat_server.table.names import is_players_table

FORMAT = 1


class _NothingOld(Exception):
    """Leaves the block that writes the file, so that none is made."""


async def archive(store: Store, path: Path, before: int) -> Counter[str]:
    """How many `ledger` entries and `history` events from before this time were moved."""
    # Whatever an interrupted run left is in its own file already.
    await _sweep(store)
    with contextlib.suppress(_NothingOld):
        with private_gzip(path) as packed:
            async with examining(store) as examination:
                writer = _Writer(store, examination, cast(BinaryIO, packed), before)
                await writer.write()
        if not await checkpoints.commit(
            store, examination.era, writer.era, writer.pages, writer.boundaries
        ):
            raise StoreError(
                f"a restore, a failover or another archive came in between, so {path} is only a "
                "copy and nothing was moved; run this again"
            )
    await _sweep(store)
    return writer.moved


async def _sweep(store: Store) -> None:
    if era := await checkpoints.read_era(store):
        await checkpoints.sweep(store, era)


class _Writer:
    """`era` and `boundaries` are where the live records will begin."""

    def __init__(self, store: Store, examination: Examination, file: BinaryIO, before: int) -> None:
        self.era = examination.era
        self.pages = 0
        self.boundaries: dict[str, Boundary] = {}
        self.moved: Counter[str] = Counter()
        self._store = store
        self._examination = examination
        self._file = file
        self._before = before
        self._last_moved_round: dict[str, int] = {}
        self._first_kept_round: dict[str, int] = {}

    async def write(self) -> None:
        self._line(type="archive", format=FORMAT, before=self._before, after=self.era.archived)
        await self._write_ledger()
        marks = self._examination.marks
        olds = await asyncio.gather(*(read_boundary(self._store, table) for table in marks))
        for (table, mark), old in zip(marks.items(), olds, strict=True):
            # A house may have thousands of players' tables, so their latest rounds go too.
            latest = mark.round + 1 if is_players_table(table) else mark.round
            kept = min(latest, self._first_kept_round.get(table, latest))
            await self._write_history(table, old, kept, mark.seq)
        if not self.moved:
            raise _NothingOld
        rounds = {table: boundary.archived for table, boundary in self.boundaries.items()}
        async for table, number, player, bet in history.read_refusals(self._store, rounds):
            self._line(type="refused_bet", table=table, round=number, player=player, bet=bet)

    async def _write_ledger(self) -> None:
        moving = True
        async for number, entry in self._examination.entries():
            if moving and not self._is_old(entry):
                moving = False
                await self._stage_checkpoint()
            if moving:
                self._line(entry=number, **_spelled_out(entry))
                self.moved["ledger"] += 1
            if isinstance(entry, Grant | Entrants):
                continue
            if moving:
                self._last_moved_round[entry.table] = entry.round
            else:
                self._first_kept_round.setdefault(entry.table, entry.round)
        if moving:
            await self._stage_checkpoint()

    def _is_old(self, entry: LedgerEntry) -> bool:
        """A round that has no outcome yet stays whole, however long ago it opened."""
        return entry.at < self._before and (
            isinstance(entry, Grant | Entrants)
            or self._examination.index.is_decided(entry.table, entry.round)
        )

    async def _stage_checkpoint(self) -> None:
        replay = self._examination.replay
        self.era = Era(self.era.epoch, secrets.token_hex(8), replay.tally.entries)
        for page in replay.checkpoint():
            self.pages += 1
            await checkpoints.stage(self._store, self.era.checkpoint, self.pages, page)

    async def _write_history(
        self, table: str, old: Boundary, first_kept_round: int, seen_seq: int
    ) -> None:
        """Whole shoes go, so that `verify` accepts both the file's history and the live one.

        Rounds that ended after `seen_seq` stay, as the ledger that was read may lack their entries.
        """
        archived, history_from, first_shoe = old
        index = self._examination.index
        if shoe := index.latest_shoe(table, first_kept_round, self._before, seen_seq + 1):
            round_before, seq, first_shoe = shoe
            archived, history_from = max(archived, round_before), b"%d-%d" % (round_before, seq)
            async for _, event in audit_reads.read_history(self._store, table, before=history_from):
                self._file.write(msgspec.json.encode(event) + b"\n")
                self.moved["history"] += 1
            async for board in history.read_all_past_shoes(self._store, table, first_shoe):
                self._line(type="past_shoe", table=table, board=board)
        archived = max(archived, self._last_moved_round.get(table, 0))
        self.boundaries[table] = Boundary(archived, history_from, first_shoe)

    def _line(self, **fields: object) -> None:
        self._file.write(msgspec.json.encode(fields) + b"\n")


def _spelled_out(entry: LedgerEntry) -> dict[str, object]:
    """With every field named, so that the file can be read without this program."""
    fields = {"type": entry.__struct_config__.tag, **msgspec.structs.asdict(entry)}
    fields["purse"] = fields.pop("wallet")
    if isinstance(entry, Grant | Entrants):
        return fields
    del fields["flat"]
    if isinstance(entry, Bets):
        lines = [bet._asdict() | {"stakes": decode_stakes(bet.stakes)} for bet in entry.lines()]
        return fields | {"lines": lines}
    verdicts = [decode_verdict(verdict) for verdict in entry.verdicts]
    return fields | {"verdicts": verdicts, "lines": [paid._asdict() for paid in entry.lines()]}
