"""A joined table: its live view, and what a player does there."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Mapping

from msgspec.structs import replace

from baccarat_client.sdk.connection import Connection, expect
from baccarat_client.sdk.errors import Closed
from baccarat_client.sdk.follower import Follower
from baccarat_client.sdk.purses import Purses
from baccarat_client.sdk.round import Round
from baccarat_protocol.wire.events import Result
from baccarat_protocol.wire.notices import Pool, Settled
from baccarat_protocol.wire.proofs import ProofError
from baccarat_protocol.wire.replies import BetOk, Error, Ok, Snapshot
from baccarat_protocol.wire.requests import Bet, Ready, Rebuy, Stakes


class Table:
    """Get one from `Client.join`."""

    def __init__(self, follower: Follower, connection: Connection, purses: Purses) -> None:
        self.name = follower.name
        self._follower = follower
        self._seat = follower.seat
        self._connection = connection
        self._purses = purses
        self._last_sent = (0, 0)
        # Only the last accepted bet is safe to resend, so there is one in flight at a time.
        self._turn = asyncio.Lock()

    @property
    def view(self) -> Snapshot:
        """The public table, as of the latest event."""
        return self._follower.view

    @property
    def seated(self) -> bool:
        """Whether the client is here as a player, not a spectator."""
        return self._follower.seated

    @property
    def verified_hands(self) -> int:
        return self._follower.verified_hands

    @property
    def proof_error(self) -> ProofError | None:
        """Once a proof has failed, every call that bets or waits here raises this."""
        return self._follower.proof_error

    @property
    def balance(self) -> int:
        """What the player can stake here: the real balance, or a scripted table's own purse."""
        return self._purses.balance(self.view.purse)

    @property
    def stakes(self) -> Stakes:
        """The player's accepted stakes on this round, until it is settled."""
        return self._seat.stakes(self.view.round)

    @property
    def rev(self) -> int:
        """The `rev` of the player's last accepted bet on this round, or 0."""
        return self._seat.rev(self.view.round)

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
        pool = self._follower.pool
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
        await self._follower.until(condition)

    async def next_round(self, after: int = 0) -> Round:
        """The round that is taking bets now, or else the next that does."""
        await self.until(
            lambda: (
                self.view.round > after
                and self.seconds_left
                and self._connection.state.status == "online"
                and not (self._follower.catching_up or self._follower.ending)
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

    async def bet(
        self, stakes: Mapping[str, int], *, round: int | None = None, rev: int | None = None
    ) -> BetOk:
        """Replace the whole position, in cents by spot. `{}` takes everything back.

        It returns once the bet is on disk, and after `Refused` nothing has changed. A bet whose
        answer is lost is sent again until its fate is known.
        """
        number = self.view.round if round is None else round
        given = rev
        wanted = {spot: cents for spot, cents in stakes.items() if cents != 0}
        async with self._turn:
            self._seat.wants_deal = None
            while True:
                await self.until(lambda: not (self._follower.catching_up or self._follower.ending))
                # A cancelled call's bet may still be on its way, and its rev with it.
                sent = self._last_sent[1] if self._last_sent[0] == number else 0
                rev = given or max(sent, self._seat.rev(number)) + 1
                self._last_sent = max(self._last_sent, (number, rev))
                answer = await self._connection.ask(Bet(self.name, number, rev, wanted), math.inf)
                match answer.reply:
                    case Error(code="stale_bet", rev=int(current), stakes=standing):
                        self._seat.place(number, current, standing or {})
                        # An old bet, resent, must not undo what the player did elsewhere since.
                        if not (given or answer.resent) and self._seat.rev(number) >= rev:
                            continue
                return expect(BetOk, answer.reply)

    async def deal(self, *, round: int | None = None) -> None:
        """Press Deal. It does nothing if the round has already closed."""
        number = self.view.round if round is None else round
        async with self._turn:
            await self.until(lambda: not self._follower.ending)
            rev = self._seat.rev(number)
            reply = (await self._connection.ask(Ready(self.name, number), math.inf)).reply
        if not (isinstance(reply, Error) and reply.code == "betting_closed"):
            expect(Ok, reply)
            if rev == self._seat.rev(number):
                self._seat.ready_for = self._seat.wants_deal = number
                self._follower.wake()

    async def rebuy(self) -> int:
        """Go back to the starting balance when broke, and return the new balance."""
        answer = await self._connection.ask(Rebuy(self.name if self.view.purse else None))
        reply = answer.reply
        if not (answer.resent and isinstance(reply, Error) and reply.code == "not_broke"):
            expect(Ok, reply)
        return self.balance

    async def result(self, round: int) -> Result | None:
        """Wait for a round's hand. None means that the round was void."""
        await self.until(lambda: self._follower.is_over(round))
        outcome = self._follower.outcomes.get(round) or (await self._follower.record(round)).outcome
        return outcome if isinstance(outcome, Result) else None

    async def settlement(self, round: int) -> Settled | None:
        """Wait for what a round returned. None means that the player had no stakes on it."""
        seat = self._seat
        await self.until(lambda: self._follower.is_over(round))
        async with self._turn:  # A bet's answer can come after its round's result.
            pass
        await self.until(lambda: not seat.stakes(round) or self.view.round > round)
        if self.seated and round not in seat.settlements and self.view.round > round:
            return (await self._follower.record(round)).settled
        return seat.settlements.get(round)
