"""A table's permanent record: its published events, past shoes, and each player's bets.

A history entry's id is its round and its `seq`.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any

from msgspec import Struct, msgpack

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import HistoryEvent, Result, RoundVoid, ShoeEnded, ShoeStarted
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.replies import BetRecord, PastShoe
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import key_pages, split_id, stream_pages
from baccarat_server.store import ledger
from baccarat_server.store.boundary import read_boundary

MOST_BETS_SHOWN = 100
# A ledger entry can hold hundreds of players' lines, so few are decoded in one turn of the loop.
_ENTRIES_AT_ONCE = 10

_decode_event = msgpack.Decoder(HistoryEvent).decode
_decode_past_shoe = msgpack.Decoder(PastShoe).decode


class _Refusal(Struct, array_like=True):
    at: int
    rev: int
    stakes: str
    balance: int
    code: str


class _OwnRound(Struct):
    """`paid_in` and `last_bet` are ledger entries, or 0."""

    paid_in: int
    last_bet: int
    refusals: list[_Refusal]


async def read_page(
    store: Store, table: str, start: str | None, backwards: bool, limit: int, oldest: str = "-"
) -> tuple[tuple[HistoryEvent, ...], str | None]:
    """Events from `start` (a round, or a cursor), and the cursor of the next page."""
    command, first, last = ("XREVRANGE", "+", oldest) if backwards else ("XRANGE", "-", "+")
    entries = await store.reads.command(
        command, store.key("history", table), start or first, last, "COUNT", limit + 1
    )
    cursor = entries.pop()[0].decode() if len(entries) > limit else None
    return tuple(_decode_event(payload) for _, (_, payload) in entries), cursor


async def read_public_page(
    store: Store, table: str, start: str | None, backwards: bool, limit: int
) -> tuple[tuple[HistoryEvent, ...], str | None]:
    """As read_page, but it begins with a whole shoe even while older ones are being deleted."""
    while True:
        boundary = await read_boundary(store, table)
        first = boundary.history_from.decode()
        high, is_cursor, low = (start or "0").partition("-")
        too_early = (int(high), int(low or 0)) < split_id(boundary.history_from)
        if too_early and is_cursor and not backwards:
            raise Refused("no_such_round", "this part of the history is archived")
        begin = first if too_early and not backwards else start
        page = await read_page(store, table, begin, backwards, limit, first)
        if await read_boundary(store, table) == boundary:
            return page


@contextlib.asynccontextmanager
async def unless_archived(store: Store, table: str, round_number: int) -> AsyncIterator[None]:
    """Around the reads of a round, whose records may be deleted at any point among them."""

    async def check() -> None:
        if 0 < round_number <= (await read_boundary(store, table)).archived:
            raise Refused("no_such_round", f"round {round_number} of {table} is archived")

    try:
        yield
    except Exception:
        await check()
        raise
    await check()


async def read_past_shoes(
    store: Store, table: str, before: int | None, limit: int
) -> tuple[PastShoe, ...]:
    start = "+" if before is None else max(0, before - 1)
    entries = await store.reads.command(
        "XREVRANGE", store.key("boards", table), start, "-", "COUNT", limit
    )
    return tuple(_decode_past_shoe(payload) for _, (_, payload) in entries)


async def read_outcome(store: Store, table: str, round_number: int) -> Result | RoundVoid | None:
    events, _ = await read_page(store, table, str(round_number), False, 1)
    if events and isinstance(events[0], Result | RoundVoid) and events[0].round == round_number:
        return events[0]
    return None


async def read_link_before(store: Store, table: str, round_number: int) -> str:
    """The link that had been published when this round opened."""
    [event], _ = await read_page(store, table, str(round_number - 1), True, 1)
    if isinstance(event, RoundVoid):
        # Only a shoe of real cards goes on after a void round, and it has no chain.
        return ""
    assert isinstance(event, Result | ShoeStarted)
    return event.proof.link if isinstance(event, Result) else event.link


async def read_shoe(store: Store, table: str, shoe: int) -> tuple[ShoeStarted, ShoeEnded | None]:
    ids = await store.reads.command(
        "HMGET", store.key("shoes", table), f"shoe_started {shoe}", f"shoe_ended {shoe}"
    )
    events: list[Any] = [
        entry_id and (await read_page(store, table, entry_id.decode(), False, 1))[0][0]
        for entry_id in ids
    ]
    return events[0], events[1]


async def read_own_round(
    store: Store, table: str, round_number: int, player: str
) -> tuple[tuple[BetRecord, ...], Settled | None]:
    """One player's latest bets on a round, refused ones too, oldest first, and their settlement."""
    found = await store.reads.script_as(
        _OwnRound, "record_read", table=table, round=round_number, player=player
    )
    settled, number = None, found.last_bet
    if found.paid_in:
        settled, number = await _read_settlement(store, found.paid_in, player)
    bets: list[BetRecord] = []
    while number and len(bets) < MOST_BETS_SHOWN:
        entry = await ledger.read_entry(store, number)
        assert isinstance(entry, ledger.Bets)
        own = entry.lines_of(player)
        bets[:0] = (
            BetRecord(entry.at, line.rev, ledger.decode_stakes(line.stakes), line.balance, None)
            for line in own
        )
        number = own[0].previous
    bets += map(_refused_bet, found.refusals)
    return tuple(sorted(bets, key=_as_sent)), settled


async def read_settlements(
    store: Store, table: str, rounds: Sequence[int], player: str
) -> tuple[Settled, ...]:
    """One player's settlements of those of these rounds that they had stakes on."""
    marks = [store.reads.command("HGET", store.key("paid", table, each), player) for each in rounds]
    # Where there was nothing to settle, the mark is below 0.
    numbers = [int(mark) for mark in await asyncio.gather(*marks) if mark and int(mark) > 0]
    found: list[tuple[Settled, int]] = []
    for start in range(0, len(numbers), _ENTRIES_AT_ONCE):
        some = numbers[start : start + _ENTRIES_AT_ONCE]
        found += await asyncio.gather(*(_read_settlement(store, each, player) for each in some))
    return tuple(settled for settled, _ in found)


async def read_all_past_shoes(store: Store, table: str, before: int) -> AsyncIterator[PastShoe]:
    async for page in stream_pages(store, store.key("boards", table), last=b"%d" % (before - 1)):
        for _, (_, payload) in page:
            yield _decode_past_shoe(payload)


async def read_refusals(
    store: Store, up_to: Mapping[str, int]
) -> AsyncIterator[tuple[str, int, str, BetRecord]]:
    """The table, round and player of each refused bet, up to these tables' rounds."""
    async for keys in key_pages(store):
        wanted = []
        for key in keys:
            match key.split(":"):
                case ["refused", table, number, player] if int(number) <= up_to.get(table, -1):
                    reading = store.reads.command("LRANGE", store.key(key), 0, -1)
                    wanted.append((table, int(number), player, reading))
        for table, round_number, player, reading in wanted:
            for refusal in await reading:
                yield (
                    table,
                    round_number,
                    player,
                    _refused_bet(msgpack.decode(refusal, type=_Refusal)),
                )


async def _read_settlement(store: Store, number: int, player: str) -> tuple[Settled, int]:
    """A player's line of this ledger entry, and the number of the entry with their last bet."""
    entry = await ledger.read_entry(store, number)
    assert isinstance(entry, ledger.Settlement)
    [paid] = (ledger.SettlementLine._make(row) for row in entry.rows() if row[0] == player)
    verdict = ledger.decode_verdict(entry.verdicts[paid.verdict - 1])
    settled = verdict.told(entry.table, entry.wallet, paid.balance, paid.version, paid.net)
    return settled, paid.last_bet


def _refused_bet(bet: _Refusal) -> BetRecord:
    return BetRecord(bet.at, bet.rev, ledger.decode_stakes(bet.stakes), bet.balance, bet.code)


def _as_sent(bet: BetRecord) -> tuple[int, int, int]:
    """Within a millisecond, a rev is refused on its merits, then accepted, then too old or late."""
    stage = {None: 1, "stale_bet": 2, "betting_closed": 2}.get(bet.refused, 0)
    return bet.at, bet.rev, stage
