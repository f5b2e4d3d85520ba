"""An open websocket as a slim asyncio protocol: bytes in, whole messages out, and no task."""

import asyncio
import codecs
from collections.abc import Generator
from dataclasses import dataclass, field

from websockets.exceptions import PayloadTooBig, ProtocolError
from websockets.frames import Close, CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.streams import StreamReader

from baccarat_protocol.wire.codecs import MAX_REQUEST_BYTES
from baccarat_protocol.wire.errors import Closing
from baccarat_server import metrics
from baccarat_server.gateway.compression import inflater

CLOSE_SECONDS = 2

_MOST_FRAGMENTS = MAX_REQUEST_BYTES
_FRAGMENTS_COUNTED_AS_ONE = 16
_SHORT = 126
_TOO_BIG = f"a request may have {MAX_REQUEST_BYTES} bytes"
_PING = Frame(Opcode.PING, b"").serialize(mask=False)
_CONTROL = (Opcode.CLOSE, Opcode.PING, Opcode.PONG)
_OPCODES = (Opcode.TEXT, Opcode.BINARY)

# The header of each short frame, by whether it is binary and by its payload's length.
_HEADERS = [
    [Frame(opcode, bytes(size)).serialize(mask=False)[:2] for size in range(_SHORT)]
    for opcode in _OPCODES
]
# The length of a client's short frame that is a whole message, by the same and by its header.
_WHOLE_LENGTHS = [
    {
        sent[:2]: len(sent)
        for sent in (Frame(op, bytes(n)).serialize(mask=True) for n in range(_SHORT))
    }
    for op in _OPCODES
]


def frame(payload: bytes, binary: bool) -> bytes:
    size = len(payload)
    if size < _SHORT:
        return _HEADERS[binary][size] + payload
    return Frame(_OPCODES[binary], payload).serialize(mask=False)


def _discard(data: bytes) -> None:
    pass


@dataclass(slots=True)
class _Message:
    opcode: Opcode
    data: bytearray
    fragments: int = 0
    # A character may be split between fragments.
    utf8: codecs.IncrementalDecoder = field(default_factory=codecs.getincrementaldecoder("utf-8"))


class Websocket(asyncio.Protocol):
    """Subclasses `feed` it bytes and take messages. `write` sends ready-made frames while open.

    `websockets` parses the frames. Fragments, UTF-8, control frames and closing are handled here.
    Nearly every read is one short message, so there is a parser only while something else arrives.
    """

    __slots__ = ("_binary", "_heard", "_parser", "compresses", "is_open", "transport", "write")

    def __init__(
        self,
        transport: asyncio.Transport,
        binary: bool,
        buffered_bytes: int,
        compresses: bool = False,
    ) -> None:
        self.transport = transport
        self.write = transport.write
        self.is_open = True
        self._heard = True
        self.compresses = compresses
        self._binary = binary
        self._parser: Generator[None, bytes, None] | None = None
        transport.set_write_buffer_limits(high=buffered_bytes)

    def message_received(self, payload: bytes) -> None:
        raise NotImplementedError

    def wrong_kind_received(self) -> None:
        """A text message where the subprotocol is binary, or the reverse."""
        raise NotImplementedError

    def overhead_received(self) -> None:
        """A ping, a pong or a run of fragments: work that a rate limit should count."""
        raise NotImplementedError

    def feed(self, data: bytes) -> None:
        if not self.is_open:
            return
        self._heard = True
        if self._parser is None:
            if _WHOLE_LENGTHS[self._binary].get(data[:2]) == len(data):
                payload = apply_mask(data[6:], data[2:6])
                if self._binary or payload.isascii():
                    self.message_received(payload)
                    return
            self._parser = self._parse()
            next(self._parser)
        try:
            self._parser.send(data)
        except StopIteration:
            self._parser = None

    def beat(self) -> None:
        """Ping, or give up on a peer that has been silent since the last ping."""
        if self._heard:
            self._heard = False
            self.write(_PING)
        else:
            self.evict("silent")

    def close(self, code: int, reason: str) -> None:
        """Send a close frame and then end the stream. What the peer sends after it is dropped."""
        self._end(Close(code, reason).serialize())

    def evict(self, reason: str) -> None:
        """Cut off a peer that would not read a close frame."""
        if self.is_open:
            metrics.EVICTIONS.labels(reason).inc()
            self.abandon()

    def abandon(self) -> None:
        self._stop_talking()
        self.transport.abort()

    def pause_writing(self) -> None:
        self.evict("slow_reader")

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_talking()
        # The parser refers to us, and only a full collection would free the two.
        self._parser = None

    def _parse(self) -> Generator[None, bytes, None]:
        """It is sent what arrives, and ends once that ends with a whole message."""
        reader = StreamReader()
        reader.feed_data((yield))
        for _ in self._read_messages(reader):
            reader.feed_data((yield))

    def _read_messages(self, reader: StreamReader) -> Generator[None, None, None]:
        opcode, is_text = _OPCODES[self._binary], not self._binary
        extensions = [inflater()] if self.compresses else None
        unfinished: _Message | None = None
        try:
            while self.is_open and (reader.buffer or unfinished):
                received = yield from Frame.parse(
                    reader.read_exact, mask=True, max_size=MAX_REQUEST_BYTES, extensions=extensions
                )
                if received.opcode is opcode and received.fin and unfinished is None:
                    payload: bytes = received.data  # type: ignore[assignment]
                    if is_text and not payload.isascii():
                        payload.decode()  # Raises unless it is UTF-8.
                    self.message_received(payload)
                elif received.opcode in _CONTROL:
                    self._control_frame_received(received)
                else:
                    unfinished = self._fragment_received(received, unfinished, opcode)
        except PayloadTooBig:
            self.close(CloseCode.MESSAGE_TOO_BIG, _TOO_BIG)
        except ProtocolError as error:
            self.close(CloseCode.PROTOCOL_ERROR, str(error))
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA, "text must be UTF-8")

    def _control_frame_received(self, received: Frame) -> None:
        if received.opcode is Opcode.CLOSE:
            Close.parse(received.data)
            self._end(bytes(received.data))
            return
        self.overhead_received()
        if received.opcode is Opcode.PING:
            self.write(Frame(Opcode.PONG, received.data).serialize(mask=False))

    def _fragment_received(
        self, received: Frame, message: _Message | None, opcode: Opcode
    ) -> _Message | None:
        """Returns the message while it is unfinished."""
        if (received.opcode is Opcode.CONT) != (message is not None):
            raise ProtocolError("a message's fragments must follow one another")
        message = message or _Message(received.opcode, bytearray())
        if message.opcode is Opcode.TEXT:
            message.utf8.decode(received.data, final=received.fin)
        message.data += received.data
        message.fragments += 1
        if not message.fragments % _FRAGMENTS_COUNTED_AS_ONE:
            self.overhead_received()
        if not self.is_open:
            return None
        if len(message.data) > MAX_REQUEST_BYTES:
            self.close(CloseCode.MESSAGE_TOO_BIG, _TOO_BIG)
        elif message.fragments > _MOST_FRAGMENTS:
            self.close(Closing.FLOODING, "too many fragments")
        elif not received.fin:
            return message
        elif message.opcode is opcode:
            self.message_received(bytes(message.data))
        else:
            self.wrong_kind_received()
        return None

    def _end(self, close_payload: bytes) -> None:
        self.write(Frame(Opcode.CLOSE, close_payload).serialize(mask=False))
        was_open = self.is_open
        self._stop_talking()
        if was_open and not self.transport.is_closing():
            # Closing outright would reset a peer that is still sending, and lose our reason.
            self.transport.write_eof()
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self.transport.abort)

    def _stop_talking(self) -> None:
        self.is_open = False
        self.write = _discard  # type: ignore[assignment]
