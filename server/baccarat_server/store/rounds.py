"""The coordinator's reads and fenced writes. Only this module touches a shoe's secret."""

import secrets

import msgspec
from msgspec import msgpack

from baccarat_protocol.wire.events import (
    BettingClosed,
    BettingOpen,
    HistoryEvent,
    Result,
    ShoeEnded,
    ShoeStarted,
)
from baccarat_server.redis_link.link import Store
from baccarat_server.store.tables import fold_view, purse_of
from baccarat_server.table.settings import TableSettings
from baccarat_server.table.state import Facts, Notes, Saved, Secret, Step

# SLOWLOG shows the first 128 bytes of an argument.
_SLOWLOG_PADDING = b" " * 128

_decode_settings = msgspec.json.Decoder(TableSettings).decode


async def load(store: Store, table: str) -> tuple[Saved | None, Facts] | None:
    """A table as stored (None if it is new) and its facts, or None if we do not lead it."""
    reply = await store.tables.script("round_load", store.process, table)
    if reply is None:
        return None
    facts, notes, secret, checkpoint, tail = reply
    saved = notes and Saved(
        fold_view(checkpoint, tail),
        msgpack.decode(notes, type=Notes),
        msgspec.json.decode(secret, type=Secret),
    )
    return saved, _facts(facts)


async def read_facts(store: Store, table: str, seq: int) -> Facts | None:
    """None if we no longer lead the table, or it is not at `seq`."""
    return facts_if_held(await store.tables.script("round_facts", store.process, table, seq))


async def take_step(store: Store, step: Step) -> Facts | None:
    """The facts after the step, or None if it was refused and nothing changed."""
    view, events = step.view, step.events
    opens = isinstance(events[-1], BettingOpen)
    history: list[bytes | str] = []
    for event in events:
        if isinstance(event, HistoryEvent):
            # A shoe change is filed under the round before it, which may be far below a new one.
            round_number = getattr(event, "round", step.after_round)
            is_boundary = isinstance(event, ShoeStarted | ShoeEnded)
            index = f"{event.__struct_config__.tag} {event.shoe}" if is_boundary else ""
            history += (f"{round_number}-{event.seq}", index, msgpack.encode(event))
    # The view is stored about once a round, and the events since then beside it.
    checkpoint = isinstance(events[-1], Result) or step.new_secret or view.phase == "waiting"
    reply = await store.tables.script(
        "round_step",
        store.process,
        view.table,
        step.after_seq,
        msgspec.json.encode(
            {
                "epoch": step.epoch,
                "stamp": secrets.token_hex(8),
                "seq": view.seq,
                "round": view.round,
                "opens": opens,
                "closes": isinstance(events[0], BettingClosed),
                "closes_at": view.closes_at if opens else 0,
                "shoe": view.shoe,
                "idle": view.phase in ("waiting", "paused"),
                "closed": step.notes.closed,
                "purse": purse_of(view) or "",
                "past_shoe": step.past_shoe.shoe if step.past_shoe else 0,
            }
        ),
        msgpack.encode(step.notes),
        msgpack.encode(events),
        msgpack.encode(view) if checkpoint else b"",
        _SLOWLOG_PADDING + msgspec.json.encode(step.new_secret) if step.new_secret else b"",
        msgpack.encode(step.past_shoe) if step.past_shoe else b"",
        *history,
    )
    return facts_if_held(reply)


def facts_if_held(reply: list[bytes | int] | None) -> Facts | None:
    return None if reply is None else _facts(reply)


def _facts(reply: list[bytes | int]) -> Facts:
    settings, *numbers = reply
    assert isinstance(settings, bytes)
    return msgspec.convert([_decode_settings(settings), *numbers], Facts, strict=False)
