"""The lobby: pages for those who ask, and changes for those who watch.

What a table looks like in it is worked out and encoded once, however many visitors there are.
"""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Raw
from msgspec.structs import replace

from baccarat_protocol.wire.codecs import Codec
from baccarat_protocol.wire.notices import LobbyNews
from baccarat_protocol.wire.replies import Lobby, LobbyTable, Ok, Snapshot
from baccarat_protocol.wire.requests import GetLobby, WatchLobby
from baccarat_server.config import Config
from baccarat_server.gateway.broadcasts import Frames, in_turns
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.lobby_tiles import Tile, news_between, tile_of
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.sessions import Sessions
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Store
from baccarat_server.store import pools, presence
from baccarat_server.store.pools import HeadCount

log = logging.getLogger(__name__)

_SHORTEST_PAUSE_SECONDS = 1
_LONGEST_PAUSE_SECONDS = 4
# News costs a write for each watcher and a head count for each table.
_SECONDS_PER_WATCHER_OR_TABLE = 0.0008


@dataclass
class _Listing:
    """One table, for as long as nothing about it changes."""

    view: Snapshot
    heads: HeadCount
    _encoded: dict[Codec, Raw] = field(default_factory=dict)

    @cached_property
    def table(self) -> LobbyTable:
        view = self.view
        return LobbyTable(
            view.table,
            view.rules,
            view.phase,
            view.closes_at,
            view.hand,
            self.heads.players,
            self.heads.spectators,
            view.counts,
            view.roads.big,
            view.title,
            view.roads.good,
            view.squeezes,
        )

    @cached_property
    def tile(self) -> Tile:
        return tile_of(self.table)

    def encoded(self, codec: Codec) -> Raw:
        if codec not in self._encoded:
            self._encoded[codec] = Raw(codec.encode(self.table))
        return self._encoded[codec]


@dataclass(slots=True)
class _Known:
    heads: HeadCount = field(default_factory=HeadCount)
    counted_at: float = -inf
    listing: _Listing | None = None

    def listing_of(self, room: Room) -> _Listing:
        old = self.listing
        if old and old.view is room.view and old.heads == self.heads:
            return old
        self.listing = _Listing(room.view, self.heads)
        return self.listing


class LobbyReader:
    def __init__(self, store: Store, config: Config, rooms: Rooms, sessions: Sessions) -> None:
        self._store = store
        self._rooms = rooms
        self._sessions = sessions
        self._player_tables = config.player_tables
        self._known: WeakKeyDictionary[Room, _Known] = WeakKeyDictionary()
        self._counting = asyncio.Lock()
        self._marked_at = -inf
        # Every watcher has `_tiles`. The lock keeps a newcomer from joining between two of them.
        self._watchers: set[Connection] = set()
        self._telling = asyncio.Lock()
        self._tiles: dict[str, Tile] = {}
        self._told_at = -inf
        self._whole: Frames | None = None

    async def send_page(self, connection: Connection, request: GetLobby, asked_at: float) -> None:
        if self._is_person(connection):
            await self._mark_open()
        rooms = self._listed()
        listings = await self._listings(rooms[request.offset :][: request.limit], asked_at)
        tables: Any = [listing.encoded(connection.codec) for listing in listings]
        connection.send(Lobby(tables, len(rooms), self._player_tables, id=request.id))

    async def watch(self, connection: Connection, request: WatchLobby) -> None:
        if request.on and self._is_person(connection):
            await self._mark_open()
        async with self._telling:
            self.forget(connection)
            if request.on:
                await self._tell_if_due()
                connection.write(self._whole_lobby()[connection.codec])
                if connection.is_open:
                    self._watchers.add(connection)
        connection.send(Ok(id=request.id))

    def forget(self, connection: Connection) -> None:
        self._watchers.discard(connection)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(max(0.1, self._told_at + self._pause() - monotonic()))
            if not self._watchers:
                await asyncio.sleep(_SHORTEST_PAUSE_SECONDS)
                continue
            try:
                if any(map(self._is_person, self._watchers)):
                    await self._mark_open()
                async with self._telling:
                    await self._tell_if_due()
            except StoreError as error:
                log.error("Could not read the lobby: %s", error)
                await asyncio.sleep(_LONGEST_PAUSE_SECONDS)

    def _pause(self) -> float:
        pause = (len(self._watchers) + len(self._tiles)) * _SECONDS_PER_WATCHER_OR_TABLE
        return min(max(pause, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)

    async def _tell_if_due(self) -> None:
        if (now := monotonic()) < self._told_at + self._pause():
            return
        tiles = {each.view.table: each.tile for each in await self._listings(self._listed(), now)}
        news = news_between(self._tiles, tiles)
        self._tiles, self._told_at = tiles, monotonic()
        if not news.tables and news.order is None:
            return
        self._whole, frames = None, self._frames(news)
        async for some in in_turns(list(self._watchers)):
            for watcher in some:
                watcher.write(frames[watcher.codec])

    def _whole_lobby(self) -> Frames:
        if self._whole is None:
            news = news_between({}, self._tiles)
            self._whole = self._frames(replace(news, order=tuple(self._tiles)))
        return self._whole

    def _frames(self, news: LobbyNews) -> Frames:
        return Frames([replace(news, player_tables=self._player_tables and news.order is not None)])

    def _listed(self) -> list[Room]:
        listed = (room for room in self._rooms.by_name.values() if room.is_listed)
        return sorted(listed, key=lambda room: room.controls.order)

    async def _listings(self, rooms: list[Room], since: float) -> list[_Listing]:
        """One count of heads serves everyone who asked before it began."""
        known = [self._known.get(room) or self._known.setdefault(room, _Known()) for room in rooms]
        async with self._counting:
            pairs = list(zip(rooms, known, strict=True))
            if stale := {room.name: each for room, each in pairs if each.counted_at <= since}:
                began = monotonic()
                counts = await pools.read_head_counts(self._store, list(stale))
                for each, heads in zip(stale.values(), counts, strict=True):
                    each.heads, each.counted_at = heads, began
        return [each.listing_of(room) for room, each in pairs]

    def _is_person(self, connection: Connection) -> bool:
        player = self._sessions.player_of(connection)
        return not (player and player.bot)

    async def _mark_open(self) -> None:
        """The house's bots play while a person has the lobby open."""
        if monotonic() - self._marked_at > presence.LOBBY_MARK_SECONDS:
            self._marked_at = monotonic()
            await presence.mark_lobby_open(self._store)
