"""Drives a session over websockets, one after another, and lets coroutines wait on it."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Subprotocol

from baccarat_client.sdk.address import Address, explain
from baccarat_client.sdk.clock import StoreClock
from baccarat_client.session.calls import Call, R
from baccarat_client.session.errors import Closed, ConnectionFailed, closing
from baccarat_client.session.frames import MAX_MESSAGE_BYTES, read_frame
from baccarat_client.session.public import PublicTable
from baccarat_client.session.session import PATIENCE_SECONDS, Session
from baccarat_client.session.updates import Update
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.codecs import Codec
from baccarat_protocol.wire.replies import Snapshot, Time
from baccarat_protocol.wire.requests import GetTime, Login, Request

_GREETING_SECONDS = 30
_CLOCK_SECONDS = 300
_LEAVING_SECONDS = 1


class Connection:
    """The session's `Driver`. `store_down` is as of the latest reading of the clock."""

    def __init__(
        self,
        address: Address,
        codec: Codec,
        login: Login | None,
        *,
        verify: bool,
        give_up_after: float | None,
        cut_after: float,
        listener: Callable[[Update], None],
    ) -> None:
        self.clock = StoreClock()
        self.store_down = False
        patience = math.inf if give_up_after is None else give_up_after
        self.session = Session(self, codec, login, give_up_after=patience, cut_after=cut_after)
        self.address = address
        self._codec = codec
        self._verify = verify
        self._listener = listener
        # It holds at most one frame for each open call.
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._dropped: BaccaratError | None = None
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        if self._task is None and self.session.ending is None:
            self._task = asyncio.create_task(self._run())
        try:
            await self.until(lambda: self.session.ending or self.session.state.status == "online")
            if self.session.ending:
                raise self.session.ending
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        ending = Closed("the client is closed")
        try:
            if self.session.state.status == "online":
                await self._leave_tables(ending)
        finally:
            self.session.end(ending)
            if self._task:
                self._task.cancel()
                await asyncio.wait([self._task])

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def ask(self, request: Request, kind: type[R], patience: float = PATIENCE_SECONDS) -> R:
        return (await self.answer(self.session.ask(request, patience))).result(kind)

    async def answer(self, call: Call) -> Call:
        answered = asyncio.Event()
        call.answered = lambda _: answered.set()
        try:
            if self._task is None:
                raise Closed("the client is not open: use `async with Client(url) as client`")
            await answered.wait()
        finally:
            self.session.calls.cancel(call)
        return call

    async def set_clock(self, samples: int = 1, *, greeting: bool = False) -> None:
        """The quickest round trip leaves the least doubt about when the clock was read."""
        quickest = math.inf
        for _ in range(samples):
            asked = time.monotonic()
            call = self.session.ask(GetTime(), 0, greeting=greeting)
            reply = (await self.answer(call)).reply
            answered = time.monotonic()
            if isinstance(reply, Time) and answered - asked < quickest and not call.resent:
                quickest = answered - asked
                self.clock.set(reply.now, asked, answered)

    def send(self, frame: bytes) -> None:
        self._outbox.put_nowait(frame)

    def later(self, seconds: float, action: Callable[[], None]) -> None:
        asyncio.get_running_loop().call_later(seconds, action)

    def drop(self, error: BaccaratError) -> None:
        self._dropped = error

    def public_table(self, first: Snapshot) -> PublicTable:
        return PublicTable(first, self._verify)

    def tell(self, update: Update) -> None:
        if isinstance(update, Snapshot) and update.now is not None:
            self.clock.has_passed(update.now)
        elif isinstance(update, Time):
            self.store_down = update.store_down
        self._listener(update)
        self._wake()

    async def _leave_tables(self, ending: Closed) -> None:
        """The server keeps a seat for a while after a mere close, and the others would wait."""
        session, seats = self.session, list(self.session.seats.values())
        calls = [session.leave(seat.join.table, ending) for seat in seats if seat.seated]
        with suppress(TimeoutError):
            async with asyncio.timeout(_LEAVING_SECONDS):
                await self.until(lambda: all(call.reply for call in calls))

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def _run(self) -> None:
        session = self.session
        try:
            while True:
                try:
                    await self._use_one_socket()
                except BaccaratError as error:
                    if session.state.status == "connecting":
                        session.end(error)
                    if (pause := session.disconnected(error, time.monotonic())) is None:
                        return
                    await asyncio.sleep(pause)
        except Exception as error:
            failure = BaccaratError(f"the client stopped on {error!r}")
            failure.__cause__ = error
            session.end(failure)
        finally:
            session.end(Closed("the client is closed"))

    async def _use_one_socket(self) -> None:
        """Ends by raising why."""
        try:
            socket = await connect(
                self.address.ws_url,
                subprotocols=[Subprotocol(self._codec.subprotocol)],
                proxy=None if self.address.loopback else True,
                max_size=MAX_MESSAGE_BYTES,
                ping_interval=10,
                ping_timeout=10,
                close_timeout=1,
            )
        except (OSError, WebSocketException) as error:
            url = self.address.http_url
            raise ConnectionFailed(f"cannot connect to {url}: {explain(error)}") from error
        self._outbox, self._dropped = asyncio.Queue(), None
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._write(socket))
                tasks.create_task(self._greet())
                await self._read(socket)
        except ExceptionGroup as group:
            socket.transport.abort()
            raise group.exceptions[0] from group.exceptions[0].__cause__
        finally:
            try:
                await socket.close()
            finally:
                socket.transport.abort()

    async def _read(self, socket: ClientConnection) -> NoReturn:
        try:
            while self._dropped is None:
                self.session.receive(read_frame(self._codec, await socket.recv(decode=False)))
                self._wake()
        except ConnectionClosed as closed:
            frame = closed.rcvd
            raise (closing(frame.code, frame.reason) if frame else closing(None)) from None
        raise self._dropped

    async def _write(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):  # `_read` is about to learn why.
            while True:
                await socket.send(await self._outbox.get(), text=not self._codec.binary)

    async def _greet(self) -> None:
        try:
            async with asyncio.timeout(_GREETING_SECONDS):
                await self.set_clock(greeting=True)
                self.session.connected(time.monotonic())
                await self.until(lambda: self.session.state.status == "online")
        except TimeoutError:
            raise ConnectionFailed(f"{self.address.http_url} did not answer in time") from None
        while True:
            await asyncio.sleep(_CLOCK_SECONDS)
            await self.set_clock()
