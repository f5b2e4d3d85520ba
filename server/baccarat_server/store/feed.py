"""The feed: one trimmed stream on which every process hears all that happens in the house.

Entry ids are the epoch and a count that rises by 1, so a reader can tell when it has missed any.
An entry is its kind and its fields in MessagePack. A kind or field that we do not know is skipped.
"""

import logging
from collections.abc import AsyncIterator, Callable

from msgspec import Struct, msgpack

from baccarat_protocol.wire.codecs import MALFORMED
from baccarat_protocol.wire.events import Event, UnknownEvent
from baccarat_protocol.wire.notices import (
    Balance,
    DealPressed,
    KnockAnswered,
    Knocked,
    Position,
    Renamed,
)
from baccarat_server.redis_link.link import Store
from baccarat_server.store.controls import Controls
from baccarat_server.store.ledger import Settlement
from baccarat_server.store.views import decode_events

log = logging.getLogger(__name__)

FeedPosition = tuple[int, int]

_BLOCK_MS = 1000
_ENTRIES_PER_READ = 200


class Events(Struct, frozen=True):
    """One step of one table."""

    events: tuple[Event | UnknownEvent, ...]


class PoolsChanged(Struct, frozen=True):
    """The stakes or the people changed at these tables."""

    tables: list[str]


class Nudge(Struct, frozen=True):
    """A table's coordinator should look at the facts again."""

    table: str


class Woken(Struct, frozen=True):
    """A table that was asleep needs a leader, or one that was awake has been given to another."""

    table: str


class Announced(Struct, frozen=True):
    """An order changed a table. The fields are those of an `announcement`."""

    table: str
    what: str
    controls: Controls
    player_id: str | None = None
    name: str | None = None
    amount: int | None = None


class Entered(Struct, frozen=True):
    """Everyone seated has a new purse of this `version`. The next entry starts their contest."""

    table: str
    version: int


class ViewReplaced(Struct, frozen=True):
    """A table's view was rebuilt, and does not follow from its events."""

    table: str


class LeaseEnded(Struct, frozen=True):
    """A process no longer leads its tables, or vouches for its players' presence."""

    process: str


class TablesChanged(Struct, frozen=True):
    """Any table's settings or deadlines may have changed."""


class Roaming(Struct, frozen=True):
    """A player is logged in through more than one process."""

    player: str


class News(Struct, frozen=True):
    """Something for a player's connections, except those of the process it came from."""

    origin: str
    player: str
    message: Position | DealPressed | Balance | Renamed | Knocked | KnockAnswered


class Revoked(Struct, frozen=True):
    """The operator revoked the token with this digest."""

    player: str
    token: str


class Gap(Struct, frozen=True):
    """Entries were missed, or the store went back in time: read everything again."""


Entry = (
    Events
    | Settlement
    | PoolsChanged
    | Nudge
    | Woken
    | Announced
    | Entered
    | ViewReplaced
    | LeaseEnded
    | TablesChanged
    | Roaming
    | News
    | Revoked
    | Gap
)

_DECODERS: dict[bytes, Callable[[bytes], Entry]] = {
    b"events": lambda packed: Events(decode_events(packed)),
    b"settlement": msgpack.Decoder(Settlement).decode,
    b"pools_changed": msgpack.Decoder(PoolsChanged).decode,
    b"nudge": msgpack.Decoder(Nudge).decode,
    b"woken": msgpack.Decoder(Woken).decode,
    b"announced": msgpack.Decoder(Announced).decode,
    b"entered": msgpack.Decoder(Entered).decode,
    b"view_replaced": msgpack.Decoder(ViewReplaced).decode,
    b"lease_ended": msgpack.Decoder(LeaseEnded).decode,
    b"tables": lambda _: TablesChanged(),
    b"roaming": msgpack.Decoder(Roaming).decode,
    b"news": msgpack.Decoder(News).decode,
    b"revoked": msgpack.Decoder(Revoked).decode,
}


async def follow(store: Store) -> AsyncIterator[tuple[FeedPosition, Entry | None]]:
    """Every entry from now on, each with its position. It starts with a Gap.

    One that only a later release knows comes as None.
    """
    while True:
        epoch, count = await store.feed.script("feed_position")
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
        for entry_id, (kind, packed, *_) in reply[0][1] if reply else ():
            epoch, count = store.feed_seen
            if entry_id != b"%d-%d" % (epoch, count + 1):
                return
            store.feed_seen = epoch, count + 1
            yield _decode(kind, packed)


def _decode(kind: bytes, packed: bytes) -> Entry | None:
    """A table whose step is skipped is read afresh at its next, which does not follow on."""
    try:
        return _DECODERS[kind](packed) if kind in _DECODERS else None
    except MALFORMED as error:
        log.warning("Skipped a feed entry, %s, that cannot be read: %s", kind.decode(), error)
        return None
