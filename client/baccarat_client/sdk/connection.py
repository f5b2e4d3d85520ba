"""A line that comes back: it reconnects, and asks again what was not answered."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from baccarat_client.sdk.address import Address
from baccarat_client.sdk.clock import StoreClock
from baccarat_client.sdk.errors import Closed, ConnectionFailed, UnreadableReply, refusal
from baccarat_client.sdk.line import Dropped, Line, Receiver
from baccarat_client.sdk.updates import ConnectionState
from baccarat_client.session.backoff import backoff as backoff
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.codecs import Codec
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.replies import BaseReply, Error, Reply, Time
from baccarat_protocol.wire.requests import GetTime, Request

PASSING_REFUSALS = ("unavailable", "rate_limited")
PATIENCE_SECONDS = 10.0

_GREETING_SECONDS = 30
_CLOCK_SECONDS = 300
_STEADY_SECONDS = 5

R = TypeVar("R", bound=BaseReply)


def expect(kind: type[R], reply: Reply) -> R:
    if isinstance(reply, Error):
        raise refusal(reply)
    if not isinstance(reply, kind):
        raise UnreadableReply(f"expected {kind.__name__}, not {type(reply).__name__}")
    return reply


async def insist(line: Line, request: Request, patience: float = PATIENCE_SECONDS) -> Reply:
    """Ask until the answer is something other than "not now", or `patience` runs out."""
    deadline, pauses = time.monotonic() + patience, backoff(0.1, 1.0)
    while True:
        reply = await line.ask(request)
        passing = isinstance(reply, Error) and reply.code in PASSING_REFUSALS
        if not passing or time.monotonic() >= deadline:
            return reply
        await asyncio.sleep(next(pauses))


@dataclass(frozen=True, slots=True)
class Answer:
    """`resent` means that an earlier copy of the request may have taken effect."""

    reply: Reply
    resent: bool


class Connection:
    """`greet` logs in and joins on each new line, before anything else uses it."""

    def __init__(
        self,
        address: Address,
        codec: Codec,
        *,
        receive: Receiver,
        greet: Callable[[Line], Awaitable[None]],
        report: Callable[[ConnectionState], None],
        give_up_after: float | None,
    ) -> None:
        self.clock = StoreClock()
        self.state = ConnectionState("connecting")
        self.ending: BaccaratError | None = None
        self._address = address
        self._codec = codec
        self._receive = receive
        self._greet = greet
        self._report = report
        self._patience = math.inf if give_up_after is None else give_up_after
        self._line: Line | None = None
        self._online_at: float | None = None
        self._state_changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        if self._task is None and self.ending is None:
            self._task = asyncio.create_task(self._run())
        try:
            await self._ready_line()
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        self._end(Closed("the client is closed"))
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def ask(self, request: Request, patience: float = PATIENCE_SECONDS) -> Answer:
        resent = False
        while True:
            line = await self._ready_line()
            try:
                return Answer(await insist(line, request, patience), resent)
            except Dropped:
                # "Not now" would no longer mean that nothing has changed.
                resent, patience = True, math.inf

    async def set_clock(self, samples: int) -> None:
        await self._set_clock(await self._ready_line(), samples)

    def drop(self, reason: str) -> None:
        """Start afresh on a new line."""
        if self._line:
            self._line.drop(reason)

    async def _ready_line(self) -> Line:
        while True:
            if self.ending:
                raise self.ending
            if self._task is None:
                raise Closed("the client is not open: use `async with Client(url) as client`")
            if self.state.status == "online" and self._line and not self._line.dropped:
                return self._line
            await self._state_changed.wait()

    async def _run(self) -> None:
        try:
            await self._keep_connected()
        except BaccaratError as error:
            self._end(error)
        except Exception as error:
            failure = BaccaratError(f"the client stopped on {error!r}")
            failure.__cause__ = error
            self._end(failure)
        finally:
            self._end(Closed("the client is closed"))

    async def _keep_connected(self) -> None:
        pauses, lost_at = backoff(), 0.0
        while True:
            try:
                await self._use_one_line()
            except (ConnectionFailed, Refused) as error:
                lasting = isinstance(error, Refused) and error.code not in PASSING_REFUSALS
                if lasting or self._online_at is None:
                    raise
                now = time.monotonic()
                if self.state.status == "online":
                    lost_at = now
                    if now - self._online_at > _STEADY_SECONDS:
                        pauses = backoff()
                if now - lost_at >= self._patience:
                    raise ConnectionFailed(
                        f"gave up after {now - lost_at:.0f} s: {error}"
                    ) from None
                pause = next(pauses)
                self._set(ConnectionState("reconnecting", str(error), pause))
                await asyncio.sleep(pause)

    async def _use_one_line(self) -> None:
        line = self._line = await Line.dial(self._address, self._codec)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(line.read(self._receive))
                tasks.create_task(self._settle_in(line))
        except ExceptionGroup as group:
            raise group.exceptions[0] from group.exceptions[0].__cause__
        finally:
            await line.hang_up()

    async def _settle_in(self, line: Line) -> None:
        try:
            async with asyncio.timeout(_GREETING_SECONDS):
                await self._set_clock(line)
                await self._greet(line)
        except TimeoutError:
            raise ConnectionFailed(f"{self._address.http_url} did not answer in time") from None
        self._online_at = time.monotonic()
        self._set(ConnectionState("online"))
        while True:
            await asyncio.sleep(_CLOCK_SECONDS)
            await self._set_clock(line)

    async def _set_clock(self, line: Line, samples: int = 1) -> None:
        """The quickest round trip leaves the least doubt about when the clock was read."""
        quickest = math.inf
        for _ in range(samples):
            asked = time.monotonic()
            reply = await line.ask(GetTime())
            answered = time.monotonic()
            if isinstance(reply, Time) and answered - asked < quickest:
                quickest = answered - asked
                self.clock.set(reply.now, asked, answered)

    def _end(self, ending: BaccaratError) -> None:
        if self.ending is None:
            self.ending = ending
            self._set(ConnectionState("closed", str(ending)))

    def _set(self, state: ConnectionState) -> None:
        if self.state.status != "closed":
            self.state = state
            self._state_changed.set()
            self._state_changed.clear()
            self._report(state)
