"""A new TCP connection, which carries HTTP requests until it ends or becomes a websocket."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus

from websockets.exceptions import TooManyHeaders
from websockets.http11 import MAX_NUM_HEADERS, Request, Response
from websockets.streams import StreamReader

from baccarat_protocol.wire.codecs import Codec
from baccarat_server.gateway.addresses import LOOPBACK, UNKNOWN, Addresses
from baccarat_server.gateway.open_files import Vacancy, note_refusal
from baccarat_server.gateway.pages import PROBES, Pages, plain
from baccarat_server.gateway.upgrade import negotiate

MAX_HEAD_BYTES = 32_768

_REFUSAL_SECONDS = 1
_ANSWERED_WHEN_FULL = ("/healthz", "/metrics")
_HEAD_TOO_LARGE = f"A request may have {MAX_NUM_HEADERS} headers, of {MAX_HEAD_BYTES} bytes in all"
_UNKNOWN_HOST = (
    "This server does not answer to that host name. Open it as localhost, or add the address to "
    'its config, as in allowed_origins = ["https://cards.example.org"]. A proxy may instead be '
    "in trusted_proxies, and set X-Forwarded-For"
)

Upgrade = Callable[[asyncio.Transport, Codec, bool, str], asyncio.Protocol]


class Handshake(asyncio.Protocol):
    """It has `seconds` to send its request, and as long again to read a page and ask for more."""

    __slots__ = (
        "_address",
        "_addresses",
        "_deadline",
        "_head",
        "_is_shared",
        "_pages",
        "_peer",
        "_seconds",
        "_transport",
        "_upgrade",
        "_vacancy",
    )

    def __init__(
        self,
        addresses: Addresses,
        pages: Pages,
        upgrade: Upgrade,
        seconds: float,
        peer: str,
        vacancy: Vacancy,
    ) -> None:
        self._addresses = addresses
        self._pages = pages
        self._upgrade = upgrade
        self._seconds = seconds if vacancy is Vacancy.TO_STAY else min(seconds, _REFUSAL_SECONDS)
        self._peer = peer
        self._vacancy = vacancy
        self._head: bytearray | None = bytearray()
        self._address: str | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport: asyncio.Transport = transport  # type: ignore[assignment]
        self._deadline = asyncio.get_running_loop().call_later(self._seconds, self._transport.abort)
        address = self._addresses.address(self._peer, [])
        # What a proxy's or a loopback connection counts as is known only from each request.
        self._is_shared = address == LOOPBACK or self._addresses.is_proxy(self._peer)
        if self._vacancy is Vacancy.NONE:
            self._refuse_as_full()
            self._transport.close()
        elif not self._is_shared:
            self._enter(address)

    def data_received(self, data: bytes) -> None:
        if self._head is None:
            return
        searched = max(0, len(self._head) - 3)
        self._head += data
        end = self._head.find(b"\r\n\r\n", searched, MAX_HEAD_BYTES)
        if end >= 0:
            self._request_received(bytes(self._head[: end + 4]), bytes(self._head[end + 4 :]))
        elif len(self._head) >= MAX_HEAD_BYTES:
            self._respond(plain(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, _HEAD_TOO_LARGE))

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._exit()

    def _exit(self) -> None:
        if self._address:
            self._addresses.exit(self._address)
            self._address = None

    def _enter(self, address: str) -> bool:
        if self._addresses.enter(address):
            self._address = address
            return True
        self._respond(plain(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from this address"))
        return False

    def _admit(self, path: str, host: str, forwarded_for: list[str]) -> bool:
        """Loopback is exempt from limits, which another site's page must not gain by rebinding."""
        addresses = self._addresses
        address = addresses.address(self._peer, forwarded_for)
        if path in PROBES or addresses.knows_host(host, self._peer, forwarded_for):
            return self._enter(address)
        if addresses.only_loopback:
            self._respond(plain(HTTPStatus.FORBIDDEN, _UNKNOWN_HOST))
            return False
        return self._enter(UNKNOWN if address == LOOPBACK else address)

    def _refuse_as_full(self) -> None:
        note_refusal()
        response = plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full; try again")
        response.headers["Retry-After"] = "5"
        self._respond(response)

    def _request_received(self, head: bytes, rest: bytes) -> None:
        request = _parse_request(head)
        if isinstance(request, Response):
            self._respond(request)
            return
        headers, path = request.headers, request.path.partition("?")[0]
        host = next(iter(headers.get_all("Host")), "").lower()
        if self._is_shared:
            self._exit()
        if not (self._address or self._admit(path, host, headers.get_all("X-Forwarded-For"))):
            return
        if self._vacancy is not Vacancy.TO_STAY and path not in _ANSWERED_WHEN_FULL:
            self._refuse_as_full()
        elif path != "/ws":
            response = self._pages.respond(request, host)
            self._respond(response, keep_alive=not rest and self._may_stay(request, response))
        elif not self._addresses.allows_origin(headers.get_all("Origin"), host):
            self._respond(plain(HTTPStatus.FORBIDDEN, "This origin is not in allowed_origins"))
        elif not self._pages.is_open():
            self._respond(
                plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping; try again")
            )
        elif isinstance(agreed := negotiate(request), Response):
            self._respond(agreed)
        else:
            assert self._address
            self._deadline.cancel()
            self._transport.write(agreed.response_to(request))
            websocket = self._upgrade(
                self._transport, agreed.codec, agreed.compresses, self._address
            )
            self._transport.set_protocol(websocket)
            if rest:
                websocket.data_received(rest)

    def _may_stay(self, request: Request, response: Response) -> bool:
        """Only a file leads to more requests. A client that does not read them gets no more."""
        return (
            "ETag" in response.headers
            and request.protocol == "HTTP/1.1"
            and "close" not in ",".join(request.headers.get_all("Connection")).lower()
            and not self._transport.get_write_buffer_size()
            and self._pages.is_open()
        )

    def _respond(self, response: Response, keep_alive: bool = False) -> None:
        """Then wait for the client to close, since closing on unread bytes would reset it."""
        self._head = bytearray() if keep_alive else None
        self._deadline.cancel()
        seconds = self._seconds if self._address else min(_REFUSAL_SECONDS, self._seconds)
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._transport.abort)
        if keep_alive:
            del response.headers["Connection"]
        self._transport.write(response.serialize())
        if not keep_alive:
            self._transport.write_eof()


def _parse_request(head: bytes) -> Request | Response:
    """The request, or the response that refuses it."""
    reader = StreamReader()
    reader.feed_data(head)
    try:
        # The library's own limit for a line is less than a domain's cookies can come to.
        next(Request.parse(lambda _limit, error: reader.read_line(MAX_HEAD_BYTES, error)))
    except StopIteration as finished:
        request: Request = finished.value
        return request
    except TooManyHeaders:
        return plain(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, _HEAD_TOO_LARGE)
    except (ValueError, EOFError, NotImplementedError):
        pass
    return plain(HTTPStatus.BAD_REQUEST, "Expected a GET request with no body")
