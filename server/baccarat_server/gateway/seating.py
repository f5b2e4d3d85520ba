"""A place at a table: joining, leaving and dropping out, pressing Deal, cutting and rebuying."""

from dataclasses import dataclass
from typing import Any

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.notices import DealPressed, Removed
from baccarat_protocol.wire.replies import Ok
from baccarat_protocol.wire.requests import Cut, Join, Leave, Ready, Rebuy, TurnCard
from baccarat_server.config import Config
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.invites import Invites, banned_from
from baccarat_server.gateway.membership import Member, State
from baccarat_server.gateway.places import Places
from baccarat_server.gateway.player import Player
from baccarat_server.gateway.pools import Pools
from baccarat_server.gateway.request_order import Resync
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.sessions import Sessions, close_revoked
from baccarat_server.redis_link.link import Store
from baccarat_server.store import cuts, players, presence, squeezes
from baccarat_server.store.feed import Announced, Entry, Gap, LeaseEnded, TablesChanged
from baccarat_server.table.wallets import HOUSE
from baccarat_server.tokens import HOUSE_BOTS


@dataclass
class Seating:
    _store: Store
    _config: Config
    _rooms: Rooms
    _sessions: Sessions
    _pools: Pools
    _places: Places
    _invites: Invites

    def __post_init__(self) -> None:
        self._membership = self._rooms.membership

    def require_seat(self, connection: Connection, table: str) -> tuple[Room, Player]:
        player, room = self._sessions.require_player(connection), self._rooms.find(table)
        if not self._membership.seat(connection, table):
            raise Refused("not_joined", f"join {table} after logging in, to play there")
        return room, player

    async def join(self, connection: Connection, request: Join) -> None:
        room, sponsor = await self._rooms.open(request.table), None
        if not self._membership.find(connection, room.name):
            sponsor = await self._invites.check(connection, room, request.invite)
            if len(self._membership.of(connection)) >= (
                most := self._config.limits.joins_per_connection
            ):
                message = f"a connection may join {most} tables; leave one"
                raise Refused("too_many_tables", message)
        if room.is_closed or room is not self._rooms.by_name.get(room.name):
            raise Refused("no_such_table", f"table {room.name} has closed; its history remains")
        if connection.player_id:
            self._store.players.require_up()
        await self._admit(connection, room, self._sessions.player_of(connection), request, sponsor)

    async def resync(self, connection: Connection, request: Resync) -> None:
        if member := self._membership.find(connection, request.table):
            again = Join(
                request.table,
                can_cut=member.can_cut,
                odds=member.form.with_odds,
                can_squeeze=member.can_squeeze,
            )
            try:
                await self._admit(connection, member.room, member.player, again)
            except Refused as refusal:
                if refusal.code == "banned":
                    connection.send(Removed(request.table, "banned"))

    def leave(self, connection: Connection, request: Leave) -> None:
        room = self._rooms.find(request.table)
        member = self._membership.find(connection, room.name)
        if member is None:
            raise Refused("not_joined", f"you have not joined {room.name}")
        self._remove(member, dropped=False)
        connection.send(Ok(id=request.id))

    async def ready(self, connection: Connection, request: Ready) -> None:
        room, player = self.require_seat(connection, request.table)
        self._store.play.require_up()
        if request.round != room.view.round or not await presence.press_deal(
            self._store, room.name, request.round, player.id
        ):
            raise Refused("betting_closed", f"round {request.round} is not taking bets")
        self._pools.note_change(room)
        connection.send(Ok(id=request.id))
        self._sessions.tell_others(connection, DealPressed(room.name, request.round))

    async def cut(self, connection: Connection, request: Cut) -> None:
        _, player = self.require_seat(connection, request.table)
        self._store.play.require_up()
        await cuts.place(self._store, request, player.id)
        connection.send(Ok(id=request.id))

    async def turn_card(self, connection: Connection, request: TurnCard) -> None:
        _, player = self.require_seat(connection, request.table)
        self._store.play.require_up()
        await squeezes.turn_card(self._store, request, player.id)
        connection.send(Ok(id=request.id))

    async def rebuy(self, connection: Connection, request: Rebuy) -> None:
        """A player is broke when they can afford none of the tables where they sit."""
        player = self._sessions.require_player(connection)
        wallet = self.require_seat(connection, request.table)[0].wallet if request.table else HOUSE
        seats = (member.room for member in self._membership.of(connection) if member.player)
        rooms = [room for room in seats if room.wallet == wallet] or [
            room for room in self._rooms.by_name.values() if room.wallet == wallet
        ]
        full = (
            rooms[0].controls.settings.starting_balance if wallet else self._config.starting_balance
        )
        smallest = min((room.view.rules.min_bet for room in rooms), default=full)
        self._store.play.require_up()
        news = await players.rebuy(self._store, player.id, wallet, smallest, full)
        connection.send(Ok(news.balance, news.balance_version, news.purse, id=request.id))
        self._sessions.tell(player, news, but=connection)

    def forget(self, connection: Connection) -> None:
        """The socket has gone. That is a drop, unless the player sent `leave` or was kicked."""
        left = connection.order.tables_being_left() if connection.order else ()
        for member in self._membership.of(connection):
            self._remove(member, dropped=bool(connection.token) and member.room.name not in left)

    def notice(self, entry: Entry) -> None:
        match entry:
            case LeaseEnded(self._store.process):
                # Our lease ran out, so our players count as dropped until they sit again.
                for table in self._rooms.by_name:
                    self._membership.resync(table)
            case Announced(table, "banned", player_id=player):
                for member in list(self._membership.at(table)):
                    if player in (member.connection.player_id, member.sponsor):
                        self._turn_out(member, "banned")
            case Announced(table, "standings"):
                self._membership.resync(table)
            case Announced(table, "tvs"):
                for member in list(self._membership.at(table)):
                    if member.sponsor and not member.player:
                        self._turn_out(member, "invite")
            case Announced(table, "invite"):
                self._turn_out_uninvited(table)
            case Gap() | TablesChanged():
                for table in list(self._membership.by_table):
                    self._turn_out_uninvited(table)

    def empty(self, room: Room) -> None:
        for member in list(self._membership.at(room.name)):
            self._remove(member, dropped=False)

    def _turn_out_uninvited(self, table: str) -> None:
        """Spectators have no name, so a new invite code is the only way to remove one."""
        for member in list(self._membership.at(table)):
            has_old_code = member.room.invite_digest not in (None, member.invite_digest)
            if has_old_code and not (member.player or member.sponsor):
                self._turn_out(member, "invite")

    def _turn_out(self, member: Member, reason: str) -> None:
        self._remove(member, dropped=False)
        member.connection.send(Removed(member.room.name, reason))

    async def _admit(
        self,
        connection: Connection,
        room: Room,
        player: Player | None,
        join: Join,
        sponsor: str | None = None,
    ) -> None:
        # It may have been forgotten while its request waited, and nothing would remove it again.
        if not connection.is_open:
            return
        was_here = self._membership.find(connection, room.name) is not None
        member = self._membership.add(connection, room, player, join.odds)
        member.sponsor = member.sponsor or sponsor
        member.can_cut, member.can_squeeze = join.can_cut, join.can_squeeze
        try:
            own = await self._take_seat(member, player) if player else {}
        except Refused as refusal:
            if member.state is not State.GONE:
                if was_here and refusal.code == "table_locked":
                    await self._admit(connection, room, None, Join(room.name, odds=join.odds))
                else:
                    self._remove(member, dropped=False)
            raise
        if own is not None:
            self._membership.go_live(member, id=join.id, now=self._store.clock.now(), **own)
            self._places.note_arrival(room)
            self._pools.note_arrival_or_departure(room)

    async def _take_seat(self, member: Member, player: Player) -> dict[str, Any] | None:
        """The player's own part of the snapshot, or None if their token has been revoked."""
        connection, room = member.connection, member.room
        seat = await presence.sit(
            self._store,
            room.name,
            player.id,
            connection.token,
            room.invite_digest,
            can_cut=self._membership.can_cut(player, room.name),
            can_squeeze=self._membership.can_squeeze(player, room.name),
            is_house_bot=member.sponsor == HOUSE_BOTS,
        )
        if seat == "banned":
            raise banned_from(room)
        if seat == "table_locked":
            raise Refused("table_locked", f"table {room.name} is locked; knock to be let in")
        if seat == "revoked":
            close_revoked(connection)
            return None
        await self._rooms.reach(seat.feed_position, room.name)
        if member.state is State.GONE:
            raise Refused("no_such_table", f"you have just left table {room.name}")
        seat = seat.after(member.missed)
        current = seat.round == room.view.round
        return {
            "rev": seat.rev if current else 0,
            "stakes": seat.stakes if current else {},
            "ready": seat.ready and current,
            "balance": seat.balance,
            "balance_version": seat.version,
            "purse": seat.purse,
            "net": seat.net,
            "place": room.ranking and room.ranking.place_of(player.id),
            "settlements": seat.settlements,
        }

    def _remove(self, member: Member, dropped: bool) -> None:
        room, player = member.room, member.player
        self._membership.remove(member)
        if player and not self._membership.is_seated(player, room.name):
            presence.stand(self._store, room.name, player.id, dropped=dropped)
        elif player:
            cut = member.can_cut and not self._membership.can_cut(player, room.name)
            squeeze = member.can_squeeze and not self._membership.can_squeeze(player, room.name)
            if cut or squeeze:
                presence.withdraw(self._store, room.name, player.id, cut=cut, squeeze=squeeze)
        self._pools.note_arrival_or_departure(room)
