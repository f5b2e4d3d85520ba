"""Tells each room in a contest the leaderboard, and each entrant their place, after every hand."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from msgspec import DecodeError

from baccarat_protocol.wire.events import ContestEvent
from baccarat_protocol.wire.notices import Renamed
from baccarat_server.gateway.membership import Member
from baccarat_server.gateway.ranking import Ranking
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Store
from baccarat_server.store import contests
from baccarat_server.store.feed import Announced, Entry, Events, Gap, News, ViewReplaced
from baccarat_server.tasks import at_most

log = logging.getLogger(__name__)

# Between two readings that no hand has caused, such as for late entrants and new names.
_PAUSE_SECONDS = 0.5


class Places:
    def __init__(
        self, store: Store, rooms: Rooms, spawn: Callable[[Coroutine[Any, Any, None]], None]
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._membership = rooms.membership
        self._spawn = spawn
        self._stale: set[Room] = set()
        # For each room that is being kept current, what cuts its pause short.
        self._hurry: dict[Room, asyncio.Event] = {}

    def note_arrival(self, room: Room) -> None:
        if room.ranking is None and room not in self._hurry:
            self._mark(room.name)

    def notice(self, entry: Entry) -> None:
        match entry:
            case Events(events) if any(isinstance(each, ContestEvent) for each in events):
                self._mark(events[0].table, urgent=True)
            case Announced(table, "entrant") | ViewReplaced(table):
                self._mark(table)
            case News(player=player, message=Renamed()):
                for room in self._rooms.by_name.values():
                    leaders = room.ranking.leaderboard.leaders if room.ranking else ()
                    if any(each.player_id == player for each in leaders):
                        self._mark(room.name)
            case Gap():
                for table in self._rooms.by_name:
                    self._mark(table)

    def _mark(self, table: str, urgent: bool = False) -> None:
        room = self._rooms.by_name.get(table)
        if room is None or room.view.contest is None:
            return
        self._stale.add(room)
        if room not in self._hurry:
            self._hurry[room] = asyncio.Event()
            self._spawn(self._keep_current(room))
        if urgent:
            self._hurry[room].set()

    async def _keep_current(self, room: Room) -> None:
        hurry = self._hurry[room]
        try:
            while room in self._stale:
                self._stale.remove(room)
                hurry.clear()
                if not (room.view.contest and self._membership.at(room.name)):
                    room.ranking = None
                    return
                if not await self._refresh(room):
                    self._stale.add(room)
                await at_most(_PAUSE_SECONDS, hurry.wait())
        finally:
            del self._hurry[room]

    async def _refresh(self, room: Room) -> bool:
        try:
            stored = await contests.read_ranking(self._store, room.name)
        except (StoreError, DecodeError) as error:
            log.error("Could not read the ranking at table %s: %s", room.name, error)
            return False
        if stored is None:
            return False
        # A ranking from ahead of the view would give a result away.
        await self._rooms.reach(stored.feed_position, room.name)
        contest = room.view.contest
        if contest is None or contest.number != stored.number or room.contest_seq > stored.seq:
            return False
        room.ranking = ranking = Ranking(room.view, stored.nets, stored.leaders)

        def own(member: Member) -> tuple[object, ...]:
            place = member.player and ranking.place_of(member.player.id)
            return (place,) if place else ()

        await self._membership.broadcast(room, [ranking.leaderboard], own=own)
        return True
