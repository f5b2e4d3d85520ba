"""Which process publishes to MQTT. It does so for as long as its own lease lasts."""

from baccarat_server.store.house import Store
from baccarat_server.store.leases import LEASE_MS


async def claim(store: Store) -> bool:
    """Become the publisher unless a live process is. Returns whether this process now is."""
    return bool(await store.leases.script("publisher_claim", store.process, LEASE_MS))
