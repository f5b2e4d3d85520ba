"""The players who are logged in through this process, and the news that is theirs alone."""

from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.names import clean_name
from baccarat_protocol.wire.notices import Position
from baccarat_protocol.wire.replies import Welcome
from baccarat_protocol.wire.requests import Login
from baccarat_server.config import Config
from baccarat_server.gateway.addresses import LOOPBACK
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.player import Player
from baccarat_server.redis_link.link import Store
from baccarat_server.store import players
from baccarat_server.store.feed import Entry, News, Revoked, Roaming
from baccarat_server.store.ledger import Settlement, decode_verdict
from baccarat_server.store.players import Identity
from baccarat_server.tokens import digest, new_token

MOST_CONNECTIONS = 16


def logged_in(connection: Connection) -> Player:
    if connection.player is None:
        raise Refused("not_logged_in", "log in first")
    return connection.player


def turn_away(connection: Connection) -> None:
    connection.close(Closing.KICKED, "this token is no longer valid")


class Sessions:
    def __init__(self, store: Store, config: Config) -> None:
        self._store = store
        self._config = config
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
            # Each bet is told to all the others, so their cost grows with the square.
            if len(player.connections) >= MOST_CONNECTIONS:
                message = f"a player may have {MOST_CONNECTIONS} connections; close one"
                raise Refused("rate_limited", message)
            connection.player, connection.token = player, digest(token)
            player.connections.append(connection)
        connection.send(
            Welcome(who.player, who.name, token, who.balance, who.version, id=request.id)
        )
        if not connection.is_open:
            self.log_out(connection)

    def log_out(self, connection: Connection) -> None:
        if player := connection.player:
            connection.player = None
            player.connections.remove(connection)
            if not player.connections:
                del self._players[player.id]
                players.log_out(self._store, player.id)

    def tell_of_bet(self, sender: Connection, player_id: str, position: Position) -> None:
        """Tell the player's other connections. If the sender has gone, they may be anywhere."""
        player = self._players.get(player_id)
        if player:
            player.tell(position, but=sender)
        if (not sender.is_open or (player and player.roaming)) and not self._store.players.down:
            players.relay(self._store, player_id, position)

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
                        turn_away(connection)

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
