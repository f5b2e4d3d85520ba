"""The rooms, kept current from the feed: the config's tables, and players' that are in use here."""

import asyncio
import contextlib
import heapq
from collections.abc import Callable, Collection
from itertools import count
from time import monotonic
from weakref import WeakValueDictionary

from msgspec.structs import replace

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import ContestStarted, Event, TableClosed, UnknownEvent
from baccarat_protocol.wire.notices import Announcement
from baccarat_server import metrics
from baccarat_server.gateway.backlogs import Backlogs, table_of
from baccarat_server.gateway.broadcasts import WRITES_PER_TURN
from baccarat_server.gateway.contest_start import tell_start
from baccarat_server.gateway.membership import Membership
from baccarat_server.gateway.room import Room
from baccarat_server.redis_link.errors import StoreUnavailable
from baccarat_server.redis_link.link import Store
from baccarat_server.store import feed, tables
from baccarat_server.store.controls import no_such_table
from baccarat_server.store.feed import (
    Announced,
    Entered,
    Entry,
    Events,
    FeedPosition,
    Gap,
    TablesChanged,
    ViewReplaced,
)
from baccarat_server.table.names import is_players_table

_SWEEP_SECONDS = 30


class Rooms:
    """`listeners` hear each feed entry once the rooms have taken it in. They must not block.

    A table's entries keep their order, but those of a crowded one may fall behind other tables'.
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
        self._backlogs = Backlogs(self._take_in)
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # For each table that is being loaded, the latest entry that its room has missed.
        self._missed: dict[str, FeedPosition] = {}

    def find(self, table: str) -> Room:
        if table not in self.by_name:
            raise no_such_table(table)
        return self.by_name[table]

    async def open(self, table: str) -> Room:
        """As `find`, but a player's table gets a room if it has none. It may be a closed one."""
        if table not in self.by_name and is_players_table(table):
            self._store.players.require_up()
            async with self._opening.setdefault(table, asyncio.Lock()):
                await self._load(table)
        room = self.find(table)
        room.in_use = True
        return room

    async def open_when_started(self, table: str) -> None:
        while True:
            heard = self._position
            with contextlib.suppress(Refused, StoreUnavailable):
                await self.open(table)
                return
            await self._pass(heard)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for something that only the feed can bring about."""
        while True:
            heard = self._position
            await self.reach(heard)
            if condition():
                return
            await self._pass(heard)

    async def reach(self, position: FeedPosition, table: str | None = None) -> None:
        """Wait until this room, or every one, is no older than something read from the store."""
        if position > self._position:
            reached = asyncio.get_running_loop().create_future()
            heapq.heappush(self._waiting, (position, next(self._tickets), reached))
            await reached
        await self._backlogs.pass_beyond(position, table)

    async def keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            for room in list(self.by_name.values()):
                if is_players_table(room.name) and not (
                    room.in_use or self.membership.at(room.name)
                ):
                    del self.by_name[room.name]
                room.in_use = False

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            async for position, entry in feed.follow(self._store):
                table = table_of(entry)
                if entry and table and self._is_crowded(table):
                    await self._backlogs.add(table, position, entry, tasks)
                elif entry:
                    if isinstance(entry, Gap | TablesChanged):
                        await self._backlogs.pass_beyond(self._position)
                    await self._take_in(position, entry)
                self._position = position
                while self._waiting and self._waiting[0][0] <= position:
                    reached = heapq.heappop(self._waiting)[2]
                    if not reached.cancelled():
                        reached.set_result(None)

    def _is_crowded(self, table: str) -> bool:
        return table in self._backlogs or len(self.membership.at(table)) > WRITES_PER_TURN

    async def _take_in(self, position: FeedPosition, entry: Entry) -> None:
        match entry:
            case Events((first, *_)) if self._has_no_use_for(first.table):
                self._note_missed([first.table], position)
            case Announced(table) | ViewReplaced(table) if self._has_no_use_for(table):
                self._note_missed([table], position)
            case Events(events):
                await self._publish(events)
            case Announced(table) if table in self.by_name:
                await self._announce(self.by_name[table], entry)
            case Entered(table, version) if table in self.by_name:
                self.by_name[table].entry_version = version
            case ViewReplaced(table):
                await self._reload([table])
            case TablesChanged():
                await self._read_settings()
            case Gap():
                self._note_missed(self._missed, position)
                names = {*await tables.read_names(self._store), *self.by_name}
                await self._reload([name for name in names if not self._has_no_use_for(name)])
        for listener in self.listeners:
            listener(entry)

    async def _pass(self, position: FeedPosition) -> None:
        await self.reach((position[0], position[1] + 1))

    def _has_no_use_for(self, table: str) -> bool:
        return table not in self.by_name and is_players_table(table)

    def _note_missed(self, names: Collection[str], position: FeedPosition) -> None:
        self._missed |= {name: position for name in names if name in self._missed}

    async def _load(self, name: str) -> None:
        """Read again if the feed has run past the reading with news of this table."""
        try:
            while name not in self.by_name:
                self._missed[name] = (0, 0)
                table = (await tables.read_public(self._store.players, [name])).get(name)
                if table is None:
                    return
                await self.reach(table.feed_position, name)
                if self._missed[name] <= table.feed_position:
                    self.by_name[name] = Room(table)
        finally:
            self._missed.pop(name, None)

    async def _announce(self, room: Room, news: Announced) -> None:
        room.take_controls(news.controls)
        state = room.title, news.controls.owner, news.controls.locked
        told = Announcement(room.name, news.what, *state, news.player_id, news.name, news.amount)
        view = room.view
        told = replace(told, dealer_id=view.dealer_id, chat=view.chat, squeezes=view.squeezes)
        await self.membership.broadcast(room, [told])

    async def _publish(self, events: tuple[Event | UnknownEvent, ...]) -> None:
        room = self.by_name.get(events[0].table)
        if room is None or events[0].seq > room.view.seq + 1:
            await self._reload([events[0].table])
        elif events[0].seq > room.view.seq:
            await self._tell_room(room, events)

    async def _tell_room(self, room: Room, events: tuple[Event | UnknownEvent, ...]) -> None:
        wallet = room.wallet
        room.apply(events)
        if any(isinstance(event, ContestStarted) for event in events):
            await tell_start(self.membership, room, events, self._store.clock.now())
            return
        if self.membership.at(room.name):
            started = monotonic()
            await self.membership.broadcast(room, events)
            metrics.FAN_OUT.observe(monotonic() - started)
        if isinstance(events[-1], TableClosed):
            self.by_name.pop(room.name, None)
            self.on_close(room)
        elif room.wallet != wallet:
            self.membership.resync(room.name)

    async def _reload(self, names: Collection[str]) -> None:
        found = await tables.read_public(self._store.feed, names)
        for name in names:
            room, table = self.by_name.get(name), found.get(name)
            self.unreadable.discard(name)
            if name in found and table is None:
                self.unreadable.add(name)
            elif room and table and (room.is_closed or not table.closed):
                room.restart_from(table)
                self.membership.resync(name)
            elif room:
                await self._tell_room(room, (TableClosed(name, room.view.seq + 1),))
            elif table and not table.closed:
                self.by_name[name] = Room(table)

    async def _read_settings(self) -> None:
        for name, table in (await tables.read_public(self._store.feed, list(self.by_name))).items():
            if table and name in self.by_name:
                self.by_name[name].take_controls(table.controls)
