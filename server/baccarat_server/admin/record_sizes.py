"""Finds how far back a house's records go before they come to a given size."""

from collections.abc import AsyncIterator

from msgspec import msgpack

from baccarat_protocol.wire.events import HistoryEvent
from baccarat_server.maintenance import audit_reads
from baccarat_server.maintenance.checkpoints import read_era
from baccarat_server.redis_link.link import Store
from baccarat_server.store import tables
from baccarat_server.store.ledger import LedgerEntry

# Records are weighed in runs of this share of the size, so that millions take little memory.
_RUNS_IN_SIZE = 256


async def start_of_newest(store: Store, size: int) -> int:
    """The time from which the ledger and the histories come to about `size` bytes, or less."""
    era = await read_era(store)
    last = await audit_reads.read_latest_entry(store)
    streams: list[AsyncIterator[tuple[int, LedgerEntry | HistoryEvent]]] = [
        audit_reads.read_ledger(store, last, era.archived if era else 0),
        *(audit_reads.read_history(store, name) for name in await tables.read_names(store)),
    ]
    runs = [run for stream in streams async for run in _runs(stream, size // _RUNS_IN_SIZE)]
    for ends_at, weight in sorted(runs, reverse=True):
        size -= weight
        if size < 0:
            return ends_at + 1
    return 0


async def _runs(
    records: AsyncIterator[tuple[int, LedgerEntry | HistoryEvent]], least: int
) -> AsyncIterator[tuple[int, int]]:
    """The time of each run's last record, and the run's bytes."""
    weight = 0
    async for _, record in records:
        weight += len(msgpack.encode(record))
        if weight >= least:
            yield record.at, weight
            weight = 0
    if weight:
        yield record.at, weight
