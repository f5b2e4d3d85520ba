"""A process's link to the store: its lanes, its lease's token and the store's clock."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from baccarat_server.store import admission
from baccarat_server.store.address import Address
from baccarat_server.store.clock import Clock
from baccarat_server.store.errors import StoreError
from baccarat_server.store.lane import FAILURES, REPLY_SECONDS, Admitted, Lane
from baccarat_server.tasks import running

log = logging.getLogger(__name__)


class Store:
    """Each kind of work has a lane of its own, so that none waits behind another."""

    def __init__(self, address: Address, serving: bool, accepted_risks: Collection[str]) -> None:
        self.address = address
        self.process = secrets.token_hex(8)
        self.clock = Clock()
        self.feed_seen = (0, 0)
        self._serving = serving
        self._accepted_risks = accepted_risks
        self._replicas = address.replicas or 0
        self.lanes: list[Lane] = []
        self.bets = self._lane("bets")
        self.tables = self._lane("tables")
        self.players = self._lane("players")
        self.leases = self._lane("leases")
        self.feed = self._lane("events")
        self.reads = self._lane("records")

    @property
    def is_up(self) -> bool:
        return not any(lane.down for lane in self.lanes)

    def key(self, *parts: object) -> str:
        return self.address.prefix + ":".join(map(str, parts))

    async def admit(self) -> Admitted:
        connection = await self.address.connect()
        try:
            info = await admission.read_info(connection, self.address)
            exists = await admission.check_format(connection, self.address)
            safe = await admission.check_settings(connection, self.address, self._accepted_risks)
            await admission.load_scripts(connection)
            if self._serving or exists:
                may_lose = bool(self.address.sentinels) or not safe
                if await admission.open_house(
                    connection, self.address, info, may_lose, self.feed_seen
                ):
                    log.warning("Redis may have lost writes, so every table starts a new shoe")
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        if self.address.replicas is None and info.get("connected_slaves", "0") != "0":
            self._replicas = 1
        return Admitted(connection, self._replicas)

    def _lane(self, name: str) -> Lane:
        self.lanes.append(Lane(name, self.address.prefix, self.admit))
        return self.lanes[-1]


@asynccontextmanager
async def open_store(
    url: str, *, serving: bool = False, accepted_risks: Collection[str] = admission.SAFE_SETTINGS
) -> AsyncIterator[Store]:
    """Connect, or raise StoreError at once. Only a server founds a house where there is none."""
    store = Store(Address.parse(url), serving, accepted_risks)
    try:
        async with asyncio.timeout(3 * REPLY_SECONDS):
            await (await store.admit()).connection.disconnect()
    except admission.UnfitStore:
        raise
    except FAILURES as error:
        reason = str(error) or "no reply"
        raise StoreError(f"cannot use the Redis at {store.address.shown}: {reason}") from None
    async with running(*(lane.run() for lane in store.lanes)):
        yield store
