"""Updates for `async for`."""

import asyncio
from collections import deque
from typing import Self

from baccarat_client.session.errors import Closed, FellBehind
from baccarat_client.session.updates import Update
from baccarat_protocol.errors import BaccaratError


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
