"""Reactions, chat and the peel: company, which is throttled, never stored, and may be dropped.

It goes straight to this process's rooms, and over Redis's channel to the others'. So one process
alone needs no channel.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any

from msgspec import Raw, Struct, msgpack

from baccarat_protocol.wire.codecs import MALFORMED
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.names import clean_chat
from baccarat_protocol.wire.notices import ChatLine, Peeled, Reaction, Talk
from baccarat_protocol.wire.replies import Ok
from baccarat_protocol.wire.requests import Peel, React, Remark, Say
from baccarat_server.gateway.chatter import Backlog, Chatter
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.player import Player
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.seating import Seating
from baccarat_server.redis_link.channel import Channel
from baccarat_server.redis_link.link import Store
from baccarat_server.tasks import running

# All that a process writes of this news in a second, shared equally among the rooms that have any.
WRITES_PER_SECOND = 5000
_SHORTEST_SECONDS: dict[type, float] = {Talk: 0.25, Peeled: 0.05}
_SECONDS_BETWEEN_PUBLISHING = 0.03
_REPEAT_SECONDS = 10
_SWEEP_SECONDS = 60


class _Batch(Struct):
    origin: str
    news: list[Raw]


_decode_batch = msgpack.Decoder(_Batch).decode
_decode_chatter = msgpack.Decoder(Chatter).decode


@dataclass(slots=True)
class _Allowance:
    """A leaky bucket for each player. It outlasts their connection, so a new one gains nothing."""

    what: str
    burst: int
    seconds_each: float
    empty_at: dict[str, float]

    def spend(self, player: str) -> None:
        now = monotonic()
        empty_at = max(now, self.empty_at.get(player, now)) + self.seconds_each
        if empty_at - now > self.burst * self.seconds_each:
            pace = f"{self.burst} at once, and then one every {self.seconds_each:g} s"
            raise Refused("rate_limited", f"the limit on {self.what} is {pace}")
        self.empty_at[player] = empty_at


class TableTalk:
    def __init__(
        self,
        store: Store,
        rooms: Rooms,
        seating: Seating,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._process = store.process
        self._rooms = rooms
        self._seating = seating
        self._spawn = spawn
        self._channel = Channel(store.address, "talk", self._collect, self._hear)
        self._outgoing = Backlog()
        self._waiting = Backlog()
        self._telling: set[tuple[str, type]] = set()
        self._reactions = _Allowance("reactions", 6, 0.5, {})
        self._lines = _Allowance("chat lines", 4, 2, {})
        # Each player's latest line, by table and text, and when they said it.
        self._said: dict[str, tuple[tuple[str, str], float]] = {}

    async def run(self) -> None:
        async with running(self._channel.run(_SECONDS_BETWEEN_PUBLISHING)):
            while True:
                await asyncio.sleep(_SWEEP_SECONDS)
                self._sweep()

    def take(self, connection: Connection, remark: Remark) -> None:
        room, player = self._seating.require_seat(connection, remark.table)
        match remark:
            case React(emote=emote):
                self._reactions.spend(player.id)
                self._share(Talk(room.name, (Reaction(player.id, player.name, emote),)))
            case Say(text=text):
                self._say(room, player, clean_chat(text))
            case Peel():
                self._peel(room, player, remark)
        connection.send(Ok(id=remark.id))

    def _say(self, room: Room, player: Player, text: str) -> None:
        if not room.view.chat:
            raise Refused("not_allowed", f"chat is off at {room.title}")
        line, at = self._said.get(player.id, (None, -inf))
        if line == (room.name, text) and monotonic() - at < _REPEAT_SECONDS:
            return
        if not self._waiting.has_room_for_a_line(room.name):
            raise Refused("rate_limited", "too many people are talking at once; try again")
        self._lines.spend(player.id)
        self._said[player.id] = (room.name, text), monotonic()
        self._share(Talk(room.name, lines=(ChatLine(player.id, player.name, text, player.bot),)))

    def _peel(self, room: Room, player: Player, peel: Peel) -> None:
        turn = room.view.squeeze.turn if room.view.squeeze else None
        claimed = player.id, peel.round, peel.side, peel.slot
        if turn is None or claimed != (turn.player_id, room.view.round, turn.side, turn.slot):
            raise Refused("out_of_turn", "you are not squeezing that card")
        self._share(Peeled(room.name, peel.round, peel.side, peel.slot, peel.fold))

    def _share(self, news: Chatter) -> None:
        self._tell(news)
        if self._channel.is_up:
            self._outgoing.add(news)
            self._channel.wake()

    def _collect(self) -> bytes | None:
        news = [Raw(msgpack.encode(each)) for each in self._outgoing.values()]
        self._outgoing.clear()
        return msgpack.encode(_Batch(self._process, news)) if news else None

    def _hear(self, message: bytes) -> None:
        """What cannot be read is a later release's, or a stranger's, and is skipped."""
        with suppress(*MALFORMED):
            batch = _decode_batch(message)
            for packed in batch.news if batch.origin != self._process else ():
                with suppress(*MALFORMED):
                    self._tell(_decode_chatter(packed))

    def _tell(self, news: Chatter) -> None:
        if self._rooms.membership.at(news.table):
            self._waiting.add(news)
            if (key := (news.table, type(news))) not in self._telling:
                self._telling.add(key)
                self._spawn(self._keep_telling(key))

    async def _keep_telling(self, key: tuple[str, type]) -> None:
        (table, kind), membership = key, self._rooms.membership
        try:
            while (news := self._waiting.pop(key, None)) and table in self._rooms.by_name:
                await membership.broadcast(self._rooms.by_name[table], [news], gently=True)
                writes = len(membership.at(table)) * len(self._telling)
                await asyncio.sleep(max(_SHORTEST_SECONDS[kind], writes / WRITES_PER_SECOND))
        finally:
            self._telling.remove(key)

    def _sweep(self) -> None:
        now = monotonic()
        for each in (self._reactions, self._lines):
            each.empty_at = {who: at for who, at in each.empty_at.items() if at > now}
        recent = now - _REPEAT_SECONDS
        self._said = {who: said for who, said in self._said.items() if said[1] > recent}
