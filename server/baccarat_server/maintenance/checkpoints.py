"""Where the live records begin once older ones are archived, and the audit's state at that point.

One script moves that boundary. Readers keep to it, so what lies before it is deleted at leisure.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping
from typing import NamedTuple

from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.lane import Argument, pairs
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import key_pages, scan_pages, split_id, stream_pages
from baccarat_server.redis_link.scripts import to_lua
from baccarat_server.store import tables
from baccarat_server.store.boundary import Boundary, read_boundary

# Redis frees a stream by nodes of up to 100 entries.
_ENTRIES_PER_TRIM = 1000
# Their calls share round trips, and a house may have thousands of tables.
_TABLES_AT_ONCE = 50


class Era(NamedTuple):
    """While this stays the same, records are only added. `archived` is a ledger entry, or 0."""

    epoch: int
    checkpoint: str
    archived: int


async def read_era(store: Store) -> Era | None:
    """None if there is no house, or it is being restored."""
    epoch, checkpoint, archived, restoring = await store.reads.command(
        "HMGET", store.key("house"), "epoch", "checkpoint", "archived", "restoring"
    )
    if epoch is None or restoring:
        return None
    return Era(int(epoch), (checkpoint or b"").decode(), int(archived or 0))


async def read_pages(store: Store, era: Era) -> AsyncIterator[bytes]:
    async for entries in stream_pages(store, store.key("checkpoint", era.checkpoint)):
        for _, (_, page) in entries:
            yield page


async def stage(store: Store, checkpoint: str, number: int, page: bytes) -> None:
    """Pages are numbered from 1."""
    await store.tables.script(
        "archive_stage", checkpoint=checkpoint, number=number, page=to_lua(page)
    )


async def commit(
    store: Store, old: Era, new: Era, pages: int, boundaries: Mapping[str, Boundary]
) -> bool:
    committed = await store.tables.script(
        "archive_commit",
        checkpoint=new.checkpoint,
        pages=pages,
        archived=new.archived,
        epoch=old.epoch,
        previous=old.checkpoint,
        boundaries={
            table: boundary._asdict() | {"history_from": boundary.history_from.decode()}
            for table, boundary in boundaries.items()
        },
    )
    return bool(committed)


async def sweep(store: Store, era: Era) -> None:
    """Delete what is archived, and any checkpoint that is not in use. It can be run again."""

    async def delete(*command: Argument) -> int:
        words = [word.decode() if isinstance(word, bytes) else str(word) for word in command]
        count: int | None = await store.tables.script(
            "archive_sweep", checkpoint=era.checkpoint, command=words
        )
        if count is None:
            raise StoreError("a restore, a failover or another archive came in between")
        return count

    async def trim(key: str, first_kept: bytes) -> None:
        while await delete("XTRIM", key, "MINID", "~", first_kept, "LIMIT", _ENTRIES_PER_TRIM):
            pass
        await delete("XTRIM", key, "MINID", first_kept)

    last_unused: dict[str, int] = {}

    async def sweep_table(table: str) -> None:
        archived, history_from, first_shoe = await read_boundary(store, table)
        # The latest round's index tells a player who joins that their stakes are settled.
        latest = int(await store.reads.command("HGET", store.key("table", table), "round") or 0)
        last_unused[table] = min(archived, latest - 1)
        await trim(store.key("history", table), history_from)
        shoes = store.key("shoes", table)
        async for flat in scan_pages(store, "HSCAN", shoes):
            if old := [name for name, at in pairs(flat) if split_id(at) < split_id(history_from)]:
                await delete("HDEL", shoes, *old)
        await trim(store.key("boards", table), b"%d-0" % first_shoe)

    await trim(store.key("ledger"), b"0-%d" % (era.archived + 1))
    names = list(await tables.read_names(store))
    for start in range(0, len(names), _TABLES_AT_ONCE):
        await asyncio.gather(*map(sweep_table, names[start : start + _TABLES_AT_ONCE]))

    def is_unused(key: str) -> bool:
        match key.split(":"):
            case ["checkpoint", name]:
                return name != era.checkpoint
            case ["paid" | "refused", table, round_number, *_]:
                return int(round_number) <= last_unused.get(table, -1)
        return False

    async for keys in key_pages(store):
        if unused := [store.key(key) for key in keys if is_unused(key)]:
            await delete("UNLINK", *unused)
