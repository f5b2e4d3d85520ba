"""Requests that only read: the lobby, the history, a round's record, results and the odds."""

from dataclasses import dataclass
from functools import partial
from time import monotonic

from msgspec.structs import replace

from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import Result, RoundVoid
from baccarat_protocol.wire.replies import BetRecord, History, Reply, RoundRecord, Shoes
from baccarat_protocol.wire.requests import (
    MAX_OWN_HISTORY_PAGE,
    GetContest,
    GetHistory,
    GetInvite,
    GetLobby,
    GetMyTables,
    GetOdds,
    GetResults,
    GetRound,
    GetShoes,
    GetStandings,
    GetTable,
    GetTableOptions,
    Query,
    WatchLobby,
)
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.invites import Invites
from baccarat_server.gateway.lobby import LobbyReader
from baccarat_server.gateway.odds import OddsCounter
from baccarat_server.gateway.read_queue import Reading, ReadQueue
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.sessions import Sessions
from baccarat_server.gateway.table_details import MOST_PEOPLE, DetailsRead, TableDetailsReader
from baccarat_server.redis_link.link import Store
from baccarat_server.store import contests, history, results, standings

_TableRead = GetHistory | GetShoes | GetRound | GetOdds | GetResults | GetStandings | GetContest

# In the read queue's units. A ledger entry can hold a thousand players' lines.
_CALL_COST = 10
_LOBBY_TABLES_PER_UNIT = 4
_SHOE_COST = 20
_LEDGER_ENTRY_COST = 10
_OWN_HAND_COST = 4
_ODDS_COUNT_COST = 250


@dataclass
class Records:
    _store: Store
    _rooms: Rooms
    _sessions: Sessions
    _invites: Invites
    _queue: ReadQueue
    _odds: OddsCounter
    _lobby: LobbyReader
    _details: TableDetailsReader

    def take(self, connection: Connection, request: Query) -> None:
        if isinstance(request, GetHistory) and request.own:
            self._sessions.require_player(connection)
            if request.limit > MAX_OWN_HISTORY_PAGE:
                raise Refused("bad_message", f"with own, limit is at most {MAX_OWN_HISTORY_PAGE}")
        if isinstance(request, GetResults):
            self._sessions.require_player(connection)
        if not isinstance(request, GetOdds | WatchLobby):
            self._store.reads.require_up()
        if isinstance(request, GetLobby):
            answer = partial(self._lobby.send_page, connection, request, monotonic())
        elif isinstance(request, WatchLobby):
            if request.on:
                self._store.reads.require_up()
            answer = partial(self._lobby.watch, connection, request)
        else:
            # A `leave` that was sent later may be carried out before this read's turn comes.
            find = self._rooms.membership.find
            joined = isinstance(request, _TableRead) and find(connection, request.table) is not None
            answer = partial(self._send, connection, request, joined)
        self._queue.add(connection, Reading(request, partial(self._cost, request), answer))

    def _cost(self, request: Query) -> int:
        match request:
            case GetLobby(limit=limit):
                return _CALL_COST + min(limit, len(self._rooms.by_name)) // _LOBBY_TABLES_PER_UNIT
            case WatchLobby():
                return _CALL_COST + len(self._rooms.by_name) // _LOBBY_TABLES_PER_UNIT
            case GetHistory(limit=limit, own=own):
                return 3 * _CALL_COST + limit * (_LEDGER_ENTRY_COST if own else 1)
            case GetShoes(limit=limit):
                return _CALL_COST + _SHOE_COST * limit
            case GetResults(limit=limit):
                return _CALL_COST + _OWN_HAND_COST * limit
            case GetRound() | GetInvite() | GetTableOptions():
                return 7 * _CALL_COST
            case GetStandings(limit=limit):
                return _CALL_COST + limit
            case GetContest():
                return contests.MOST_FIGURES // _CALL_COST
            case GetTable() | GetMyTables():
                return MOST_PEOPLE
            case GetOdds(table=table):
                room = self._rooms.by_name.get(table)
                return _ODDS_COUNT_COST if room and not room.current_odds else _CALL_COST

    async def _send(
        self, connection: Connection, request: _TableRead | DetailsRead, joined: bool
    ) -> None:
        if isinstance(request, DetailsRead):
            reply = await self._details.read(connection, request)
        else:
            reply = await self._record(connection, request, joined)
        connection.send(replace(reply, id=request.id))

    async def _record(self, connection: Connection, request: _TableRead, joined: bool) -> Reply:
        room = await self._rooms.open(request.table)
        if not joined:
            await self._invites.check(connection, room, request.invite)
        match request:
            case GetOdds():
                return await self._odds.odds(room)
            case GetHistory():
                return replace(await self._history(connection, request), title=room.title)
            case GetStandings(table=table, offset=offset, limit=limit):
                page, as_of = await standings.read_page(self._store, table, offset, limit)
                # Standings from ahead of the view would give a result away.
                await self._rooms.reach(as_of, room.name)
                return page
            case GetContest():
                result, as_of = await contests.read_result(self._store, request, room.title)
                await self._rooms.reach(as_of, room.name)
                return result
            case GetShoes(table=table, before=before, limit=limit):
                return Shoes(
                    table, await history.read_past_shoes(self._store, table, before, limit)
                )
            case GetResults():
                return await results.read_results(self._store, connection.player_id, request)
            case GetRound():
                async with history.unless_archived(self._store, room.name, request.round):
                    record = await self._round(connection, room, request)
                return replace(record, title=room.title)

    async def _history(self, connection: Connection, request: GetHistory) -> History:
        store, table = self._store, request.table
        start = request.cursor or (None if request.round is None else str(request.round))
        events, cursor = await history.read_public_page(
            store, table, start, request.backwards, request.limit
        )
        settled = None
        if request.own:
            rounds = [event.round for event in events if isinstance(event, Result | RoundVoid)]
            async with history.unless_archived(store, table, min(rounds, default=0)):
                settled = await history.read_settlements(store, table, rounds, connection.player_id)
        return History(table, events, cursor, settled)

    async def _round(self, connection: Connection, room: Room, request: GetRound) -> RoundRecord:
        store, table, number, view = self._store, room.name, request.round, room.view
        # The view goes first, so that no record shows a result before the table has.
        in_play = number == view.round and view.phase in ("betting", "dealing")
        over = number <= view.round and not in_play
        outcome = await history.read_outcome(store, table, number) if over else None
        if outcome is None and not in_play:
            raise Refused("no_such_round", f"table {table} has no round {number}")
        started, ended = await history.read_shoe(store, table, (outcome or view).shoe)
        link = await history.read_link_before(store, table, number)
        bets: tuple[BetRecord, ...] = ()
        settled = None
        if connection.player_id:
            bets, settled = await history.read_own_round(store, table, number, connection.player_id)
            self._queue.charge(connection, _CALL_COST + _LEDGER_ENTRY_COST * len(bets))
        if not isinstance(outcome, RoundVoid):
            hand = (outcome or view).hand
            bets = tuple(_with_closed_spot(bet, started.rules, hand) for bet in bets)
        if in_play:
            ended = settled = None
        return RoundRecord(table, number, outcome, started, ended, link, bets, settled)


def _with_closed_spot(bet: BetRecord, rules: Rules, hand: int) -> BetRecord:
    """The store keeps only `bad_stake`, which a closed side bet shares with a wrong amount."""
    if bet.refused != "bad_stake":
        return bet
    closed = set(rules.spots) - set(rules.open_spots(hand))
    return replace(bet, closed_spot=next((spot for spot in bet.stakes if spot in closed), None))
