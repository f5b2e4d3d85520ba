"""Drives one table's dealer against the store and the clock."""

import asyncio
import logging
import math
import secrets
import time

from msgspec import DecodeError
from msgspec.structs import replace

from baccarat_protocol.game.fairness import SEED_BYTES
from baccarat_protocol.wire.events import BettingClosed, Result
from baccarat_server import metrics
from baccarat_server.leadership.time_slices import TimeSlices
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Store
from baccarat_server.store import rounds, settlement, squeezes
from baccarat_server.table.dealer import Dealer
from baccarat_server.table.names import is_players_table
from baccarat_server.table.state import Facts, FindSqueezers, Settle, Step, Wait
from baccarat_server.tasks import at_most

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_STALLED_SECONDS = 5


class Coordinator:
    def __init__(self, store: Store, table: str, turns: TimeSlices) -> None:
        self._store = store
        self._table = table
        self._turns = turns
        self._nudged = asyncio.Event()
        self._due = time.monotonic()

    @property
    def is_stalled(self) -> bool:
        """Whether it has long had work to do. A table that waits for people has none."""
        return time.monotonic() > self._due + _STALLED_SECONDS

    def nudge(self) -> None:
        """The facts may have changed."""
        self._nudged.set()

    async def run(self) -> None:
        """Run rounds until another process leads the table, or it falls asleep.

        A table that cannot be run waits. Raising would stop this process, and then each successor.
        """
        reported = None
        while True:
            try:
                return await self._run_rounds()
            except Exception as error:
                if reported != (reported := repr(error)):
                    foreseen = isinstance(error, StoreError | DecodeError)
                    log.error("Table %s is stuck: %s", self._table, error, exc_info=not foreseen)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _run_rounds(self) -> None:
        while loaded := await rounds.load(self._store, self._table):
            saved, facts = loaded
            dealer = Dealer(self._table, saved, lambda: secrets.token_bytes(SEED_BYTES))
            latest: Facts | None = facts
            while latest:
                await self._turns.take()
                latest = await self._carry_out(dealer, latest)

    async def _carry_out(self, dealer: Dealer, facts: Facts) -> Facts | None:
        """Do the dealer's next order. None means that the store is not where the dealer thinks."""
        match dealer.advance(facts):
            case Step() as step:
                after = await rounds.take_step(self._store, step)
                if after:
                    self._due = time.monotonic()
                    metrics.HANDS.inc(sum(isinstance(event, Result) for event in step.events))
                if after and isinstance(step.events[0], BettingClosed):
                    late_ms = after.now - (step.view.closes_at or 0)
                    if late_ms >= 0:
                        metrics.WINDOW_LATENESS.observe(late_ms / 1000)
                return after
            case Settle() as order:
                return await settlement.settle_round(self._store, order, facts.unsettled)
            case FindSqueezers(round_number):
                found = await squeezes.find_squeezers(self._store, self._table, round_number)
                latest = await rounds.read_facts(self._store, self._table, dealer.seq)
                return latest and replace(latest, squeezers=found)
            case Wait(None) if dealer.phase in ("idle", "closed") and self._may_sleep(facts):
                await rounds.fall_asleep(self._store, self._table, dealer.seq, facts.nudges)
                return None
            case Wait(until):
                seconds = None if until is None else (until - facts.steady) / 1000
                began = time.monotonic()
                nudged = await self._rest(seconds)
                if dealer.phase == "dealing" and until and not nudged:
                    # While cards come out, only the time matters. Ours cannot be set back.
                    now = facts.now + int((time.monotonic() - began) * 1000)
                    return replace(facts, now=max(until - facts.set_back, now))
                return await rounds.read_facts(self._store, self._table, dealer.seq)

    def _may_sleep(self, facts: Facts) -> bool:
        """A house may have thousands of players' tables, so an unused one must cost nothing."""
        return is_players_table(self._table) and (facts.is_ending or not facts.occupied)

    async def _rest(self, seconds: float | None) -> bool:
        """Whether a nudge cut the rest short."""
        self._due = math.inf
        await at_most(seconds, self._nudged.wait())
        self._due = time.monotonic()
        nudged = self._nudged.is_set()
        self._nudged.clear()
        return nudged
