"""The two encodings, one for each websocket subprotocol."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

import msgspec

from baccarat_protocol.wire.events import Event, ShoeStarted
from baccarat_protocol.wire.notices import Notice
from baccarat_protocol.wire.replies import History, Reply, RoundRecord, Snapshot
from baccarat_protocol.wire.requests import Request, RequestId

ServerMessage = Reply | Event | Notice
KNOWN_TYPES = tuple(kind.__struct_config__.tag for kind in get_args(ServerMessage))

MAX_REQUEST_BYTES = 4096
MAX_NESTING = 128

# What a decoder raises on bad input.
MALFORMED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_WITH_RULES = frozenset({ShoeStarted, Snapshot, RoundRecord, History})


class Envelope(msgspec.Struct, frozen=True):
    """What can still be read of a message that is unknown or does not validate."""

    type: Any = None
    id: RequestId | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Codec:
    subprotocol: str
    binary: bool
    encode: Callable[[object], bytes]
    decode_request: Callable[[bytes], Request]
    decode_envelope: Callable[[bytes], Envelope]
    decode_untyped: Callable[[bytes], Any]
    _decode_known: Callable[[bytes], ServerMessage]

    def decode_server_message(self, payload: bytes) -> ServerMessage:
        """A message whose rules, or page of history, also keep the form they were published in."""
        try:
            message = self._decode_known(payload)
        except msgspec.ValidationError:
            match fields := self.decode_untyped(payload):
                case {"type": "history", "events": list()}:
                    known = fields | {"events": _known(fields["events"])}
                    message = msgspec.convert(known, History)
                case _:
                    raise
        if type(message) in _WITH_RULES:
            _keep_published(message, self.decode_untyped(payload))
        return message

    def too_deep(self, payload: bytes) -> bool:
        """Whether a well-formed payload nests past MAX_NESTING, even in fields we ignore."""
        level = [self.decode_untyped(payload)]
        for _ in range(MAX_NESTING):
            level = [inner for item in level for inner in _contents(item)]
            if not level:
                return False
        return any(isinstance(item, dict | list) for item in level)


def is_unknown_event(fields: object) -> bool:
    """Whether this is a table event that only a newer version has."""
    match fields:
        case {"type": str(kind), "table": str(), "seq": int()}:
            return kind not in KNOWN_TYPES
    return False


def _known(events: list[object]) -> list[object]:
    return [event for event in events if not is_unknown_event(event)]


def _keep_published(message: ServerMessage, fields: Any) -> None:
    match message:
        case ShoeStarted() | Snapshot():
            message.rules.received_as(fields["rules"])
        case RoundRecord():
            _keep_published(message.shoe_started, fields["shoe_started"])
        case History():
            message.received_as(fields)
            for event, its_fields in zip(message.events, _known(fields["events"]), strict=True):
                _keep_published(event, its_fields)


def _contents(item: object) -> list[object]:
    return list(item.values()) if isinstance(item, dict) else item if isinstance(item, list) else []


def _codec(name: str, module: Any) -> Codec:
    return Codec(
        f"baccarat.v1.{name}",
        module is msgspec.msgpack,
        module.Encoder().encode,
        module.Decoder(Request).decode,
        module.Decoder(Envelope).decode,
        module.Decoder().decode,
        module.Decoder(ServerMessage).decode,
    )


MSGPACK = _codec("msgpack", msgspec.msgpack)
JSON = _codec("json", msgspec.json)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
