"""What the broker has yet to be told: a bounded queue of events, and each table's latest view."""

import asyncio
from collections import deque
from collections.abc import Mapping
from time import monotonic

from baccarat_protocol.wire.events import Event, UnknownEvent
from baccarat_protocol.wire.replies import Snapshot
from baccarat_server import metrics
from baccarat_server.gateway.room import Room
from baccarat_server.mqtt.topics import Bookmark
from baccarat_server.store.feed import Announced, Entry, Events, Gap, TablesChanged

MOST_EVENTS = 10_000
# Longer than a lease, so that a standby has all that a dead publisher failed to send.
_STANDBY_SECONDS = 10


class Outbox:
    """Nothing of a private table gets in. In `changed`, None is a table to be erased."""

    def __init__(self, rooms: Mapping[str, Room]) -> None:
        self.on_duty = False
        self.filled = asyncio.Event()
        self.changed: dict[str, Snapshot | None] = {}
        self._rooms = rooms
        self._public: dict[str, Snapshot] = {}
        self._events: deque[tuple[float, Event | UnknownEvent]] = deque()
        self._taken = 0

    def notice(self, entry: Entry) -> None:
        match entry:
            case Events(events):
                table = events[0].table
                # A table that these events closed has no room any more.
                closed = table in self._public and table not in self._rooms
                if self._look_at(table) or closed:
                    now = monotonic()
                    self._events.extend((now, event) for event in events)
                    self._trim()
            case Announced(table):
                self._look_at(table)
            case TablesChanged() | Gap():
                for table in {*self._public, *self._rooms}:
                    self._look_at(table)

    def resume(self, retained: Mapping[str, Bookmark]) -> None:
        """Skip the events that the broker's retained states cover, and send every view again."""
        sent = {
            table: mark.seq
            for table, mark in retained.items()
            if table in self._public and self._public[table].commitment == mark.commitment
        }
        self._events = deque(
            (at, event) for at, event in self._events if event.seq > sent.get(event.table, 0)
        )
        self.changed = dict.fromkeys(retained)
        self.repeat_views()

    def repeat_views(self) -> None:
        self.changed |= self._public
        self.filled.set()

    def __len__(self) -> int:
        return len(self._events)

    def take(self, most: int) -> list[Event | UnknownEvent]:
        """The oldest events. They stay here until they are `delivered`."""
        self._taken = min(most, len(self._events))
        return [self._events[index][1] for index in range(self._taken)]

    def delivered(self) -> None:
        for _ in range(self._taken):
            self._events.popleft()
        self._taken = 0

    def is_private(self, table: str) -> bool:
        return table in self._rooms and self._rooms[table].invite_digest is not None

    def forget_old(self) -> None:
        too_old = monotonic() - _STANDBY_SECONDS
        while self._events and self._events[0][0] < too_old:
            self._events.popleft()

    def _look_at(self, table: str) -> bool:
        """Note a table's view, and say whether it is public."""
        if table in self._rooms and not self.is_private(table):
            self.changed[table] = self._public[table] = self._rooms[table].view
        elif self._public.pop(table, None):
            self.changed[table] = None
        self.filled.set()
        return table in self._public

    def _trim(self) -> None:
        if not self.on_duty:
            self.forget_old()
        if (excess := len(self._events) - MOST_EVENTS) > 0:
            for _ in range(excess):
                self._events.popleft()
            self._taken = max(0, self._taken - excess)
            if self.on_duty:
                metrics.MQTT_DROPS.inc(excess)
