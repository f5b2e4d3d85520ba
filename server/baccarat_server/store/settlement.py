"""Pays a round in chunks, so that Redis never stalls."""

import asyncio
from functools import cache

from msgspec import Struct, msgpack

from baccarat_protocol.game.money import CEILING
from baccarat_server.redis_link.link import Store
from baccarat_server.store.ledger import judge
from baccarat_server.store.rounds import facts_if_held
from baccarat_server.table.state import Facts, Settle

CHUNK = 500


class _Chunk(Struct):
    start: int
    stakes: list[str]


_decode_chunk = msgpack.Decoder(_Chunk).decode


async def settle_round(store: Store, order: Settle, unsettled: int) -> Facts | None:
    """The facts afterwards, or None if the table has moved on without us.

    The store counts the bettors it has paid, and takes only the chunk that starts at that count.
    """

    @cache
    def outcome(stakes: str) -> tuple[int, str]:
        verdict = judge(order.rules, order.hand, order.round, stakes)
        return verdict.returned, verdict.encode()

    def read(remaining: int) -> "asyncio.Future[bytes]":
        return store.tables.script(
            "settlement_read", table=order.table, remaining=remaining, chunk=CHUNK
        )

    facts, reading = None, read(unsettled)
    for remaining in range(unsettled, 0, -CHUNK):
        chunk = _decode_chunk(await reading)
        numbers = {stakes: number for number, stakes in enumerate(dict.fromkeys(chunk.stakes), 1)}
        outcomes = [outcome(stakes) for stakes in numbers]
        paying = store.tables.script(
            "settlement_pay",
            process=store.process,
            table=order.table,
            seq=order.seq,
            epoch=order.epoch,
            start=chunk.start,
            returns=[returned for returned, _ in outcomes],
            verdicts=[verdict for _, verdict in outcomes],
            numbers=[numbers[stakes] for stakes in chunk.stakes],
            ceiling=CEILING,
            void=order.hand is None,
        )
        if remaining > CHUNK:
            reading = read(remaining - CHUNK)
        if (facts := facts_if_held(await paying)) is None:
            break
    return facts
