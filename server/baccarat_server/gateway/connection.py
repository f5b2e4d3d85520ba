"""One client: its rate limit, and the way of its requests to the three queues."""

import asyncio
import logging
from collections.abc import Awaitable, Coroutine
from math import inf
from time import monotonic
from typing import Any, Protocol

from baccarat_protocol.wire.codecs import MALFORMED, MAX_NESTING, Codec
from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.replies import Error
from baccarat_protocol.wire.requests import Bet, GetTime
from baccarat_server import metrics
from baccarat_server.config import Limits
from baccarat_server.gateway.inbox import Inbox
from baccarat_server.gateway.request_order import MOST_BETS_OUT, Action, Read, RequestOrder
from baccarat_server.gateway.websocket import Websocket, frame
from baccarat_server.redis_link.errors import StoreError, StoreUnavailable

log = logging.getLogger(__name__)

_WAITING_BEFORE_PAUSE = 64
_NEVER_READ = -inf
_MOST_STRIKES = 1000
_LONGEST_DETAIL = 200


class RequestHandler(Protocol):
    """What a connection needs of the gateway."""

    limits: Limits
    inbox: Inbox

    def take_bet(self, connection: "Connection", bet: Bet, /) -> None: ...
    def tell_time(self, connection: "Connection", request: GetTime) -> None: ...
    def take_read(self, connection: "Connection", read: Read) -> None: ...
    async def carry_out(self, connection: "Connection", action: Action) -> None: ...
    def spawn(self, job: Coroutine[Any, Any, None]) -> None: ...
    def forget(self, connection: "Connection") -> None: ...


class Connection(Websocket):
    """`order` is None while no request waits, and bets then go straight into batches.

    `player_id` and `token`, a digest, are empty until login, and `token` again once revoked.
    `read_rank` is the read queue's.
    """

    __slots__ = (
        "_allowed_from",
        "_handler",
        "_interval",
        "_strikes",
        "address",
        "bets_out",
        "codec",
        "order",
        "player_id",
        "read_rank",
        "token",
    )

    def __init__(
        self,
        transport: asyncio.Transport,
        codec: Codec,
        compresses: bool,
        address: str,
        handler: RequestHandler,
    ) -> None:
        super().__init__(transport, codec.binary, handler.limits.buffered_bytes, compresses)
        self.codec = codec
        self.address = address
        self.player_id = ""
        self.token = ""
        self.order: RequestOrder | None = None
        self.bets_out = 0
        self.read_rank = _NEVER_READ
        self._handler = handler
        rate = handler.limits.messages_per_second
        self._interval = 1 / rate if rate else 0.0
        self._allowed_from = 0.0
        self._strikes = 0

    def send(self, message: object) -> None:
        codec = self.codec
        self.write(frame(codec.encode(message), codec.binary))

    def refuse(
        self, request_id: int | None, code: str, message: str, reason: str | None = None
    ) -> None:
        self.send(Error(code, message[:_LONGEST_DETAIL], reason=reason, id=request_id))

    def data_received(self, data: bytes) -> None:
        self._handler.inbox.add(self, data)

    def message_received(self, payload: bytes) -> None:
        if self._interval and not self._within_rate():
            rate = self._handler.limits.messages_per_second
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
        if type(request) is Bet and self.order is None and self.bets_out < MOST_BETS_OUT:
            self._handler.take_bet(self, request)
        elif isinstance(request, GetTime):
            self._handler.tell_time(self, request)
        elif self.order is None and not self.bets_out and isinstance(request, Read):
            self._handler.take_read(self, request)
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
        self._handler.forget(self)

    def enqueue(self, request: Bet | Action | Read) -> None:
        if self.order is None:
            self.order = RequestOrder(self.bets_out)
        self.order.add(request, logged_in=bool(self.player_id))
        if len(self.order) > _WAITING_BEFORE_PAUSE and self.is_open:
            self.transport.pause_reading()
        self.carry_on()

    def carry_on(self) -> None:
        """Start whatever waiting requests may start now."""
        order = self.order
        while order and self.is_open and (request := order.next(self.bets_out)):
            if isinstance(request, Bet):
                bets_out = self.bets_out
                self._handler.take_bet(self, request)
                if self.bets_out == bets_out:
                    order.withdraw_bet()
            elif isinstance(request, Read):
                self._handler.take_read(self, request)
            else:
                self._handler.spawn(self._carry_out(request, order))
        if self.is_open and not order:
            self.order = None
            self.transport.resume_reading()

    async def attempt(self, request_id: int | None, answer: Awaitable[None]) -> None:
        """Await the work of answering a request, and tell the client if that fails."""
        try:
            await answer
        except Exception as error:
            self.fail(request_id, error)

    def fail(self, request_id: int | None, error: Exception) -> None:
        if isinstance(error, Refused):
            self.refuse(request_id, error.code, str(error), error.reason)
        elif isinstance(error, StoreUnavailable):
            self.refuse(request_id, "unavailable", str(error))
        else:
            # We cannot tell what took effect, and an `error` would say that nothing did.
            trace = None if isinstance(error, StoreError) else error
            log.error("Could not answer a request: %s", error, exc_info=trace)
            self.close(Closing.INTERNAL_ERROR, "internal error")

    async def _carry_out(self, action: Action, order: RequestOrder) -> None:
        if self.is_open:
            await self.attempt(action.id, self._handler.carry_out(self, action))
            order.finish(action)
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
