"""A bot that drives a session, joins a table and times what it sees. Players do all this too."""

import asyncio
import math
import time
from collections.abc import Callable
from random import Random

from baccarat_client.load.plan import Assignment
from baccarat_client.load.shared import Shared, SharedTable
from baccarat_client.load.sockets import BotSocket
from baccarat_client.sdk.address import explain
from baccarat_client.session.calls import Call
from baccarat_client.session.errors import ConnectionFailed
from baccarat_client.session.frames import Incoming
from baccarat_client.session.public import PublicTable
from baccarat_client.session.session import Session
from baccarat_client.session.updates import ProofFailed, TableLost, Update
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.events import BettingOpen, Event, Result, TableEvent
from baccarat_protocol.wire.notices import Pool
from baccarat_protocol.wire.replies import Error, Snapshot
from baccarat_protocol.wire.requests import Join, Login, Request

JOIN_SECONDS = 30

_STORM = ConnectionFailed("the storm")


class Spectator:
    """`online` means at its table. `received` is the frame that the session is working on."""

    def __init__(self, shared: Shared, assignment: Assignment, login: Login | None = None) -> None:
        self.shared = shared
        self.assignment = assignment
        self.table = assignment.table
        self.session = Session(self, shared.codec, login, kept_settlements=1)
        self.online = False
        self.checked = False
        self.socket: BotSocket | None = None
        self.received: Incoming = None
        self._has_joined = False
        self._wanted_since = shared.start + assignment.arrives
        self._join_timeout: asyncio.Timeout | None = None

    @property
    def busy(self) -> bool:
        """Whether the end of the run should wait for this bot."""
        return False

    @property
    def finished(self) -> bool:
        return bool(self.session.ending) or (self.checked and not self.session.calls.open)

    async def run(self) -> None:
        await asyncio.sleep(self._wanted_since - time.monotonic())
        self._join(self._joined)
        while True:
            error = await self._use_one_socket()
            if not self.online:
                self.shared.tally.note("failed_connects", str(error))
            elif error is not _STORM:
                self._wanted_since = time.monotonic()
                self.dropped(str(error))
            self.online = False
            if (pause := self.session.disconnected(error, time.monotonic())) is None:
                return
            if error is not _STORM:
                await asyncio.sleep(pause)

    def storm(self, moment: float) -> None:
        """Lose the connection, as in a network failure, and come straight back."""
        if self.online:
            self._wanted_since = moment
            self.drop(_STORM)

    def wind_down(self) -> None:
        """The run's time is up."""

    def finish(self) -> None:
        """A last snapshot shows that the bot was served to the end, and has a player's balance."""
        self._join(self._final_check)

    def dropped(self, reason: str) -> None:
        self.shared.tally.note("disconnects", reason)

    def on_snapshot(self, snapshot: Snapshot, arriving: bool) -> None:
        pass

    def on_last_snapshot(self, snapshot: Snapshot) -> None:
        pass

    def on_event(self, event: Event) -> None:
        shared, now = self.shared, time.monotonic()
        tally = shared.tally_at(now)
        tally.counts["events"] += 1
        if isinstance(event, BettingOpen) and not shared.stopping:
            tally.time("event", shared.since(event.opened_at))
        elif isinstance(event, Result) and not shared.checking:
            tally.time("event", shared.since(event.at))
            if now >= shared.begin:
                shared.tally.rounds.add((self.table, event.round))

    def on_refusal(self, code: str, request: Request | None) -> None:
        self.shared.tally_now().refusals[code] += 1

    def send(self, frame: bytes) -> None:
        if self.socket:
            self.socket.send(frame)

    def later(self, seconds: float, action: Callable[[], None]) -> None:
        self.shared.loop.call_later(seconds, action)

    def drop(self, error: BaccaratError) -> None:
        if self.socket:
            self.socket.abort(error)

    def public_table(self, first: Snapshot) -> PublicTable:
        return self.shared.tables.setdefault(self.table, SharedTable(first))

    def tell(self, update: Update) -> None:
        if isinstance(update, TableEvent):
            self.on_event(update)
        elif isinstance(update, Snapshot):
            self.shared.tally.counts["resyncs"] += update.id is None
            if arriving := not self.online:
                self._arrive()
            self.on_snapshot(update, arriving)
        elif isinstance(update, Error):
            call = self.session.calls.open.get(update.id)
            self.on_refusal(update.code, call.request if call else None)
        elif isinstance(update, ProofFailed):
            self.shared.tally.note("failed_proofs", f"table {self.table}, {update.error}")
            self.shared.tables[self.table].proof_error = None  # Later hands are counted too.
        elif isinstance(update, TableLost):
            self._give_up(update.error)

    def _join(self, answered: Callable[[Call], None]) -> None:
        if not self.session.ending:
            join = Join(self.table, self.shared.plan.invite)
            self.session.ask(join, math.inf).answered = answered

    def _joined(self, call: Call) -> None:
        if error := call.error:
            self._give_up(error)

    def _final_check(self, call: Call) -> None:
        if isinstance(call.reply, Snapshot):
            self.checked = True
            self.on_last_snapshot(call.reply)
        self._joined(call)

    def _give_up(self, error: BaccaratError) -> None:
        self.session.end(error)
        self.drop(error)

    async def _use_one_socket(self) -> BaccaratError:
        """Returns what ended it."""
        shared, address, socket = self.shared, self.shared.plan.address, None
        try:
            async with asyncio.timeout(JOIN_SECONDS) as self._join_timeout:
                _, socket = await shared.loop.create_connection(
                    lambda: BotSocket(shared.uri, shared.codec, self._opened, self._receive),
                    address.host,
                    address.port,
                    ssl=shared.tls,
                )
                return await socket.closed
        except OSError as error:
            return ConnectionFailed(explain(error))
        finally:
            self._join_timeout = None
            if socket:
                socket.abort(ConnectionFailed("the bot left"))

    def _opened(self, socket: BotSocket) -> None:
        self.socket = socket
        self.session.connected(time.monotonic())

    def _receive(self, frame: bytes) -> None:
        message = self.received = self.shared.read(frame)
        if not isinstance(message, Pool) and (fault := self.session.receive(message)):
            self.shared.tally.note(*fault)

    def _arrive(self) -> None:
        if self._join_timeout and not self._join_timeout.expired():
            self._join_timeout.reschedule(None)
        tally, waited = self.shared.tally, time.monotonic() - self._wanted_since
        tally.time("reconnect" if self._has_joined else "connect", waited)
        tally.counts["joined"] += not self._has_joined
        self.online = self._has_joined = True


class SlowReader(Spectator):
    """Stops reading for up to a minute at a time. Its own delays are not measured."""

    def __init__(self, shared: Shared, assignment: Assignment) -> None:
        super().__init__(shared, assignment)
        self._random = Random(f"{shared.plan.seed} {assignment.number}")

    def finish(self) -> None:
        if self.socket:
            self.socket.read_on()
        super().finish()

    def dropped(self, reason: str) -> None:
        self.shared.tally.note("slow_readers_dropped", reason)

    def on_snapshot(self, snapshot: Snapshot, arriving: bool) -> None:
        if arriving and self.socket:
            self._stall(self.socket)

    def on_event(self, event: Event) -> None:
        pass

    def _stall(self, socket: BotSocket) -> None:
        if not (self.shared.stopping or socket.closed.done()):
            socket.stall()
            seconds = self._random.uniform(1, 60)
            self.shared.loop.call_later(seconds, socket.read_on)
            self.shared.loop.call_later(seconds + 1, self._stall, socket)
