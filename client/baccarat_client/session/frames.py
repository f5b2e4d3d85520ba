"""Reading the server's frames, even those of a newer version."""

from dataclasses import dataclass

from baccarat_protocol.wire.codecs import (
    KNOWN_TYPES,
    MALFORMED,
    Codec,
    ServerMessage,
    is_unknown_event,
)
from baccarat_protocol.wire.events import UnknownEvent

MAX_MESSAGE_BYTES = 16 * 2**20


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A broken frame, with the `id` of the request that it answers, if any."""

    reason: str
    id: int | None = None


Incoming = ServerMessage | UnknownEvent | Unreadable | None


def read_frame(codec: Codec, frame: bytes) -> Incoming:
    """None is a notice from a newer server."""
    try:
        return codec.decode_server_message(frame)
    except MALFORMED as error:
        reason = str(error)
    try:
        fields = codec.decode_untyped(frame)
    except MALFORMED:
        fields = None
    match fields:
        case dict() if is_unknown_event(fields):
            return UnknownEvent(fields)
        case {"id": int(request_id)}:
            return Unreadable(reason, request_id)
        case {"type": kind} if kind not in KNOWN_TYPES:
            return None
    return Unreadable(reason)
