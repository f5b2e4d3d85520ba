"""Every open table's room, kept current from the feed."""

import asyncio
import heapq
from collections.abc import Callable, Collection
from itertools import count
from time import monotonic

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import Event, TableClosed, UnknownEvent
from baccarat_server import metrics
from baccarat_server.gateway.membership import Membership
from baccarat_server.gateway.room import Room
from baccarat_server.redis_link.link import Store
from baccarat_server.store import feed, tables
from baccarat_server.store.feed import Entry, Events, FeedPosition, Gap, TablesChanged, ViewReplaced

_LONGEST_NAME_SHOWN = 40


class Rooms:
    """`listeners` hear each feed entry once the rooms have taken it in. They must not block.

    `on_close` is told of a room whose table is gone. An `unreadable` table has no room yet.
    """

    def __init__(self, store: Store) -> None:
        self.by_name: dict[str, Room] = {}
        self.membership = Membership()
        self.unreadable: set[str] = set()
        self.listeners: list[Callable[[Entry], None]] = []
        self.on_close: Callable[[Room], None] = lambda room: None
        self._store = store
        self._position: FeedPosition = (0, 0)
        self._waiting: list[tuple[FeedPosition, int, asyncio.Future[None]]] = []
        self._tickets = count()

    def find(self, table: str) -> Room:
        if table not in self.by_name:
            raise Refused("no_such_table", f"there is no table {table[:_LONGEST_NAME_SHOWN]!r}")
        return self.by_name[table]

    async def reach(self, position: FeedPosition) -> None:
        """Wait until the rooms are no older than something just read from the store."""
        if position > self._position:
            reached = asyncio.get_running_loop().create_future()
            heapq.heappush(self._waiting, (position, next(self._tickets), reached))
            await reached

    async def run(self) -> None:
        async for position, entry in feed.follow(self._store):
            match entry:
                case Events(events):
                    await self._publish(events)
                case ViewReplaced(table):
                    await self._reload([table])
                case TablesChanged():
                    await self._read_settings()
                case Gap():
                    await self._reload({*await tables.read_names(self._store), *self.by_name})
            if entry:
                for listener in self.listeners:
                    listener(entry)
            self._position = position
            while self._waiting and self._waiting[0][0] <= position:
                reached = heapq.heappop(self._waiting)[2]
                if not reached.cancelled():
                    reached.set_result(None)

    async def _publish(self, events: tuple[Event | UnknownEvent, ...]) -> None:
        room = self.by_name.get(events[0].table)
        if room is None or events[0].seq > room.view.seq + 1:
            await self._reload([events[0].table])
        elif events[0].seq > room.view.seq:
            await self._tell_room(room, events)

    async def _tell_room(self, room: Room, events: tuple[Event | UnknownEvent, ...]) -> None:
        wallet = room.wallet
        room.apply(events)
        if self.membership.at(room.name):
            started = monotonic()
            await self.membership.broadcast(room.name, events, room.view.seq)
            metrics.FAN_OUT.observe(monotonic() - started)
        if isinstance(events[-1], TableClosed):
            self.on_close(self.by_name.pop(room.name))
        elif room.wallet != wallet:
            self.membership.resync(room.name)

    async def _reload(self, names: Collection[str]) -> None:
        found = await tables.read_public(self._store, names)
        for name in names:
            room, table = self.by_name.get(name), found.get(name)
            self.unreadable.discard(name)
            if name in found and table is None:
                self.unreadable.add(name)
            elif room and table:
                room.restart_from(table)
                self.membership.resync(name)
            elif table:
                self.by_name[name] = Room(table)
            elif room:
                await self._tell_room(room, (TableClosed(name, room.view.seq + 1),))

    async def _read_settings(self) -> None:
        for name, table in (await tables.read_public(self._store, self.by_name)).items():
            if table:
                self.by_name[name].take_settings(table)
