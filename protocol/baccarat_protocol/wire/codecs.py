"""The two encodings, one for each websocket subprotocol."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from baccarat_protocol.wire.events import Event
from baccarat_protocol.wire.notices import Notice
from baccarat_protocol.wire.replies import Reply
from baccarat_protocol.wire.requests import Request, RequestId

ServerMessage = Reply | Event | Notice

MAX_REQUEST_BYTES = 4096
MAX_NESTING = 128

# What a decoder raises on bad input.
MALFORMED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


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
    decode_server_message: Callable[[bytes], ServerMessage]
    decode_envelope: Callable[[bytes], Envelope]
    decode_untyped: Callable[[bytes], object]

    def too_deep(self, payload: bytes) -> bool:
        """Whether a well-formed payload nests past MAX_NESTING, even in fields we ignore."""
        level = [self.decode_untyped(payload)]
        for _ in range(MAX_NESTING):
            level = [inner for item in level for inner in _contents(item)]
            if not level:
                return False
        return any(isinstance(item, dict | list) for item in level)


def _contents(item: object) -> list[object]:
    return list(item.values()) if isinstance(item, dict) else item if isinstance(item, list) else []


def _codec(name: str, module: Any) -> Codec:
    return Codec(
        f"baccarat.v1.{name}",
        module is msgspec.msgpack,
        module.Encoder().encode,
        module.Decoder(Request).decode,
        module.Decoder(ServerMessage).decode,
        module.Decoder(Envelope).decode,
        module.Decoder().decode,
    )


MSGPACK = _codec("msgpack", msgspec.msgpack)
JSON = _codec("json", msgspec.json)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
