"""Requests that only read: the lobby, the history, a round's record and the odds."""

import asyncio
from functools import lru_cache

from msgspec.structs import replace

from baccarat_protocol.game.hand import MOST_CARDS
from baccarat_protocol.game.payouts import SpotOdds
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.replies import (
    BetRecord,
    History,
    Lobby,
    LobbyTable,
    Odds,
    RoundRecord,
    Shoes,
)
from baccarat_protocol.wire.requests import GetHistory, GetLobby, GetOdds, GetRound, GetShoes
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.invites import Invites
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.redis_link.link import Store
from baccarat_server.store import history, pools

Read = GetLobby | GetHistory | GetShoes | GetRound | GetOdds

# Readers take turns, so that however many there are, a loop turn has little of their work in it.
_READERS_AT_ONCE = 4


class Records:
    def __init__(self, store: Store, rooms: Rooms, invites: Invites) -> None:
        self._store = store
        self._rooms = rooms
        self._invites = invites
        self._turns = asyncio.Semaphore(_READERS_AT_ONCE)
        self._counting = asyncio.Lock()
        self._odds_by_table: dict[str, Odds] = {}

    async def answer(self, connection: Connection, request: Read) -> None:
        if isinstance(request, GetLobby):
            self._store.reads.require_up()
            async with self._turns:
                connection.send(await self._lobby(request))
            return
        room = self._rooms.find(request.table)
        self._invites.check(connection, room, request.invite)
        if isinstance(request, GetOdds):
            connection.send(replace(await self._odds(room), id=request.id))
            return
        self._store.reads.require_up()
        async with self._turns:
            match request:
                case GetHistory():
                    connection.send(await self._history(request))
                case GetShoes(table=table, before=before, limit=limit):
                    shoes = await history.read_past_shoes(self._store, table, before, limit)
                    connection.send(Shoes(table, shoes, id=request.id))
                case GetRound():
                    async with history.unless_archived(self._store, room.name, request.round):
                        record = await self._round(connection, room, request)
                    connection.send(record)

    async def _lobby(self, request: GetLobby) -> Lobby:
        public = [room for room in self._rooms.by_name.values() if room.is_listed]
        page = sorted(public, key=lambda room: room.order)[request.offset :][: request.limit]
        counts = await pools.read_head_counts(self._store, [room.name for room in page])
        tables = (
            LobbyTable(
                v.table, v.rules, v.phase, v.closes_at, v.hand, *heads, v.counts, v.roads.big
            )
            for v, heads in zip((room.view for room in page), counts, strict=True)
        )
        return Lobby(tuple(tables), len(public), id=request.id)

    async def _history(self, request: GetHistory) -> History:
        start = request.cursor or (None if request.round is None else str(request.round))
        events, cursor = await history.read_public_page(
            self._store, request.table, start, request.backwards, request.limit
        )
        return History(request.table, events, cursor, id=request.id)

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
        if player := connection.player:
            bets, settled = await history.read_own_round(store, table, number, player.id)
        if in_play:
            ended = settled = None
        return RoundRecord(
            table, number, outcome, started, ended, link, bets, settled, id=request.id
        )

    async def _odds(self, room: Room) -> Odds:
        """Counted once a hand, when first asked for, and off the loop."""
        async with self._counting:
            view = room.view
            known = self._odds_by_table.get(room.name)
            if known is None or (known.shoe, known.position) != (view.shoe, view.position):
                fresh, live = await asyncio.to_thread(_count, view.rules, view.seen)
                known = Odds(room.name, view.shoe, view.position, fresh, live)
                self._odds_by_table[room.name] = known
            return known


def _count(
    rules: Rules, seen: tuple[int, ...]
) -> tuple[dict[str, SpotOdds], dict[str, SpotOdds] | None]:
    fresh = _spot_odds(rules, None)
    if rules.scripted:
        return fresh, None
    spent = sum(seen) > len(seen) * rules.decks - MOST_CARDS
    return fresh, fresh if rules.reshuffle == "every_hand" or spent else _spot_odds(rules, seen)


@lru_cache(maxsize=64)
def _spot_odds(rules: Rules, seen: tuple[int, ...] | None) -> dict[str, SpotOdds]:
    # NumPy costs memory and start-up time that a server whose clients never ask can do without.
    from baccarat_protocol.game.odds import exact_odds

    return exact_odds(rules, seen).spots
