"""Takes bets, sends them to the store in batches, and acknowledges them once they are on disk."""

import asyncio
import logging
from collections import deque
from time import monotonic
from typing import Any

import msgspec

from baccarat_protocol.game.money import DOLLAR, dollars
from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.notices import Position
from baccarat_protocol.wire.replies import BetOk, Error
from baccarat_protocol.wire.requests import Bet
from baccarat_server import metrics
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.player import Player
from baccarat_server.gateway.pools import Pools
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.seating import seat_at
from baccarat_server.gateway.websocket import frame
from baccarat_server.store import bets, players
from baccarat_server.store.bets import BAD_STAKE, WRONG_ROUND
from baccarat_server.store.errors import StoreError
from baccarat_server.store.house import Store
from baccarat_server.store.ledger import decode_stakes

log = logging.getLogger(__name__)

BATCH_SIZE = 1000
_MOST_BATCHES = 100
_LONGEST_RECORD = 300
_UNRECORDABLE = '{"(unreadable)":0}'

_sorted_json = msgspec.json.Encoder(order="sorted").encode
_ACCEPTED = metrics.BETS.labels("accepted")

# One table's part of a batch: what the store is sent, and who waits for each answer.
_Slip = tuple[list[int | str], list[tuple[Connection, Player, Bet]]]


class _Batch:
    __slots__ = ("size", "slips", "started")

    def __init__(self) -> None:
        self.slips: dict[Room, _Slip] = {}
        self.size = 0
        self.started = monotonic()


class Desk:
    """One batch is with the store at a time, and what arrives meanwhile makes the next."""

    def __init__(self, store: Store, rooms: Rooms, pools: Pools) -> None:
        self.idle = asyncio.Event()
        self.idle.set()
        self._store = store
        self._lane = store.bets
        self._rooms = rooms
        self._pools = pools
        self._batches: deque[_Batch] = deque()
        self._filling: _Batch | None = None
        self._work = asyncio.Event()
        self._number = 0

    def take(self, connection: Connection, bet: Bet) -> None:
        """Even a bet that must be refused goes to the store, which records it or sees a repeat."""
        room, player = connection.seats.get(bet.table), connection.player
        batch = self._filling
        if room is None or player is None or batch is None or self._lane.down:
            try:
                room, player = seat_at(self._rooms, connection, bet.table)
                batch = self._batch_for(connection)
            except Refused as refusal:
                metrics.BETS.labels(refusal.code).inc()
                connection.refuse(bet.id, refusal.code, str(refusal))
                return

        view, allowed, total = room.view, room.stake_range, 0
        record = _sorted_json(bet.stakes).decode()
        for spot, cents in bet.stakes.items():
            if cents not in allowed or spot not in view.spots:
                total, record = BAD_STAKE, _bounded(record, bet)
                break
            total += cents
        if bet.round != view.round:
            total = WRONG_ROUND

        slip = batch.slips.get(room)
        if slip is None:
            slip = batch.slips[room] = [], []
        slip[0].extend((player.id, bet.round, bet.rev, total, record))
        slip[1].append((connection, player, bet))
        connection.bets_out += 1
        batch.size += 1
        if batch.size == BATCH_SIZE:
            self._filling = None

    async def run(self) -> None:
        while True:
            await self._work.wait()
            sent = self._send_next()
            while sent:
                batch, reply = sent
                try:
                    answers = bets.decode_answers(await reply)
                except StoreError as error:
                    self._abandon(batch, error)
                    sent = self._send_next()
                    continue
                if sent := self._send_next():
                    # One turn for the lane to write it, and one for the loop to flush that, so
                    # that Redis works on the next batch while we write these acks.
                    await asyncio.sleep(0)
                    await asyncio.sleep(0)
                self._acknowledge(batch, answers)
                sent = sent or self._send_next()
            self._work.clear()
            self.idle.set()

    def _batch_for(self, connection: Connection) -> _Batch:
        # With a bet already out, this may be its repeat, which must not be told that it failed.
        if not connection.bets_out:
            if self._lane.down:
                raise Refused("unavailable", "the store cannot be reached; try again shortly")
            if len(self._batches) >= _MOST_BATCHES:
                raise Refused("unavailable", "the server has too many bets waiting; try again")
        if self._filling is None:
            self._filling = _Batch()
            self._batches.append(self._filling)
            self._work.set()
            self.idle.clear()
        return self._filling

    def _send_next(self) -> tuple[_Batch, "asyncio.Future[bytes]"] | None:
        if not self._batches:
            return None
        batch = self._batches.popleft()
        if batch is self._filling:
            self._filling = None
        self._number += 1
        slips = [(room.name, slip[0]) for room, slip in batch.slips.items()]
        return batch, bets.place(self._store, self._number, slips)

    def _acknowledge(self, batch: _Batch, answers: list[list[Any]]) -> None:
        accepted = batch.size
        for (room, (_, waiting)), flat in zip(batch.slips.items(), answers, strict=True):
            purse, values = room.purse, iter(flat)
            for (connection, player, bet), balance, version in zip(
                waiting, values, values, strict=True
            ):
                if type(balance) is int:
                    fields = (bet.table, bet.round, bet.rev, bet.stakes, balance, version, purse)
                    codec = connection.codec
                    connection.write(frame(codec.encode(BetOk(*fields, id=bet.id)), codec.binary))
                    if player.roaming or len(player.connections) != 1:
                        self._tell_other_tabs(connection, player, Position(*fields))
                else:
                    accepted -= 1
                    metrics.BETS.labels(balance).inc()
                    connection.send(_refusal(room, bet, balance, version))
                connection.bets_out -= 1
                if connection.backlog is not None:
                    connection.carry_on()
            self._pools.stir(room)
        _ACCEPTED.inc(accepted)
        metrics.BATCH_SIZE.observe(batch.size)
        metrics.ACK_LATENCY.observe(monotonic() - batch.started)

    def _tell_other_tabs(self, connection: Connection, player: Player, news: Position) -> None:
        player.tell(news, but=connection)
        if player.roaming and not self._store.players.down:
            players.relay(self._store, player.id, news)

    def _abandon(self, batch: _Batch, error: StoreError) -> None:
        """Part of the batch may be stored, so its senders must reconnect and ask again."""
        log.error("A batch of bets failed: %s", error)
        for _, waiting in batch.slips.values():
            for connection, _, _ in waiting:
                connection.close(Closing.INTERNAL_ERROR, "internal error")


def _bounded(record: str, bet: Bet) -> str:
    """What is kept of stakes that may be anything at all."""
    fits = len(record) <= _LONGEST_RECORD and all(abs(c) < 2**53 for c in bet.stakes.values())
    return record if fits else _UNRECORDABLE


def _refusal(room: Room, bet: Bet, code: str, detail: Any) -> Error:
    match code:
        case "stale_bet":
            rev, stakes = detail
            message = f"rev {bet.rev} is not above your last accepted rev, {rev}"
            return Error(code, message, rev, decode_stakes(stakes), id=bet.id)
        case "betting_closed":
            message = f"round {bet.round} is not taking bets"
        case "insufficient_funds":
            wanted = dollars(sum(bet.stakes.values()))
            message = (
                f"stakes of {wanted} are more than you have; your balance is {dollars(detail)}"
            )
        case "bad_stake":
            message = _stake_problem(room, bet)
        case _:
            message = "the store is full; try again later"
    return Error(code, message, id=bet.id)


def _stake_problem(room: Room, bet: Bet) -> str:
    view = room.view
    for spot, cents in bet.stakes.items():
        if spot in view.rules.spots and spot not in view.spots:
            return f"{spot} is closed after hand {view.rules.side_bets_until_hand} of the shoe"
        if spot not in view.spots:
            return f"this table has no spot {spot[:40]!r}; it has {', '.join(view.spots)}"
        if cents % DOLLAR:
            return (
                f"stakes are whole dollars, in cents: the stake on {spot} is not a multiple of 100"
            )
    limits = f"{dollars(view.rules.min_bet)} to {dollars(view.rules.max_bet)}"
    return f"a stake is outside this table's limits, {limits} a spot"
