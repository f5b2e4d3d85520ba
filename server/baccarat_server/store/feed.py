"""The feed: one trimmed stream on which every process hears all that happens in the house.

Entry ids are the epoch and a count that rises by 1, so a reader can tell when it has missed any.
"""

from collections.abc import AsyncIterator, Callable

import msgspec
from msgspec import Struct

from baccarat_protocol.wire.events import Event
from baccarat_protocol.wire.notices import Balance, Position
from baccarat_server.redis_link.link import Store
from baccarat_server.store.ledger import Settlement
from baccarat_server.store.tables import decode_events

FeedPosition = tuple[int, int]

_BLOCK_MS = 1000
_ENTRIES_PER_READ = 200


class Events(Struct, frozen=True):
    """One step of one table."""

    events: tuple[Event, ...]


class Stirred(Struct, frozen=True):
    """The pool or the people changed at these tables."""

    tables: list[str]


class Nudge(Struct, frozen=True):
    """A table's coordinator should look at the facts again."""

    table: str


class Reaped(Struct, frozen=True):
    """A process's lease has ended, and with it its tables and its players' presence."""

    process: str


class TablesChanged(Struct, frozen=True):
    """A server has published its config."""


class Roaming(Struct, frozen=True):
    """A player is logged in through more than one process."""

    player: str


class News(Struct, frozen=True):
    """Something for a player's connections, except those of the process it came from."""

    origin: str
    player: str
    message: Position | Balance


class Revoked(Struct, frozen=True):
    """The host revoked the token with this digest."""

    player: str
    token: str


class Gap(Struct, frozen=True):
    """Entries were missed, or the store went back in time: read everything again."""


Entry = (
    Events | Settlement | Stirred | Nudge | Reaped | TablesChanged | Roaming | News | Revoked | Gap
)

_DECODERS: dict[bytes, Callable[[bytes], Entry]] = {
    b"events": lambda payload: Events(decode_events(payload)),
    b"settlement": msgspec.msgpack.Decoder(Settlement).decode,
    b"stirred": lambda payload: Stirred(msgspec.json.decode(payload, type=list[str])),
    b"nudge": lambda payload: Nudge(payload.decode()),
    b"reaped": lambda payload: Reaped(payload.decode()),
    b"tables": lambda _: TablesChanged(),
    b"roaming": lambda payload: Roaming(payload.decode()),
    b"news": msgspec.json.Decoder(News).decode,
    b"revoked": lambda payload: Revoked(*payload.decode().split()),
}


async def follow(store: Store) -> AsyncIterator[tuple[FeedPosition, Entry | None]]:
    """Every entry from now on, each with its position. It starts with a Gap.

    A kind that only a later release knows comes as None.
    """
    while True:
        epoch, count = map(int, await store.feed.script("feed_position"))
        store.feed_seen = epoch, count
        yield store.feed_seen, Gap()
        async for entry in _read_until_gap(store):
            yield store.feed_seen, entry


async def _read_until_gap(store: Store) -> AsyncIterator[Entry | None]:
    while True:
        reply = await store.feed.command(
            *("XREAD", "COUNT", _ENTRIES_PER_READ, "BLOCK", _BLOCK_MS),
            *("STREAMS", store.key("feed"), "{}-{}".format(*store.feed_seen)),
        )
        for entry_id, (kind, payload) in reply[0][1] if reply else ():
            epoch, count = store.feed_seen
            if entry_id != b"%d-%d" % (epoch, count + 1):
                return
            store.feed_seen = epoch, count + 1
            yield _DECODERS[kind](payload) if kind in _DECODERS else None
