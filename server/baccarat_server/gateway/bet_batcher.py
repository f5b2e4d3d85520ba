"""Takes bets, sends them to the store in batches, and acknowledges them once they are on disk."""

import asyncio
import logging
from itertools import count
from time import monotonic
from typing import Any

from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.notices import Position
from baccarat_protocol.wire.replies import BetOk
from baccarat_protocol.wire.requests import Bet
from baccarat_server import metrics
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.outbox import Outbox
from baccarat_server.gateway.player import Player
from baccarat_server.gateway.pools import Pools
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.seating import Seating
from baccarat_server.gateway.sessions import Sessions
from baccarat_server.gateway.stakes import refusal_of
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Store
from baccarat_server.store import bets
from baccarat_server.tasks import running

log = logging.getLogger(__name__)

BATCH_SIZE = 1000
_MOST_BATCHES = 100
# Between these, bets are read and the next batch goes out, so Redis works while we write.
_ACKS_PER_TURN = 250

_ACCEPTED = metrics.BETS.labels("accepted")

# One table's part of a batch: what the store is sent, and who waits for each answer.
_Part = tuple[list[int | str], list[tuple[Connection, Player, Bet]]]


class _Batch:
    __slots__ = ("parts", "size", "started")

    def __init__(self) -> None:
        self.parts: dict[Room, _Part] = {}
        self.size = 0
        self.started = monotonic()


class BetBatcher:
    """One batch is with the store at a time, and what arrives meanwhile makes the next."""

    def __init__(
        self, store: Store, rooms: Rooms, seating: Seating, pools: Pools, sessions: Sessions
    ) -> None:
        self._store = store
        self._lane = store.bets
        self._members = rooms.membership.by_table
        self._seating = seating
        self._pools = pools
        self._sessions = sessions
        self._waiting: asyncio.Queue[_Batch] = asyncio.Queue()
        self._answered: asyncio.Queue[tuple[_Batch, list[list[Any]]]] = asyncio.Queue(4)
        self._filling: _Batch | None = None

    def take(self, connection: Connection, bet: Bet) -> None:
        """Even a bet that must be refused goes to the store, which records it or sees a repeat."""
        try:
            member = self._members[bet.table][connection]
            room, player = member.room, member.player
        except KeyError:
            player = None
        batch = self._filling
        if player is None or batch is None or self._lane.down:
            try:
                room, player = self._seating.require_seat(connection, bet.table)
                batch = self._batch_for(connection)
            except Refused as refusal:
                metrics.BETS.labels(refusal.code).inc()
                connection.refuse(bet.id, refusal.code, str(refusal))
                return

        total, record = room.stake_checker[tuple(bet.stakes.items())]
        if bet.round != room.view.round:
            total = "betting_closed"

        part = batch.parts.get(room)
        if part is None:
            part = batch.parts[room] = [], []
        part[0].extend((player.id, bet.round, bet.rev, total, record))
        part[1].append((connection, player, bet))
        connection.bets_out += 1
        batch.size += 1
        if batch.size == BATCH_SIZE:
            self._filling = None

    async def run(self) -> None:
        async with running(self._keep_sending()):
            while True:
                await self._acknowledge(*await self._answered.get())
                self._waiting.task_done()

    async def _keep_sending(self) -> None:
        for number in count(1):
            batch = await self._waiting.get()
            if batch is self._filling:
                self._filling = None
            parts = [(room.name, part[0]) for room, part in batch.parts.items()]
            try:
                answers = bets.decode_answers(await bets.place(self._store, number, parts))
            except StoreError as error:
                _abandon(batch, error)
                self._waiting.task_done()
            else:
                await self._answered.put((batch, answers))

    async def finish(self) -> None:
        """Wait until every bet taken so far is answered."""
        await self._waiting.join()

    def _batch_for(self, connection: Connection) -> _Batch:
        # With a bet already out, this may be its repeat, which must not be told that it failed.
        if not connection.bets_out:
            if self._lane.down:
                raise Refused("unavailable", "the store cannot be reached; try again shortly")
            if self._waiting.qsize() >= _MOST_BATCHES:
                raise Refused("unavailable", "the server has too many bets waiting; try again")
        if self._filling is None:
            self._filling = _Batch()
            self._waiting.put_nowait(self._filling)
        return self._filling

    async def _acknowledge(self, batch: _Batch, answers: list[list[Any]]) -> None:
        accepted, until_pause, unsent = batch.size, _ACKS_PER_TURN, Outbox()
        for (room, (_, waiting)), flat in zip(batch.parts.items(), answers, strict=True):
            table, purse, values = room.name, room.purse, iter(flat)
            for (connection, player, bet), balance, version in zip(
                waiting, values, values, strict=True
            ):
                connection.bets_out -= 1
                if type(balance) is int:
                    ack = BetOk(
                        table, bet.round, bet.rev, bet.stakes, balance, version, purse, id=bet.id
                    )
                    unsent.append((connection, ack))
                    if player.roaming or len(player.connections) > 1 or not connection.is_open:
                        unsent.send()
                        self._sessions.tell_others(connection, _position(ack))
                else:
                    accepted -= 1
                    metrics.BETS.labels(balance).inc()
                    unsent.append((connection, refusal_of(room.view, bet, balance, version)))
                if connection.order is not None:
                    unsent.send()
                    connection.carry_on()
                until_pause -= 1
                if not until_pause:
                    until_pause = _ACKS_PER_TURN
                    unsent.send()
                    await asyncio.sleep(0)
            self._pools.note_change(room)
        unsent.send()
        _ACCEPTED.inc(accepted)
        metrics.BATCH_SIZE.observe(batch.size)
        metrics.ACK_LATENCY.observe(monotonic() - batch.started)


def _position(ack: BetOk) -> Position:
    return Position(
        ack.table, ack.round, ack.rev, ack.stakes, ack.balance, ack.balance_version, ack.purse
    )


def _abandon(batch: _Batch, error: StoreError) -> None:
    """Part of the batch may be stored, so its senders must reconnect and ask again."""
    log.error("A batch of bets failed: %s", error)
    for _, waiting in batch.parts.values():
        for connection, _, _ in waiting:
            connection.close(Closing.INTERNAL_ERROR, "internal error")
