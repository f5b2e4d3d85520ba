"""A table's permanent record: its published events, past shoes, and each player's bets.

A history entry's id is its round and its `seq`.
"""

from typing import Any

from msgspec import msgpack

from baccarat_protocol.wire.events import HistoryEvent, Result, RoundVoid, ShoeEnded, ShoeStarted
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.replies import BetRecord, PastShoe
from baccarat_server.store import ledger
from baccarat_server.store.house import Store

MOST_BETS_SHOWN = 100

_decode_event = msgpack.Decoder(HistoryEvent).decode
_decode_past_shoe = msgpack.Decoder(PastShoe).decode
_decode_refusal = msgpack.Decoder(tuple[int, int, str, int, str]).decode


async def read_page(
    store: Store, table: str, start: str | None, backwards: bool, limit: int
) -> tuple[tuple[HistoryEvent, ...], str | None]:
    """Events from `start` (a round, or a cursor), and the cursor of the next page."""
    command, first, last = ("XREVRANGE", "+", "-") if backwards else ("XRANGE", "-", "+")
    entries = await store.reads.command(
        command, store.key("history", table), start or first, last, "COUNT", limit + 1
    )
    cursor = entries.pop()[0].decode() if len(entries) > limit else None
    return tuple(_decode_event(payload) for _, (_, payload) in entries), cursor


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
    paid_in, number, refusals = await store.reads.script("record_read", table, round_number, player)
    settled = None
    if paid_in:
        entry = await ledger.read_entry(store, paid_in)
        assert isinstance(entry, ledger.Settlement)
        [paid] = (line for line in entry.lines() if line.player == player)
        verdict = ledger.decode_verdict(entry.verdicts[paid.verdict - 1])
        settled = verdict.told(table, entry.purse, paid.balance, paid.version, paid.net)
        number = paid.last_bet
    bets: list[BetRecord] = []
    while number and len(bets) < MOST_BETS_SHOWN:
        entry = await ledger.read_entry(store, number)
        assert isinstance(entry, ledger.Bets)
        own = [line for line in entry.lines() if line.player == player]
        bets[:0] = (
            BetRecord(entry.at, line.rev, ledger.decode_stakes(line.stakes), line.balance, None)
            for line in own
        )
        number = own[0].previous
    for at, rev, stakes, balance, code in map(_decode_refusal, refusals):
        bets.append(BetRecord(at, rev, ledger.decode_stakes(stakes), balance, code))
    return tuple(sorted(bets, key=lambda bet: (bet.at, bet.rev))), settled
