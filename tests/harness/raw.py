"""A client that shares no code with the product: plain dicts, `json` and `msgpack`."""

import asyncio
import json
from itertools import count

import msgpack
from websockets.asyncio.client import connect

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class RawClient:
    """`seen` has every message received. `expect` takes messages of one type in order."""

    def __init__(self, socket):
        self.socket = socket
        self.binary = socket.subprotocol == "baccarat.v1.msgpack"
        self.seen = []
        self.welcome = None
        self.snapshot = None
        self._unread = []
        self._ids = count(1)

    @classmethod
    async def connect(cls, url, encoding="json", **options):
        subprotocols = [f"baccarat.v1.{encoding}"] if encoding else None
        options = {"open_timeout": 60, "ping_timeout": None, **options}
        return cls(
            await connect(url, subprotocols=subprotocols, max_queue=None, proxy=None, **options)
        )

    async def send(self, type, **fields):
        message = {"type": type, **fields}
        await self.socket.send(msgpack.packb(message) if self.binary else json.dumps(message))

    async def ask(self, type, **fields):
        """Send a request and return its reply, which may be an error."""
        request_id = next(self._ids)
        await self.send(type, id=request_id, **fields)
        return await self.expect(id=request_id)

    async def expect(self, type=None, **fields):
        """The earliest unread message with this type and these fields."""
        wanted = {"type": type, **fields} if type else fields
        index = 0
        async with asyncio.timeout(30):
            while True:
                if index == len(self._unread):
                    frame = await self.socket.recv()
                    self.seen.append(msgpack.unpackb(frame) if self.binary else json.loads(frame))
                    self._unread.append(self.seen[-1])
                if all(self._unread[index].get(key) == value for key, value in wanted.items()):
                    return self._unread.pop(index)
                index += 1

    def skip_unread(self):
        """Have `expect` look only at what comes from now on."""
        self._unread.clear()

    def forget(self):
        """Drop the messages so far, in a long run."""
        self.seen.clear()
        self._unread.clear()

    async def sit(self, table="main", name="Ada", token=None, **fields):
        """Log in and join, and return the number of the first round that takes bets."""
        self.welcome = await self.ask("login", **({"token": token} if token else {"name": name}))
        return await self.watch(table, **fields)

    async def watch(self, table="main", **fields):
        self.snapshot = await self.ask("join", table=table, **fields)
        assert self.snapshot["type"] == "snapshot", self.snapshot
        if self.snapshot["phase"] == "betting":
            return self.snapshot["round"]
        return (await self.expect("betting_open", table=table))["round"]

    async def bet(self, round, rev=1, table="main", **stakes):
        return await self.ask("bet", table=table, round=round, rev=rev, stakes=stakes)

    async def deal(self, round, table="main"):
        """Press Deal, and return the round's result."""
        await self.ask("ready", table=table, round=round)
        return await self.expect("result", table=table, round=round)


def count_bytes(client):
    """The sizes of what arrives from now on, as it is on the wire."""
    sizes, receive = [], client.socket.protocol.receive_data
    client.socket.protocol.receive_data = lambda data: (sizes.append(len(data)), receive(data))
    return sizes


async def play_a_hand(player):
    """Sit down at `main`, and see one bet settled."""
    round = await player.sit()
    assert (await player.bet(round, banker=500))["type"] == "bet_ok"
    await player.deal(round)
    assert (await player.expect("settled"))["stakes"] == {"banker": 500}
