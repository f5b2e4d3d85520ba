"""Many connections' own messages, encoded together and then written together.

That costs less than sending each in turn, for the reason that `inbox` gives.
"""

from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.websocket import frame


class Outbox(list[tuple[Connection, object]]):
    """`send` it before anything else can write to one of its connections."""

    def send(self) -> None:
        frames = [frame(to.codec.encode(message), to.codec.binary) for to, message in self]
        for (connection, _), data in zip(self, frames, strict=True):
            connection.write(data)
        self.clear()
