"""A joined table: its live view, and what a player does there."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Mapping

from msgspec.structs import replace

from baccarat_client.sdk.connection import Connection, expect
from baccarat_client.sdk.errors import Closed
from baccarat_client.sdk.line import UnknownEvent
from baccarat_client.sdk.purses import Purses
from baccarat_client.sdk.round import Round
from baccarat_client.sdk.seat import Seat
from baccarat_client.sdk.updates import ProofFailed, TableLost, Update, Verified
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.events import Event, Result, RoundVoid, TableClosed
from baccarat_protocol.wire.notices import Pool, Position, Settled
from baccarat_protocol.wire.proofs import ProofChecker, ProofError
from baccarat_protocol.wire.replies import BetOk, Error, Ok, RoundRecord, Snapshot
from baccarat_protocol.wire.requests import Bet, GetRound, Ready, Rebuy, Stakes
from baccarat_protocol.wire.view import apply

TableMessage = Event | UnknownEvent | Snapshot | BetOk | Settled | Position | Pool

# These would go stale in the view. The table's own properties have them up to date.
_NOT_IN_VIEW = dict.fromkeys(
    ("id", "now", "pool", "rev", "stakes", "ready", "balance", "balance_version", "net")
) | {"settlements": None}


class Table:
    """`view` is the public table as of the latest event. Get one from `Client.join`."""

    def __init__(
        self,
        snapshot: Snapshot,
        connection: Connection,
        purses: Purses,
        tell: Callable[[Update], None],
        verify: bool,
    ) -> None:
        self.name = snapshot.table
        self.view = snapshot
        self.seated = False
        self.verified_hands = 0
        self.proof_error: ProofError | None = None
        self._connection = connection
        self._purses = purses
        self._tell = tell
        self._checker = ProofChecker() if verify else None
        self._seat = Seat()
        self._pool: Pool | None = None
        self._last_sent = (0, 0)
        # Only the last accepted bet is safe to resend, so there is one in flight at a time.
        self._turn = asyncio.Lock()
        self._changed = asyncio.Event()
        self._catching_up: dict[int, asyncio.Task[None]] = {}
        self._ending: BaccaratError | None = None

    @property
    def balance(self) -> int:
        """What the player can stake here: the real balance, or a scripted table's own purse."""
        return self._purses.balance(self.view.purse)

    @property
    def stakes(self) -> Stakes:
        """The player's accepted stakes on this round, until it is settled."""
        return self._seat.stakes(self.view.round)

    @property
    def ready(self) -> bool:
        """Whether the player has pressed Deal since their last bet on this round."""
        return self._seat.ready_for == self.view.round

    @property
    def broke(self) -> bool:
        return self.balance < self.view.rules.min_bet and not self.stakes

    @property
    def net(self) -> int:
        """The player's profit at this table."""
        return self._seat.net

    @property
    def settlements(self) -> list[Settled]:
        """The player's latest settlements here, oldest first."""
        return [settled for _, settled in sorted(self._seat.settlements.items())]

    @property
    def pool(self) -> Pool | None:
        """Who is here, and what they have staked on this round."""
        pool = self._pool
        if pool is None or pool.round == self.view.round:
            return pool
        rail = tuple(replace(player, stakes={}, ready=False) for player in pool.rail)
        return replace(pool, totals={}, bettors={}, ready=0, waiting_for=(), rail=rail)

    @property
    def seconds_left(self) -> float:
        """How long bets are still taken, by the store's clock."""
        if self.view.phase != "betting" or self.view.closes_at is None:
            return 0.0
        return max(0.0, (self.view.closes_at - self._connection.clock.now()) / 1000)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until `condition()` holds. It is tried after each update."""
        while True:
            if self.proof_error:
                raise self.proof_error
            if condition():
                return
            if self._ending:
                raise self._ending
            await self._changed.wait()

    async def next_round(self, after: int = 0) -> Round:
        """The round that is taking bets now, or else the next that does."""
        await self.until(
            lambda: (
                self.view.round > after
                and self.seconds_left
                and self._connection.state.status == "online"
                and not (self._catching_up or self._ending)
            )
        )
        return Round(self, self.view.round)

    async def rounds(self) -> AsyncIterator[Round]:
        """Each round while it takes bets, until the table is left or closed."""
        number = 0
        while True:
            try:
                round = await self.next_round(after=number)
            except Closed:
                return
            number = round.number
            yield round

    async def bet(self, stakes: Mapping[str, int], *, round: int | None = None) -> BetOk:
        """Replace the whole position, in cents by spot. `{}` takes everything back.

        It returns once the bet is on disk, and after `Refused` nothing has changed. A bet whose
        answer is lost is sent again until its fate is known.
        """
        number = self.view.round if round is None else round
        wanted = {spot: cents for spot, cents in stakes.items() if cents != 0}
        async with self._turn:
            while True:
                await self.until(lambda: not (self._catching_up or self._ending))
                # A cancelled call's bet may still be on its way, and its rev with it.
                sent = self._last_sent[1] if self._last_sent[0] == number else 0
                rev = max(sent, self._seat.rev(number)) + 1
                self._last_sent = max(self._last_sent, (number, rev))
                answer = await self._connection.ask(Bet(self.name, number, rev, wanted), math.inf)
                match answer.reply:
                    case Error(code="stale_bet", rev=int(current), stakes=standing):
                        self._seat.place(number, current, standing or {})
                        # An old bet, resent, must not undo what the player did elsewhere since.
                        if not answer.resent and self._seat.rev(number) >= rev:
                            continue
                return expect(BetOk, answer.reply)

    async def deal(self, *, round: int | None = None) -> None:
        """Press Deal. It does nothing if the round has already closed."""
        number = self.view.round if round is None else round
        async with self._turn:
            await self.until(lambda: not self._ending)
            rev = self._seat.rev(number)
            reply = (await self._connection.ask(Ready(self.name, number), math.inf)).reply
        if not (isinstance(reply, Error) and reply.code == "betting_closed"):
            expect(Ok, reply)
            if rev == self._seat.rev(number):
                self._seat.ready_for = number
                self.wake()

    async def rebuy(self) -> int:
        """Go back to the starting balance when broke, and return the new balance."""
        answer = await self._connection.ask(Rebuy(self.name if self.view.purse else None))
        reply = answer.reply
        if not (answer.resent and isinstance(reply, Error) and reply.code == "not_broke"):
            expect(Ok, reply)
        return self.balance

    async def result(self, round: int) -> Result | None:
        """Wait for a round's hand. None means that the round was void."""
        await self.until(lambda: self._over(round))
        outcome: Result | RoundVoid | None = self.view.result
        if outcome is None or outcome.round != round:
            outcome = (await self._record(round)).outcome
        return outcome if isinstance(outcome, Result) else None

    async def settlement(self, round: int) -> Settled | None:
        """Wait for what a round returned. None means that the player had no stakes on it."""
        seat = self._seat
        await self.until(lambda: self._over(round))
        async with self._turn:  # A bet's answer can come after its round's result.
            pass
        await self.until(lambda: not seat.stakes(round) or self.view.round > round)
        if self.seated and round not in seat.settlements and self.view.round > round:
            return (await self._record(round)).settled
        return seat.settlements.get(round)

    # The rest is for the client.

    def receive(self, message: TableMessage) -> None:
        match message:
            case Snapshot():
                self._start_over(message)
            case Pool():
                self._pool = message
                self._tell(message)
            case BetOk() | Position():
                self._seat.place(message.round, message.rev, message.stakes)
                self._tell(message)
            case Settled():
                if self._seat.settle(message):
                    self._tell(message)
            case _ if message.seq > self.view.seq + 1:
                self._connection.drop(f"table {self.name} skipped event {self.view.seq + 1}")
            case _ if message.seq <= self.view.seq:
                pass
            case UnknownEvent():
                self.view = replace(self.view, seq=message.seq)
            case _:
                self._follow(message)

    def wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    def lose(self, error: BaccaratError) -> None:
        self.end(error)
        self._tell(TableLost(self.name, error))

    def end(self, ending: BaccaratError) -> None:
        self._ending = self._ending or ending
        for task in self._catching_up.values():
            task.cancel()
        self.wake()

    async def wound_up(self) -> None:
        await asyncio.gather(*self._catching_up.values(), return_exceptions=True)

    def _over(self, round: int) -> bool:
        return _is_over(self.view, round) and round not in self._catching_up

    async def _record(self, round: int) -> RoundRecord:
        answer = await self._connection.ask(GetRound(self.name, round), math.inf)
        return expect(RoundRecord, answer.reply)

    def _follow(self, event: Event) -> None:
        verdict = self._check(self._checker, event)
        self.view = apply(self.view, event)
        self._tell(event)
        if verdict:
            self._tell(verdict)
        if isinstance(event, TableClosed):
            self.lose(Closed(f"the host closed table {self.name}"))

    def _start_over(self, snapshot: Snapshot) -> None:
        before, seat = self.view, self._seat
        self.view = replace(snapshot, **_NOT_IN_VIEW)
        self._pool = snapshot.pool or self._pool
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
        if not _is_over(before, before.round) and _is_over(snapshot, before.round):
            self._catching_up[before.round] = asyncio.create_task(self._catch_up(before))
        verdict = self._check(self._checker, snapshot)
        for update in (snapshot, *missed, *([verdict] if verdict else [])):
            self._tell(update)

    async def _catch_up(self, before: Snapshot) -> None:
        """Finish the round that was in play when events went missing.

        Otherwise a server could swap its cards unchecked, just by dropping the connection.
        """
        try:
            record = await self._record(before.round)
            if self._checker and record.outcome:
                checker = ProofChecker()
                checker.pin(before)
                if verdict := self._check(checker, record.outcome):
                    self._tell(verdict)
            if record.settled:
                self.receive(record.settled)
        except BaccaratError:
            pass  # The client has ended, or a restored store has no such round: not verified.
        finally:
            del self._catching_up[before.round]
            self.wake()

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


def _is_over(view: Snapshot, round: int) -> bool:
    return view.round > round or (view.round == round and view.phase not in ("betting", "dealing"))
