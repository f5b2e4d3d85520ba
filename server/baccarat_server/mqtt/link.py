"""One connection to the broker, which can be dropped at any moment and leaves nothing behind."""

import asyncio
import contextlib
import logging
import math
import socket
import sys
from collections.abc import AsyncIterator
from hashlib import sha256
from typing import Any

import aiomqtt

from baccarat_server.mqtt.broker import Broker
from baccarat_server.mqtt.topics import OFFLINE, Topics

REPLY_SECONDS = 5
IN_FLIGHT = 64

_MOST_UNREAD = 20_000

# The publisher reports each outage once; the library would report each attempt.
_SILENT = logging.Logger("aiomqtt", logging.CRITICAL)


class Link(aiomqtt.Client):
    """aiomqtt can only close by agreement with the broker, which a stalled one never gives."""

    _dropped = False
    _dialling = True

    def drop(self) -> None:
        """End the stream with no DISCONNECT, so that the broker publishes the will."""
        self._dropped = True
        self._client.on_disconnect = None
        if self._disconnected.done():
            self._disconnected.exception()
        self._disconnected.cancel()
        if not self._dialling and isinstance(stream := self._client.socket(), socket.socket):
            # paho reads the end of the stream, and closes the socket itself.
            with contextlib.suppress(OSError):
                stream.shutdown(socket.SHUT_RDWR)

    def _client_connect(self) -> None:
        """This runs in a thread, which carries on after its caller is cancelled."""
        super()._client_connect()
        self._loop.call_soon_threadsafe(self._dialled)

    def _dialled(self) -> None:
        self._dialling = False
        if self._dropped:
            self.drop()

    def _on_publish(self, *arguments: Any) -> None:
        """A broker that uses Nagle's algorithm sends no more acks until TCP confirms this one."""
        super()._on_publish(*arguments)
        if sys.platform == "linux" and isinstance(stream := self._client.socket(), socket.socket):
            stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)

    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        """aiomqtt's own would watch a descriptor that has been closed, or reused, meanwhile."""

        def watch() -> None:
            if sock.fileno() >= 0:
                self._loop.add_writer(sock.fileno(), client.loop_write)

        self._loop.call_soon_threadsafe(watch)


@contextlib.asynccontextmanager
async def connect(broker: Broker, identity: str) -> AsyncIterator[Link]:
    client_id = sha256(f"{identity} {broker.prefix}".encode()).hexdigest()[:14]
    link = Link(
        broker.host,
        broker.port,
        username=broker.username,
        password=broker.password,
        tls_context=await asyncio.to_thread(broker.tls_context),
        # A house's publishers share one client id, so the broker ends a frozen predecessor's
        # session, and publishes its will, before it lets the successor in.
        identifier=f"baccarat{client_id}",
        will=aiomqtt.Will(Topics(broker.prefix).status, OFFLINE, qos=1, retain=True),
        keepalive=REPLY_SECONDS,
        # aiomqtt's timeouts use wait_for, which can swallow a cancellation before Python 3.12.
        timeout=math.inf,
        max_inflight_messages=IN_FLIGHT,
        max_queued_incoming_messages=_MOST_UNREAD,
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        logger=_SILENT,
    )
    try:
        async with asyncio.timeout(2 * REPLY_SECONDS):
            await link.__aenter__()
        yield link
    finally:
        link.drop()
