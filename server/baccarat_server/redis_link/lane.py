"""One connection to Redis, on which calls are pipelined in order and never left in doubt."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from hiredis import pack_command
from msgspec import Raw, msgpack
from redis import exceptions as redis_errors
from redis.asyncio.connection import AbstractConnection

from baccarat_server.redis_link.errors import StoreError, StoreUnavailable
from baccarat_server.redis_link.scripts import SCRIPTS

Argument = str | bytes | int
_Shape = TypeVar("_Shape")

REPLY_SECONDS = 3
_REPLICA_WAIT_MS = 1000
_RETRY_SECONDS = 0.1
_MOST_CALLS_IN_FLIGHT = 500
_MOST_CALLS_TOGETHER = 25
# Each format has its own, which the migration to the next one shuts.
_GATE = "lane:format-2"

FAILURES = (redis_errors.RedisError, OSError, StoreError)
# Replies that say to try again on a new connection, which loads the scripts and finds the primary.
_TRY_AGAIN = frozenset(
    {"FENCED", "NOSCRIPT", "READONLY", "MASTERDOWN", "UNBLOCKED", "MISCONF", "BUSY", "NOREPLICAS"}
)


class Admitted(NamedTuple):
    """A checked connection, and how many replicas must have a write before it counts."""

    connection: AbstractConnection
    replicas: int


class _Call(NamedTuple):
    script: str | None
    arguments: tuple[Argument, ...]
    reply: "asyncio.Future[Any]"

    def resolve(self, reply: object) -> None:
        _resolve(self.reply, reply)


class _Calls(NamedTuple):
    """Several calls of one script, which goes through them in one run."""

    script: str
    each: list[Raw]
    replies: "list[asyncio.Future[Any]]"

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return (msgpack.encode({"each": self.each}),)

    def resolve(self, reply: Any) -> None:
        replies = [reply] * len(self.each) if isinstance(reply, StoreError) else reply
        for future, one in zip(self.replies, replies, strict=True):
            _resolve(future, _refusal(one) if isinstance(one, redis_errors.ResponseError) else one)


class Lane:
    """Whatever is queued goes out together, and shares one fsync.

    When a reply does not come, the calls are sent again on a new connection until one does. The
    new connection first fences the old one, so a copy delayed on the way changes nothing. Callers
    bound the queue: each has a call or so outstanding, and checks `down` before it adds one.

    `report` is given the reason each time that trying again has not helped, and None once it has.
    A lane with a `generation` above 0 keeps it in Redis, and so notices if the data is wiped.
    One that is not `fenced` writes nothing of its own, and suits only calls that may come late.
    """

    def __init__(
        self,
        prefix: str,
        admit: Callable[[], Awaitable[Admitted]],
        report: Callable[["Lane", str | None], None],
        generation: int,
        fenced: bool,
    ) -> None:
        self._fenced = fenced
        self.down = False
        self.generation = generation
        self._report = report
        self._stale = False
        self._prefix = prefix
        self._key = f"{prefix}lane:{secrets.token_hex(8)}"
        self._admit = admit
        self._link: Admitted | None = None
        self._queue: list[_Call | _Calls] = []
        # Those at the end of the queue that a call may still join, and their word for `together`.
        self._joinable: dict[str, _Calls] = {}
        self._together: str | None = None
        self._queued = asyncio.Event()

    def script(self, name: str, /, **arguments: object) -> "asyncio.Future[Any]":
        packed, together = msgpack.encode(arguments), SCRIPTS[name].together
        if together is None:
            return self._enqueue(name, (packed,))
        if together != self._together:
            self._together, self._joinable = together, {}
        calls = self._joinable.get(name)
        if calls is None or len(calls.each) == _MOST_CALLS_TOGETHER:
            self._queue.append(calls := _Calls(name, [], []))
            self._joinable[name] = calls
            self._queued.set()
        calls.each.append(Raw(packed))
        calls.replies.append(reply := asyncio.get_running_loop().create_future())
        return reply

    async def script_as(self, shape: type[_Shape], name: str, /, **arguments: object) -> _Shape:
        """A script that always answers with `reply`, decoded. It is sent only once awaited."""
        return msgpack.decode(await self.script(name, **arguments), type=shape)

    def command(self, *arguments: Argument) -> "asyncio.Future[Any]":
        """A plain command, which must be safe to send twice."""
        return self._enqueue(None, arguments)

    def require_up(self) -> None:
        if self.down:
            raise StoreUnavailable("the store cannot be reached; try again shortly")

    def reconnect(self) -> None:
        """Send the next calls on a new connection."""
        self._stale = True

    async def run(self) -> None:
        try:
            while True:
                await self._queued.wait()
                calls = self._queue[:_MOST_CALLS_IN_FLIGHT]
                del self._queue[:_MOST_CALLS_IN_FLIGHT]
                self._together = None
                if not self._queue:
                    self._queued.clear()
                for call, reply in zip(calls, await self._insist(calls), strict=False):
                    call.resolve(reply)
        finally:
            await self._hang_up()

    def _enqueue(
        self, script: str | None, arguments: tuple[Argument, ...]
    ) -> "asyncio.Future[Any]":
        reply = asyncio.get_running_loop().create_future()
        self._queue.append(_Call(script, arguments, reply))
        self._together = None
        self._queued.set()
        return reply

    async def _insist(self, calls: list[_Call | _Calls]) -> list[Any]:
        failures = 0
        while True:
            try:
                async with asyncio.timeout(REPLY_SECONDS * (1 + min(failures, 4))):
                    replies = await self._exchange(calls)
            except FAILURES as error:
                await self._hang_up()
                if self._fenced:
                    self.generation += 1
                failures += 1
                if failures > 1:
                    self._report(self, str(error) or "no reply")
                    await asyncio.sleep(_RETRY_SECONDS)
            else:
                if failures > 1:
                    self._report(self, None)
                return replies

    async def _exchange(self, calls: list[_Call | _Calls]) -> list[Any]:
        if self._stale or self._link is None:
            self._stale = False
            await self._hang_up()
            self._link = await self._admit()
            if self.generation:
                fence = {"lane": self._key, "generation": self.generation}
                await ask_script(self._link.connection, self._prefix, "lane_fence", **fence)
        connection, replicas = self._link
        commands = [self._command(call.script, call.arguments) for call in calls]
        if replicas:
            # WAIT counts only this connection's writes, and a repeated or read-only call makes
            # none. PUBLISH is replicated, so it stands in for all that came before.
            commands += [("PUBLISH", self._key, ""), ("WAIT", replicas, _REPLICA_WAIT_MS)]
        # redis-py's packing costs as much as the rest of a call. The stub admits only 1-tuples.
        packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]
        await connection.send_packed_command(packed)
        replies = [await _read(connection) for _ in commands]
        if replicas and isinstance(replies[-2], StoreError):
            raise replies[-2]  # Without the PUBLISH, the WAIT has proved nothing.
        if replicas and not (isinstance(replies[-1], int) and replies[-1] >= replicas):
            raise StoreError(
                "a replica has not confirmed the write (replicas=0 in the URL waits for none)"
            )
        return replies

    def _command(self, script: str | None, arguments: tuple[Argument, ...]) -> tuple[Argument, ...]:
        if script is None:
            return arguments
        return _script_command(script, self._prefix, self._key, self.generation, *arguments)

    async def _hang_up(self) -> None:
        link, self._link = self._link, None
        if link:
            await link.connection.disconnect(nowait=True)


def _script_command(
    name: str, prefix: str, lane_key: str, generation: int, *arguments: Argument
) -> tuple[Argument, ...]:
    return ("EVALSHA", SCRIPTS[name].sha, 2, prefix, lane_key, generation, *arguments)


async def ask(connection: AbstractConnection, *command: Argument) -> Any:
    """One command on a connection that no lane is using yet."""
    await connection.send_command(*command)
    return await connection.read_response()


async def ask_script(
    connection: AbstractConnection, prefix: str, name: str, /, **arguments: object
) -> Any:
    """One script, outside any lane. Only the migration to a later format fences it."""
    command = _script_command(name, prefix, prefix + _GATE, 0, msgpack.encode(arguments))
    return await ask(connection, *command)


async def _read(connection: AbstractConnection) -> Any:
    try:
        return await connection.read_response()
    except redis_errors.OutOfMemoryError:
        return StoreUnavailable("the store is full; try again later")
    except redis_errors.ResponseError as error:
        if (error.status_code or "") in _TRY_AGAIN:
            raise
        return _refusal(error)


def _refusal(error: redis_errors.ResponseError) -> StoreError:
    return StoreError(f"Redis refused a call: {error}")


def _resolve(future: "asyncio.Future[Any]", reply: object) -> None:
    if future.cancelled():
        return
    if isinstance(reply, StoreError):
        future.set_exception(reply)
    else:
        future.set_result(reply)


def pairs(flat: list[Any]) -> list[tuple[Any, Any]]:
    """Redis gives a map as one flat list."""
    return list(zip(flat[::2], flat[1::2], strict=True))
