"""One table as this process sees it: its view, and the connections that joined it."""

import asyncio
from collections.abc import Sequence
from math import inf
from time import monotonic
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from baccarat_protocol.game.roads import Roads
from baccarat_protocol.wire.codecs import CODECS, Codec
from baccarat_protocol.wire.events import Event
from baccarat_protocol.wire.notices import Pool
from baccarat_protocol.wire.view import apply
from baccarat_server import metrics
from baccarat_server.gateway.connection import Connection, Reseat
from baccarat_server.gateway.stakes import Tariff
from baccarat_server.gateway.websocket import frame
from baccarat_server.store.tables import PublicTable, purse_of

_WRITES_PER_TURN = 250


class Room:
    def __init__(self, table: PublicTable) -> None:
        self.name = table.view.table
        self.pool: Pool | None = None
        self.spectators = 0
        # Each connection, with the seq of its snapshot: it hears only what comes after that.
        self._audience: dict[Codec, dict[Connection, float]] = {c: {} for c in CODECS.values()}
        self._encoded_roads: dict[Codec, tuple[Roads, Raw]] = {}
        self.view = table.view
        self._note_terms()
        self.order = table.order
        self.invite_digest = table.invite_digest

    @property
    def is_listed(self) -> bool:
        """Whether it belongs in the lobby: neither private nor on its way out."""
        return self.invite_digest is None and self.order > 0

    @property
    def size(self) -> int:
        return sum(map(len, self._audience.values()))

    @property
    def connections(self) -> list[Connection]:
        return [connection for members in self._audience.values() for connection in members]

    def hold(self, connection: Connection) -> None:
        """Count the connection in, but send it nothing until it is welcomed."""
        self._audience[connection.codec][connection] = inf

    def is_holding(self, connection: Connection) -> bool:
        return self._audience[connection.codec][connection] == inf

    def welcome(self, connection: Connection, **fields: Any) -> None:
        """Send the snapshot with these fields added, and every event from then on."""
        codec, roads = connection.codec, self.view.roads
        cached = self._encoded_roads.get(codec)
        if cached is None or cached[0] is not roads:
            cached = self._encoded_roads[codec] = roads, Raw(codec.encode(roads))
        connection.send(replace(self.view, roads=cached[1], pool=self.pool, **fields))
        self._audience[codec][connection] = self.view.seq

    def remove(self, connection: Connection) -> None:
        del self._audience[connection.codec][connection]

    def reseat(self) -> None:
        """Everyone gets a fresh snapshot, and no event before it."""
        for connection in self.connections:
            self.hold(connection)
            connection.enqueue(Reseat(self.name))

    def restart_from(self, table: PublicTable) -> None:
        self.view, self.pool = table.view, None
        self._note_terms()
        self.reseat()

    async def publish(self, events: Sequence[Event]) -> None:
        purse = self.purse
        for event in events:
            self.view = apply(self.view, event)
        self._note_terms()
        if self.size:
            started = monotonic()
            await self._broadcast(events, self.view.seq)
            metrics.FAN_OUT.observe(monotonic() - started)
        if self.purse != purse:
            self.reseat()

    async def show(self, pool: Pool) -> None:
        if pool != self.pool:
            self.pool = pool
            await self._broadcast([pool], inf)

    def _note_terms(self) -> None:
        self.tariff = Tariff(self.view.rules, self.view.spots)
        self.purse = purse_of(self.view)

    async def _broadcast(self, messages: Sequence[object], seq: float) -> None:
        """One write for each connection. A long one yields, so that bets are still answered."""
        for codec, members in self._audience.items():
            if not members:
                continue
            data = b"".join([frame(codec.encode(message), codec.binary) for message in messages])
            connections = list(members)
            for start in range(0, len(connections), _WRITES_PER_TURN):
                if start:
                    await asyncio.sleep(0)
                for connection in connections[start : start + _WRITES_PER_TURN]:
                    if members.get(connection, inf) < seq:
                        connection.write(data)
