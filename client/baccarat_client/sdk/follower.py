"""Keeps one table up to date from the server's messages, and checks its proofs."""

import asyncio
import math
from collections.abc import Callable

from msgspec.structs import replace

from baccarat_client.sdk.connection import Connection, expect
from baccarat_client.sdk.errors import Closed, UnreadableReply
from baccarat_client.sdk.line import UnknownEvent
from baccarat_client.sdk.seat import Seat
from baccarat_client.sdk.updates import ProofFailed, TableLost, Update, Verified
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.events import Event, Result, RoundVoid, TableClosed
from baccarat_protocol.wire.notices import Pool, Position, Settled
from baccarat_protocol.wire.proofs import ProofChecker, ProofError
from baccarat_protocol.wire.replies import BetOk, RoundRecord, Snapshot
from baccarat_protocol.wire.requests import GetRound, Ready
from baccarat_protocol.wire.view import apply

TableMessage = Event | UnknownEvent | Snapshot | BetOk | Settled | Position | Pool

KEPT_OUTCOMES = 16

# These would go stale in the view. The table's own properties have them up to date.
_NOT_IN_VIEW = dict.fromkeys(
    ("id", "now", "pool", "rev", "stakes", "ready", "balance", "balance_version", "net")
) | {"settlements": None}


class Follower:
    """`catching_up` has the rounds whose end was missed and is being fetched."""

    def __init__(
        self,
        snapshot: Snapshot,
        connection: Connection,
        tell: Callable[[Update], None],
        verify: bool,
    ) -> None:
        self.name = snapshot.table
        self.view = snapshot
        self.seat = Seat()
        self.seated = False
        self.pool: Pool | None = None
        self.outcomes: dict[int, Result | RoundVoid] = {}
        self.verified_hands = 0
        self.proof_error: ProofError | None = None
        self.catching_up: dict[int, asyncio.Task[None]] = {}
        self.ending: BaccaratError | None = None
        self._connection = connection
        self._tell = tell
        self._checker = ProofChecker() if verify else None
        self._changed = asyncio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        while True:
            if self.proof_error:
                raise self.proof_error
            if condition():
                return
            if self.ending:
                raise self.ending
            await self._changed.wait()

    def receive(self, message: TableMessage) -> None:
        match message:
            case Snapshot():
                self._start_over(message)
            case Pool():
                self.pool = message
                self._tell(message)
            case BetOk() | Position():
                self.seat.place(message.round, message.rev, message.stakes)
                self._tell(message)
            case Settled():
                if self.seat.settle(message):
                    self._tell(message)
            case _ if message.seq > self.view.seq + 1:
                self._connection.drop(f"table {self.name} skipped event {self.view.seq + 1}")
            case _ if message.seq <= self.view.seq:
                pass
            case UnknownEvent():
                self.view = replace(self.view, seq=message.seq)
            case _:
                self._follow(message)

    def forgotten_deal(self) -> Ready | None:
        """The server forgets a player's Deal when their connection drops."""
        round = self.view.round
        if self.view.phase == "betting" and self.seat.wants_deal == round != self.seat.ready_for:
            return Ready(self.name, round)
        return None

    def wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    def lose(self, error: BaccaratError) -> None:
        self.end(error)
        self._tell(TableLost(self.name, error))

    def end(self, ending: BaccaratError) -> None:
        self.ending = self.ending or ending
        for task in self.catching_up.values():
            task.cancel()
        self.wake()

    async def wound_up(self) -> None:
        await asyncio.gather(*self.catching_up.values(), return_exceptions=True)

    def is_over(self, round: int) -> bool:
        return _has_ended(self.view, round) and round not in self.catching_up

    async def record(self, round: int) -> RoundRecord:
        answer = await self._connection.ask(GetRound(self.name, round), math.inf)
        return expect(RoundRecord, answer.reply)

    def _follow(self, event: Event) -> None:
        verdict = self._check(self._checker, event)
        self.view = apply(self.view, event)
        if isinstance(event, Result | RoundVoid):
            self._keep(event.round, event)
        self._tell(event)
        if verdict:
            self._tell(verdict)
        if isinstance(event, TableClosed):
            self.lose(Closed(f"the host closed table {self.name}"))

    def _start_over(self, snapshot: Snapshot) -> None:
        before, seat = self.view, self.seat
        self.view = replace(snapshot, **_NOT_IN_VIEW)
        self.pool = snapshot.pool or self.pool
        if snapshot.now is not None:
            self._connection.clock.has_passed(snapshot.now)
        missed = [settled for settled in snapshot.settlements or () if seat.settle(settled)]
        if not self.seated:
            missed.clear()  # These were settled before this client sat down.
        if snapshot.rev is not None:
            self.seated = True
            seat.place(snapshot.round, snapshot.rev, snapshot.stakes or {})
            seat.ready_for = snapshot.round if snapshot.ready else None
            seat.net = snapshot.net or 0
        if not _has_ended(before, before.round) and _has_ended(snapshot, before.round):
            catching_up = self._catch_up(before, snapshot.result)
            self.catching_up[before.round] = asyncio.create_task(catching_up)
        verdict = self._check(self._checker, snapshot)
        for update in (snapshot, *missed, *([verdict] if verdict else [])):
            self._tell(update)

    async def _catch_up(self, before: Snapshot, latest: Result | None) -> None:
        """Finish the round that was in play when events went missing.

        Otherwise a server could swap its cards unchecked, just by dropping the connection.
        """
        try:
            record = await self.record(before.round)
            # What is checked must be what was shown, and the snapshot has shown its result.
            outcome = latest if latest and latest.round == before.round else record.outcome
            if outcome:
                self._keep(before.round, outcome)
            if outcome and self._checker:
                checker = ProofChecker()
                checker.pin(before)
                if verdict := self._check(checker, outcome):
                    self._tell(verdict)
            if record.settled:
                self.receive(record.settled)
        except UnreadableReply as error:
            if self._checker and not self.proof_error:
                self.proof_error = ProofError(f"round {before.round}", str(error), before.round)
                self._tell(ProofFailed(self.name, self.proof_error))
        except BaccaratError:
            pass  # A store restored from a backup may not know the round. It stays unverified.
        finally:
            del self.catching_up[before.round]
            self.wake()

    def _keep(self, round: int, outcome: Result | RoundVoid) -> None:
        self.outcomes[round] = outcome
        if len(self.outcomes) > KEPT_OUTCOMES:
            del self.outcomes[min(self.outcomes)]

    def _check(
        self, checker: ProofChecker | None, message: Event | Snapshot
    ) -> Verified | ProofFailed | None:
        if checker is None or self.proof_error:
            return None
        try:
            if isinstance(message, Snapshot):
                checker.pin(message)
            else:
                checker.check(message)
        except ProofError as error:
            self.proof_error = error
            return ProofFailed(self.name, error)
        if not isinstance(message, Result):
            return None
        self.verified_hands += 1
        return Verified(self.name, message.round)


def _has_ended(view: Snapshot, round: int) -> bool:
    return view.round > round or (view.round == round and view.phase not in ("betting", "dealing"))
