"""Places a batch of bets with one script, and so with one fsync."""

import asyncio
from typing import Any

from msgspec import msgpack

from baccarat_server.redis_link.link import Store

# In place of a bet's total: the gateway found its stakes wrong, or its round not the current one.
BAD_STAKE = -1
WRONG_ROUND = -2

# For each table, five values a bet: player, round, rev, total, and the stakes as sorted JSON.
Batch = list[tuple[str, list[int | str]]]

# For each table, two values a bet: the balance and its version, or an error code and its detail.
# The detail of `stale_bet` is the current rev and stakes, and of the others the balance.
decode_answers = msgpack.Decoder(list[list[Any]]).decode


def place(store: Store, number: int, batch: Batch) -> "asyncio.Future[bytes]":
    """Batches are numbered from 1, and the next goes only when this one is answered."""
    return store.bets.script("bets_place", number, msgpack.encode(batch))
