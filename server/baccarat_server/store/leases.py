"""One lease for each process. Its tables and its players' presence last as long as it does."""

import time

from baccarat_server.redis_link.link import Store

LEASE_MS = 2000


async def renew(store: Store) -> None:
    """Keep our lease, end those that have run out, and read the clock."""
    asked_at = time.monotonic()
    store.clock.sample(asked_at, await store.leases.script("lease_renew", store.process, LEASE_MS))


async def claim_tables(store: Store) -> tuple[list[str], int]:
    """Lead every table that has no leader. Returns all of ours, and how many were taken over."""
    inherited, *tables = await store.leases.script("tables_claim", store.process, LEASE_MS)
    return [table.decode() for table in tables], inherited


async def resign(store: Store) -> None:
    """Hand everything over now, instead of when the lease runs out."""
    await store.leases.script("lease_resign", store.process)
