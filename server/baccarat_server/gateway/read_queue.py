"""The last of the three queues: reads, shared among connections by what each has cost lately.

A cost is in units of one history event read and sent, which is about 10 microseconds.
"""

import heapq
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from itertools import count
from math import log2
from time import monotonic
from typing import Any

from baccarat_protocol.wire.errors import Refused
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.request_order import Read

MOST_PER_CONNECTION = 1000
# Once the process has this many waiting, only a connection with few may add to them.
CROWDED, MOST_WHEN_CROWDED = 20_000, 8
# No read starts while this much is under way. That bounds the reading that a bet can find ahead
# of it, in one turn of the loop and in Redis.
COST_AT_ONCE = 400
HALF_LIFE_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Reading:
    """`cost` is asked again at the start, since another reader may have done the work by then."""

    request: Read
    cost: Callable[[], int]
    answer: Callable[[], Awaitable[None]]


@dataclass(slots=True)
class _Line:
    """The connections whose next read is of one kind, as a heap, and what that kind has cost."""

    waiting: list[tuple[float, int, Connection]] = field(default_factory=list)
    spent: int = 0


class ReadQueue:
    """A connection's reads run one at a time, in order.

    The kinds of read that are waiting get equal shares, so that a thousand pages which each ask
    for the odds once do not hold up the lobby. Within a kind, the lightest reader goes next.

    What a connection has cost halves every HALF_LIFE_SECONDS. It is kept as `read_rank`: its
    logarithm plus the time in half-lives, which stays the same as the cost decays. So ranks from
    different moments can be compared, and a heavy read that has waited comes to the front.
    """

    def __init__(
        self,
        spawn: Callable[[Coroutine[Any, Any, None]], object],
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self._spawn = spawn
        self._clock = clock
        self._by_connection: dict[Connection, deque[Reading]] = {}
        self._lines: defaultdict[type, _Line] = defaultdict(_Line)
        self._level = 0
        self._arrivals = count()
        self._size = 0
        self._cost_under_way = 0

    def add(self, connection: Connection, reading: Reading) -> None:
        own = self._by_connection.get(connection)
        if own is None:
            self._by_connection[connection] = deque([reading])
            self._line_up(connection, reading)
        elif len(own) < (MOST_PER_CONNECTION if self._size < CROWDED else MOST_WHEN_CROWDED):
            own.append(reading)
        else:
            raise Refused("rate_limited", "too many reads are waiting; let some be answered first")
        self._size += 1
        self._start_some()

    def charge(self, connection: Connection, cost: int) -> None:
        connection.read_rank = self._rank_with(connection, cost)

    def _rank_with(self, connection: Connection, cost: int) -> float:
        now = self._clock() / HALF_LIFE_SECONDS
        return now + log2(cost + 2 ** (connection.read_rank - now))

    def _line_up(self, connection: Connection, reading: Reading) -> None:
        rank = self._rank_with(connection, reading.cost())
        line = self._lines[type(reading.request)]
        # A kind saves nothing up while it is idle.
        line.spent = max(line.spent, self._level)
        heapq.heappush(line.waiting, (rank, next(self._arrivals), connection))

    def _start_some(self) -> None:
        while self._cost_under_way < COST_AT_ONCE and (
            lines := [line for line in self._lines.values() if line.waiting]
        ):
            line = min(lines, key=lambda line: line.spent)
            connection = heapq.heappop(line.waiting)[2]
            if not connection.is_open:
                self._size -= len(self._by_connection.pop(connection))
                continue
            cost = self._by_connection[connection][0].cost()
            self.charge(connection, cost)
            self._level = line.spent
            line.spent += cost
            self._cost_under_way += cost
            self._spawn(self._run(connection, cost))

    async def _run(self, connection: Connection, cost: int) -> None:
        own = self._by_connection[connection]
        await connection.attempt(own[0].request.id, own[0].answer())
        own.popleft()
        self._size -= 1
        self._cost_under_way -= cost
        if own:
            self._line_up(connection, own[0])
        else:
            del self._by_connection[connection]
        self._start_some()
