"""Who is here: logging in, joining and leaving tables, pressing Deal and rebuying."""

from functools import reduce
from typing import Any

from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.names import clean_name
from baccarat_protocol.wire.notices import Position, Settled
from baccarat_protocol.wire.replies import Ok, Welcome
from baccarat_protocol.wire.requests import Join, Leave, Login, Ready, Rebuy
from baccarat_server.config import Config
from baccarat_server.gateway.connection import Connection, Reseat
from baccarat_server.gateway.doorman import LOOPBACK, Doorman
from baccarat_server.gateway.player import Player
from baccarat_server.gateway.pools import Pools
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.store import players
from baccarat_server.store.feed import Entry, News, Reaped, Revoked, Roaming
from baccarat_server.store.house import Store
from baccarat_server.store.ledger import Settlement, decode_verdict
from baccarat_server.store.players import Identity, Seat
from baccarat_server.tokens import digest, new_token


def logged_in(connection: Connection) -> Player:
    if connection.player is None:
        raise Refused("not_logged_in", "log in first")
    return connection.player


def seat_at(rooms: Rooms, connection: Connection, table: str) -> tuple[Room, Player]:
    player, room = logged_in(connection), rooms.find(table)
    if table not in connection.seats:
        raise Refused("not_joined", f"join {table} after logging in, to play there")
    return room, player


class Seating:
    def __init__(self, store: Store, config: Config, rooms: Rooms, pools: Pools, doorman: Doorman):
        self._store = store
        self._config = config
        self._rooms = rooms
        self._pools = pools
        self._doorman = doorman
        self._players: dict[str, Player] = {}

    async def login(self, connection: Connection, request: Login) -> None:
        if (request.name is None) == (request.token is None):
            raise Refused("bad_message", "login takes a name or a token, and not both")
        token = request.token if request.token is not None else new_token()
        if connection.player and digest(token) != connection.token:
            raise Refused("bad_message", "already logged in; use a new connection for a new player")
        who = await self._identify(connection, request, digest(token))
        player = self._players.setdefault(who.player, Player(who.player))
        player.roaming = who.roaming
        if connection.player is None:
            connection.player, connection.token = player, digest(token)
            player.connections.append(connection)
        connection.send(
            Welcome(who.player, who.name, token, who.balance, who.version, id=request.id)
        )
        if not connection.is_open:
            self.forget(connection)

    async def join(self, connection: Connection, request: Join) -> None:
        room = self._rooms.find(request.table)
        self._doorman.check_invite(connection, room, request.invite)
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
        if not await players.press_deal(self._store, room.name, request.round, player.id):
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
        if player := connection.player:
            connection.player = None
            player.connections.remove(connection)
            if not player.connections:
                del self._players[player.id]
                players.log_out(self._store, player.id)

    def empty(self, room: Room) -> None:
        for connection in room.connections:
            self._see_out(connection, room)

    def notice(self, entry: Entry) -> None:
        here = self._players
        match entry:
            case Settlement():
                verdicts = [decode_verdict(verdict) for verdict in entry.verdicts]
                for who, _, balance, version, net, _, number in entry.rows():
                    if player := here.get(who):
                        verdict = verdicts[number - 1]
                        player.tell(verdict.told(entry.table, entry.purse, balance, version, net))
            case News(origin, who, news) if who in here and origin != self._store.process:
                here[who].tell(news)
            case Roaming(who) if who in here:
                here[who].roaming = True
            case Revoked(who, token) if who in here:
                for connection in here[who].connections:
                    if connection.token == token:
                        _turn_away(connection)
            case Reaped(process) if process == self._store.process:
                # We were taken for dead, and our players for gone.
                for room in self._rooms.by_name.values():
                    room.reseat()

    async def _identify(self, connection: Connection, request: Login, token: str) -> Identity:
        name = None if request.name is None else clean_name(request.name)
        self._store.players.require_up()
        if name is not None:
            address, balance = connection.address, self._config.starting_balance
            limit = 0 if address == LOOPBACK else self._config.limits.new_players_per_minute
            return await players.register(
                self._store, name, request.bot, token, balance, address, limit
            )
        if who := await players.log_in(self._store, token):
            return who
        raise Refused("bad_token", "no player has this token; log in with a name to start afresh")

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
            _turn_away(connection)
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


def _turn_away(connection: Connection) -> None:
    connection.close(Closing.KICKED, "this token is no longer valid")
