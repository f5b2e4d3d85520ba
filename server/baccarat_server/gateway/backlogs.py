"""Feed entries that wait for one crowded table, while those of other tables go ahead."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from baccarat_protocol.wire.notices import DealPressed, Position
from baccarat_server.store.feed import (
    Announced,
    Entered,
    Entry,
    Events,
    FeedPosition,
    News,
    ViewReplaced,
)
from baccarat_server.store.ledger import Settlement

_MOST_WAITING = 200


def table_of(entry: Entry | None) -> str | None:
    """The table whose members must hear this entry in order with its events."""
    match entry:
        case Events((first, *_)):
            return first.table
        case Settlement(table=table) | Announced(table) | Entered(table) | ViewReplaced(table):
            return table
        case News(message=Position(table) | DealPressed(table)):
            return table
    return None


class Backlogs:
    """Each table's entries are given to `take_in` in order, by a task that ends with the last."""

    def __init__(self, take_in: Callable[[FeedPosition, Entry], Awaitable[None]]) -> None:
        self._take_in = take_in
        self._waiting: dict[str, deque[tuple[FeedPosition, Entry]]] = {}
        self._progress = asyncio.Event()

    def __contains__(self, table: str) -> bool:
        return table in self._waiting

    async def add(
        self, table: str, position: FeedPosition, entry: Entry, tasks: asyncio.TaskGroup
    ) -> None:
        """A full backlog holds the feed up, which in the end costs a Gap and no memory."""
        while len(self._waiting.get(table, ())) >= _MOST_WAITING:
            await self._progress.wait()
        if table not in self._waiting:
            self._waiting[table] = deque()
            tasks.create_task(self._work_off(table))
        self._waiting[table].append((position, entry))

    async def pass_beyond(self, position: FeedPosition, table: str | None = None) -> None:
        """Wait until nothing up to `position` waits for this table, or with None for any."""
        for name in list(self._waiting) if table is None else [table]:
            while (waiting := self._waiting.get(name)) and waiting[0][0] <= position:
                await self._progress.wait()

    async def _work_off(self, table: str) -> None:
        waiting = self._waiting[table]
        while waiting:
            await self._take_in(*waiting[0])
            waiting.popleft()
            self._progress.set()
            self._progress.clear()
            await asyncio.sleep(0)
        del self._waiting[table]
