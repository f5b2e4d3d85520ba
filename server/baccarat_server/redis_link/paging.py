"""Reads keys of any size a page at a time, so that Redis never stalls."""

from collections.abc import AsyncIterator
from typing import Any

from baccarat_server.redis_link.link import Store

FIELDS_PER_PAGE = 1000
# A ledger entry can hold a thousand bets.
_ENTRIES_PER_PAGE = 100

StreamEntry = tuple[bytes, list[bytes]]


async def stream_pages(
    store: Store, key: str, start: bytes = b"-", last: bytes = b"+"
) -> AsyncIterator[list[StreamEntry]]:
    """A stream's entries, from the id `start` to the id `last`."""
    while page := await store.reads.command("XRANGE", key, start, last, "COUNT", _ENTRIES_PER_PAGE):
        yield page
        if len(page) < _ENTRIES_PER_PAGE:
            return
        start = b"(" + page[-1][0]


async def scan_pages(store: Store, command: str, key: str) -> AsyncIterator[list[bytes]]:
    """Flat pairs from HSCAN or ZSCAN. A field may come twice, and then the later is the newer."""
    cursor = 0
    while True:
        cursor, flat = await store.reads.command(command, key, cursor, "COUNT", FIELDS_PER_PAGE)
        if flat:
            yield flat
        if int(cursor) == 0:
            return


async def key_pages(store: Store) -> AsyncIterator[list[str]]:
    """The names of the house's keys, without the prefix. A name may come twice."""
    cursor, prefix = 0, store.address.prefix
    while True:
        reply: Any = await store.reads.command(
            "SCAN", cursor, "MATCH", prefix + "*", "COUNT", FIELDS_PER_PAGE
        )
        cursor, keys = reply
        if keys:
            yield [key.decode().removeprefix(prefix) for key in keys]
        if int(cursor) == 0:
            return


def split_id(entry_id: bytes) -> tuple[int, int]:
    high, low = entry_id.split(b"-")
    return int(high), int(low)
