"""Places a batch of bets with one script, and so with one fsync."""

import asyncio
from typing import Any

from msgspec import msgpack

from baccarat_protocol.game.money import CEILING
from baccarat_protocol.game.rules import MOST_TIE_PAYS
from baccarat_server.redis_link.link import Store

# For each table, five values a bet: player, round, rev, total, and the stakes as sorted JSON. Where
# the gateway has found fault with a bet, `bad_stake` or `betting_closed` stands for its total.
Batch = list[tuple[str, list[int | str]]]

# For each table, two values a bet: the balance and its version, or an error code and its detail.
# The detail of `stale_bet` is the current rev and stakes, and of the others the balance.
decode_answers = msgpack.Decoder(list[list[Any]]).decode


def place(store: Store, number: int, batch: Batch) -> "asyncio.Future[bytes]":
    """Batches are numbered from 1, and the next goes only when this one is answered."""
    return store.bets.script(
        "bets_place", number=number, batch=batch, ceiling=CEILING, most_returned=1 + MOST_TIE_PAYS
    )
