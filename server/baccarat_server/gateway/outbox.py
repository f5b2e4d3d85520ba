"""Many connections' own messages, encoded together and then written together.

That costs less than sending each in turn, for the reason that `inbox` gives.
"""

from collections import deque
from operator import call

from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.websocket import frame


def write_each(connections: list[Connection], frames: list[bytes]) -> None:
    """Write each its frames, with no Python between the writes."""
    deque(map(call, [connection.write for connection in connections], frames), maxlen=0)


class Outbox(list[tuple[Connection, object]]):
    """`send` it before anything else can write to one of its connections."""

    def send(self) -> None:
        frames = [frame(to.codec.encode(message), to.codec.binary) for to, message in self]
        write_each([connection for connection, _ in self], frames)
        self.clear()
