"""Redis's publish and subscribe, for news that may be dropped. Nothing here is stored or synced."""

import asyncio
import logging
from collections.abc import Callable

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.lane import FAILURES, REPLY_SECONDS, ask
from baccarat_server.tasks import at_most, running

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_REFUSED_RETRY_SECONDS = 10
_IDLE_SECONDS = 2


class Channel:
    """One channel, on two connections that no lane shares. `hear` is given our own messages too.

    `collect` is asked for a message after each `wake`, once the one before it has been sent.
    """

    def __init__(
        self,
        address: Address,
        name: str,
        collect: Callable[[], bytes | None],
        hear: Callable[[bytes], None],
    ) -> None:
        self.is_up = False
        self._address = address
        self._name = address.prefix + name
        self._collect = collect
        self._hear = hear
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self, seconds_between: float) -> None:
        was_refused = False
        while True:
            try:
                await self._converse(seconds_between)
            except ResponseError as refusal:
                if not was_refused:
                    log.info(
                        "Table talk and the peel reach only this process's connections (%s). "
                        "To share them, give Redis's user &%s* +publish +subscribe",
                        refusal,
                        self._address.prefix,
                    )
                was_refused = True
                await asyncio.sleep(_REFUSED_RETRY_SECONDS)
            except FAILURES:
                await asyncio.sleep(_RETRY_SECONDS)  # The lanes report a Redis that is gone.

    async def _converse(self, seconds_between: float) -> None:
        opened: list[AbstractConnection] = []
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                for _ in range(2):
                    opened.append(await self._address.connect())
                listener, speaker = opened
                await ask(listener, "SUBSCRIBE", self._name)
            self.is_up = True
            async with running(self._listen(listener)):
                await self._speak(speaker, seconds_between)
        finally:
            self.is_up = False
            self._collect()
            for connection in opened:
                await connection.disconnect(nowait=True)

    async def _speak(self, connection: AbstractConnection, seconds_between: float) -> None:
        while True:
            self._woken.clear()
            async with asyncio.timeout(REPLY_SECONDS):
                await ask(connection, "PUBLISH", self._name, self._collect() or b"")
            await asyncio.sleep(seconds_between)
            await at_most(_IDLE_SECONDS, self._woken.wait())

    async def _listen(self, connection: AbstractConnection) -> None:
        """We publish an empty message when there is no other, so silence means a dead line."""
        while True:
            async with asyncio.timeout(_IDLE_SECONDS + 2 * REPLY_SECONDS):
                *_, message = await connection.read_response()
            if message:
                self._hear(message)
