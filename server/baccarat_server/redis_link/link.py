"""A process's link to the store: its lanes, its lease's token and the store's clock."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Literal

from redis.asyncio.connection import AbstractConnection

from baccarat_server.redis_link import admission, house, rights
from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.clock import Clock
from baccarat_server.redis_link.errors import NewerFormat, StoreError, UnfitStore
from baccarat_server.redis_link.lane import FAILURES, REPLY_SECONDS, Admitted, Lane
from baccarat_server.tasks import running

log = logging.getLogger(__name__)

_INSPECTION_SECONDS = 2
_MOST_TROUBLES_LOGGED = 20


# A server founds a house where there is none. A command only opens one. A reader takes the house as
# it finds it, in any format up to ours, and writes nothing by connecting.
Role = Literal["server", "command", "reader"]


class Store:
    """Each kind of work has a lane of its own, so that none waits behind another.

    A `quiet` one logs no outages, because another link of the same server does.
    """

    def __init__(
        self, address: Address, role: Role, accepted_risks: Collection[str], quiet: bool = False
    ) -> None:
        self.address = address
        self.process = secrets.token_hex(8)
        self.clock = Clock()
        self.feed_seen = (0, 0)
        self.memory = admission.Memory()
        self._role = role
        self._quiet = quiet
        self._accepted_risks = accepted_risks
        self._run = ""
        self._replicas = address.replicas
        self._lost: set[Lane] = set()
        self._logged: set[str] = set()
        self.lanes: list[Lane] = []
        self.bets = self._lane()
        self.tables = self._lane()
        self.play = self._lane()
        self.players = self._lane()
        self.pools = self._lane()
        self.leases = self._lane()
        self.feed = self._lane()
        self.reads = self._lane()

    @property
    def is_up(self) -> bool:
        return not self._lost

    def key(self, *parts: object) -> str:
        return self.address.prefix + ":".join(map(str, parts))

    async def admit(self) -> Admitted:
        run_before = self._run
        connection = await self.address.connect()
        try:
            info = await admission.read_info(connection, self.address)
            self.memory = admission.memory_of(info)
            stored = await house.read_format(connection, self.address)
            safe = await admission.check_durability(
                connection, self.address, info, self._accepted_risks
            )
            await admission.load_scripts(connection)
            if self._role == "server" or (stored and self._role == "command"):
                if stored not in (None, house.FORMAT):
                    raise UnfitStore(f"its data has gone back to format {stored}; start again")
                await admission.replace_suspect_log(connection, self.address, info)
                may_lose = bool(self.address.sentinels) or not safe
                seen = self._run, *self.feed_seen
                if await house.open_house(connection, self.address, info, may_lose, seen):
                    log.warning("Redis may have lost writes, so every table starts a new shoe")
            self._follow_run(admission.run_of(info), run_before)
            await self._follow_replicas(connection, admission.count_replicas(info))
            if self._replicas:
                await rights.check_replica_wait(connection, self.address)
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        return Admitted(connection, self._replicas)

    async def try_once(self, where: str) -> None:
        """Raise StoreError if Redis cannot be used now. A lane would keep trying instead."""
        try:
            async with asyncio.timeout(3 * REPLY_SECONDS):
                await (await self.admit()).connection.disconnect()
        except UnfitStore:
            raise
        except FAILURES as error:
            reason = str(error) or "no reply"
            raise StoreError(f"cannot use the Redis at {where}: {reason}") from None

    async def inspect(self) -> None:
        """Settings, replicas and the primary can all change under a connection that stays open."""
        while True:
            await asyncio.sleep(_INSPECTION_SECONDS)
            try:
                async with asyncio.timeout(REPLY_SECONDS):
                    await (await self.admit()).connection.disconnect()
            except NewerFormat:
                raise
            except UnfitStore:
                self._reconnect()
            except FAILURES:
                pass  # The lanes find that out for themselves.

    def _follow_run(self, run: str, run_before: str) -> None:
        """Move every lane to a new primary, and never back to one that answers late."""
        if run == self._run:
            return
        if self._run != run_before:
            raise StoreError("the primary was replaced while we connected")
        if self._run:
            self._reconnect()
        self._run = run

    async def _follow_replicas(self, connection: AbstractConnection, count: int) -> None:
        """Wait for all of them, since any may be promoted, and never again for none."""
        wanted = max(count, min(1, self._replicas))
        if self.address.replicas_given or wanted == self._replicas:
            return
        if wanted < self._replicas:
            # The one that is missing may have just been promoted.
            await self.address.require_primary(connection)
        if wanted != self._replicas:
            noun = "replica" if wanted == 1 else "replicas"
            self._log(logging.INFO, "Writes now wait for %d %s", wanted, noun)
            self._replicas = wanted
            self._reconnect()

    def _reconnect(self) -> None:
        for lane in self.lanes:
            lane.reconnect()

    def _report(self, lane: Lane, trouble: str | None) -> None:
        """An idle lane cannot know that Redis is gone, so when one is down they all are."""
        if trouble is None:
            self._lost.remove(lane)
        else:
            self._lost.add(lane)
            if trouble not in self._logged and len(self._logged) < _MOST_TROUBLES_LOGGED:
                self._logged.add(trouble)
                self._log(logging.WARNING, "Lost Redis: %s", trouble)
        if self.is_up:
            self._logged.clear()
            self._log(logging.INFO, "Redis is back")
        for each in self.lanes:
            each.down = not self.is_up

    def _log(self, level: int, message: str, *values: object) -> None:
        if not self._quiet:
            log.log(level, message, *values)

    def _lane(self) -> Lane:
        generation, fenced = int(self._role == "server"), self._role != "reader"
        self.lanes.append(Lane(self.address.prefix, self.admit, self._report, generation, fenced))
        return self.lanes[-1]


@asynccontextmanager
async def open_store(
    url: str,
    role: Role = "command",
    accepted_risks: Collection[str] = admission.RISKS,
    quiet: bool = False,
) -> AsyncIterator[Store]:
    """Connect, or raise StoreError at once."""
    store = Store(Address.parse(url), role, accepted_risks, quiet)
    await store.try_once(store.address.shown)
    inspections = [store.inspect()] if role == "server" else []
    async with running(*inspections, *(lane.run() for lane in store.lanes)):
        yield store
