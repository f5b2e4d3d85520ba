"""A table's public view as it is stored: whole now and then, with the steps since beside it."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal

from msgspec import Raw, ValidationError, msgpack
from msgspec.structs import replace

from baccarat_protocol.wire.codecs import MALFORMED, is_unknown_event
from baccarat_protocol.wire.events import (
    BettingOpen,
    Event,
    HistoryEvent,
    RoadsCleared,
    ShoeStarted,
    UnknownEvent,
)
from baccarat_protocol.wire.replies import Snapshot
from baccarat_protocol.wire.view import apply, first_view
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import stream_pages
from baccarat_server.redis_link.scripts import from_lua, to_lua
from baccarat_server.store import contests
from baccarat_server.table.hand_in_play import card_dealt
from baccarat_server.table.state import Notes, Phase
from baccarat_server.table.wallets import wallet_for

_decode_view = msgpack.Decoder(Snapshot).decode
_decode_one = msgpack.Decoder(Event).decode
_decode_known = msgpack.Decoder(tuple[Event, ...]).decode


class Damaged(StoreError):
    """A stored view, or a step beside it, cannot be read."""


def decode_events(packed: bytes) -> tuple[Event | UnknownEvent, ...]:
    try:
        return _decode_known(packed)
    except ValidationError:
        return tuple(map(_known_or_not, msgpack.decode(packed, type=list[Raw])))


def _known_or_not(packed: Raw) -> Event | UnknownEvent:
    fields = msgpack.decode(packed)
    return UnknownEvent(fields) if is_unknown_event(fields) else _decode_one(packed)


def fold(view: Raw, tail: Iterable[Raw]) -> Snapshot:
    try:
        events = (event for step in tail for event in decode_events(from_lua(step)))
        return reduce(apply, events, _decode_view(from_lua(view)))
    except (*MALFORMED, IndexError) as error:
        raise Damaged(f"its stored view cannot be read ({error})") from None


async def rebuild(store: Store, table: str, phase: Phase, notes: Notes) -> None:
    """Store the view that this shoe's history and the dealer's notes give."""
    stored = await store.reads.command(
        "HMGET", store.key("table", table), "seq", "round", "shoe", "closes_at"
    )
    seq, round_number, shoe, closes_at = map(int, stored)
    start = await store.reads.command("HGET", store.key("shoes", table), f"shoe_started {shoe}")
    started, *events = [
        msgpack.decode(packed, type=HistoryEvent)
        async for page in stream_pages(store, store.key("history", table), start)
        for _, (_, packed) in page
    ]
    assert isinstance(started, ShoeStarted)
    view = reduce(apply, events, first_view(started))
    if view.rules.reshuffle == "every_hand":
        # These roads began many shoes ago, and start afresh.
        view = apply(view, RoadsCleared(table, seq))
    view = replace(view, seq=seq, round=round_number, hand=len(view.roads.bead))
    number = await contests.latest_number(store, table)
    if number and wallet_for(table, number) == view.wallet:
        view = replace(
            view, contest=contests.fold(await contests.read_events(store, table, number))
        )
    if phase in ("betting", "dealing", "squeezing"):
        hand, closes_at = view.hand + 1, closes_at or notes.due
        opened_at, spots = closes_at - notes.pace.betting_ms, view.rules.open_spots(hand)
        opening = BettingOpen(table, seq, round_number, closes_at, opened_at, hand, False, spots)
        told: Literal["betting", "dealing"] = "betting" if phase == "betting" else "dealing"
        view = replace(apply(view, opening), phase=told, corrections=notes.corrections)
        for its_seq, card in enumerate(notes.shown, seq + 1 - len(notes.shown)):
            view = apply(view, card_dealt(view, its_seq, card))
        view = replace(view, squeeze=notes.squeezing.felt if notes.squeezing else None)
    else:
        view = replace(view, phase="waiting" if phase == "idle" else "result")
    if notes.cut_wanted:
        view = replace(apply(view, RoadsCleared(table, seq)), cut_wanted=notes.cut_wanted)
    packed = to_lua(msgpack.encode(view))
    await store.tables.script("view_replace", table=table, seq=seq, view=packed)
