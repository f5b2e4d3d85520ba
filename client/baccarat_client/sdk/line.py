"""One websocket, for as long as it lasts: requests out, and messages in."""

import asyncio
import contextlib
import os
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Literal, get_args

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidMessage, WebSocketException
from websockets.typing import Subprotocol

from baccarat_client.sdk.address import Address
from baccarat_client.sdk.errors import ConnectionFailed, Kicked, UnreadableReply
from baccarat_protocol.wire.codecs import MALFORMED, MAX_REQUEST_BYTES, Codec, ServerMessage
from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.replies import BaseReply, Reply
from baccarat_protocol.wire.requests import Request

MAX_MESSAGE_BYTES = 16 * 2**20

_KNOWN_TYPES = tuple(kind.__struct_config__.tag for kind in get_args(ServerMessage))


class Dropped(ConnectionFailed):
    """The socket is gone. A request that was in flight may or may not have taken effect."""


@dataclass(frozen=True, slots=True)
class UnknownEvent:
    """A table event from a newer server. It still counts towards `seq`."""

    table: str
    seq: int


Receiver = Callable[[ServerMessage | UnknownEvent], None]


class Line:
    def __init__(self, socket: ClientConnection, codec: Codec) -> None:
        self._socket = socket
        self._codec = codec
        self._ids = count(1)
        self._awaited: dict[int, asyncio.Future[Reply | UnreadableReply | None]] = {}
        self.dropped: str | None = None

    @classmethod
    async def dial(cls, address: Address, codec: Codec) -> "Line":
        try:
            socket = await connect(
                address.ws_url,
                subprotocols=[Subprotocol(codec.subprotocol)],
                compression=None,
                proxy=None if address.loopback else True,
                max_size=MAX_MESSAGE_BYTES,
                ping_interval=10,
                ping_timeout=10,
                close_timeout=1,
            )
        except (OSError, WebSocketException) as error:
            raise ConnectionFailed(
                f"cannot connect to {address.http_url}: {explain(error)}"
            ) from error
        return cls(socket, codec)

    async def ask(self, request: Request) -> Reply:
        """The reply to `request`, once the receiver has seen it."""
        request_id = next(self._ids)
        frame = self._encode(replace(request, id=request_id))
        if self.dropped:
            raise Dropped(self.dropped)
        self._awaited[request_id] = asyncio.get_running_loop().create_future()
        try:
            # If the send fails, `read` is about to learn why and to answer None.
            with contextlib.suppress(ConnectionClosed):
                await self._socket.send(frame, text=not self._codec.binary)
            reply = await self._awaited[request_id]
        finally:
            del self._awaited[request_id]
        if reply is None:
            raise Dropped(self.dropped)
        if isinstance(reply, UnreadableReply):
            raise reply
        return reply

    async def read(self, receive: Receiver) -> None:
        """Pass on every message, and end by raising Dropped or Kicked."""
        try:
            while not self.dropped:
                self._take(await self._socket.recv(decode=False), receive)
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == Closing.KICKED:
                raise Kicked("the host removed you, or gave your player a new link") from None
            said = f": {closed.rcvd.reason}" if closed.rcvd and closed.rcvd.reason else ""
            self.drop(f"the connection was lost{said}")
        raise Dropped(self.dropped)

    def drop(self, reason: str) -> None:
        self.dropped = self.dropped or reason
        self._socket.transport.abort()
        for request_id in self._awaited:
            self._answer(request_id, None)

    async def hang_up(self) -> None:
        try:
            await self._socket.close()
        finally:
            self.drop("the connection was closed")

    def _encode(self, request: Request) -> bytes:
        """Check a request here, since the server cannot always say which one it could not read."""
        try:
            frame = self._codec.encode(request)
            self._codec.decode_request(frame)
        except (*MALFORMED, TypeError, OverflowError, UnicodeError) as error:
            raise Refused("bad_message", f"this request cannot be sent: {error}") from None
        if len(frame) > MAX_REQUEST_BYTES:
            raise Refused(
                "bad_message", f"a request has at most {MAX_REQUEST_BYTES} bytes, not {len(frame)}"
            )
        return frame

    def _take(self, frame: bytes, receive: Receiver) -> None:
        try:
            message = self._codec.decode_server_message(frame)
        except MALFORMED as error:
            self._take_unreadable(frame, error, receive)
            return
        receive(message)
        if isinstance(message, BaseReply) and message.id is not None:
            self._answer(message.id, message)

    def _take_unreadable(self, frame: bytes, error: Exception, receive: Receiver) -> None:
        match read_unknown(self._codec, frame):
            case int(request_id):
                self._answer(request_id, UnreadableReply(f"cannot read the reply: {error}"))
            case UnknownEvent() as event:
                receive(event)
            case "broken":
                self.drop(f"the server sent a message that cannot be read: {error}")

    def _answer(self, request_id: int, reply: Reply | UnreadableReply | None) -> None:
        if (answer := self._awaited.get(request_id)) and not answer.done():
            answer.set_result(reply)


def read_unknown(codec: Codec, frame: bytes) -> UnknownEvent | int | Literal["ignored", "broken"]:
    """What can be made of a frame that does not decode. A number is the `id` of a reply."""
    try:
        fields = codec.decode_untyped(frame)
    except MALFORMED:
        return "broken"
    match fields:
        case {"id": int(request_id)}:
            return request_id
        case {"type": kind, "table": str(table), "seq": int(seq)} if kind not in _KNOWN_TYPES:
            return UnknownEvent(table, seq)
        case {"type": kind} if kind not in _KNOWN_TYPES:
            return "ignored"
    return "broken"


def explain(error: Exception) -> str:
    """Why a connection could not be made, in a person's words."""
    match error:
        case ConnectionRefusedError():
            return "nothing is listening there (is `baccarat serve` running?)"
        case TimeoutError():
            return "it did not answer in time"
        case InvalidMessage():
            return "it did not answer as a websocket server"
        case ssl.SSLError():
            return f"TLS failed: {error.reason or error}"
        case OSError(errno=int(number)) if number > 0:
            return os.strerror(number).lower()
        case OSError(strerror=str(text)):
            return text.lower()
    return str(error) or type(error).__name__
