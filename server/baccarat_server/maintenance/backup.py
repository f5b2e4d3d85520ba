"""Copies a house as it was at one moment, while play goes on.

The large keys that play changes are scanned first. The ledger names every field that has changed
since, and those are read again until one script reaches the ledger's end. That script is the
moment. Keys that only grow are copied afterwards, as far as they had got by then.
"""

import asyncio
from collections.abc import Callable, Container
from itertools import chain
from typing import Literal

from msgspec import Raw, Struct, msgpack

from baccarat_server.maintenance import audit_reads
from baccarat_server.maintenance.access import WentBack
from baccarat_server.maintenance.checkpoints import Era, read_era
from baccarat_server.maintenance.key_kinds import (
    CHANGED_BY_LEDGER,
    COPIED_LAST,
    SORTED_SETS,
    kind_of,
)
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.lane import pairs
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import (
    FIELDS_PER_PAGE,
    key_pages,
    scan_pages,
    split_id,
    stream_pages,
)
from baccarat_server.redis_link.scripts import from_lua
from baccarat_server.store import tables
from baccarat_server.store.ledger import BetLine, SettlementLine

Shape = Literal["hash", "zset", "list", "stream"]

# Values in one item: field and value, member and score, an element, or id, field and value.
WIDTHS: dict[Shape, int] = {"hash": 2, "zset": 2, "list": 1, "stream": 3}

_LINES_PER_PATCH = 4000
_MOST_LINES_PER_PATCH = 32_000
_INDEXES_AT_ONCE = 16
_TABLES_AT_ONCE = 50


class Record(Struct, frozen=True, array_like=True, tag="record"):
    """Items for a key, in one flat list. A later field replaces an earlier one.

    A list comes whole, so that reading one twice does no harm.
    """

    shape: Shape
    key: str
    flat: list[bytes]


class Moment(Struct, frozen=True):
    """The store's clock, the ledger's last entry, and the last id of each stream."""

    at: int
    entry: int
    ends: dict[str, str]


class _Reread(Struct):
    shape: Shape
    key: str
    flat: list[Raw]


class _TableCopy(Struct):
    table: str
    records: list[_Reread]
    ends: list[tuple[str, str]]
    sleep_mark: int | None = None


class _Patch(Struct):
    """What changed up to the ledger entry `since`. The last has the moment, `at`, and `tables`."""

    since: int
    records: list[_Reread]
    at: int | None = None
    tables: list[_TableCopy] = []


async def copy_house(store: Store, write: Callable[[Record], None]) -> tuple[Moment, Era]:
    def keep(shape: Shape, key: str, flat: list[bytes]) -> None:
        step = len(flat) + 1 if shape == "list" else FIELDS_PER_PAGE * WIDTHS[shape]
        for start in range(0, len(flat), step):
            write(Record(shape, key, flat[start : start + step]))

    era = await read_era(store)
    try:
        if era is not None:
            moment = await _copy(store, era, keep)
            if await read_era(store) == era:
                return moment, era
    except StoreError:
        if await read_era(store) == era:
            raise
    raise WentBack("the store went back in time or was archived during the backup; run it again")


_Keep = Callable[[Shape, str, list[bytes]], None]


async def _copy(store: Store, era: Era, keep: _Keep) -> Moment:
    started = await audit_reads.read_latest_entry(store)
    await _scan(store, CHANGED_BY_LEDGER, keep)
    moment = await _catch_up(store, started, await _read_sleeping(store), keep)
    starts = {"ledger": b"0-%d" % (era.archived + 1)}
    ends = {f"checkpoint:{era.checkpoint}": "+", **moment.ends}
    for key, last in ends.items():
        async for page in stream_pages(store, store.key(key), starts.get(key, b"-"), last.encode()):
            keep("stream", key, [part for at, fields in page for part in (at, *fields)])
    async for keys in key_pages(store):
        await _copy_indexes(store, keys, moment, keep)
    await _scan(store, COPIED_LAST, keep)
    return moment


async def _scan(store: Store, kinds: Container[str], keep: _Keep) -> None:
    async for keys in key_pages(store):
        for key in keys:
            if kind_of(key) in kinds:
                scored = kind_of(key) in SORTED_SETS
                async for flat in scan_pages(store, "ZSCAN" if scored else "HSCAN", store.key(key)):
                    keep("zset" if scored else "hash", key, flat)


async def _read_sleeping(store: Store) -> dict[str, _TableCopy]:
    """Read ahead, since thousands of tables in the moment's one script would stall Redis."""
    names, copies = await tables.read_names(store), list[_TableCopy]()
    for start in range(0, len(names), _TABLES_AT_ONCE):
        some = names[start : start + _TABLES_AT_ONCE]
        copies += await store.reads.script_as(list[_TableCopy], "backup_sleeping", tables=some)
    return {copy.table: copy for copy in copies}


async def _catch_up(
    store: Store, started: int, sleeping: dict[str, _TableCopy], keep: _Keep
) -> Moment:
    marks = {table: copy.sleep_mark for table, copy in sleeping.items()}
    since, budget, behind = started, _LINES_PER_PATCH, None
    widths = {"bets": len(BetLine._fields), "settlement": len(SettlementLine._fields)}
    while True:
        patch = await store.reads.script_as(
            _Patch,
            "backup_cut",
            started=started,
            since=since,
            budget=budget,
            line_widths=widths,
            sleep_marks=marks,
        )
        copies = (
            [*(sleeping | {copy.table: copy for copy in patch.tables}).values()] if patch.at else []
        )
        for record in chain(patch.records, *(copy.records for copy in copies)):
            keep(record.shape, record.key, list(map(from_lua, record.flat)))
        if patch.at:
            ends = {key: last for copy in copies for key, last in copy.ends}
            return Moment(patch.at, patch.since, {"ledger": f"0-{patch.since}", **ends})
        since = patch.since
        was_behind, behind = behind, await audit_reads.read_latest_entry(store) - since
        # Play is outrunning us. A longer stretch costs less a line, as its players repeat.
        if was_behind is not None and behind >= was_behind:
            budget = min(2 * budget, _MOST_LINES_PER_PATCH)


async def _copy_indexes(store: Store, keys: list[str], moment: Moment, keep: _Keep) -> None:
    """There is one of these keys for each round or so, so a few are read together."""

    async def copy(key: str) -> None:
        if kind_of(key) == "refused":
            refusals = await store.reads.command("LRANGE", store.key(key), 0, -1)
            keep("list", key, [each for each in refusals if _refused_at(each) <= moment.at])
            return
        async for flat in scan_pages(store, "HSCAN", store.key(key)):
            kept = (pair for pair in pairs(flat) if _existed(key, pair[1], moment))
            keep("hash", key, [part for pair in kept for part in pair])

    indexes = [key for key in keys if kind_of(key) in ("shoes", "paid", "refused")]
    for start in range(0, len(indexes), _INDEXES_AT_ONCE):
        await asyncio.gather(*map(copy, indexes[start : start + _INDEXES_AT_ONCE]))


def _existed(key: str, value: bytes, moment: Moment) -> bool:
    """`paid` points at a ledger entry, and `shoes` at an entry of the table's history."""
    kind, _, table = key.partition(":")
    if kind == "paid":
        return abs(int(value)) <= moment.entry
    return split_id(value) <= split_id(moment.ends.get(f"history:{table}", "0-0").encode())


def _refused_at(refusal: bytes) -> int:
    return int(msgpack.decode(refusal)[0])
