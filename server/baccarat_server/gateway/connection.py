"""One client: its rate limit, and its requests, which take effect in the order sent."""

import asyncio
import logging
from collections import deque
from collections.abc import Coroutine
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct

from baccarat_protocol.wire.codecs import MALFORMED, MAX_NESTING, Codec
from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.notices import Position, Settled
from baccarat_protocol.wire.replies import Error
from baccarat_protocol.wire.requests import Bet, Request
from baccarat_server import metrics
from baccarat_server.config import Limits
from baccarat_server.gateway.websocket import Websocket, frame
from baccarat_server.redis_link.errors import StoreError, StoreUnavailable

if TYPE_CHECKING:
    from baccarat_server.gateway.player import Player
    from baccarat_server.gateway.room import Room

log = logging.getLogger(__name__)

_MOST_BETS_OUT = 64
_BACKLOG_BEFORE_PAUSE = 64
_MOST_STRIKES = 1000
_LONGEST_DETAIL = 200


class Reseat(Struct, frozen=True):
    """The gateway's own request: send this connection a fresh snapshot."""

    table: str
    id: None = None


class Host(Protocol):
    """What a connection needs of the gateway."""

    limits: Limits

    def take_bet(self, connection: "Connection", bet: Bet, /) -> None: ...
    async def answer(self, connection: "Connection", request: Request | Reseat) -> None: ...
    def spawn(self, job: Coroutine[Any, Any, None]) -> None: ...
    def forget(self, connection: "Connection") -> None: ...


class Connection(Websocket):
    """`rooms` are the tables joined, and `seats` those of them joined as a player.

    Bets follow one another straight into batches. Any other request waits in `backlog` for the
    bets before it, and holds up whatever comes after it. `backlog` is None while nothing waits.
    """

    __slots__ = (
        "_allowed_from",
        "_answering",
        "_host",
        "_interval",
        "_strikes",
        "address",
        "backlog",
        "bets_out",
        "codec",
        "joining",
        "player",
        "rooms",
        "seats",
        "token",
    )

    def __init__(self, transport: asyncio.Transport, codec: Codec, address: str, host: Host):
        super().__init__(transport, codec.binary, host.limits.buffered_bytes)
        self.codec = codec
        self.address = address
        self.player: Player | None = None
        self.token = ""
        self.rooms: dict[str, Room] = {}
        self.seats: dict[str, Room] = {}
        self.joining: tuple[str, list[Settled | Position]] | None = None
        self.backlog: deque[Request | Reseat] | None = None
        self.bets_out = 0
        self._host = host
        self._answering = False
        rate = host.limits.messages_per_second
        self._interval = 1 / rate if rate else 0.0
        self._allowed_from = 0.0
        self._strikes = 0

    def send(self, message: object) -> None:
        codec = self.codec
        self.write(frame(codec.encode(message), codec.binary))

    def refuse(self, request_id: int | None, code: str, message: str) -> None:
        self.send(Error(code, message[:_LONGEST_DETAIL], id=request_id))

    def message_received(self, payload: bytes) -> None:
        if self._interval and not self._within_rate():
            rate = self._host.limits.messages_per_second
            self._refuse_unread(payload, "rate_limited", f"the limit is {rate} messages a second")
            return
        try:
            request = self.codec.decode_request(payload)
            if len(payload) > MAX_NESTING and self.codec.too_deep(payload):
                raise RecursionError
        except MALFORMED as error:
            too_deep = isinstance(error, RecursionError)
            problem = f"nested more than {MAX_NESTING} deep" if too_deep else str(error)
            self._refuse_unread(payload, "bad_message", problem)
            return
        if type(request) is Bet and self.backlog is None and self.bets_out < _MOST_BETS_OUT:
            self._host.take_bet(self, request)
        else:
            self.enqueue(request)

    def wrong_kind_received(self) -> None:
        if self._within_rate():
            kind = "binary" if self.codec.binary else "text"
            self.refuse(None, "bad_message", f"{self.codec.subprotocol} takes {kind} frames")

    def overhead_received(self) -> None:
        self._within_rate()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._host.forget(self)

    def enqueue(self, request: Request | Reseat) -> None:
        if self.backlog is None:
            self.backlog = deque()
        self.backlog.append(request)
        if len(self.backlog) > _BACKLOG_BEFORE_PAUSE and self.is_open:
            self.transport.pause_reading()
        self.carry_on()

    def carry_on(self) -> None:
        """Start whatever in the backlog may start now."""
        backlog = self.backlog
        while backlog and self.is_open and not self._answering:
            request = backlog[0]
            if self.bets_out >= (_MOST_BETS_OUT if isinstance(request, Bet) else 1):
                return
            backlog.popleft()
            if isinstance(request, Bet):
                self._host.take_bet(self, request)
            else:
                self._answering = True
                self._host.spawn(self._answer(request))
        if self.is_open and not self._answering:
            self.backlog = None
            self.transport.resume_reading()

    async def _answer(self, request: Request | Reseat) -> None:
        try:
            if self.is_open:
                await self._host.answer(self, request)
        except Refused as refusal:
            self.refuse(request.id, refusal.code, str(refusal))
        except StoreUnavailable as error:
            self.refuse(request.id, "unavailable", str(error))
        except Exception as error:
            # We cannot tell what took effect, and an `error` would say that nothing did.
            trace = not isinstance(error, StoreError)
            log.error("Could not answer %s: %s", type(request).__name__, error, exc_info=trace)
            self.close(Closing.INTERNAL_ERROR, "internal error")
        self._answering = False
        self.carry_on()

    def _within_rate(self) -> bool:
        """A leaky bucket that holds one second of messages. A client that ignores it is closed."""
        now = monotonic()
        if self._allowed_from <= now:
            self._allowed_from, self._strikes = now, 0
        elif self._allowed_from + self._interval - now > 1:
            self._strikes += 1
            if self._strikes > _MOST_STRIKES:
                metrics.EVICTIONS.labels("flooding").inc()
                self.close(Closing.FLOODING, "too many messages")
            return False
        self._allowed_from += self._interval
        return True

    def _refuse_unread(self, payload: bytes, code: str, message: str) -> None:
        try:
            envelope = self.codec.decode_envelope(payload)
        except MALFORMED:
            self.refuse(None, code, message)
            return
        if envelope.type == "bet":
            metrics.BETS.labels(code).inc()
        self.refuse(envelope.id, code, message)
