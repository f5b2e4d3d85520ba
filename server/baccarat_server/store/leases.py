"""One lease for each process. Its tables and its players' presence last as long as it does."""

import asyncio
import logging
import time
from collections.abc import Collection

from msgspec import Struct

from baccarat_server.redis_link.link import Store
from baccarat_server.tasks import at_most

log = logging.getLogger(__name__)

_LONGER_THAN_A_LEASE_SECONDS = 2.5
_POLL_SECONDS = 0.1


class _Renewal(Struct):
    now: int
    set_back_by: int
    next_end: int


class Claim(Struct, frozen=True):
    """Those `tables` that we lead. `inherited` counts those just taken over from another."""

    tables: list[str]
    inherited: int


async def renew(store: Store) -> float:
    """Keep our lease, end those that have run out, and read the clock.

    Returns the seconds until the next lease runs out, unless it is renewed.
    """
    asked_at = time.monotonic()
    renewal = await store.leases.script_as(_Renewal, "lease_renew", process=store.process)
    store.clock.sample(asked_at, renewal.now)
    if renewal.set_back_by:
        seconds = renewal.set_back_by / 1000
        log.warning("Redis's clock went back %.0f s; the tables keep their pace", seconds)
    return (renewal.next_end - renewal.now + 1) / 1000


async def claim_tables(store: Store, only: Collection[str] | None = None) -> Claim:
    """Lead every table that is awake and has no leader."""
    return await store.leases.script_as(Claim, "tables_claim", process=store.process, tables=only)


async def claim_publishing(store: Store) -> str | None:
    """Publish to MQTT for as long as our lease lasts, or return None if another process does.

    The result is the same for all of a house's publishers, and cannot be guessed from outside.
    """
    identity = await store.leases.script("publisher_claim", process=store.process)
    return identity.decode() if identity else None


async def balance(store: Store, led: int) -> None:
    """Even out the tables among the processes, a few at a time. We lead `led` of them."""
    await store.tables.script("tables_balance", process=store.process, led=led)


async def resign(store: Store) -> None:
    """Hand everything over now, instead of when the lease runs out."""
    await store.leases.script("lease_resign", process=store.process)


async def read_live_processes(store: Store) -> list[str]:
    return [process.decode() for process in await store.reads.script("leases_read")]


async def wait_for_none(store: Store) -> None:
    """Give the lease of a server that has just been killed time to run out."""

    async def poll() -> None:
        while await read_live_processes(store):
            await asyncio.sleep(_POLL_SECONDS)

    await at_most(_LONGER_THAN_A_LEASE_SECONDS, poll())
