"""The answer to a request for a websocket: its encoding, and whether it is compressed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from http import HTTPStatus
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.exceptions import NegotiationError
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol
from websockets.utils import accept_key, generate_key

from baccarat_protocol.wire.codecs import CODECS, JSON, Codec
from baccarat_server.gateway.compression import Terms

_KEY, _ACCEPT = "Sec-WebSocket-Key", "Sec-WebSocket-Accept"
_PROTOCOL, _EXTENSIONS = "Sec-WebSocket-Protocol", "Sec-WebSocket-Extensions"
# With the key, these are all the headers that the library goes by.
_OFFER = ("Connection", "Upgrade", "Sec-WebSocket-Version", "Origin", _PROTOCOL, _EXTENSIONS)
_SIXTEEN_BYTES = re.compile(r"[A-Za-z0-9+/]{22}==")
_OFFERS_REMEMBERED = 32


class Agreement(NamedTuple):
    """`head` is the response, up to the value of its last header, which answers the key."""

    head: bytes
    codec: Codec
    compresses: bool

    def response_to(self, request: Request) -> bytes:
        return self.head + accept_key(request.headers[_KEY]).encode() + b"\r\n\r\n"


def negotiate(request: Request) -> Agreement | Response:
    """The agreement, or the response that refuses the request."""
    values = request.headers.get_all
    keys = values(_KEY)
    if len(keys) == 1 and _SIXTEEN_BYTES.fullmatch(keys[0]):
        offer = tuple([(name, value) for name in _OFFER for value in values(name)])
        if agreement := _agree_to(request.method, request.protocol, offer):
            return agreement
    return _LIBRARY.accept(request)


@lru_cache(_OFFERS_REMEMBERED)
def _agree_to(method: str, protocol: str, offer: tuple[tuple[str, str], ...]) -> Agreement | None:
    """Clients of one kind all make the same offer, so a stampede needs few of these."""
    headers = Headers([*offer, (_KEY, generate_key())])
    response = _LIBRARY.accept(Request("/", headers, method, protocol))
    if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
        return None
    agreed = response.headers
    del agreed["Date"], agreed[_ACCEPT]
    head = response.serialize().removesuffix(b"\r\n") + f"{_ACCEPT}: ".encode()
    return Agreement(head, CODECS[agreed.get(_PROTOCOL, JSON.subprotocol)], _EXTENSIONS in agreed)


def _select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    known = [name for name in offered if name in CODECS]
    if offered and not known:
        raise NegotiationError(f"the subprotocol should be {' or '.join(CODECS)}")
    return known[0] if known else None


# Only its `accept` is used, which makes a response from the request alone.
_LIBRARY = ServerProtocol(extensions=[Terms()], select_subprotocol=_select_subprotocol)
