"""Players' own tables: an owner's requests, and the ways in for a newcomer and a TV."""

import secrets

from msgspec import msgpack
from msgspec.structs import replace

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.replies import Ok, Reply, TableCreated, TvPass
from baccarat_protocol.wire.requests import (
    CreateTable,
    CreateTvCode,
    DealingRequest,
    EndContest,
    Grant,
    Knock,
    NewGame,
    OpenTv,
    OwnerRequest,
    StartContest,
    UpdateTable,
)
from baccarat_server.config import Config
from baccarat_server.gateway.addresses import LOOPBACK
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.dealing import take_turn
from baccarat_server.gateway.invites import Invites
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.sessions import Sessions
from baccarat_server.redis_link.link import Store
from baccarat_server.store import guests
from baccarat_server.store.controls import read_as_owner
from baccarat_server.store.orders import Order, Quotas
from baccarat_server.store.rounds import Asked
from baccarat_server.table.wallets import wallet_for
from baccarat_server.tasks import at_most
from baccarat_server.tokens import digest

# How long a reply waits for the dealer, who acts at once unless the table has lost its leader.
_DEALER_SECONDS = 3
_KEY_SECONDS = 86_400
_ID_SECONDS = 60
# A dealer takes many steps, and a late copy of one names a round that is over.
_STEP_SECONDS = 600
# Guesses at TV codes are counted under a name that no table can have.
_TV_CODES = ""


class Owning:
    def __init__(
        self, store: Store, config: Config, rooms: Rooms, sessions: Sessions, invites: Invites
    ) -> None:
        self._store = store
        self._config = config
        self._rooms = rooms
        self._sessions = sessions
        self._invites = invites
        limits = config.limits
        # However small the house's share, one address gets only a quarter of it.
        per_address = min(limits.tables_per_address, max(1, limits.player_tables_in_house // 4))
        self._quotas = Quotas(limits.tables_per_player, per_address, limits.player_tables_in_house)

    async def carry_out(self, connection: Connection, request: OwnerRequest) -> None:
        """The reply comes after the table has been told."""
        self._sessions.require_player(connection)
        connection.send(replace(await self._answer(connection, request), id=request.id))

    async def knock(self, connection: Connection, request: Knock) -> None:
        player = self._sessions.require_player(connection).id
        room = await self._rooms.open(request.table)
        await self._invites.check(connection, room, request.invite)
        known = await guests.read_welcome(self._store, room.name, player)
        if not room.controls.locked or known.came_with is not None:
            raise Refused("not_allowed", f"table {room.name} is not locked to you; just join")
        await guests.knock(self._store, room.name, player)
        connection.send(Ok(id=request.id))

    async def open_tv(self, connection: Connection, request: OpenTv) -> None:
        self._invites.allow_guess(connection, _TV_CODES)
        self._store.players.require_up()
        # Counted first, so that guesses on many connections cannot all be in flight at once.
        self._invites.count_guess(connection, _TV_CODES, 1)
        found = await guests.read_tv_code(self._store, request.code)
        if found is None:
            raise Refused("bad_invite", "no table has that TV code; it lasts only ten minutes")
        self._invites.count_guess(connection, _TV_CODES, -1)
        connection.send(TvPass(*found, id=request.id))

    async def _answer(self, connection: Connection, request: OwnerRequest) -> Reply:
        player, order = connection.player_id, self._order(connection, request)
        if isinstance(request, CreateTable):
            return await self._create(order, player, request)
        room = await self._rooms.open(request.table)
        if isinstance(request, CreateTvCode):
            await read_as_owner(self._store, room.name, player)
            return await guests.create_tv_code(self._store, room.name, player)
        if isinstance(request, DealingRequest):
            asked = Asked(player, order.request, _STEP_SECONDS)
            await self._rooms.reach(await take_turn(self._store, self._rooms, room, request, asked))
            return Ok()
        if isinstance(request, UpdateTable) and request.closed is False:
            self._require_player_tables()
        await self._rooms.reach(await order.give(request), room.name)
        await at_most(_DEALER_SECONDS, self._rooms.until(lambda: _has_no_game_waiting(room)))
        if isinstance(request, EndContest):
            await at_most(_DEALER_SECONDS, self._rooms.until(lambda: _has_no_end_waiting(room)))
        return Ok()

    async def _create(self, order: Order, player: str, request: CreateTable) -> TableCreated:
        self._require_player_tables()
        balance = self._config.starting_balance
        created = await order.create(player, request.title, request.settings or {}, balance)
        await at_most(_DEALER_SECONDS, self._rooms.open_when_started(created.table))
        return created

    def _require_player_tables(self) -> None:
        if not self._config.player_tables:
            raise Refused("not_allowed", "this house does not let players start tables")

    def _order(self, connection: Connection, request: OwnerRequest) -> Order:
        """A repeat is known by its `key`, or briefly by having the same `id` and fields."""
        name, seconds = secrets.token_hex(8), _ID_SECONDS
        if getattr(request, "key", None):
            name, seconds = msgpack.encode(replace(request, id=None)).hex(), _KEY_SECONDS
        elif request.id is not None and _counts_twice(request):
            name = msgpack.encode(request).hex()
        address = None if connection.address == LOOPBACK else digest(connection.address)
        player = connection.player_id
        return Order(self._store, player, self._quotas, address, digest(player + name), seconds)


def _counts_twice(request: OwnerRequest) -> bool:
    """Whether a second copy would have an effect of its own, or be refused."""
    if isinstance(request, UpdateTable):
        return request.new_invite or request.drop_tvs or request.owner is not None
    return isinstance(request, CreateTable | Grant | NewGame | StartContest | EndContest)


def _has_no_game_waiting(room: Room) -> bool:
    """A new game starts at once, unless cards are being dealt."""
    has_started = room.view.wallet == wallet_for(room.name, room.controls.game)
    finishes_hand = room.view.phase == "dealing" and not room.view.rules.real_cards
    return has_started or finishes_hand or room.controls.is_ending


def _has_no_end_waiting(room: Room) -> bool:
    contest = room.view.contest
    return contest is None or contest.outcome is not None or room.view.phase == "dealing"
