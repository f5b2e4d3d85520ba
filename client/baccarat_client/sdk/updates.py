"""What a user interface follows: every message, the connection's state, and each proof."""

import asyncio
from collections import deque
from dataclasses import dataclass
from typing import Literal, Self

from baccarat_client.sdk.errors import Closed, FellBehind
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.codecs import ServerMessage
from baccarat_protocol.wire.proofs import ProofError


@dataclass(frozen=True, slots=True)
class ConnectionState:
    """`online` means logged in and back at every table. `retry_in` is in seconds."""

    status: Literal["connecting", "online", "reconnecting", "closed"]
    reason: str | None = None
    retry_in: float | None = None


@dataclass(frozen=True, slots=True)
class Verified:
    """This round's cards are the ones that the link pinned before it had fixed."""

    table: str
    round: int


@dataclass(frozen=True, slots=True)
class ProofFailed:
    """The table broke its commitment. The SDK takes no more bets there."""

    table: str
    error: ProofError


@dataclass(frozen=True, slots=True)
class TableLost:
    """The table was closed, or would not have the client back after a reconnection."""

    table: str
    error: BaccaratError


Update = ServerMessage | ConnectionState | Verified | ProofFailed | TableLost


class Feed:
    """Updates in order, from when it was made until the client closes."""

    def __init__(self, backlog: int) -> None:
        self._backlog = backlog
        self._unread: deque[Update] = deque()
        self._arrived = asyncio.Event()
        self._ending: BaccaratError | None = None

    def put(self, update: Update) -> None:
        if len(self._unread) >= self._backlog:
            self.end(FellBehind(f"more than {self._backlog} updates were left unread"))
        if self._ending is None:
            self._unread.append(update)
            self._arrived.set()

    def end(self, ending: BaccaratError) -> None:
        self._ending = self._ending or ending
        self._arrived.set()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        while not self._unread:
            if self._ending:
                raise StopAsyncIteration if isinstance(self._ending, Closed) else self._ending
            self._arrived.clear()
            await self._arrived.wait()
        return self._unread.popleft()
