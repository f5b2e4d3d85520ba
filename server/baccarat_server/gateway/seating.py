"""A place at a table: joining and leaving, pressing Deal and rebuying."""

from functools import reduce
from typing import Any

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.notices import Position, Settled
from baccarat_protocol.wire.replies import Ok
from baccarat_protocol.wire.requests import Join, Leave, Ready, Rebuy
from baccarat_server.config import Config
from baccarat_server.gateway.connection import Connection, Reseat
from baccarat_server.gateway.invites import Invites
from baccarat_server.gateway.player import Player
from baccarat_server.gateway.pools import Pools
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.sessions import logged_in, turn_away
from baccarat_server.redis_link.link import Store
from baccarat_server.store import players
from baccarat_server.store.feed import Entry, Reaped
from baccarat_server.store.players import Seat


def seat_at(rooms: Rooms, connection: Connection, table: str) -> tuple[Room, Player]:
    player, room = logged_in(connection), rooms.find(table)
    if table not in connection.seats:
        raise Refused("not_joined", f"join {table} after logging in, to play there")
    return room, player


class Seating:
    def __init__(self, store: Store, config: Config, rooms: Rooms, pools: Pools, invites: Invites):
        self._store = store
        self._config = config
        self._rooms = rooms
        self._pools = pools
        self._invites = invites

    async def join(self, connection: Connection, request: Join) -> None:
        room = self._rooms.find(request.table)
        self._invites.check(connection, room, request.invite)
        most = self._config.limits.joins_per_connection
        if room.name not in connection.rooms and len(connection.rooms) >= most:
            raise Refused("too_many_tables", f"a connection may join {most} tables; leave one")
        if connection.player:
            self._store.players.require_up()
        await self._admit(connection, room, connection.player, request.id)

    async def reseat(self, connection: Connection, request: Reseat) -> None:
        if room := connection.rooms.get(request.table):
            player = connection.player if room.name in connection.seats else None
            await self._admit(connection, room, player, None)

    async def leave(self, connection: Connection, request: Leave) -> None:
        room = self._rooms.find(request.table)
        if room.name not in connection.rooms:
            raise Refused("not_joined", f"you have not joined {room.name}")
        self._see_out(connection, room)
        connection.send(Ok(id=request.id))

    async def ready(self, connection: Connection, request: Ready) -> None:
        room, player = seat_at(self._rooms, connection, request.table)
        self._store.players.require_up()
        current = request.round == room.view.round
        if not (
            current and await players.press_deal(self._store, room.name, request.round, player.id)
        ):
            raise Refused("betting_closed", f"round {request.round} is not taking bets")
        self._pools.stir(room)
        connection.send(Ok(id=request.id))

    async def rebuy(self, connection: Connection, request: Rebuy) -> None:
        """A player is broke when they can afford none of the tables where they sit."""
        player = logged_in(connection)
        purse = seat_at(self._rooms, connection, request.table)[0].purse if request.table else None
        here = [room for room in connection.seats.values() if room.purse == purse]
        full = self._config.starting_balance
        rooms = here or self._rooms.by_name.values()
        smallest = min((room.view.rules.min_bet for room in rooms), default=full)
        self._store.players.require_up()
        news = await players.rebuy(self._store, player.id, purse, smallest, full)
        connection.send(Ok(news.balance, news.balance_version, purse, id=request.id))
        player.tell(news, but=connection)

    def forget(self, connection: Connection) -> None:
        for room in list(connection.rooms.values()):
            self._see_out(connection, room)

    def notice(self, entry: Entry) -> None:
        if entry == Reaped(self._store.process):
            # We were taken for dead, and our players for gone.
            for room in self._rooms.by_name.values():
                room.reseat()

    def empty(self, room: Room) -> None:
        for connection in room.connections:
            self._see_out(connection, room)

    async def _admit(
        self, connection: Connection, room: Room, player: Player | None, request_id: int | None
    ) -> None:
        was_watching = room.name in connection.rooms and room.name not in connection.seats
        if was_watching or player is None:
            self._pools.recount(room, (player is None) - was_watching)
        connection.rooms[room.name] = room
        room.hold(connection)
        if player is None:
            room.welcome(connection, id=request_id, now=self._store.clock.now())
            return

        connection.seats[room.name] = room
        missed: list[Settled | Position] = []
        connection.joining = room.name, missed
        seat = await players.sit(
            self._store, room.name, player.id, connection.token, self._config.starting_balance
        )
        if seat is None:
            turn_away(connection)
            return
        await self._rooms.reach(seat.feed_position)
        connection.joining = None
        if room.name not in connection.seats:
            raise Refused("no_such_table", f"table {room.name} has just closed")
        seat = reduce(Seat.after, missed, seat)
        own: dict[str, Any] = {"rev": 0, "stakes": {}, "ready": False}
        if seat.round == room.view.round:
            own = {"rev": seat.rev, "stakes": seat.stakes, "ready": seat.ready}
        room.welcome(
            connection,
            id=request_id,
            now=self._store.clock.now(),
            balance=seat.balance,
            balance_version=seat.version,
            purse=seat.purse,
            net=seat.net,
            settlements=seat.settlements,
            **own,
        )
        self._pools.stir(room)

    def _see_out(self, connection: Connection, room: Room) -> None:
        del connection.rooms[room.name]
        room.remove(connection)
        player = connection.player
        if connection.seats.pop(room.name, None) is None or player is None:
            self._pools.recount(room, -1)
        elif not player.is_seated(room.name):
            players.stand(self._store, room.name, player.id)
            self._pools.stir(room)
