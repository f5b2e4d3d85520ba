"""The house's tables: their settings, and what a gateway may know of them."""

import asyncio
import logging
import secrets
from collections.abc import Collection, Mapping

import msgspec
from msgspec import Raw, Struct, msgpack

from baccarat_protocol.wire.codecs import MALFORMED
from baccarat_protocol.wire.replies import Snapshot
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.lane import Lane
from baccarat_server.redis_link.link import Store
from baccarat_server.store import views
from baccarat_server.store.controls import Controls
from baccarat_server.store.feed import FeedPosition
from baccarat_server.table.settings import TableSettings

log = logging.getLogger(__name__)

_PUT_AWAY_AT_ONCE = 100


class PublicTable(Struct, frozen=True):
    """A table as of `feed_position`. One that is `closed` deals no more."""

    view: Snapshot
    controls: Controls
    closed: bool
    feed_position: FeedPosition


class _Stored(Struct):
    controls: Controls
    closed: bool
    feed_position: FeedPosition
    view: Raw = Raw()
    tail: list[Raw] = []


async def publish(store: Store, tables: Mapping[str, TableSettings]) -> None:
    """Make these the config's tables. Its others close once their rounds are settled."""
    listed = [
        {
            "name": name,
            "settings": msgspec.json.encode(settings).decode(),
            "pass_key": secrets.token_hex(16),
        }
        for name, settings in tables.items()
    ]
    await store.tables.script("tables_publish", tables=listed)


async def put_away(store: Store, unused_days: float) -> None:
    """Close the players' tables that nobody has opened for this long."""
    unused_ms = int(unused_days * 86_400_000)
    await store.players.script("tables_put_away", unused_ms=unused_ms, most=_PUT_AWAY_AT_ONCE)


async def read_names(store: Store) -> list[str]:
    """Every table that the house has had, closed ones too."""
    return [name.decode() for name in await store.reads.command("HKEYS", store.key("leaders"))]


async def read_public(lane: Lane, names: Collection[str]) -> dict[str, PublicTable | None]:
    """Those of these tables that have started, each as None if it cannot be read."""
    found: dict[str, PublicTable | None] = {}

    async def read(name: str) -> None:
        try:
            if reply := await lane.script("table_read", table=name):
                stored = msgpack.decode(reply, type=_Stored)
                view, controls = views.fold(stored.view, stored.tail), stored.controls
                _ = controls.settings  # Damaged settings must fail here, and not later.
                found[name] = PublicTable(view, controls, stored.closed, stored.feed_position)
        except (StoreError, *MALFORMED) as error:
            log.error("Table %s is left out for now: %s", name, error)
            found[name] = None

    await asyncio.gather(*map(read, names))
    return found


async def note_server(store: Store, url: str, starting_balance: int) -> None:
    """What `admin` needs of the latest server to start, since it reads no config."""
    await store.tables.script("house_note", url=url, starting_balance=starting_balance)
