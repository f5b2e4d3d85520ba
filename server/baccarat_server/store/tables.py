"""The house's tables: their settings, and their public views."""

import asyncio
from collections.abc import Iterable, Mapping
from functools import reduce

import msgspec
from msgspec import Struct, msgpack

from baccarat_protocol.wire.events import Event
from baccarat_protocol.wire.replies import Snapshot
from baccarat_protocol.wire.view import apply
from baccarat_server.redis_link.link import Store
from baccarat_server.table.settings import TableSettings

decode_events = msgpack.Decoder(tuple[Event, ...]).decode
_decode_view = msgpack.Decoder(Snapshot).decode


class PublicTable(Struct, frozen=True):
    """`order` is the table's place in the config, from 1, or 0 while it is being removed."""

    view: Snapshot
    order: int
    invite_digest: str | None


class _Door(Struct):
    """The one setting that gateways read. The others include a scripted table's cards."""

    invite_digest: str | None = None


async def publish(store: Store, tables: Mapping[str, TableSettings]) -> None:
    """Make these the house's tables. Any other closes once its round in play is settled."""
    flat = [part for name, table in tables.items() for part in (name, msgspec.json.encode(table))]
    await store.tables.script("tables_publish", *flat)


async def read_names(store: Store) -> list[str]:
    """Every table that the house has had, closed ones too."""
    return [name.decode() for name in await store.reads.command("HKEYS", store.key("leaders"))]


async def read_public(store: Store, names: Iterable[str]) -> dict[str, PublicTable]:
    """Those of these tables that are open."""
    replies = await asyncio.gather(*(store.feed.script("table_read", name) for name in names))
    tables = (
        PublicTable(
            fold_view(checkpoint, tail),
            int(order),
            msgspec.json.decode(settings, type=_Door).invite_digest,
        )
        for order, settings, checkpoint, tail in filter(None, replies)
    )
    return {table.view.table: table for table in tables}


def fold_view(checkpoint: bytes, tail: Iterable[bytes]) -> Snapshot:
    events = (event for step in tail for event in decode_events(step))
    return reduce(apply, events, _decode_view(checkpoint))


def purse_of(view: Snapshot) -> str | None:
    """A scripted table plays from accounts of its own."""
    return view.table if view.rules.scripted else None
