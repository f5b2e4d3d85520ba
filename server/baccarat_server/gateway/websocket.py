"""An open websocket as a slim asyncio protocol: bytes in, whole messages out, and no task."""

import asyncio

from websockets.frames import Frame, Opcode
from websockets.protocol import SERVER, Protocol, State
from websockets.speedups import apply_mask

from baccarat_protocol.wire.codecs import MAX_REQUEST_BYTES
from baccarat_protocol.wire.errors import Closing
from baccarat_server import metrics

CLOSE_SECONDS = 2

_MOST_FRAGMENTS = MAX_REQUEST_BYTES
_SHORT = 126
_MASKED = 0x80
_NEVER = -1
_PING = Frame(Opcode.PING, b"").serialize(mask=False)
_OPCODES = (Opcode.TEXT, Opcode.BINARY)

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

    Short, whole messages at the front of a read are unmasked here, since nearly every bet is one.
    Everything else goes through the Sans-I/O protocol of `websockets`.
    """

    __slots__ = (
        "_binary",
        "_fragments",
        "_heard",
        "_parser",
        "_plain_start",
        "_unparsed",
        "is_open",
        "transport",
        "write",
    )

    def __init__(self, transport: asyncio.Transport, binary: bool, buffered_bytes: int) -> None:
        self.transport = transport
        self.write = transport.write
        self.is_open = True
        self._binary = binary
        self._heard = True
        self._plain_start = _HEADERS[binary][0][0]
        self._parser: Protocol | None = None
        self._unparsed = 0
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
        self._heard = True
        start, size = 0, len(data)
        while start + 6 <= size and data[start] == self._plain_start:
            length = data[start + 1] - _MASKED
            body = start + 6
            if not 0 <= length < _SHORT or body + length > size:
                break
            self.message_received(apply_mask(data[body : body + length], data[start + 2 : body]))
            start = body + length
        # In slices, so that a flood is cut off before all of it is parsed.
        while start < size:
            self._parse(data[start : start + MAX_REQUEST_BYTES])
            start += MAX_REQUEST_BYTES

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
            self._protocol().fail(code, reason)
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

    def _protocol(self) -> Protocol:
        if self._parser is None:
            self._parser = Protocol(SERVER, max_size=MAX_REQUEST_BYTES)
        return self._parser

    def _parse(self, data: bytes) -> None:
        if not self.is_open:
            return
        parser = self._protocol()
        parser.receive_data(data)
        self._unparsed += len(data)
        for received in parser.events_received():
            assert isinstance(received, Frame)
            # A frame takes at least this much, so a count of 0 proves that none is half read.
            size = len(received.data)
            self._unparsed -= size + (6 if size < _SHORT else 8)
            if self.is_open:
                self._frame_received(received)
        self._flush()
        between_messages = self.is_open and not self._unparsed and self._fragments is None
        self._plain_start = _HEADERS[self._binary][0][0] if between_messages else _NEVER

    def _frame_received(self, received: Frame) -> None:
        if received.opcode in (Opcode.PING, Opcode.PONG):
            self.control_received()
        elif received.opcode is not Opcode.CLOSE:
            fragments = self._fragments or []
            fragments.append(received)
            self._fragments = None if received.fin else fragments
            if len(fragments) > _MOST_FRAGMENTS:
                self.close(Closing.FLOODING, "too many fragments")
            elif received.fin and fragments[0].opcode is not _OPCODES[self._binary]:
                self.wrong_kind_received()
            elif received.fin:
                self.message_received(b"".join([part.data for part in fragments]))

    def _flush(self) -> None:
        parser = self._protocol()
        for data in parser.data_to_send():
            if data:
                self.write(data)
            elif not self.transport.is_closing():
                # Closing outright would reset a peer that is still sending, and lose our reason.
                self.transport.write_eof()
        if parser.state is not State.OPEN and self.is_open:
            self._stop_talking()
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self.transport.abort)

    def _stop_talking(self) -> None:
        self.is_open = False
        self.write = _discard  # type: ignore[assignment]
        self._plain_start = _NEVER
