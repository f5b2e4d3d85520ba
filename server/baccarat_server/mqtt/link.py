"""One session with the broker, which can be dropped at any moment and leaves nothing behind."""

import asyncio
import contextlib
import logging
import math
from collections.abc import AsyncIterator, Iterable
from hashlib import sha256

from aiomqtt import Client, Will

from baccarat_server.mqtt.broker import Broker
from baccarat_server.mqtt.relay import open_relay
from baccarat_server.mqtt.topics import OFFLINE, Message, Topics
from baccarat_server.tasks import running

REPLY_SECONDS = 5
IN_FLIGHT = 64

_MOST_UNREAD = 20_000

# The publisher reports each outage once; the library would report each attempt.
_SILENT = logging.Logger("aiomqtt", logging.CRITICAL)


@contextlib.asynccontextmanager
async def connect(broker: Broker, identity: str) -> AsyncIterator[Client]:
    """The block fails as soon as the connection does. However it ends, the will is published."""
    client_id = sha256(f"{identity} {broker.prefix}".encode()).hexdigest()[:14]
    async with open_relay(broker, REPLY_SECONDS) as relay:
        link = Client(
            relay.path,
            transport="unix",
            username=broker.username,
            password=broker.password,
            # A house's publishers share one client id, so the broker ends a frozen predecessor's
            # session, and publishes its will, before it lets the successor in.
            identifier=f"baccarat{client_id}",
            will=Will(Topics(broker.prefix).status, OFFLINE, qos=1, retain=True),
            keepalive=REPLY_SECONDS,
            timeout=REPLY_SECONDS,
            max_inflight_messages=IN_FLIGHT,
            max_queued_incoming_messages=_MOST_UNREAD,
            logger=_SILENT,
        )
        await _log_in(link)
        relay.unlink()
        # aiomqtt's timeouts use wait_for, which can swallow a cancellation before Python 3.12.
        link.timeout = math.inf
        try:
            async with running(relay.raise_when_lost()):
                yield link
        finally:
            relay.cut()
            await link.__aexit__(None, None, None)


async def send(link: Client, messages: Iterable[Message]) -> None:
    """In order, and all at once. Returns when the broker has acknowledged every one."""
    async with asyncio.timeout(REPLY_SECONDS):
        await asyncio.gather(
            *(link.publish(topic, payload, 1, retain) for topic, payload, retain in messages)
        )


async def _log_in(link: Client) -> None:
    """aiomqtt cannot be cancelled here, so a login that we give up is left to time out."""
    login = asyncio.create_task(link.__aenter__())
    login.add_done_callback(lambda task: task.cancelled() or task.exception())
    await asyncio.wait([login])
    login.result()
