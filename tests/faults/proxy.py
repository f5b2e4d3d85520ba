"""A TCP proxy in front of Redis, which can stop a connection at an exact script call."""

import asyncio
import contextlib
import threading
from concurrent.futures import Future

import hiredis
import msgpack
import uvloop

from baccarat_server.redis_link.scripts import SCRIPTS

_SCRIPT_NAMES = {script.sha.encode(): name for name, script in SCRIPTS.items()}


class Trap:
    """Stalls the first connection to make a matching call: before Redis has it, or once it has run.

    `caller` is then the name of the door that the call came through, and `lane` its lane's key.
    """

    def __init__(self, script, matches, after_it_ran):
        self.script = script
        self.matches = matches
        self.after_it_ran = after_it_ran
        self.caller = self.lane = self.arguments = None
        self._sprung, self._delivers, self._answered = Future(), Future(), Future()

    async def sprung(self):
        async with asyncio.timeout(60):
            await asyncio.wrap_future(self._sprung)

    async def release(self):
        """Deliver what was held, even if its sender has gone, and return Redis's reply to it."""
        self._delivers.set_result(True)
        async with asyncio.timeout(60):
            return await asyncio.wrap_future(self._answered)

    def cut(self):
        """Lose what was held, and close the connection."""
        self._delivers.set_result(False)


class RedisProxy:
    """Runs on a thread of its own, so that a test may block while it starts a server."""

    def __init__(self, redis_port):
        self.redis_port = redis_port
        self.last_caller = {}
        self._traps = []
        self._listeners = []
        self._started = Future()
        self._thread = threading.Thread(target=lambda: uvloop.run(self._run()), daemon=True)
        self._thread.start()
        self._loop, self._closing = self._started.result()

    def door(self, name, login=""):
        """A Redis URL of its own for one server."""

        async def carry(reader, writer):
            with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.closing(writer):
                redis = await asyncio.open_connection("127.0.0.1", self.redis_port)
                await _Line(self, name, (reader, writer), redis).carry()

        listening = asyncio.start_server(carry, "127.0.0.1", 0)
        self._listeners.append(asyncio.run_coroutine_threadsafe(listening, self._loop).result())
        return f"redis://{login}127.0.0.1:{self._listeners[-1].sockets[0].getsockname()[1]}"

    def trap(self, script, matches=lambda arguments: True, *, after_it_ran):
        """`script` is a script's name or a plain command. `matches` is given its arguments."""
        self._traps.append(trap := Trap(script, matches, after_it_ran))
        return trap

    def disarm(self):
        """Forget the traps that have not sprung."""
        self._traps = []

    def close(self):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def spring(self, caller, command):
        name, lane, arguments = command[0].decode(), None, command[1:]
        if name == "EVALSHA":
            _, sha, _, _, lane, _, packed = command
            arguments = msgpack.unpackb(packed, unicode_errors="surrogateescape")
            name = _SCRIPT_NAMES.get(sha)
        self.last_caller[name] = caller
        for trap in self._traps:
            if trap.script == name and trap.matches(arguments):
                self._traps.remove(trap)
                trap.caller, trap.lane, trap.arguments = caller, lane, arguments
                return trap
        return None

    async def _run(self):
        closing = asyncio.Event()
        self._started.set_result((asyncio.get_running_loop(), closing))
        await closing.wait()
        for listener in self._listeners:
            listener.close()


class _Line:
    """One connection. Replies come in the order of the calls, so counting pairs them up."""

    def __init__(self, proxy, caller, server, redis):
        self._proxy = proxy
        self._caller = caller
        self._from_server, self._to_server = server
        self._from_redis, self._to_redis = redis
        self._trapped = {}

    async def carry(self):
        with contextlib.closing(self._to_redis):
            calls = asyncio.create_task(self._carry_calls())
            try:
                await self._carry_replies()
            finally:
                calls.cancel()

    async def _carry_calls(self):
        parser, count = hiredis.Reader(), 0
        with contextlib.suppress(OSError):
            while data := await self._from_server.read(65536):
                parser.feed(data)
                while command := parser.gets():
                    count += 1
                    if trap := self._proxy.spring(self._caller, command):
                        self._trapped[count] = trap
                        if not trap.after_it_ran and not await _stall(trap):
                            self._to_redis.close()
                            return
                    self._to_redis.write(hiredis.pack_command(tuple(command)))
        if self._trapped:
            await asyncio.wrap_future(self._trapped[max(self._trapped)]._answered)
        self._to_redis.close()

    async def _carry_replies(self):
        parser, count = hiredis.Reader(), 0
        while data := await self._from_redis.read(65536):
            parser.feed(data)
            while (reply := parser.gets()) is not False:
                count += 1
                if trap := self._trapped.get(count):
                    if trap.after_it_ran and not await _stall(trap):
                        return
                    trap._answered.set_result(reply)
                    del self._trapped[count]
            if not self._to_server.is_closing():
                self._to_server.write(data)


async def _stall(trap):
    trap._sprung.set_result(None)
    return await asyncio.wrap_future(trap._delivers)
