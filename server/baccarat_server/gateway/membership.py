"""Who is in which room. Nothing else in the process keeps that, or changes it.

add --> LOADING --> LIVE --> STALE --> LOADING ...        remove: any state --> GONE
               go_live   resync     add
"""

import asyncio
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import Any

from baccarat_protocol.wire.codecs import Codec
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.player import Player
from baccarat_server.gateway.request_order import Resync
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.websocket import frame
from baccarat_server.store.presence import SeatNews

_WRITES_PER_TURN = 250


class State(Enum):
    LOADING = auto()  # Its snapshot is being made. A player's own news is kept for that.
    LIVE = auto()  # It hears all that came after its snapshot.
    STALE = auto()  # It hears nothing, and waits its turn for a fresh snapshot.
    GONE = auto()


@dataclass(slots=True, eq=False)
class Member:
    """One connection in one room: seated if it has a `player`, and otherwise a spectator.

    `seq` is its snapshot's while it is LIVE. Otherwise it is infinite, so no event comes after it.
    It came by a pass from `sponsor`, or else while the table had this `invite_digest`.
    """

    connection: Connection
    room: Room
    player: Player | None = None
    state: State = State.LOADING
    seq: float = inf
    can_cut: bool = False
    missed: tuple[SeatNews, ...] = ()
    sponsor: str | None = None
    invite_digest: str | None = None

    def tell(self, news: SeatNews) -> None:
        if self.state is State.LIVE:
            self.connection.send(news)
        elif self.state is State.LOADING:
            self.missed += (news,)

    def resync(self) -> None:
        if self.state is State.LIVE:
            self._become(State.STALE)
        self.connection.enqueue(Resync(self.room.name))

    def _become(self, state: State) -> None:
        self.state, self.missed = state, ()
        self.seq = self.room.view.seq if state is State.LIVE else inf


class Membership:
    """`by_table` is open to readers, so that a bet finds its seat without a call."""

    def __init__(self) -> None:
        self.by_table: dict[str, dict[Connection, Member]] = {}
        self._by_connection: dict[Connection, tuple[Member, ...]] = {}

    def find(self, connection: Connection, table: str) -> Member | None:
        return self.by_table.get(table, {}).get(connection)

    def seat(self, connection: Connection, table: str) -> Member | None:
        member = self.find(connection, table)
        return member if member and member.player else None

    def is_seated(self, player: Player, table: str) -> bool:
        return any(self.seat(connection, table) for connection in player.connections)

    def can_cut(self, player: Player, table: str) -> bool:
        seats = (self.seat(connection, table) for connection in player.connections)
        return not player.bot and any(seat and seat.can_cut for seat in seats)

    def of(self, connection: Connection) -> tuple[Member, ...]:
        return self._by_connection.get(connection, ())

    def at(self, table: str) -> Collection[Member]:
        return self.by_table.get(table, {}).values()

    def add(self, connection: Connection, room: Room, player: Player | None) -> Member:
        """Count the connection in, or again. It hears nothing until `go_live`."""
        member = self.find(connection, room.name)
        if member is None:
            member = self.by_table.setdefault(room.name, {})[connection] = Member(
                connection, room, invite_digest=room.invite_digest
            )
            self._by_connection[connection] = (*self.of(connection), member)
        member.player = player
        member._become(State.LOADING)
        return member

    def go_live(self, member: Member, **fields: Any) -> None:
        """Send the snapshot with these fields added, and every event from then on."""
        member.connection.send(member.room.snapshot(member.connection.codec, **fields))
        member._become(State.LIVE)

    def resync(self, table: str) -> None:
        """Everyone there gets a fresh snapshot."""
        for member in self.at(table):
            member.resync()

    def remove(self, member: Member) -> None:
        connection, table = member.connection, member.room.name
        member._become(State.GONE)
        del self.by_table[table][connection]
        if not self.by_table[table]:
            del self.by_table[table]
        if others := tuple(m for m in self._by_connection.pop(connection) if m is not member):
            self._by_connection[connection] = others

    async def broadcast(
        self,
        table: str,
        messages: Sequence[object],
        seq: float = inf,
        own: Callable[[Member], tuple[object, ...]] | None = None,
    ) -> None:
        """One write for each live member whose snapshot is from before `seq`.

        `own` gives a member's further messages, which are encoded once for all who share them.
        A long broadcast yields, so that bets are still answered.
        """
        members, frames = list(self.at(table)), _Frames(messages)
        extras: dict[tuple[int, ...], _Frames] = {}
        for start in range(0, len(members), _WRITES_PER_TURN):
            if start:
                await asyncio.sleep(0)
            for member in members[start : start + _WRITES_PER_TURN]:
                if member.seq < seq:
                    connection = member.connection
                    data = frames[connection.codec]
                    if own and (more := own(member)):
                        if (same := tuple(map(id, more))) not in extras:
                            extras[same] = _Frames(more)
                        data += extras[same][connection.codec]
                    connection.write(data)


class _Frames(dict[Codec, bytes]):
    """Some messages, encoded once for each encoding that is wanted."""

    def __init__(self, messages: Sequence[object]) -> None:
        self._messages = messages

    def __missing__(self, codec: Codec) -> bytes:
        self[codec] = b"".join([frame(codec.encode(each), codec.binary) for each in self._messages])
        return self[codec]
