"""What the bots of one process share, so that work on a broadcast is done once, not per bot."""

import asyncio
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace
from websockets.uri import parse_uri

from baccarat_client.bots.strategies import find_strategy
from baccarat_client.load.plan import Plan
from baccarat_client.load.tally import Tally
from baccarat_client.sdk.client import ENCODINGS
from baccarat_client.sdk.clock import StoreClock
from baccarat_client.sdk.line import UnknownEvent
from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.codecs import ServerMessage
from baccarat_protocol.wire.events import Event, Result, TableEvent
from baccarat_protocol.wire.notices import Pool
from baccarat_protocol.wire.proofs import ProofChecker, ProofError
from baccarat_protocol.wire.replies import Snapshot
from baccarat_protocol.wire.view import apply

_KEPT_BROADCASTS = 2048
_KEPT_HANDS = 16


@dataclass(frozen=True, slots=True)
class DealtHand:
    hand: Hand
    rules: Rules
    at: int


class SharedTable:
    """A table as of the newest event that any bot in the process has seen."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.view = snapshot
        self.hands: dict[int, DealtHand] = {}
        self._checker = ProofChecker()

    def start_over(self, snapshot: Snapshot) -> None:
        self.view = snapshot
        if snapshot.result and snapshot.result.shoe == snapshot.shoe:
            self._keep(snapshot.result)
        self._checker.pin(snapshot)

    def advance(self, event: Event | UnknownEvent) -> None:
        if isinstance(event, UnknownEvent):
            self.view = replace(self.view, seq=event.seq)
            return
        self.view = apply(self.view, event)
        if isinstance(event, Result):
            self._keep(event)
        self._checker.check(event)

    def _keep(self, result: Result) -> None:
        self.hands[result.round] = DealtHand(result.cards, self.view.rules, result.at)
        if len(self.hands) > _KEPT_HANDS:
            del self.hands[min(self.hands)]


class Stage:
    """Times are on the monotonic clock, which all processes share."""

    def __init__(self, plan: Plan, clock: StoreClock, start: float) -> None:
        self.plan = plan
        self.clock = clock
        self.start = start
        self.stop = start + plan.ramp_up + plan.duration
        self.stopping = False
        # The last snapshots are a load of the test's own making, so nothing is timed beside them.
        self.checking = False
        self.tally = Tally()
        self.tables: dict[str, SharedTable] = {}
        self.strategy = find_strategy(plan.strategy)
        self.codec = ENCODINGS[plan.encoding]
        self.uri = parse_uri(plan.address.ws_url)
        self.tls = ssl.create_default_context() if plan.address.secure else None
        self.loop = asyncio.get_running_loop()
        self._broadcasts: dict[bytes, ServerMessage] = {}

    def decode(self, frame: bytes) -> ServerMessage:
        message = self._broadcasts.get(frame)
        if message is None:
            message = self.codec.decode_server_message(frame)
            if isinstance(message, TableEvent | Pool):
                if len(self._broadcasts) >= _KEPT_BROADCASTS:
                    self._broadcasts.clear()
                self._broadcasts[frame] = message
        return message

    def see(self, message: Snapshot | Event | UnknownEvent) -> None:
        table = self.tables.get(message.table)
        try:
            if not isinstance(message, Snapshot):
                if table and message.seq == table.view.seq + 1:
                    table.advance(message)
            elif table is None or message.seq > table.view.seq:
                self.tables.setdefault(message.table, SharedTable(message)).start_over(message)
        except ProofError as error:
            self.tally.note("failed_proofs", f"table {message.table}, {error}")

    def since(self, store_time: int) -> float:
        return time.monotonic() - self.clock.to_monotonic(store_time)

    def at(self, moment: float, action: Callable[[], None]) -> None:
        """Act at `moment`. A busy loop's clock is behind, so its timers can fire early."""
        delay = moment - time.monotonic()
        if delay > 0.001:
            self.loop.call_later(delay, self.at, moment, action)
        else:
            action()
