"""Keeps each room's pool current, at a pace that the room's size can afford."""

import asyncio
import logging
from time import monotonic

from msgspec import DecodeError

from baccarat_protocol.wire.events import BettingClosed, BettingOpen
from baccarat_protocol.wire.notices import Renamed
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Store
from baccarat_server.store import pools, presence
from baccarat_server.store.feed import (
    Announced,
    Entry,
    Events,
    Gap,
    News,
    PoolsChanged,
    TablesChanged,
)
from baccarat_server.store.ledger import Settlement
from baccarat_server.tasks import running

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.25
# A pool costs a write for each connection, and this keeps it to about 1% of the process's time.
_SECONDS_PER_CONNECTION = 0.0008
_LONGEST_PAUSE_SECONDS = 4


class Pools:
    """A process that changes a table says so on the feed. Each with an audience there rereads."""

    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store = store
        self._rooms = rooms
        self._membership = rooms.membership
        self._changed: set[str] = set()
        self._to_count: set[str] = set()
        self._to_report = asyncio.Event()
        self._stale: set[str] = set()
        self._being_read: set[str] = set()
        self._to_refresh = asyncio.Event()
        self._not_before: dict[str, float] = {}

    def note_change(self, room: Room) -> None:
        self._changed.add(room.name)
        self._to_report.set()

    def note_arrival_or_departure(self, room: Room) -> None:
        self._to_count.add(room.name)
        self.note_change(room)

    def notice(self, entry: Entry) -> None:
        match entry:
            case PoolsChanged(tables):
                self._stale.update(tables)
            case Settlement(table=table) | Events((*_, BettingOpen(table=table))):
                self._stale.add(table)
            case Events((BettingClosed(table=table), *_)) if self._was_hidden(table):
                # The stakes are shown now, however large the room.
                self._not_before.pop(table, None)
                self._stale.add(table)
            case News(player=player, message=Renamed()):
                self._stale.update(self._being_read, self._tables_naming(player))
            case Announced(table):
                self._stale.add(table)
            case Gap():
                self._stale.update(self._rooms.by_name)
            case TablesChanged():
                self._stale.update(self._membership.by_table)
            case _:
                return
        self._to_refresh.set()

    async def run(self) -> None:
        async with running(self._keep_reporting()):
            while True:
                await self._to_refresh.wait()
                self._to_refresh.clear()
                self._being_read, self._stale = self._stale, set()
                await asyncio.gather(*map(self._refresh, self._being_read))
                self._being_read = set()
                if self._stale:
                    self._to_refresh.set()
                await asyncio.sleep(_TICK_SECONDS)

    async def _keep_reporting(self) -> None:
        while True:
            await self._to_report.wait()
            self._to_report.clear()
            audiences, changed = list(map(self._audience, self._to_count)), self._changed
            self._to_count, self._changed = set(), set()
            await presence.report(self._store, audiences, changed)
            await asyncio.sleep(_TICK_SECONDS)

    def _was_hidden(self, table: str) -> bool:
        room = self._rooms.by_name.get(table)
        return bool(room and room.view.contest and room.view.contest.hides_stakes)

    def _tables_naming(self, player: str) -> list[str]:
        rooms = map(self._rooms.by_name.get, self._membership.by_table)
        return [room.name for room in rooms if room and room.pool and player in room.pool.names]

    def _audience(self, table: str) -> presence.Audience:
        members = self._membership.at(table)
        return presence.Audience(
            table,
            spectators=sum(member.player is None for member in members),
            has_person=any(not (m.player and m.player.bot) for m in members),
        )

    async def _refresh(self, table: str) -> None:
        room = self._rooms.by_name.get(table)
        if room is None:
            return
        size = len(self._membership.at(table))
        if not size:
            self._not_before.pop(table, None)
            room.pool = None
            return
        if monotonic() >= self._not_before.get(table, 0):
            try:
                seq, pool = await pools.read_pool(self._store, table)
            except (StoreError, DecodeError) as error:
                log.error("Could not read the pool of table %s: %s", table, error)
                self._not_before[table] = monotonic() + _LONGEST_PAUSE_SECONDS
                return
            # Standings from ahead of the view would give a result away.
            if seq <= room.view.seq:
                pause = min(size * _SECONDS_PER_CONNECTION, _LONGEST_PAUSE_SECONDS)
                self._not_before[table] = monotonic() + pause
                if pool != room.pool:
                    room.pool = pool
                    await self._membership.broadcast(room, [pool], gently=True)
                return
        self._stale.add(table)
