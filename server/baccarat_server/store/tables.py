"""The house's tables: their settings, and what a gateway may know of them."""

import asyncio
import logging
from collections.abc import Collection, Mapping

import msgspec
from msgspec import Raw, Struct, msgpack

from baccarat_protocol.errors import UsageError
from baccarat_protocol.wire.codecs import MALFORMED
from baccarat_protocol.wire.replies import Snapshot
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Store
from baccarat_server.store import views
from baccarat_server.table.settings import TableSettings

log = logging.getLogger(__name__)


class PublicTable(Struct, frozen=True):
    """`order` is the table's place in the config, from 1, or 0 while it is being removed."""

    view: Snapshot
    order: int
    invite_digest: str | None


class _Stored(Struct):
    order: int
    settings: str
    view: Raw
    tail: list[Raw]


class _PublicSettings(Struct):
    """The settings that gateways read. The others include a scripted table's cards."""

    invite_digest: str | None = None


async def publish(
    store: Store, tables: Mapping[str, TableSettings], source: str = "config"
) -> None:
    """Make these the tables from `source`. Its others close once their rounds are settled."""
    listed = [
        {"name": name, "settings": msgspec.json.encode(settings).decode()}
        for name, settings in tables.items()
    ]
    if taken := await store.tables.script("tables_publish", source=source, tables=listed):
        raise UsageError(f"the house has a table {taken.decode()} that is not the {source}'s")


async def read_names(store: Store) -> list[str]:
    """Every table that the house has had, closed ones too."""
    return [name.decode() for name in await store.reads.command("HKEYS", store.key("leaders"))]


async def read_public(store: Store, names: Collection[str]) -> dict[str, PublicTable | None]:
    """Those of these tables that are open, each as None if it cannot be read."""
    found: dict[str, PublicTable | None] = {}

    async def read(name: str) -> None:
        try:
            if reply := await store.feed.script("table_read", table=name):
                stored = msgpack.decode(reply, type=_Stored)
                settings = msgspec.json.decode(stored.settings, type=_PublicSettings)
                view = views.fold(stored.view, stored.tail)
                found[name] = PublicTable(view, stored.order, settings.invite_digest)
        except (StoreError, *MALFORMED) as error:
            log.error("Table %s is left out for now: %s", name, error)
            found[name] = None

    await asyncio.gather(*map(read, names))
    return found
