"""A websocket relay in front of the real server, which can lose and alter messages."""

import asyncio
import contextlib
import json
from urllib.parse import urlsplit

import msgpack
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

CUT = object()


class Relay:
    """`down` and `up` map a message to the list sent in its place, which may hold CUT.

    While `open` is clear, new connections are held. `requests` has all that clients sent.
    """

    def __init__(self, server):
        self.server = server
        self.down = self.up = lambda message: [message]
        self.requests = []
        self.open = asyncio.Event()
        self.open.set()
        self._clients = set()

    async def start(self):
        self._listener = await serve(
            self._carry, "127.0.0.1", 0, subprotocols=["baccarat.v1.msgpack", "baccarat.v1.json"]
        )
        port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{port}{urlsplit(self.server.url).path}"
        return self

    async def close(self):
        self.cut()
        self.open.set()
        self._listener.close()
        await self._listener.wait_closed()

    def cut(self):
        for client in self._clients:
            client.transport.abort()

    def once(self, type, change, direction="down"):
        """Send `change(message)` in place of the next message of this type."""
        done = asyncio.Event()

        def alter(message):
            if message["type"] != type or done.is_set():
                return [message]
            done.set()
            return change(message)

        setattr(self, direction, alter)
        return done

    def sent(self, type):
        return [request for request in self.requests if request["type"] == type]

    async def _carry(self, client):
        await self.open.wait()
        self._clients.add(client)
        protocols = [client.subprotocol]
        with contextlib.suppress(OSError):
            async with connect(self.server.ws_url, subprotocols=protocols, proxy=None) as server:
                await asyncio.gather(
                    self._pump(client, server, "up"), self._pump(server, client, "down")
                )
        self._clients.discard(client)

    async def _pump(self, source, sink, direction):
        with contextlib.suppress(ConnectionClosed):
            async for frame in source:
                binary = isinstance(frame, bytes)
                original = msgpack.unpackb(frame) if binary else json.loads(frame)
                if direction == "up":
                    self.requests.append(original)
                for message in getattr(self, direction)(original):
                    if message is CUT:
                        source.transport.abort()
                        sink.transport.abort()
                        return
                    await sink.send(msgpack.packb(message) if binary else json.dumps(message))
        sink.transport.abort()


def with_card_swapped(result):
    """The same hand but for one suit, which only the proof can tell."""
    rank, suit = result["player_cards"][0]
    swapped = rank + ("S" if suit != "S" else "H")
    return {**result, "player_cards": [swapped, *result["player_cards"][1:]]}
