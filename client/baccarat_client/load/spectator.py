"""A bot that connects, joins a table and follows it. Players do all this too."""

import asyncio
import time
from enum import IntEnum
from random import Random

from baccarat_client.load.plan import Part
from baccarat_client.load.sockets import BotSocket
from baccarat_client.load.stage import Stage
from baccarat_client.sdk.connection import backoff
from baccarat_client.sdk.line import UnknownEvent, explain, read_unknown
from baccarat_protocol.wire.codecs import MALFORMED, ServerMessage
from baccarat_protocol.wire.errors import Closing
from baccarat_protocol.wire.events import BettingOpen, Event, Result, TableEvent
from baccarat_protocol.wire.notices import Pool
from baccarat_protocol.wire.replies import Error, Snapshot
from baccarat_protocol.wire.requests import Join, Request

JOIN_SECONDS = 30


class Asked(IntEnum):
    """Request ids. A bot has at most one request of each kind in flight."""

    LOGIN = 1
    JOIN = 2
    BET = 3
    READY = 4
    REBUY = 5
    FINAL_CHECK = 6


_LATE_DEAL = (Asked.READY, "betting_closed")


class Spectator:
    def __init__(self, stage: Stage, part: Part) -> None:
        self.stage = stage
        self.part = part
        self.online = False
        self.checked = False
        self.socket: BotSocket | None = None
        self._seq = 0
        self._has_joined = False
        self._wanted_since = stage.start + part.arrives
        self._stormed = False
        self._join_timeout: asyncio.Timeout | None = None

    @property
    def busy(self) -> bool:
        """Whether the end of the run should wait for this bot."""
        return False

    async def run(self) -> None:
        await asyncio.sleep(self._wanted_since - time.monotonic())
        pauses = backoff()
        while True:
            reason = await self._stay_connected()
            if self.socket and self.socket.close_code == Closing.KICKED:
                self.online = False
                return
            if self._stormed:
                self._stormed = False
                continue
            if self.online:
                self.online, self._wanted_since, pauses = False, time.monotonic(), backoff()
                self.dropped(reason)
            else:
                self.stage.tally.note("failed_connects", reason)
            await asyncio.sleep(next(pauses))

    def storm(self, moment: float) -> None:
        """Lose the connection, as in a network failure, and come straight back."""
        if self.online and self.socket and not self.socket.closed.done():
            self.online, self._stormed, self._wanted_since = False, True, moment
            self.socket.abort("the storm")

    def wind_down(self) -> None:
        """The run's time is up."""

    def ask_final_check(self) -> None:
        """A last snapshot shows that the bot was served to the end, and has a player's balance."""
        if self.online and not self.checked:
            self.send(self.join_request(Asked.FINAL_CHECK))

    def send(self, *requests: Request) -> None:
        if self.socket:
            self.socket.send(*requests)

    def join_request(self, asked: Asked) -> Join:
        return Join(self.part.table, self.stage.plan.invite, id=asked)

    def greeting(self) -> list[Request]:
        return [self.join_request(Asked.JOIN)]

    def dropped(self, reason: str) -> None:
        self.stage.tally.note("disconnects", reason)

    def on_snapshot(self, snapshot: Snapshot) -> None:
        self.checked = self.checked or snapshot.id == Asked.FINAL_CHECK

    def on_event(self, event: Event) -> None:
        stage = self.stage
        if not stage.stopping:
            stage.tally.counts["events"] += 1
        if isinstance(event, BettingOpen) and not stage.stopping:
            stage.tally.time("event", stage.since(event.opened_at))
        elif isinstance(event, Result) and not stage.checking:
            stage.tally.time("event", stage.since(event.at))

    def on_private(self, message: ServerMessage) -> None:
        # A Deal that the deadline overtakes has got what it asked for.
        if isinstance(message, Error) and (message.id, message.code) != _LATE_DEAL:
            self.stage.tally.refusals[message.code] += 1
            if message.id in (Asked.LOGIN, Asked.JOIN) and self.socket:
                self.socket.abort(message.message)

    async def _stay_connected(self) -> str:
        """Use one connection to its end, and say why it ended."""
        stage, address, socket = self.stage, self.stage.plan.address, None
        try:
            async with asyncio.timeout(JOIN_SECONDS) as self._join_timeout:
                _, socket = await stage.loop.create_connection(
                    lambda: BotSocket(stage.uri, stage.codec, self._opened, self._received),
                    address.host,
                    address.port,
                    ssl=stage.tls,
                )
                return await socket.closed
        except OSError as error:
            return explain(error)
        finally:
            self._join_timeout = None
            if socket:
                socket.abort("the bot left")

    def _opened(self, socket: BotSocket) -> None:
        self.socket = socket
        socket.send(*self.greeting())

    def _received(self, frame: bytes) -> None:
        try:
            message = self.stage.decode(frame)
        except MALFORMED as error:
            self._received_unreadable(frame, error)
            return
        if isinstance(message, Pool):
            return
        if isinstance(message, TableEvent):
            self._follow(message.seq)
            self.stage.see(message)
            self.on_event(message)
        elif isinstance(message, Snapshot):
            self._seq = message.seq
            self.stage.see(message)
            if message.id is None:
                self.stage.tally.counts["resyncs"] += 1
            elif not self.online:
                self._arrive()
            self.on_snapshot(message)
        else:
            self.on_private(message)

    def _received_unreadable(self, frame: bytes, error: Exception) -> None:
        match read_unknown(self.stage.codec, frame):
            case UnknownEvent() as event:
                self._follow(event.seq)
                self.stage.see(event)
            case "ignored":
                pass
            case _:
                self.stage.tally.note("bad_messages", str(error))

    def _follow(self, seq: int) -> None:
        if seq != self._seq + 1:
            example = f"at table {self.part.table}, seq {seq} came after {self._seq}"
            self.stage.tally.note("gaps", example)
        self._seq = seq

    def _arrive(self) -> None:
        if self._join_timeout and not self._join_timeout.expired():
            self._join_timeout.reschedule(None)
        tally, waited = self.stage.tally, time.monotonic() - self._wanted_since
        tally.time("reconnect" if self._has_joined else "connect", waited)
        tally.counts["joined"] += not self._has_joined
        self.online = self._has_joined = True


class SlowReader(Spectator):
    """Stops reading for up to a minute at a time. Its own delays are not measured."""

    def __init__(self, stage: Stage, part: Part) -> None:
        super().__init__(stage, part)
        self._random = Random(f"{stage.plan.seed} {part.number}")

    def ask_final_check(self) -> None:
        if self.socket:
            self.socket.read_on()
        super().ask_final_check()

    def dropped(self, reason: str) -> None:
        self.stage.tally.note("slow_readers_dropped", reason)

    def on_snapshot(self, snapshot: Snapshot) -> None:
        super().on_snapshot(snapshot)
        if snapshot.id == Asked.JOIN and self.socket:
            self._stall(self.socket)

    def on_event(self, event: Event) -> None:
        pass

    def _stall(self, socket: BotSocket) -> None:
        if not (self.stage.stopping or socket.closed.done()):
            socket.stall()
            seconds = self._random.uniform(1, 60)
            self.stage.loop.call_later(seconds, socket.read_on)
            self.stage.loop.call_later(seconds + 1, self._stall, socket)
