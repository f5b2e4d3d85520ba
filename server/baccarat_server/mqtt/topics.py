"""The topics, and what each one holds."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from baccarat_protocol.game.roads import Roads
from baccarat_protocol.wire.codecs import JSON
from baccarat_protocol.wire.events import Event, Squeeze, UnknownEvent
from baccarat_protocol.wire.replies import Snapshot

ONLINE = b"online"
OFFLINE = b"offline"

# The fields that hold a player's id. Beside a `player_id`, `name` is theirs too.
_IDS = ("player_id", "by", "owner", "dealer_id")
_HAS_AN_ID = re.compile(f'"({"|".join(_IDS)})":'.encode())


class Message(NamedTuple):
    topic: str
    payload: bytes
    retain: bool


class Bookmark(msgspec.Struct, frozen=True):
    """How far a retained state had got. The commitment tells this house from an earlier one."""

    commitment: str = ""
    seq: int = 0

    @classmethod
    def read(cls, state: bytes) -> "Bookmark":
        try:
            return msgspec.json.decode(state, type=cls)
        except (ValueError, RecursionError):
            return cls()


@dataclass(frozen=True)
class Topics:
    prefix: str

    @property
    def status(self) -> str:
        return f"{self.prefix}/status"

    @property
    def every_state(self) -> str:
        return self._of("+", "state")

    def table_in(self, topic: str) -> str:
        return topic.rsplit("/", 2)[1]

    def online(self) -> Message:
        return Message(self.status, ONLINE, retain=True)

    def event(self, event: Event | UnknownEvent) -> Message:
        return Message(
            self._of(event.table, "events"),
            _without_players(_unspoilt(event) if isinstance(event, Squeeze) else event),
            retain=False,
        )

    def state(self, view: Snapshot) -> Message:
        state = msgspec.to_builtins(replace(view, roads=Roads()))
        del state["roads"]
        if view.squeeze:
            state["squeeze"] = _unspoilt(view.squeeze)
        state["scripted"] = view.rules.scripted
        state |= _real_cards_mark(view)
        return Message(self._of(view.table, "state"), _without_players(state), retain=True)

    def roads(self, view: Snapshot) -> Message:
        roads = asdict(view.roads) | ({"scripted": True} if view.rules.scripted else {})
        roads |= _real_cards_mark(view)
        return Message(self._of(view.table, "roads"), JSON.encode(roads), retain=True)

    def erasure(self, table: str) -> list[Message]:
        """The state goes last, since it is how a later publisher finds what is left to erase."""
        return [Message(self._of(table, kind), b"", retain=True) for kind in ("roads", "state")]

    def _of(self, table: str, kind: str) -> str:
        return f"{self.prefix}/tables/{table}/{kind}"


def _without_players(message: object) -> bytes:
    """A broker's readers may be people who could never reach the table."""
    payload = JSON.encode(message)
    return (
        JSON.encode(_blanked(msgspec.json.decode(payload)))
        if _HAS_AN_ID.search(payload)
        else payload
    )


def _blanked(value: object) -> object:
    """The fields stay, so that an event still decodes as on the websocket."""
    if isinstance(value, list):
        return [_blanked(each) for each in value]
    if not isinstance(value, dict):
        return value
    personal = (*_IDS, "name") if "player_id" in value else _IDS
    return {key: "" if key in personal else _blanked(each) for key, each in value.items()}


def _real_cards_mark(view: Snapshot) -> dict[str, bool]:
    return {"real_cards": True} if view.rules.real_cards else {}


def _unspoilt(squeeze: Squeeze) -> dict[str, Any]:
    """A sign draws no peel, so it is not told the card that is still face down."""
    fields: dict[str, Any] = msgspec.to_builtins(squeeze)
    if squeeze.turn:
        del fields["turn"]["card"]
    return fields
