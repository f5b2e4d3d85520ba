"""Our own connection to the broker, which aiomqtt reaches through a private unix socket.

aiomqtt can only part from a broker by agreement, which a stalled one never gives and which
cancels the will. It also mishandles a socket that closes while it publishes. Behind the relay it
always has a peer that listens, and the real connection can be cut at any moment.
"""

import asyncio
import contextlib
import shutil
import socket
import sys
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from baccarat_server.mqtt.broker import Broker
from baccarat_server.tasks import running

_READ_BYTES = 2**16

_Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Relay:
    def __init__(self, path: str, broker: _Stream) -> None:
        self.path = path
        self._from_broker, self._to_broker = broker
        self._lost = asyncio.Event()

    def unlink(self) -> None:
        """Once the client is in, so that a killed process leaves no folder behind."""
        shutil.rmtree(Path(self.path).parent)

    def cut(self) -> None:
        """End the broker's stream with no DISCONNECT, so that it publishes the will."""
        self._to_broker.transport.abort()

    async def raise_when_lost(self) -> None:
        await self._lost.wait()
        raise ConnectionError("the connection was lost")

    async def carry(self, listener: socket.socket) -> None:
        client, _ = await asyncio.get_running_loop().sock_accept(listener)
        from_client, to_client = await asyncio.open_unix_connection(sock=client)
        with contextlib.closing(to_client), contextlib.suppress(OSError):
            async with running(self._carry_replies(to_client)):
                while data := await from_client.read(_READ_BYTES):
                    await _write(self._to_broker, data)

    async def _carry_replies(self, to_client: asyncio.StreamWriter) -> None:
        with contextlib.suppress(OSError):
            while data := await self._from_broker.read(_READ_BYTES):
                # A broker that uses Nagle's algorithm sends no more acks until TCP confirms these.
                if sys.platform == "linux" and not self._to_broker.is_closing():
                    tcp = self._to_broker.get_extra_info("socket")
                    tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
                await _write(to_client, data)
        self._lost.set()


@contextlib.asynccontextmanager
async def open_relay(broker: Broker, dial_seconds: float) -> AsyncIterator[Relay]:
    tls = await asyncio.to_thread(broker.tls_context)
    with (
        tempfile.TemporaryDirectory(prefix="baccarat-mqtt-") as folder,
        socket.create_server(path := f"{folder}/relay", family=socket.AF_UNIX) as listener,
    ):
        listener.setblocking(False)
        async with asyncio.timeout(dial_seconds):
            relay = Relay(path, await asyncio.open_connection(broker.host, broker.port, ssl=tls))
        try:
            async with running(relay.carry(listener)):
                yield relay
        finally:
            relay.cut()


async def _write(stream: asyncio.StreamWriter, data: bytes) -> None:
    """What is meant for a stream that has ended is discarded."""
    if not stream.is_closing():
        stream.write(data)
        with contextlib.suppress(OSError):
            await stream.drain()
