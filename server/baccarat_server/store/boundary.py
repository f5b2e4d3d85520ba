"""Where a table's live records begin, once older ones are archived."""

from typing import NamedTuple

from baccarat_server.redis_link.link import Store


class Boundary(NamedTuple):
    """A table's rounds up to `archived` have no record here. Its history starts at a shoe."""

    archived: int
    history_from: bytes
    first_shoe: int


async def read_boundary(store: Store, table: str) -> Boundary:
    archived, history_from, first_shoe = await store.reads.command(
        "HMGET", store.key("table", table), *Boundary._fields
    )
    return Boundary(int(archived or 0), history_from or b"0-0", int(first_shoe or 0))
