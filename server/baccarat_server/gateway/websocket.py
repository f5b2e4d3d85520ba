"""An open websocket as a slim asyncio protocol: bytes in, whole messages out, and no task."""

import asyncio
import logging
from typing import Any

from websockets.frames import Frame, Opcode
from websockets.protocol import SERVER, Protocol, State

from baccarat_protocol.wire.codecs import MAX_REQUEST_BYTES
from baccarat_protocol.wire.errors import Closing
from baccarat_server import metrics

CLOSE_SECONDS = 2

_MOST_FRAGMENTS = MAX_REQUEST_BYTES
_SHORT = 126
_PING = Frame(Opcode.PING, b"").serialize(mask=False)
_OPCODES = (Opcode.TEXT, Opcode.BINARY)
_LIBRARY_LOG = logging.getLogger("websockets.server")

# The header of each short frame, by whether it is binary and by its payload's length.
_HEADERS = [
    [Frame(opcode, bytes(size)).serialize(mask=False)[:2] for size in range(_SHORT)]
    for opcode in _OPCODES
]


def frame(payload: bytes, binary: bool) -> bytes:
    size = len(payload)
    if size < _SHORT:
        return _HEADERS[binary][size] + payload
    return Frame(_OPCODES[binary], payload).serialize(mask=False)


def _discard(data: bytes) -> None:
    pass


class Websocket(asyncio.Protocol):
    """Subclasses take messages. `write` sends ready-made frames, and does nothing once closed.

    The Sans-I/O protocol of `websockets` parses frames, and answers pings and closes.
    """

    __slots__ = ("_fragments", "_heard", "_opcode", "_protocol", "is_open", "transport", "write")

    def __init__(self, transport: asyncio.Transport, binary: bool, buffered_bytes: int) -> None:
        self.transport = transport
        self.write = transport.write
        self.is_open = True
        self._opcode = _OPCODES[binary]
        self._heard = True
        self._protocol = Protocol(SERVER, max_size=MAX_REQUEST_BYTES, logger=_LIBRARY_LOG)
        self._fragments: list[Frame] | None = None
        transport.set_write_buffer_limits(high=buffered_bytes)

    def message_received(self, payload: bytes) -> None:
        raise NotImplementedError

    def wrong_kind_received(self) -> None:
        """A text message where the subprotocol is binary, or the reverse."""
        raise NotImplementedError

    def control_received(self) -> None:
        """A ping or a pong."""
        raise NotImplementedError

    def data_received(self, data: bytes) -> None:
        if len(data) > MAX_REQUEST_BYTES:
            # In slices, so that a flood is cut off before all of it is parsed.
            for start in range(0, len(data), MAX_REQUEST_BYTES):
                self.data_received(data[start : start + MAX_REQUEST_BYTES])
        elif self.is_open:
            self._heard = True
            protocol = self._protocol
            protocol.receive_data(data)
            received: Any
            for received in protocol.events_received():
                if not self.is_open:
                    return
                if received.fin and received.opcode is self._opcode:
                    self.message_received(received.data)
                else:
                    self._other_frame_received(received)
            if protocol.writes:
                self._flush()

    def beat(self) -> None:
        """Ping, or give up on a peer that has been silent since the last ping."""
        if self._heard:
            self._heard = False
            self.write(_PING)
        else:
            self.evict("silent")

    def close(self, code: int, reason: str) -> None:
        """Send a close frame and then end the stream. What the peer sends after it is dropped."""
        if self.is_open:
            self._protocol.fail(code, reason)
            self._flush()

    def evict(self, reason: str) -> None:
        """Cut off a peer that would not read a close frame."""
        if self.is_open:
            metrics.EVICTIONS.labels(reason).inc()
            self._stop_talking()
            self.transport.abort()

    def pause_writing(self) -> None:
        self.evict("slow_reader")

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_talking()
        # The parser refers to its protocol, and only a full collection would free the two.
        self._protocol.parser.close()

    def _other_frame_received(self, received: Frame) -> None:
        if received.opcode in (Opcode.PING, Opcode.PONG):
            self.control_received()
        elif received.opcode is not Opcode.CLOSE:
            fragments = self._fragments or []
            fragments.append(received)
            self._fragments = None if received.fin else fragments
            if len(fragments) > _MOST_FRAGMENTS:
                self.close(Closing.FLOODING, "too many fragments")
            elif received.fin and fragments[0].opcode is not self._opcode:
                self.wrong_kind_received()
            elif received.fin:
                self.message_received(b"".join([part.data for part in fragments]))

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data:
                self.write(data)
            elif not self.transport.is_closing():
                # Closing outright would reset a peer that is still sending, and lose our reason.
                self.transport.write_eof()
        if self._protocol.state is not State.OPEN and self.is_open:
            self._stop_talking()
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self.transport.abort)

    def _stop_talking(self) -> None:
        self.is_open = False
        self.write = _discard  # type: ignore[assignment]
