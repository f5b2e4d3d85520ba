"""The coordinator's reads and fenced writes. Only this module touches a shoe's secret."""

import logging
import secrets
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct, msgpack

from baccarat_protocol.wire.events import HistoryEvent, RoundVoid, ShoeEnded, ShoeStarted
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.scripts import from_lua, to_lua
from baccarat_server.store import contests, squeezes, views
from baccarat_server.store.feed import FeedPosition
from baccarat_server.table.settings import TableSettings
from baccarat_server.table.state import Facts, Notes, Phase, Saved, Secret, Step
from baccarat_server.table.wallets import wallet_of

log = logging.getLogger(__name__)

# SLOWLOG shows the first 128 bytes of an argument.
_SLOWLOG_PADDING = " " * 128

_decode_settings = msgspec.json.Decoder(TableSettings).decode


class _Saved(Struct):
    phase: Phase
    notes: Raw
    secret: str
    tail: list[Raw]
    view: Raw = Raw()


class _Loaded(Struct):
    facts: Raw
    saved: _Saved | None = None


class Asked(Struct, frozen=True):
    """A request `by` the person who deals. Another of the same name is a repeat."""

    by: str
    request: str
    remember_seconds: int


class _Turn(Struct):
    stored: _Loaded
    feed_position: FeedPosition
    done: bool
    deals: bool
    has_interest: bool


class Turn(NamedTuple):
    """A table as a request finds it: whether that is `done`, and whether its sender may deal."""

    saved: Saved | None
    facts: Facts
    feed_position: FeedPosition
    done: bool
    deals: bool
    has_interest: bool


async def load(store: Store, table: str) -> tuple[Saved | None, Facts] | None:
    """A table as stored (None if it is new) and its facts, or None if we do not lead it."""
    while reply := await store.tables.script("round_load", process=store.process, table=table):
        if found := await _unpack(store, table, msgpack.decode(reply, type=_Loaded)):
            return found
    return None


async def load_turn(store: Store, table: str, asked: Asked) -> Turn:
    while True:
        turn = await store.tables.script_as(
            _Turn, "dealing_read", table=table, by=asked.by, request=asked.request
        )
        if found := await _unpack(store, table, turn.stored):
            return Turn(*found, turn.feed_position, turn.done, turn.deals, turn.has_interest)


async def nudge(store: Store, table: str) -> None:
    await store.tables.script("table_nudge", table=table)


async def _unpack(store: Store, table: str, loaded: _Loaded) -> tuple[Saved | None, Facts] | None:
    """None if the view had to be rebuilt, and so must be read again."""
    facts, saved = _facts(from_lua(loaded.facts)), loaded.saved
    if saved is None:
        return None, facts
    notes = msgpack.decode(from_lua(saved.notes), type=Notes)
    try:
        view = views.fold(saved.view, saved.tail)
    except views.Damaged as damage:
        await views.rebuild(store, table, saved.phase, notes)
        log.warning("Rebuilt the view of table %s from its history: %s", table, damage)
        return None
    secret = msgspec.json.decode(saved.secret, type=Secret)
    return Saved(saved.phase, view, notes, secret), facts


async def read_facts(store: Store, table: str, seq: int) -> Facts | None:
    """None if we no longer lead the table, or it is not at `seq`."""
    return facts_if_held(
        await store.tables.script("round_facts", process=store.process, table=table, seq=seq)
    )


async def take_step(store: Store, step: Step, asked: Asked | None = None) -> Facts | None:
    """The facts after the step, or None if it was refused and nothing changed."""
    view, board = step.view, step.past_shoe
    # The view is stored about once a round, and the events since then beside it.
    whole = step.phase not in ("betting", "dealing", "squeezing") or step.new_secret
    reply = await store.tables.script(
        "round_step",
        process=store.process,
        asked=asked,
        table=view.table,
        real_cards=view.rules.real_cards,
        after_seq=step.after_seq,
        after_entropy=step.after_entropy,
        cut_wanted=step.notes.cut_wanted,
        squeeze=squeezes.awaited(step.notes.squeezing),
        epoch=step.epoch,
        stamp=secrets.token_hex(8),
        seq=view.seq,
        phase=step.phase,
        voids=isinstance(step.events[0], RoundVoid),
        round=view.round,
        closes_at=view.closes_at,
        set_back=step.set_back,
        min_bet=view.rules.min_bet,
        shoe=view.shoe,
        wallet=wallet_of(view),
        contest=contests.part_of(step),
        notes=_packed(step.notes),
        events=_packed(step.events),
        view=_packed(view) if whole else None,
        history=[_filed(each, step) for each in step.events if isinstance(each, HistoryEvent)],
        board=board and {"id": f"{board.shoe}-0", "shoe": _packed(board)},
        secret=step.new_secret and _SLOWLOG_PADDING + msgspec.json.encode(step.new_secret).decode(),
    )
    return facts_if_held(reply)


async def fall_asleep(store: Store, table: str, seq: int, nudges: int) -> None:
    """Leave a table with no leader until it is nudged, unless it has been since it had `nudges`."""
    await store.tables.script(
        "table_sleep", process=store.process, table=table, seq=seq, nudges=nudges
    )


def facts_if_held(reply: bytes | None) -> Facts | None:
    return None if reply is None else _facts(reply)


def _facts(packed: bytes) -> Facts:
    fields = msgpack.decode(packed)
    fields["settings"] = _decode_settings(fields.get("settings", ""))
    return msgspec.convert(fields, Facts)


def _filed(event: HistoryEvent, step: Step) -> dict[str, Any]:
    """A shoe change is filed under the round before it, which may be far below a new one."""
    if isinstance(event, ShoeStarted | ShoeEnded):
        index = f"{event.__struct_config__.tag} {event.shoe}"
        return {"id": f"{step.after_round}-{event.seq}", "event": _packed(event), "index": index}
    return {"id": f"{event.round}-{event.seq}", "event": _packed(event)}


def _packed(value: object) -> Raw:
    return to_lua(msgpack.encode(value))
