"""Requests that have no answer yet: each is sent, and sent again, until it has one."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from baccarat_client.session.backoff import backoff
from baccarat_client.session.errors import PASSING_REFUSALS, UnreadableReply, refusal
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.codecs import MALFORMED, MAX_REQUEST_BYTES, Codec
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.replies import BaseReply, Error, Reply
from baccarat_protocol.wire.requests import Request

R = TypeVar("R", bound=BaseReply)


@dataclass(slots=True, eq=False)
class Call:
    """One request. Set `answered` to be called once it has its `reply`.

    `resent` means that an earlier copy may have taken effect. A `greeting`, such as a login, is
    sent before the session is online, and is forgotten when its socket closes.
    """

    id: int
    request: Request
    frame: bytes
    patience: float
    greeting: bool
    answered: Callable[["Call"], None] | None = None
    reply: Reply | BaccaratError | None = None
    sent: bool = False
    resent: bool = False
    pauses: Iterator[float] | None = None

    @property
    def error(self) -> BaccaratError | None:
        if isinstance(self.reply, Error):
            return refusal(self.reply)
        return self.reply if isinstance(self.reply, BaccaratError) else None

    def result(self, kind: type[R]) -> R:
        if isinstance(self.reply, kind):
            return self.reply
        found = type(self.reply).__name__
        raise self.error or UnreadableReply(f"expected {kind.__name__}, not {found}")


class Calls:
    """Calls are held until `release`, and then go out in the order made."""

    def __init__(
        self,
        codec: Codec,
        send: Callable[[bytes], None],
        later: Callable[[float, Callable[[], None]], object],
    ) -> None:
        self.open: dict[int | None, Call] = {}
        self._codec = codec
        self._send = send
        self._later = later
        self._ids = count(1)
        self._held = True

    def ask(self, request: Request, patience: float, greeting: bool) -> Call:
        """A passing refusal, like `rate_limited`, is retried for `patience` seconds."""
        number = next(self._ids)
        request = replace(request, id=number)
        call = self.open[number] = Call(number, request, self._encode(request), patience, greeting)
        self._dispatch(call)
        return call

    def cancel(self, call: Call) -> None:
        """Stop waiting. A request that has gone out may still take effect."""
        self.open.pop(call.id, None)

    def answer(self, call: Call, reply: Reply | BaccaratError) -> None:
        if isinstance(reply, Error) and reply.code in PASSING_REFUSALS and call.patience > 0:
            call.pauses = call.pauses or backoff(0.1, 1.0)
            pause = next(call.pauses)
            call.sent, call.patience = False, call.patience - pause
            self._later(pause, lambda: self._dispatch(call))
        elif self.open.pop(call.id, None):
            call.reply = reply
            if call.answered:
                call.answered(call)

    def hold(self) -> None:
        """The socket is gone, and any answers that were on their way with it."""
        self._held = True
        self.open = {number: call for number, call in self.open.items() if not call.greeting}
        for call in self.open.values():
            if call.sent:
                # The lost copy may have worked, so a passing refusal must not be the last word.
                call.sent, call.resent, call.patience = False, True, math.inf

    def release(self) -> None:
        self._held = False
        for call in self.open.values():
            self._dispatch(call)

    def _dispatch(self, call: Call) -> None:
        if call.id in self.open and not call.sent and (call.greeting or not self._held):
            call.sent = True
            self._send(call.frame)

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
