"""Publishes the outbox while this process holds the publisher's lease. Play never waits for it."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from itertools import islice

import aiomqtt

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game.roads import Roads
from baccarat_protocol.wire.replies import Snapshot
from baccarat_server import metrics
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.mqtt.broker import Broker
from baccarat_server.mqtt.link import IN_FLIGHT, REPLY_SECONDS, Link, connect
from baccarat_server.mqtt.outbox import Outbox
from baccarat_server.mqtt.topics import ONLINE, Bookmark, Message, Topics
from baccarat_server.redis_link.link import Store
from baccarat_server.store import publisher_lease
from baccarat_server.store.feed import Entry, Gap, LeaseEnded
from baccarat_server.tasks import at_most, running

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_ECHO_SECONDS = 2
_FLUSH_SECONDS = 1
_OUTAGES = (aiomqtt.MqttError, OSError, BaccaratError)


class Publisher:
    def __init__(self, store: Store, rooms: Rooms, broker: Broker) -> None:
        self._store = store
        self._broker = broker
        self._topics = Topics(broker.prefix)
        self._outbox = Outbox(rooms.by_name)
        self._vacancy = asyncio.Event()
        self._idle = asyncio.Event()
        self._idle.set()
        self._trouble: str | None = None
        rooms.listeners += [self._outbox.notice, self._notice]

    @contextlib.asynccontextmanager
    async def publishing(self) -> AsyncIterator[None]:
        """Publish, or stand by, during the block. Then give the last events a moment to go."""
        async with running(self._run()):
            yield
            await at_most(_FLUSH_SECONDS, self._idle.wait())

    def _notice(self, entry: Entry) -> None:
        # The feed starts with a Gap, by which time the rooms are loaded.
        if isinstance(entry, LeaseEnded | Gap):
            self._vacancy.set()

    async def _run(self) -> None:
        while True:
            if not await self._leads_after_vacancy():
                continue
            self._outbox.forget_old()
            self._outbox.on_duty = True
            async with running(self._stay_connected()):
                while await self._leads_after_vacancy():
                    pass
            self._outbox.on_duty, self._trouble = False, None
            metrics.MQTT_DOWN.set(0)
            log.info("Another process publishes to MQTT now")

    async def _leads_after_vacancy(self) -> bool:
        await self._vacancy.wait()
        self._vacancy.clear()
        return bool(await publisher_lease.claim(self._store))

    async def _stay_connected(self) -> None:
        while True:
            # A successor may be what cut us off, and connecting again would cut it off in turn.
            if identity := await publisher_lease.claim(self._store):
                try:
                    async with connect(self._broker, identity) as link:
                        await self._publish_on(link)
                except Exception as error:  # Whatever befalls the feed, the tables play on.
                    self._report(error)
            else:
                self._vacancy.set()
            await asyncio.sleep(_RETRY_SECONDS)

    def _report(self, error: Exception) -> None:
        metrics.MQTT_DOWN.set(1)
        lost = isinstance(error, aiomqtt.MqttError) and error.__cause__
        trouble = "the connection was lost" if lost else str(error) or "no reply"
        if trouble != self._trouble:
            self._trouble = trouble
            log.warning(
                "Cannot publish to %s, and will keep trying: %s",
                self._broker.shown,
                trouble,
                exc_info=not isinstance(error, _OUTAGES),
            )

    async def _publish_on(self, link: Link) -> None:
        self._outbox.resume(await self._go_online(link))
        self._trouble = None
        metrics.MQTT_DOWN.set(0)
        log.info("Publishing to %s under %s/", self._broker.shown, self._broker.prefix)
        async with running(self._empty_outbox(link)):
            # This also ends, with an error, as soon as the connection does.
            async for message in link.messages:
                if message.topic.value == self._topics.status and message.payload != ONLINE:
                    await _send(link, [self._topics.online()])

    async def _go_online(self, link: Link) -> dict[str, Bookmark]:
        """Returns the states that the broker has retained, which come before our own echo."""
        topics, retained = self._topics, {}
        async with asyncio.timeout(REPLY_SECONDS):
            await link.subscribe([(topics.every_state, 0), (topics.status, 0)])
        await _send(link, [topics.online()])
        # A broker that does not let us read sends no echo.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_ECHO_SECONDS):
                async for message in link.messages:
                    if message.topic.value != topics.status:
                        table = topics.table_in(message.topic.value)
                        retained[table] = Bookmark.read(message.payload)
                    elif message.payload == ONLINE and not message.retain:
                        break
        async with asyncio.timeout(REPLY_SECONDS):
            await link.unsubscribe(topics.every_state)
        return retained

    async def _empty_outbox(self, link: Link) -> None:
        outbox = self._outbox
        drawn: dict[str, tuple[Roads, bool]] = {}
        while True:
            await outbox.filled.wait()
            outbox.filled.clear()
            views, outbox.changed = outbox.changed, {}
            self._idle.clear()
            try:
                # Only the events so far, so that a busy house cannot starve the retained topics.
                for _ in range(0, len(outbox), IN_FLIGHT):
                    events = [e for e in outbox.take(IN_FLIGHT) if not outbox.is_private(e.table)]
                    await _send(link, map(self._topics.event, events))
                    outbox.delivered()
                boards = self._boards(views, drawn)
                while some := list(islice(boards, IN_FLIGHT)):
                    await _send(link, some)
            finally:
                self._idle.set()

    def _boards(
        self, views: Mapping[str, Snapshot | None], drawn: dict[str, tuple[Roads, bool]]
    ) -> Iterator[Message]:
        for table, view in views.items():
            if view is None:
                drawn.pop(table, None)
                yield from self._topics.erasure(table)
            elif not self._outbox.is_private(table):
                yield self._topics.state(view)
                if drawn.get(table) != (drawing := (view.roads, view.rules.scripted)):
                    drawn[table] = drawing
                    yield self._topics.roads(view)


async def _send(link: Link, messages: Iterable[Message]) -> None:
    """In order, and all at once. Returns when the broker has acknowledged every one."""
    async with asyncio.timeout(REPLY_SECONDS):
        await asyncio.gather(
            *(link.publish(topic, payload, 1, retain) for topic, payload, retain in messages)
        )
