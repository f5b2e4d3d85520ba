"""The players who are logged in through this process, and the news that is theirs alone."""

from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.names import clean_name
from baccarat_protocol.wire.notices import (
    Balance,
    DealPressed,
    KnockAnswered,
    Knocked,
    Position,
    Renamed,
)
from baccarat_protocol.wire.replies import Error, Welcome
from baccarat_protocol.wire.requests import Login
from baccarat_server.config import Config
from baccarat_server.gateway.addresses import LOOPBACK
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.membership import Membership
from baccarat_server.gateway.outbox import Outbox
from baccarat_server.gateway.player import Player
from baccarat_server.redis_link.link import Store
from baccarat_server.store import device_codes, players
from baccarat_server.store.feed import Entry, News, Revoked, Roaming
from baccarat_server.store.ledger import Settlement, decode_verdict
from baccarat_server.store.players import Identity
from baccarat_server.store.presence import SeatNews
from baccarat_server.tokens import digest, new_token

# Each bet is told to all of a player's other connections, so their cost grows with the square.
MOST_CONNECTIONS = 16


def close_revoked(connection: Connection) -> None:
    connection.token = ""
    connection.close(Closing.KICKED, "this token is no longer valid")


class Sessions:
    def __init__(self, store: Store, config: Config, membership: Membership) -> None:
        self._store = store
        self._config = config
        self._membership = membership
        self._players: dict[str, Player] = {}

    def player_of(self, connection: Connection) -> Player | None:
        return self._players.get(connection.player_id)

    def require_player(self, connection: Connection) -> Player:
        if player := self.player_of(connection):
            return player
        raise Refused("not_logged_in", "log in first")

    async def login(self, connection: Connection, request: Login) -> None:
        token = await self._token_for(request)
        stored_as = digest(token)
        if connection.player_id and stored_as != connection.token:
            raise Refused("bad_message", "already logged in; use a new connection for a new player")
        who = await self._identify(connection, request, stored_as)
        if who is None:
            await self._refuse_token(connection, request)
        elif connection.is_open:
            self._enrol(connection, who, stored_as)
            connection.send(
                Welcome(who.player, who.name, token, who.balance, who.version, id=request.id)
            )
        elif who.player not in self._players:
            players.log_out(self._store, who.player)

    def forget(self, connection: Connection) -> None:
        if player := self.player_of(connection):
            player.connections.remove(connection)
            if not player.connections:
                del self._players[player.id]
                players.log_out(self._store, player.id)

    def tell(
        self, player: Player, news: SeatNews | Balance | Renamed, but: Connection | None = None
    ) -> None:
        """Connections at the table get the news. The others get the balance, if it is theirs."""
        if isinstance(news, Renamed):
            player.name = news.name
        for connection in player.connections:
            if connection is not but:
                self._tell_connection(connection, news)

    def tell_others(self, sender: Connection, news: Position | DealPressed) -> None:
        """Tell the player's other connections. If the sender has gone, they may be anywhere."""
        player = self.player_of(sender)
        if player:
            self.tell(player, news, but=sender)
        if (not sender.is_open or (player and player.roaming)) and self._store.is_up:
            players.relay(self._store, sender.player_id, news)

    def notice(self, entry: Entry) -> None:
        here = self._players
        match entry:
            case Settlement():
                self._tell_settled(entry)
            case News(_, who, Knocked() | KnockAnswered() as notice) if who in here:
                for connection in here[who].connections:
                    connection.send(notice)
            case News(origin, who, Position() | DealPressed() | Balance() | Renamed() as news) if (
                who in here and origin != self._store.process
            ):
                self.tell(here[who], news)
            case Roaming(who) if who in here:
                here[who].roaming = True
            case Revoked(who, token) if who in here:
                for connection in here[who].connections:
                    if connection.token == token:
                        close_revoked(connection)

    def _tell_settled(self, entry: Settlement) -> None:
        verdicts, unsent = [decode_verdict(verdict) for verdict in entry.verdicts], Outbox()
        table, members = entry.table, self._membership.by_table.get(entry.table, {})
        for who, _, balance, version, net, _, number in entry.rows():
            if player := self._players.get(who):
                settled = verdicts[number - 1].told(table, entry.wallet, balance, version, net)
                for connection in player.connections:
                    if (member := members.get(connection)) and member.is_playing:
                        unsent.append((connection, settled))
                    else:
                        self._tell_connection(connection, settled)
        unsent.send()

    def _tell_connection(self, connection: Connection, news: SeatNews | Balance | Renamed) -> None:
        seat = self._membership.seat
        if isinstance(news, Renamed):
            connection.send(news)
        elif not isinstance(news, Balance) and (member := seat(connection, news.table)):
            member.tell(news)
        elif not isinstance(news, DealPressed) and (
            news.purse is None or seat(connection, news.purse)
        ):
            balance = news.balance, news.balance_version, news.purse
            connection.send(news if isinstance(news, Balance) else Balance(*balance))

    def _enrol(self, connection: Connection, who: Identity, token: str) -> None:
        player = self._players.setdefault(who.player, Player(who.player, who.bot, who.name))
        player.roaming = who.roaming
        if connection.player_id:
            return
        # The oldest is the likeliest to be dead, and refusing would lock its owner out.
        still_open = [each for each in player.connections if each.is_open]
        if len(still_open) >= MOST_CONNECTIONS:
            reason = f"a player may have {MOST_CONNECTIONS} connections, and this was the oldest"
            still_open[0].close(Closing.REPLACED, reason)
        connection.player_id, connection.token = player.id, token
        player.connections.append(connection)

    async def _token_for(self, request: Login) -> str:
        if [request.name, request.token, request.code].count(None) != 2:
            raise Refused("bad_message", "login takes one of a name, a token and a code")
        if request.code is None:
            return new_token() if request.token is None else request.token
        self._store.players.require_up()
        if token := await device_codes.redeem(self._store, request.code):
            return token
        raise Refused("bad_token", "this device link has expired or been replaced; make a new one")

    async def _identify(
        self, connection: Connection, request: Login, token: str
    ) -> Identity | None:
        name = None if request.name is None else clean_name(request.name)
        self._store.players.require_up()
        if name is None:
            return await players.log_in(self._store, token)
        address, balance = connection.address, self._config.starting_balance
        limit = 0 if address == LOOPBACK else self._config.limits.new_players_per_minute
        return await players.register(
            self._store, name, request.bot, token, balance, address, limit
        )

    async def _refuse_token(self, connection: Connection, request: Login) -> None:
        known = None
        if request.player_id is not None:
            known = await players.exists(self._store, request.player_id)
        message = "no player has this token; log in with a name to start afresh"
        connection.send(Error("bad_token", message, recoverable=known, id=request.id))
