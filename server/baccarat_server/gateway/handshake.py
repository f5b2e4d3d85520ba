"""A new TCP connection, until its one HTTP request is answered or has become a websocket."""

import asyncio
from collections.abc import Callable, Sequence
from http import HTTPStatus

from websockets.exceptions import NegotiationError, SecurityError
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.streams import StreamReader
from websockets.typing import Subprotocol

from baccarat_protocol.wire.codecs import CODECS, JSON, Codec
from baccarat_server.gateway.addresses import Addresses
from baccarat_server.gateway.pages import Pages, plain

MAX_HEAD_BYTES = 32_768

Upgrade = Callable[[asyncio.Transport, Codec, str], asyncio.Protocol]


class Handshake(asyncio.Protocol):
    """It has `seconds` to send its request, and as long again to read a page."""

    __slots__ = (
        "_address",
        "_addresses",
        "_deadline",
        "_head",
        "_pages",
        "_peer",
        "_seconds",
        "_transport",
        "_upgrade",
    )

    def __init__(
        self, addresses: Addresses, pages: Pages, upgrade: Upgrade, seconds: float
    ) -> None:
        self._addresses = addresses
        self._pages = pages
        self._upgrade = upgrade
        self._seconds = seconds
        self._head: bytearray | None = bytearray()
        self._address: str | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport: asyncio.Transport = transport  # type: ignore[assignment]
        self._deadline = asyncio.get_running_loop().call_later(self._seconds, self._transport.abort)
        self._peer: str = (transport.get_extra_info("peername") or ("",))[0]
        # A proxy's client is known only once the request has come.
        if not self._addresses.is_proxy(self._peer):
            self._enter([])

    def data_received(self, data: bytes) -> None:
        if self._head is None:
            return
        searched = max(0, len(self._head) - 3)
        self._head += data
        end = self._head.find(b"\r\n\r\n", searched, MAX_HEAD_BYTES)
        if end >= 0:
            self._request_received(bytes(self._head[: end + 4]), bytes(self._head[end + 4 :]))
        elif len(self._head) >= MAX_HEAD_BYTES:
            too_large = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self._respond(plain(too_large, f"A request may have {MAX_HEAD_BYTES} bytes of headers"))

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if self._address:
            self._addresses.exit(self._address)

    def _enter(self, forwarded_for: list[str]) -> bool:
        address = self._addresses.address(self._peer, forwarded_for)
        if self._addresses.enter(address):
            self._address = address
            return True
        self._respond(plain(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from this address"))
        return False

    def _request_received(self, head: bytes, rest: bytes) -> None:
        request = _parse_request(head)
        if request is None:
            self._respond(plain(HTTPStatus.BAD_REQUEST, "Expected a GET request with no body"))
            return
        headers = request.headers
        if not (self._address or self._enter(headers.get_all("X-Forwarded-For"))):
            return
        host = next(iter(headers.get_all("Host")), "").lower()
        if request.path.partition("?")[0] != "/ws":
            self._respond(self._pages.respond(request, host))
        elif not self._addresses.allows_origin(headers.get_all("Origin"), host):
            self._respond(plain(HTTPStatus.FORBIDDEN, "This origin is not in allowed_origins"))
        elif not self._pages.is_open():
            self._respond(
                plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping; try again")
            )
        elif (response := _ACCEPTOR.accept(request)).status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._respond(response)
        else:
            assert self._address
            self._deadline.cancel()
            self._transport.write(response.serialize())
            codec = CODECS[response.headers.get("Sec-WebSocket-Protocol", JSON.subprotocol)]
            websocket = self._upgrade(self._transport, codec, self._address)
            self._transport.set_protocol(websocket)
            if rest:
                websocket.data_received(rest)

    def _respond(self, response: Response) -> None:
        """Then wait for the client to close, since closing on unread bytes would reset it."""
        self._head = None
        self._deadline.cancel()
        seconds = self._seconds if self._address else min(1, self._seconds)
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._transport.abort)
        self._transport.write(response.serialize())
        self._transport.write_eof()


def _parse_request(head: bytes) -> Request | None:
    reader = StreamReader()
    reader.feed_data(head)
    try:
        next(Request.parse(reader.read_line))
    except StopIteration as finished:
        request: Request = finished.value
        return request
    except (ValueError, EOFError, NotImplementedError, SecurityError):
        pass
    return None


def _select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    known = [name for name in offered if name in CODECS]
    if offered and not known:
        raise NegotiationError(f"the subprotocol should be {' or '.join(CODECS)}")
    return known[0] if known else None


# Only its `accept` is used, which makes a response from the request alone.
_ACCEPTOR = ServerProtocol(select_subprotocol=_select_subprotocol)
