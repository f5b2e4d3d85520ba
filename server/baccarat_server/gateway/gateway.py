"""Puts the gateway's parts together, and passes each request to the one that answers it.

There are three queues. Play starts at once: bets go into batches, and Deal has a lane of its own.
Logins and joins start a few in each turn of the loop. Reads get what is left, in `read_queue`.
"""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Coroutine
from pathlib import Path
from typing import Any

from baccarat_protocol.wire.codecs import Codec
from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.replies import Time
from baccarat_protocol.wire.requests import (
    Cut,
    GetTime,
    Join,
    Knock,
    Leave,
    LinkDevice,
    Login,
    OpenTv,
    Ready,
    Rebuy,
    Remark,
    Rename,
    TurnCard,
)
from baccarat_server import metrics
from baccarat_server.config import Config
from baccarat_server.gateway.accepting import Acceptor
from baccarat_server.gateway.addresses import Addresses
from baccarat_server.gateway.bet_batcher import BetBatcher
from baccarat_server.gateway.broadcasts import in_turns
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.handshake import Handshake
from baccarat_server.gateway.inbox import Inbox
from baccarat_server.gateway.invites import Invites
from baccarat_server.gateway.lobby import LobbyReader
from baccarat_server.gateway.odds import OddsCounter, OddsSender
from baccarat_server.gateway.open_files import Vacancy
from baccarat_server.gateway.owning import Owning
from baccarat_server.gateway.pages import Pages
from baccarat_server.gateway.places import Places
from baccarat_server.gateway.pools import Pools
from baccarat_server.gateway.profiles import Profiles
from baccarat_server.gateway.read_queue import ReadQueue
from baccarat_server.gateway.records import Records
from baccarat_server.gateway.request_order import Action, Read, Resync
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.seating import Seating
from baccarat_server.gateway.sessions import Sessions
from baccarat_server.gateway.table_details import TableDetailsReader
from baccarat_server.gateway.talk import TableTalk
from baccarat_server.gateway.turnstile import Turnstile
from baccarat_server.redis_link.errors import StoreUnavailable
from baccarat_server.redis_link.link import Store
from baccarat_server.store.feed import Entry
from baccarat_server.tasks import at_most, running

# Pings go out in this many slices, so that they never all fall in one loop turn.
_HEARTBEAT_SLICES = 40
_JOINS_PER_TURN = 100
_START_SECONDS = 10
_DRAIN_SECONDS = 1


class Gateway:
    def __init__(self, store: Store, config: Config, web_folder: Path, lan_host: str | None):
        self.limits = config.limits
        self.inbox = Inbox()
        self.rooms = Rooms(store)
        self.started = asyncio.Event()
        self._store = store
        self._tables = config.tables.keys()
        self._addresses = Addresses(config)
        invites = Invites(store, config)
        self._pools = Pools(store, self.rooms)
        places = Places(store, self.rooms, self.spawn)
        self._sessions = Sessions(store, config, self.rooms.membership)
        self._seating = Seating(
            store, config, self.rooms, self._sessions, self._pools, places, invites
        )
        self._bets = BetBatcher(store, self.rooms, self._seating, self._pools, self._sessions)
        self._joins_this_turn = Turnstile(_JOINS_PER_TURN)
        odds = OddsCounter()
        self._odds = OddsSender(self.rooms, odds)
        self._lobby = LobbyReader(store, config, self.rooms, self._sessions)
        details = TableDetailsReader(store, config, self.rooms, self._sessions, invites, odds)
        reads = ReadQueue(self.spawn)
        self._records = Records(
            store, self.rooms, self._sessions, invites, reads, odds, self._lobby, details
        )
        self._owning = Owning(store, config, self.rooms, self._sessions, invites)
        self._pages = Pages(web_folder, self.rooms.by_name, self._is_open, self._is_ready, lan_host)
        self._profiles = Profiles(store, self._sessions, self._pages.scannable)
        self._talk = TableTalk(store, self.rooms, self._seating, self.spawn)
        self._slices: list[set[Connection]] = [set() for _ in range(_HEARTBEAT_SLICES)]
        self._jobs: set[asyncio.Task[None]] = set()
        self._stopping = False
        self.take_bet = self._bets.take
        self.rooms.on_close = self._seating.empty
        self.rooms.listeners += [
            self._sessions.notice,
            self._seating.notice,
            self._pools.notice,
            places.notice,
            self._odds.notice,
            self._note_start,
        ]

    @contextlib.asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """Serve during the block. Then answer the bets in hand, and tell clients to reconnect."""
        jobs = self.rooms.run(), self._pools.run(), self._bets.run(), self._keep_pinging()
        async with running(
            *jobs, self.rooms.keep_sweeping(), self._odds.run(), self._lobby.run(), self._talk.run()
        ):
            # Until then clients wait in the backlog, or go to another worker on this socket.
            # It is bounded because a server that started later may have removed one of our tables.
            await at_most(_START_SECONDS + len(self._tables) / 20, self.started.wait())
            self.started.set()
            try:
                async with running(Acceptor(listener, self._handshake).run()):
                    yield
            finally:
                self._stopping = True
                await self._drain()

    async def carry_out(self, connection: Connection, action: Action) -> None:
        if type(action) in (Login, Join, Resync):
            await self._joins_this_turn.pass_through()
            if not connection.is_open:
                return
        match action:
            case Login():
                await self._sessions.login(connection, action)
            case Rename():
                await self._profiles.rename(connection, action)
            case LinkDevice():
                await self._profiles.link_device(connection, action)
            case Join():
                await self._seating.join(connection, action)
            case Resync():
                await self._seating.resync(connection, action)
            case Leave():
                self._seating.leave(connection, action)
            case Ready():
                await self._seating.ready(connection, action)
            case Cut():
                await self._seating.cut(connection, action)
            case TurnCard():
                await self._seating.turn_card(connection, action)
            case Rebuy():
                await self._seating.rebuy(connection, action)
            case Knock():
                await self._owning.knock(connection, action)
            case OpenTv():
                await self._owning.open_tv(connection, action)
            case _:
                await self._owning.carry_out(connection, action)

    def tell_time(self, connection: Connection, request: GetTime) -> None:
        """It waits in no queue, because clients ask it to learn whether the line and Redis work."""
        clock = self._store.clock
        connection.send(Time(clock.now(), clock.is_stale or not self._store.is_up, id=request.id))

    def take_read(self, connection: Connection, read: Read) -> None:
        try:
            if isinstance(read, Remark):
                self._talk.take(connection, read)
            else:
                self._records.take(connection, read)
        except (Refused, StoreUnavailable) as refusal:
            connection.fail(read.id, refusal)

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(job)
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)

    def forget(self, connection: Connection) -> None:
        self._slice_of(connection).remove(connection)
        self._addresses.exit(connection.address)
        self._lobby.forget(connection)
        metrics.CONNECTIONS.dec()
        # When we stop, giving up the lease counts everyone as dropped in one step.
        if not self._stopping:
            self._seating.forget(connection)
            self._sessions.forget(connection)

    def _handshake(self, peer: str, vacancy: Vacancy) -> Handshake:
        seconds = self.limits.handshake_seconds
        return Handshake(self._addresses, self._pages, self._upgrade, seconds, peer, vacancy)

    def _upgrade(
        self, transport: asyncio.Transport, codec: Codec, compresses: bool, address: str
    ) -> Connection:
        connection = Connection(transport, codec, compresses, address, self)
        self._slice_of(connection).add(connection)
        metrics.CONNECTIONS.inc()
        return connection

    def _slice_of(self, connection: Connection) -> set[Connection]:
        # Addresses in memory go in even steps, which a prime breaks up.
        return self._slices[id(connection) % 1009 % _HEARTBEAT_SLICES]

    def _note_start(self, _: Entry) -> None:
        if not self.started.is_set() and self._tables <= {
            *self.rooms.by_name,
            *self.rooms.unreadable,
        }:
            self.started.set()

    def _is_open(self) -> bool:
        return not self._stopping

    def _is_ready(self) -> bool:
        return self._is_open() and self._store.is_up

    async def _keep_pinging(self) -> None:
        while True:
            for connections in self._slices:
                await asyncio.sleep(self.limits.heartbeat_seconds / _HEARTBEAT_SLICES)
                async for some in in_turns(list(connections), can_wait=lambda: True):
                    for connection in some:
                        connection.beat()

    async def _drain(self) -> None:
        await at_most(_DRAIN_SECONDS, self._bets.finish())
        for connections in self._slices:
            for connection in connections:
                connection.close(Closing.RESTARTING, "the server is restarting; reconnect")
        for job in self._jobs:
            job.cancel()
        await asyncio.sleep(0.05)
