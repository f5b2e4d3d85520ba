"""Brings a house from an earlier format to this release's, one numbered step at a time.

Step N is the script `migrate_to_N`. It is atomic and looks at the format first, so a migration may
be interrupted, repeated, or run by several servers at once.
"""

import logging
from collections.abc import Collection

from baccarat_server.redis_link.admission import RISKS
from baccarat_server.redis_link.errors import UnfitStore
from baccarat_server.redis_link.house import FORMAT
from baccarat_server.redis_link.link import Store, open_store
from baccarat_server.store import leases

log = logging.getLogger(__name__)


async def read_format(store: Store) -> int:
    """A house that is yet to be founded will have this release's."""
    return int(await store.reads.command("HGET", store.key("house"), "format") or FORMAT)


async def migrate(url: str, accepted_risks: Collection[str] = RISKS) -> None:
    async with open_store(url, "reader", accepted_risks) as store:
        for number in range(await read_format(store) + 1, FORMAT + 1):
            await leases.wait_for_none(store)
            if not await store.tables.script(f"migrate_to_{number}", format=number):
                raise UnfitStore(
                    f"a server of an earlier release is running on {store.address.shown}; stop "
                    f"every one, and then this release will move the data to format {FORMAT}"
                )
            log.info("Moved the data to format %d, which earlier releases do not open", number)
