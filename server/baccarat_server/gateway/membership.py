"""Who is in which room. Nothing else in the process keeps that, or changes it.

add --> LOADING --> LIVE --> STALE --> LOADING ...        remove: any state --> GONE
               go_live   resync     add
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from sys import maxsize
from typing import Any

from baccarat_server.gateway.broadcasts import REMEMBERED, Form, Frames, form_of, in_turns
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.outbox import write_each
from baccarat_server.gateway.player import Player
from baccarat_server.gateway.request_order import Resync
from baccarat_server.gateway.room import Room
from baccarat_server.store.presence import SeatNews


class State(Enum):
    LOADING = auto()  # Its snapshot is being made. A player's own news is kept for that.
    LIVE = auto()  # It hears all that came after its snapshot.
    STALE = auto()  # It hears nothing, and waits its turn for a fresh snapshot.
    GONE = auto()


@dataclass(slots=True, eq=False)
class Member:
    """One connection in one room: seated if it has a `player`, and otherwise a spectator.

    While it is LIVE, `since` is how many broadcasts came before its snapshot. It hears the rest.
    It came by a pass from `sponsor`, or else while the table had this `invite_digest`.
    """

    connection: Connection
    room: Room
    form: Form
    player: Player | None = None
    state: State = State.LOADING
    since: int = maxsize
    can_cut: bool = False
    can_squeeze: bool = False
    missed: tuple[SeatNews, ...] = ()
    sponsor: str | None = None
    invite_digest: str | None = None

    @property
    def is_playing(self) -> bool:
        return self.state is State.LIVE and self.player is not None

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
        self.since = self.room.broadcasts.count if state is State.LIVE else maxsize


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

    def can_squeeze(self, player: Player, table: str) -> bool:
        seats = (self.seat(connection, table) for connection in player.connections)
        return not player.bot and any(seat and seat.can_squeeze for seat in seats)

    def of(self, connection: Connection) -> tuple[Member, ...]:
        return self._by_connection.get(connection, ())

    def at(self, table: str) -> Collection[Member]:
        return self.by_table.get(table, {}).values()

    def add(
        self, connection: Connection, room: Room, player: Player | None, with_odds: bool
    ) -> Member:
        """Count the connection in, or again. It hears nothing until `go_live`."""
        member = self.find(connection, room.name)
        # A connection has one window, so only one of its rooms can know what is in it.
        compressed = connection.compresses and not any(
            other.form.compressed for other in self.of(connection) if other is not member
        )
        form = form_of(connection.codec, compressed, with_odds)
        if member is None:
            member = self.by_table.setdefault(room.name, {})[connection] = Member(
                connection, room, form, invite_digest=room.invite_digest
            )
            self._by_connection[connection] = (*self.of(connection), member)
        member.player, member.form = player, form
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
        room: Room,
        messages: Sequence[object],
        own: Callable[[Member], tuple[object, ...]] | None = None,
        gently: bool = False,
    ) -> None:
        """One write for each member who is live now, after the room's earlier broadcasts.

        `own` gives a member's further messages, which are encoded once for all who share them.
        One that goes `gently` takes longer and holds nothing up, until another waits behind it.
        """
        members, before = list(self.at(room.name)), room.broadcasts.count
        frames, full_window = room.broadcasts.add(messages), before - REMEMBERED
        extras: dict[tuple[int, ...], Frames] = {}

        def own_frames(more: tuple[object, ...], member: Member) -> bytes:
            if (same := tuple(map(id, more))) not in extras:
                extras[same] = Frames(more)
            return extras[same][member.form.codec]

        async with room.broadcasts.writing:
            async for some in in_turns(
                members, lambda: gently and room.broadcasts.count == before + 1
            ):
                hearing = [member for member in some if member.since <= before]
                data = [
                    frames[m.form, REMEMBERED if m.since <= full_window else before - m.since]
                    for m in hearing
                ]
                if own:
                    data = [d + own_frames(own(m), m) for d, m in zip(data, hearing, strict=True)]
                write_each([member.connection for member in hearing], data)
