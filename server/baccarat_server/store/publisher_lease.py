"""Which process publishes to MQTT. It does so for as long as its own lease lasts."""

from baccarat_server.redis_link.link import Store


async def claim(store: Store) -> str | None:
    """Become the publisher, or return None if another live process is.

    The result is the same for all of a house's publishers, and cannot be guessed from outside.
    """
    identity = await store.leases.script("publisher_claim", process=store.process)
    return identity.decode() if identity else None
