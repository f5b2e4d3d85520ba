"""A websocket with no task, queue or timer of its own, so that a process can hold thousands."""

import asyncio
from collections.abc import Callable
from random import randbytes
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.protocol import State
from websockets.speedups import apply_mask
from websockets.typing import Subprotocol
from websockets.uri import WebSocketURI

from baccarat_client.session.errors import ConnectionFailed, closing
from baccarat_client.session.frames import MAX_MESSAGE_BYTES
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.codecs import Codec

# From RFC 6455, 5.2: the longest payload whose length fits a frame's second byte, and two flags.
_SHORT_BYTES = 125
_FINAL = _MASKED = 0x80


class BotSocket(asyncio.Protocol):
    """`closed` gets the reason once the connection is gone.

    Ordinary messages are framed and unframed here, since the library would double the cost of a
    bet. It has the rest: the handshake, pings, fragments and closing.
    """

    def __init__(
        self,
        uri: WebSocketURI,
        codec: Codec,
        opened: Callable[["BotSocket"], None],
        received: Callable[[bytes], None],
    ) -> None:
        self.closed: asyncio.Future[BaccaratError] = asyncio.get_running_loop().create_future()
        self._protocol = ClientProtocol(
            uri, subprotocols=[Subprotocol(codec.subprotocol)], max_size=MAX_MESSAGE_BYTES
        )
        self._opcode = Opcode.BINARY if codec.binary else Opcode.TEXT
        self._first_byte = _FINAL | self._opcode
        self._opened = opened
        self._received = received
        self._fragments = self._unread = b""
        self._transport: asyncio.Transport

    def send(self, message: bytes) -> None:
        if self._protocol.state is not State.OPEN or self._transport.is_closing():
            return
        if len(message) <= _SHORT_BYTES:
            mask = randbytes(4)
            header = bytes((self._first_byte, _MASKED | len(message)))
            self._transport.write(header + mask + apply_mask(message, mask))
        else:
            self._transport.write(Frame(self._opcode, message).serialize(mask=True))

    def abort(self, reason: BaccaratError) -> None:
        if not self.closed.done():
            self.closed.set_result(reason)
        self._transport.abort()

    def stall(self) -> None:
        if not self.closed.done():
            self._transport.pause_reading()

    def read_on(self) -> None:
        if not self.closed.done():
            self._transport.resume_reading()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        if self._protocol.state is State.CONNECTING:
            self._parse(data)
            return
        data, start = self._unread + data, 0
        while not self.closed.done() and (payload := _find_payload(data, start)):
            if data[start] == self._first_byte:
                self._received(data[payload])
            else:
                self._parse(data[start : payload.stop])
            start = payload.stop
        self._unread = data[start:]
        if len(self._unread) > MAX_MESSAGE_BYTES:
            self.abort(ConnectionFailed(f"a frame is over {MAX_MESSAGE_BYTES} bytes"))

    def connection_lost(self, exc: Exception | None) -> None:
        self.abort(closing(None, str(exc or "")))

    def _parse(self, data: bytes) -> None:
        protocol = self._protocol
        protocol.receive_data(data)
        for event in protocol.events_received():
            if self.closed.done():
                return
            if not isinstance(event, Frame):
                if protocol.handshake_exc is None:
                    self._opened(self)
            elif event.opcode in DATA_OPCODES:
                self._fragments += event.data
                if event.fin:
                    message, self._fragments = self._fragments, b""
                    self._received(message)
        self._flush()
        if protocol.state is not State.OPEN:
            if close := protocol.close_rcvd:
                self.abort(closing(close.code, close.reason))
            elif error := protocol.handshake_exc or protocol.parser_exc:
                self.abort(ConnectionFailed(str(error)))

    def _flush(self) -> None:
        if (chunks := self._protocol.data_to_send()) and not self._transport.is_closing():
            self._transport.write(b"".join(chunks))


def _find_payload(data: bytes, start: int) -> slice | None:
    """Where the payload is of the server's frame that begins at `start`, if all of it has come."""
    first = start + 2
    if first > len(data):
        return None
    length = data[start + 1]
    if length > _SHORT_BYTES:
        first += 2 if length == _SHORT_BYTES + 1 else 8
        length = int.from_bytes(data[start + 2 : first])
    return slice(first, first + length) if first + length <= len(data) else None
