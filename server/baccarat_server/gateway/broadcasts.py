"""One room's broadcasts, in order, each encoded and compressed once for all who hear it alike.

A `pool` mostly repeats the last one, so it is compressed against the broadcasts before it. That
can be shared, because a message that is not compressed stays out of the client's window: whoever
has heard the same broadcasts has the same window, whatever else they were sent.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from functools import cache
from time import monotonic
from typing import TypeVar

from baccarat_protocol.wire.codecs import Codec
from baccarat_protocol.wire.replies import Odds
from baccarat_server.gateway.compression import deflated_frames
from baccarat_server.gateway.websocket import frame

REMEMBERED = 12
# An event takes a dozen turns of the loop from its deadline to its table, so turns must be short.
WRITES_PER_TURN = 50
# A bet takes as many to be acknowledged, and should not feel news that can wait.
_WRITES_PER_GENTLE_TURN = 3
_WRITES_PER_BUSY_TURN = 250
_BUSY_SECONDS = 0.002

_Listener = TypeVar("_Listener")


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    """How a member hears a room. `form_of` makes one of each, so that look-ups go by identity."""

    codec: Codec
    compressed: bool
    with_odds: bool


form_of = cache(Form)


class Frames(dict[Codec, bytes]):
    """Some messages, not compressed, encoded once for each encoding that is wanted."""

    def __init__(self, messages: Sequence[object]) -> None:
        self._messages = messages

    def __missing__(self, codec: Codec) -> bytes:
        self[codec] = b"".join([frame(codec.encode(each), codec.binary) for each in self._messages])
        return self[codec]


class Broadcast(dict[tuple[Form, int], bytes]):
    """The frames for a form, and for how many of the broadcasts just before it were heard."""

    def __init__(self, messages: Sequence[object], earlier: Sequence[dict[Form, bytes]]) -> None:
        self.before_compression: dict[Form, bytes] = {}
        self._messages = messages
        self._earlier = earlier

    def __missing__(self, key: tuple[Form, int]) -> bytes:
        form, heard = key
        codec = form.codec
        messages = [each for each in self._messages if form.with_odds or not isinstance(each, Odds)]
        if form.compressed:
            payloads = list(map(codec.encode, messages))
            self.before_compression[form] = b"".join(payloads)
            window = b"".join(each[form] for each in self._earlier[len(self._earlier) - heard :])
            self[key] = deflated_frames(payloads, codec.binary, window)
        else:
            self[key] = Frames(messages)[codec]
        return self[key]


class Broadcasts:
    """`count` numbers them. Each is written to everyone, under `writing`, before the next."""

    def __init__(self) -> None:
        self.count = 0
        self.writing = asyncio.Lock()
        self._latest: deque[dict[Form, bytes]] = deque(maxlen=REMEMBERED)

    def add(self, messages: Sequence[object]) -> Broadcast:
        broadcast = Broadcast(messages, tuple(self._latest))
        self._latest.append(broadcast.before_compression)
        self.count += 1
        return broadcast


async def in_turns(
    listeners: Sequence[_Listener], can_wait: Callable[[], bool] = lambda: False
) -> AsyncIterator[Sequence[_Listener]]:
    """A few for each turn of the loop, or more while other work would starve the broadcast."""
    start, is_busy = 0, False
    while True:
        size = _WRITES_PER_GENTLE_TURN if can_wait() else WRITES_PER_TURN
        end = start + (_WRITES_PER_BUSY_TURN if is_busy else size)
        yield listeners[start:end]
        if end >= len(listeners):
            return
        paused = monotonic()
        await asyncio.sleep(0)
        start, is_busy = end, monotonic() - paused > _BUSY_SECONDS
