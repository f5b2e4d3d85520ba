"""Puts the gateway's parts together, and passes each request to the one that answers it."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Coroutine
from pathlib import Path
from typing import Any

from baccarat_protocol.wire.codecs import Codec
from baccarat_protocol.wire.errors import Closing
from baccarat_protocol.wire.replies import Time
from baccarat_protocol.wire.requests import Bet, GetTime, Join, Leave, Login, Ready, Rebuy, Request
from baccarat_server import metrics
from baccarat_server.config import Config
from baccarat_server.gateway.addresses import Addresses
from baccarat_server.gateway.bet_batcher import BetBatcher
from baccarat_server.gateway.connection import Connection, Reseat
from baccarat_server.gateway.handshake import Handshake
from baccarat_server.gateway.invites import Invites
from baccarat_server.gateway.pages import Pages
from baccarat_server.gateway.pools import Pools
from baccarat_server.gateway.records import Records
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.seating import Seating
from baccarat_server.gateway.sessions import Sessions
from baccarat_server.redis_link.link import Store
from baccarat_server.store.feed import Entry
from baccarat_server.tasks import at_most, running

BACKLOG = 16_384

# Pings go out in this many slices, so that they never all fall in one loop turn.
_HEARTBEAT_SLICES = 40
_START_SECONDS = 10
_DRAIN_SECONDS = 1


class Gateway:
    def __init__(self, store: Store, config: Config, web_folder: Path, lan_host: str | None):
        self.limits = config.limits
        self.rooms = Rooms(store)
        self.started = asyncio.Event()
        self._store = store
        self._tables = config.tables.keys()
        self._addresses = Addresses(config)
        invites = Invites(config)
        self._pools = Pools(store, self.rooms)
        self._sessions = Sessions(store, config)
        self._bets = BetBatcher(store, self.rooms, self._pools, self._sessions)
        self._seating = Seating(store, config, self.rooms, self._pools, invites)
        self._records = Records(store, self.rooms, invites)
        self._pages = Pages(web_folder, self.rooms.by_name, self._is_open, self._is_ready, lan_host)
        self._slices: list[set[Connection]] = [set() for _ in range(_HEARTBEAT_SLICES)]
        self._jobs: set[asyncio.Task[None]] = set()
        self._stopping = False
        self.take_bet = self._bets.take
        self.rooms.on_close = self._seating.empty
        self.rooms.listeners += [
            self._sessions.notice,
            self._seating.notice,
            self._pools.notice,
            self._note_start,
        ]

    @contextlib.asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """Serve during the block. Then answer the bets in hand, and tell clients to reconnect."""
        jobs = self.rooms.run(), self._pools.run(), self._bets.run(), self._keep_hearts_beating()
        async with running(*jobs):
            # Until then clients wait in the backlog, or go to another worker on this socket.
            # It is bounded because a server that started later may have removed one of our tables.
            await at_most(_START_SECONDS + len(self._tables) / 20, self.started.wait())
            self.started.set()
            loop = asyncio.get_running_loop()
            server = await loop.create_server(self._handshake, sock=listener, backlog=BACKLOG)
            try:
                yield
            finally:
                self._stopping = True
                server.close()
                await self._drain()

    async def answer(self, connection: Connection, request: Request | Reseat) -> None:
        match request:
            case Login():
                await self._sessions.login(connection, request)
            case Join():
                await self._seating.join(connection, request)
            case Reseat():
                await self._seating.reseat(connection, request)
            case Leave():
                await self._seating.leave(connection, request)
            case Ready():
                await self._seating.ready(connection, request)
            case Rebuy():
                await self._seating.rebuy(connection, request)
            case GetTime():
                connection.send(Time(self._store.clock.now(), id=request.id))
            case _:
                assert not isinstance(request, Bet)
                await self._records.answer(connection, request)

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(job)
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)

    def forget(self, connection: Connection) -> None:
        self._slice_of(connection).remove(connection)
        self._addresses.exit(connection.address)
        metrics.CONNECTIONS.dec()
        # When we stop, giving up the lease clears everyone away in one step.
        if not self._stopping:
            self._seating.forget(connection)
            self._sessions.log_out(connection)

    def _handshake(self) -> Handshake:
        return Handshake(self._addresses, self._pages, self._upgrade, self.limits.handshake_seconds)

    def _upgrade(self, transport: asyncio.Transport, codec: Codec, address: str) -> Connection:
        connection = Connection(transport, codec, address, self)
        self._slice_of(connection).add(connection)
        metrics.CONNECTIONS.inc()
        return connection

    def _slice_of(self, connection: Connection) -> set[Connection]:
        # Addresses in memory go in even steps, which a prime breaks up.
        return self._slices[id(connection) % 1009 % _HEARTBEAT_SLICES]

    def _note_start(self, _: Entry) -> None:
        if not self.started.is_set() and self._tables <= self.rooms.by_name.keys():
            self.started.set()

    def _is_open(self) -> bool:
        return not self._stopping

    def _is_ready(self) -> bool:
        return self._is_open() and self._store.is_up

    async def _keep_hearts_beating(self) -> None:
        while True:
            for connections in self._slices:
                await asyncio.sleep(self.limits.heartbeat_seconds / _HEARTBEAT_SLICES)
                for connection in connections:
                    connection.beat()

    async def _drain(self) -> None:
        await at_most(_DRAIN_SECONDS, self._bets.finish())
        for connections in self._slices:
            for connection in connections:
                connection.close(Closing.RESTARTING, "the server is restarting; reconnect")
        for job in self._jobs:
            job.cancel()
        await asyncio.sleep(0.05)
