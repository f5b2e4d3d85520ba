"""Publishes the outbox while this process holds the publisher's lease. Play never waits for it."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Iterator, Mapping
from itertools import islice

from aiomqtt import Client, MqttError

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game.roads import Roads
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.replies import Snapshot
from baccarat_server import metrics
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.mqtt.broker import Broker
from baccarat_server.mqtt.echo import Echo
from baccarat_server.mqtt.link import IN_FLIGHT, REPLY_SECONDS, connect, send
from baccarat_server.mqtt.outbox import Outbox
from baccarat_server.mqtt.topics import ONLINE, Bookmark, Message, Topics
from baccarat_server.redis_link.link import Store
from baccarat_server.store import leases
from baccarat_server.store.feed import Entry, Gap, LeaseEnded
from baccarat_server.tasks import at_most, running

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_ECHO_SECONDS = 2
_FLUSH_SECONDS = 1
_OUTAGES = (MqttError, OSError, BaccaratError)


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
        self._drawn: dict[str, tuple[Roads, Rules]] = {}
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
        return bool(await leases.claim_publishing(self._store))

    async def _stay_connected(self) -> None:
        while True:
            # Logging in throws out whoever has our client id, so only the lease's holder may.
            if identity := await leases.claim_publishing(self._store):
                try:
                    async with connect(self._broker, identity) as link:
                        await self._publish_on(link)
                except Exception as error:  # No failure of MQTT may stop the tables.
                    self._report(
                        str(error) or "no reply", unforeseen=not isinstance(error, _OUTAGES)
                    )
            else:
                self._vacancy.set()
            await asyncio.sleep(_RETRY_SECONDS)

    def _report(self, trouble: str, *, unforeseen: bool = False) -> None:
        metrics.MQTT_DOWN.set(1)
        if trouble != self._trouble:
            self._trouble = trouble
            log.warning(
                "Cannot publish to %s, and will keep trying: %s",
                self._broker.shown,
                trouble,
                exc_info=unforeseen,
            )

    def _report_health(self) -> None:
        self._trouble = None
        metrics.MQTT_DOWN.set(0)
        log.info("Publishing to %s under %s/", self._broker.shown, self._broker.prefix)

    async def _publish_on(self, link: Client) -> None:
        retained, echoed = await self._go_online(link)
        self._drawn.clear()
        self._outbox.resume(retained)
        echo = Echo()
        if echoed:
            self._report_health()
        else:
            echo.expect(self._topics.online())
        checking = self._check_delivery(link, echo, healthy=echoed)
        async with running(self._empty_outbox(link, echo), checking):
            async for message in link.messages:
                if not message.retain:
                    echo.hear(message.topic.value)
                if message.topic.value == self._topics.status and message.payload != ONLINE:
                    await send(link, [self._topics.online()])

    async def _go_online(self, link: Client) -> tuple[dict[str, Bookmark], bool]:
        """The states that the broker has retained, and whether our own status came after them."""
        topics, retained = self._topics, {}
        async with asyncio.timeout(REPLY_SECONDS):
            await link.subscribe([(topics.every_state, 0), (topics.status, 0)])
        await send(link, [topics.online()])
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_ECHO_SECONDS):
                async for message in link.messages:
                    if message.topic.value != topics.status:
                        table = topics.table_in(message.topic.value)
                        retained[table] = Bookmark.read(message.payload)
                    elif message.payload == ONLINE and not message.retain:
                        return retained, True
        return retained, False

    async def _check_delivery(self, link: Client, echo: Echo, healthy: bool) -> None:
        """Publishing goes on without echoes, since the broker may only be denying us reads."""
        while True:
            missed = False
            async for sample in echo.misses(_ECHO_SECONDS):
                # One miss proves nothing: the broker may be stalled, or may have shed the echo.
                if missed:
                    self._report(
                        f"{sample.topic} is acknowledged but never comes back; the broker's ACL "
                        f"must let this user write and read {self._broker.prefix}/#"
                    )
                missed = True
                await send(link, [sample])
            if missed or not healthy:
                healthy = True
                self._report_health()
                self._drawn.clear()
                self._outbox.repeat_views()
                await send(link, [self._topics.online()])

    async def _empty_outbox(self, link: Client, echo: Echo) -> None:
        outbox = self._outbox
        while True:
            await outbox.filled.wait()
            outbox.filled.clear()
            views, outbox.changed = outbox.changed, {}
            self._idle.clear()
            try:
                # Only the events so far, so that a busy house cannot starve the retained topics.
                for _ in range(0, len(outbox), IN_FLIGHT):
                    events = [e for e in outbox.take(IN_FLIGHT) if not outbox.is_private(e.table)]
                    await send(link, map(self._topics.event, events))
                    outbox.delivered()
                boards = self._boards(views, echo)
                while some := list(islice(boards, IN_FLIGHT)):
                    await send(link, some)
            finally:
                self._idle.set()

    def _boards(self, views: Mapping[str, Snapshot | None], echo: Echo) -> Iterator[Message]:
        for table, view in views.items():
            if view is None:
                self._drawn.pop(table, None)
                roads, state = self._topics.erasure(table)
                echo.expect(state)
                yield from (roads, state)
            elif not self._outbox.is_private(table):
                echo.expect(state := self._topics.state(view))
                yield state
                if self._drawn.get(table) != (drawing := (view.roads, view.rules)):
                    self._drawn[table] = drawing
                    yield self._topics.roads(view)
