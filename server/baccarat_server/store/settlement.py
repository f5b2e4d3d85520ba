"""Pays a round in chunks, so that Redis never stalls."""

import asyncio
from functools import cache

from msgspec import msgpack

from baccarat_server.redis_link.link import Store
from baccarat_server.store.ledger import judge
from baccarat_server.store.rounds import facts_if_held
from baccarat_server.table.state import Facts, Settle

CHUNK = 500

_decode_chunk = msgpack.Decoder(tuple[int, list[str]]).decode


async def settle_round(store: Store, order: Settle, unsettled: int) -> Facts | None:
    """The facts afterwards, or None if the table has moved on without us.

    The store counts the bettors it has paid, and takes only the chunk that starts at that count.
    """

    @cache
    def outcome(stakes: str) -> tuple[int, str]:
        verdict = judge(order.rules, order.hand, order.round, stakes)
        return verdict.returned, verdict.encode()

    def read(remaining: int) -> "asyncio.Future[bytes]":
        return store.tables.script("settlement_read", order.table, remaining, CHUNK)

    facts, reading = None, read(unsettled)
    for remaining in range(unsettled, 0, -CHUNK):
        start, positions = _decode_chunk(await reading)
        numbers = {stakes: number for number, stakes in enumerate(dict.fromkeys(positions), 1)}
        payload = ([outcome(stakes) for stakes in numbers], [numbers[each] for each in positions])
        paying = store.tables.script(
            "settlement_pay",
            *(store.process, order.table, order.seq, order.epoch, start),
            msgpack.encode(payload),
        )
        if remaining > CHUNK:
            reading = read(remaining - CHUNK)
        if (facts := facts_if_held(await paying)) is None:
            break
    return facts
