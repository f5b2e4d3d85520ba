"""What the bots of one process share, so that work on a broadcast is done once, not per bot."""

import asyncio
import ssl
import time
from collections.abc import Callable

from websockets.uri import parse_uri

from baccarat_client.bots.strategies import find_strategy
from baccarat_client.load.plan import Plan
from baccarat_client.load.tally import Tally
from baccarat_client.sdk.client import ENCODINGS
from baccarat_client.sdk.clock import StoreClock
from baccarat_client.session.frames import Incoming, read_frame
from baccarat_client.session.public import PublicTable, Verdict
from baccarat_protocol.wire.events import TableEvent
from baccarat_protocol.wire.notices import Leaderboard, Place, Pool
from baccarat_protocol.wire.replies import Snapshot

_KEPT_BROADCASTS = 2048


class SharedTable(PublicTable):
    """A table as of the newest event that any bot in the process has seen."""

    def start_over(self, snapshot: Snapshot) -> Verdict:
        newer = snapshot is self.view or snapshot.seq > self.view.seq
        return super().start_over(snapshot) if newer else None


class Shared:
    """Times are on the monotonic clock, which all processes share.

    `tally` makes the report's figures. What is outside the measured period, from `begin` to `stop`,
    goes to `unmeasured` and shows only in the timeline.
    """

    def __init__(self, plan: Plan, clock: StoreClock, start: float) -> None:
        self.plan = plan
        self.clock = clock
        self.start = start
        self.begin = start + plan.measured_from
        self.stop = self.begin + plan.duration
        self.stopping = False
        # The last snapshots are a load of the test's own making, so nothing is timed beside them.
        self.checking = False
        self.tally = Tally()
        self.unmeasured = Tally()
        self.tables: dict[str, SharedTable] = {}
        self.strategy = find_strategy(plan.strategy)
        self.codec = ENCODINGS[plan.encoding]
        self.uri = parse_uri(plan.address.ws_url)
        self.tls = ssl.create_default_context() if plan.address.secure else None
        self.loop = asyncio.get_running_loop()
        self._broadcasts: dict[bytes, Incoming] = {}

    def tally_at(self, moment: float) -> Tally:
        return self.tally if self.begin <= moment < self.stop else self.unmeasured

    def tally_now(self) -> Tally:
        return self.tally_at(time.monotonic())

    def read(self, frame: bytes) -> Incoming:
        message = self._broadcasts.get(frame)
        if message is None:
            message = read_frame(self.codec, frame)
            if isinstance(message, (TableEvent, Pool, Leaderboard, Place)):
                if len(self._broadcasts) >= _KEPT_BROADCASTS:
                    self._broadcasts.clear()
                self._broadcasts[frame] = message
        return message

    def since(self, store_time: int) -> float:
        return time.monotonic() - self.clock.to_monotonic(store_time)

    def at(self, moment: float, action: Callable[[], None]) -> None:
        """Act at `moment`. A busy loop's clock is behind, so its timers can fire early."""
        delay = moment - time.monotonic()
        if delay > 0.001:
            self.loop.call_later(delay, self.at, moment, action)
        else:
            action()
