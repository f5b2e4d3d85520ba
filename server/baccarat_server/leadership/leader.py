"""Keeps this process's lease, and a coordinator for each table that it leads."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping

from baccarat_server import metrics
from baccarat_server.leadership.coordinator import Coordinator
from baccarat_server.leadership.time_slices import TimeSlices
from baccarat_server.redis_link.link import Store
from baccarat_server.store import leases, presence, tables
from baccarat_server.store.feed import Entry, Gap, LeaseEnded, Nudge, TablesChanged, Woken
from baccarat_server.table.settings import TableSettings

log = logging.getLogger(__name__)

_BEAT_SECONDS = 0.4
_BALANCE_SECONDS = 0.5
_DEAL_REVIEW_SECONDS = 1
_PUT_AWAY_SECONDS = 10


class Leader:
    def __init__(
        self, store: Store, configured: Mapping[str, TableSettings], unused_table_days: float
    ) -> None:
        self._store = store
        self._configured = configured
        self._unused_table_days = unused_table_days
        self._coordinators: dict[str, Coordinator] = {}
        self._turns = TimeSlices()
        # The tables that may have no leader. None stands for all of them.
        self._vacant: set[str] | None = None
        self._vacancy = asyncio.Event()
        self._vacancy.set()

    def count_led(self) -> int:
        return len(self._coordinators)

    def count_stalled(self) -> int:
        return sum(coordinator.is_stalled for coordinator in self._coordinators.values())

    def notice(self, entry: Entry) -> None:
        match entry:
            case Nudge(table) if table in self._coordinators:
                self._coordinators[table].nudge()
            case Woken(table):
                self._offer(table)
                if table in self._coordinators:
                    self._coordinators[table].nudge()
            case LeaseEnded(process) if process != self._store.process:
                self._offer(None)
            case LeaseEnded() | TablesChanged() | Gap():
                self._offer(None)
                for coordinator in self._coordinators.values():
                    coordinator.nudge()

    async def run(self) -> None:
        store = self._store
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_lease())
            for seconds, chore in (
                (_PUT_AWAY_SECONDS, lambda: tables.put_away(store, self._unused_table_days)),
                (_BALANCE_SECONDS, lambda: leases.balance(store, self.count_led())),
                (_DEAL_REVIEW_SECONDS, lambda: presence.review_deals(store)),
            ):
                tasks.create_task(_every(seconds, chore))
            while True:
                await self._vacancy.wait()
                self._vacancy.clear()
                vacant, self._vacant = self._vacant, set()
                if vacant is None and not await tables.read_names(store):
                    log.warning("Redis has lost all its data, so the house starts afresh")
                    await tables.publish(store, self._configured)
                claim = await leases.claim_tables(store, vacant)
                if inherited := claim.inherited:
                    log.info("Took over %d table%s", inherited, "s" if inherited > 1 else "")
                    metrics.TAKEOVERS.inc(inherited)
                for table in claim.tables:
                    if table not in self._coordinators:
                        self._coordinators[table] = Coordinator(store, table, self._turns)
                        tasks.create_task(self._coordinate(table))

    def _offer(self, table: str | None) -> None:
        if table is None:
            self._vacant = None
        elif self._vacant is not None:
            self._vacant.add(table)
        self._vacancy.set()

    async def _coordinate(self, table: str) -> None:
        await self._coordinators[table].run()
        del self._coordinators[table]
        # The table may have come back to us while its coordinator was on the way out.
        self._offer(table)

    async def _keep_lease(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            pause = min(_BEAT_SECONDS, await leases.renew(self._store))
            due = loop.time() + pause
            await asyncio.sleep(pause)
            metrics.LOOP_LAG.observe(max(0, loop.time() - due))


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await chore()
        await asyncio.sleep(seconds)
