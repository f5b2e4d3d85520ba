"""A websocket with no task, queue or timer of its own, so that a process can hold thousands."""

import asyncio
from collections.abc import Callable
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.typing import Subprotocol
from websockets.uri import WebSocketURI

from baccarat_client.session.errors import ConnectionFailed, closing
from baccarat_client.session.frames import MAX_MESSAGE_BYTES
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.codecs import Codec


class BotSocket(asyncio.Protocol):
    """`closed` gets the reason once the connection is gone."""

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
        self._send = self._protocol.send_binary if codec.binary else self._protocol.send_text
        self._opened = opened
        self._received = received
        self._fragments = b""
        self._transport: asyncio.Transport

    def send(self, frame: bytes) -> None:
        if self._protocol.state is State.OPEN:
            self._send(frame)
            self._flush()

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

    def connection_lost(self, exc: Exception | None) -> None:
        self.abort(closing(None, str(exc or "")))

    def _flush(self) -> None:
        if (chunks := self._protocol.data_to_send()) and not self._transport.is_closing():
            self._transport.write(b"".join(chunks))
