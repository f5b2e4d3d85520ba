"""A joined table and its rounds: the live view, and what a player does there."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from baccarat_client.sdk.connection import Connection
from baccarat_client.session.errors import Closed
from baccarat_client.session.seat import Seat
from baccarat_protocol.errors import UsageError
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import Result, SqueezeTurn
from baccarat_protocol.wire.notices import Leaderboard, Place, Pool, Settled
from baccarat_protocol.wire.proofs import ProofError
from baccarat_protocol.wire.replies import BetOk, Contest, Error, Ok, RoundRecord, Snapshot
from baccarat_protocol.wire.requests import (
    Bet,
    Emote,
    Fold,
    GetRound,
    Peel,
    React,
    Rebuy,
    Request,
    Say,
    Stakes,
    TurnCard,
)


class Table:
    """Get one from `Client.join`."""

    def __init__(self, seat: Seat, connection: Connection) -> None:
        self.name = seat.join.table
        self._seat = seat
        self._public = seat.public
        self._connection = connection
        self._session = connection.session
        # Only the last accepted bet is safe to resend, so there is one in flight at a time.
        self._turn = asyncio.Lock()

    @property
    def view(self) -> Snapshot:
        """The public table, as of the latest event."""
        return self._public.view

    @property
    def seated(self) -> bool:
        """Whether the client is here as a player, not a spectator."""
        return self._seat.seated

    @property
    def verified_hands(self) -> int:
        return self._public.verified_hands

    @property
    def verified(self) -> bool:
        """Whether the latest hand was verified here, and no card has been shown since."""
        checker = self._public.checker
        return checker is not None and checker.vouches and not self.proof_error

    @property
    def hand_pin(self) -> str | None:
        """What `baccarat verify --pin` takes, for the latest hand that was verified."""
        return self._public.checker.hand_pin if self._public.checker else None

    @property
    def proof_error(self) -> ProofError | None:
        """Once a proof has failed, every call that bets or waits here raises this."""
        return self._public.proof_error

    @property
    def balance(self) -> int:
        """What the player can stake here: the real balance, or their purse in its own chips."""
        return self._session.balances.of(self.view.purse)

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
        pool, idle = self._seat.pool, self.view.phase in ("waiting", "paused")
        if pool is None or (pool.round == self.view.round and not idle):
            return pool
        rail = tuple(replace(player, stakes={}, ready=False) for player in pool.rail)
        return replace(
            pool, totals={}, bettors={}, ready=0, waiting_for=(), waiting_for_ids=(), rail=rail
        )

    @property
    def contest(self) -> Contest | None:
        """The contest here, from its start until the next game."""
        return self.view.contest

    @property
    def leaderboard(self) -> Leaderboard | None:
        """The contest's leaders. Its `played` says after which hand."""
        board = self._seat.leaderboard
        return board if board and self.contest and board.contest == self.contest.number else None

    @property
    def place(self) -> Place | None:
        """The player's own place, as of the leaderboard. None unless they are an entrant."""
        place = self._seat.contest_place
        return place if place and self.contest and place.contest == self.contest.number else None

    async def current_place(self) -> Place | None:
        """`place`, once it counts every hand so far."""

        def is_current() -> bool:
            board, place, contest = self.leaderboard, self.place, self.contest
            if contest is None or board is None:
                return contest is None
            # Only an entrant has chips, or has had. Their place comes just after the leaderboard.
            has_entered = bool(self.balance or self.stakes or self.net)
            own = place.played if place else -1
            return board.played == contest.played and (own == board.played or not has_entered)

        await self.until(is_current)
        return self.place

    @property
    def seconds_left(self) -> float:
        """How long bets are still taken, by the store's clock."""
        if self.view.phase != "betting" or self.view.closes_at is None:
            return 0.0
        return max(0.0, (self.view.closes_at - self._connection.clock.now()) / 1000)

    @property
    def cut_is_due(self) -> bool:
        """Whether the table is waiting for this player to cut, and they have not yet."""
        return self._seat.cutter.is_due

    def cut(self, place: float | None = None) -> None:
        """Cut now, if `cut_is_due`. `place`, from 0 to 1, is where others see the card go in."""
        if place is not None and not 0 <= place <= 1:
            raise UsageError(f"the cut card's place is from 0 to 1, not {place}")
        self._session.cut(self.name, place)

    @property
    def squeezing(self) -> SqueezeTurn | None:
        """The card that the table is waiting for this player to turn."""
        squeeze, me = self.view.squeeze, self._session.welcome
        turn = squeeze.turn if squeeze else None
        return turn if turn and me and turn.player_id == me.player_id else None

    async def peel(self, fold: Fold) -> None:
        """Show the table how the card is bent. It does nothing unless `squeezing`."""
        if turn := self.squeezing:
            await self._ask_in_turn(Peel(self.name, self.view.round, turn.side, turn.slot, fold))

    async def turn_card(self) -> None:
        """Turn the card over. It does nothing unless `squeezing`."""
        if turn := self.squeezing:
            await self._ask_in_turn(TurnCard(self.name, self.view.round, turn.side, turn.slot))

    async def react(self, emote: Emote) -> None:
        await self._ask_once(React(self.name, emote))

    async def say(self, text: str) -> None:
        """Send a line of chat. Raises `Refused` if `view.chat` is off, or it comes too fast."""
        await self._ask_once(Say(self.name, text))

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until `condition()` holds. It is tried after each update."""

        def holds() -> bool:
            if self.proof_error:
                raise self.proof_error
            if condition():
                return True
            if self._seat.ending:
                raise self._seat.ending
            return False

        await self._connection.until(holds)

    async def next_round(self, after: int = 0) -> "Round":
        """The round that is taking bets now, or else the next that does."""
        await self.until(
            lambda: (
                self.view.round > after
                and self.seconds_left
                and self._seat.knows_its_chips
                and self._session.state.status == "online"
                and not (self._public.catching_up or self._seat.ending)
            )
        )
        return Round(self, self.view.round)

    async def rounds(self) -> AsyncIterator["Round"]:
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
        answer is lost is sent again until its fate is known. With `rev=table.rev + 1`, it raises
        `stale_bet` rather than replace a bet from another connection that has not been seen here.
        """
        number = self.view.round if round is None else round
        wanted = {spot: cents for spot, cents in stakes.items() if cents != 0}
        async with self._turn:
            while True:
                await self.until(lambda: not (self._public.catching_up or self._seat.ending))
                bet = Bet(self.name, number, rev or self._seat.next_rev(number), wanted)
                call = await self._connection.answer(self._session.bet(bet))
                stale = isinstance(call.reply, Error) and call.reply.code == "stale_bet"
                # An old bet, resent, must not undo what the player did elsewhere since.
                if rev or call.resent or not stale or self._seat.rev(number) < bet.rev:
                    return call.result(BetOk)

    async def deal(self, *, round: int | None = None) -> None:
        """Press Deal. It does nothing if the round has already closed."""
        number = self.view.round if round is None else round
        async with self._turn:
            await self.until(lambda: not self._seat.ending)
            (await self._connection.answer(self._session.deal(self.name, number))).result(Ok)

    async def rebuy(self) -> int:
        """Go back to the starting balance when broke, and return the new balance."""
        await self._connection.ask(Rebuy(self.name if self.view.purse else None), Ok)
        return self.balance

    async def result(self, round: int) -> Result | None:
        """Wait for a round's hand. None means that the round was void."""
        await self.until(lambda: self._is_over(round))
        kept = self._public.outcomes.get(round)
        outcome = kept[0] if kept else (await self._record(round)).outcome
        return outcome if isinstance(outcome, Result) else None

    async def settlement(self, round: int) -> Settled | None:
        """Wait for what a round returned. None means that the player had no stakes on it."""
        seat = self._seat
        await self.until(lambda: self._is_over(round))
        async with self._turn:  # A bet's answer can come after its round's result.
            pass
        await self.until(lambda: not seat.stakes(round) or self.view.round > round)
        if self.seated and round not in seat.settlements and self.view.round > round:
            return (await self._record(round)).settled
        return seat.settlements.get(round)

    async def _ask_once(self, request: Request) -> None:
        """Company that comes late is worse than none, so a refusal is not tried again."""
        await self._connection.ask(request, Ok, patience=0)

    async def _ask_in_turn(self, request: Peel | TurnCard) -> None:
        """The table may have turned the card meanwhile, which is no fault."""
        try:
            await self._ask_once(request)
        except Refused as refusal:
            if refusal.code != "out_of_turn":
                raise

    def _is_over(self, round: int) -> bool:
        return self._public.has_ended(round) and round not in self._public.catching_up

    async def _record(self, round: int) -> RoundRecord:
        return await self._connection.ask(GetRound(self.name, round), RoundRecord, math.inf)


@dataclass(frozen=True, slots=True)
class Round:
    """Its calls name this round, so a slow bot's bet can never land on the next one."""

    table: Table
    number: int

    async def bet(self, stakes: Mapping[str, int] | None = None, /, **spots: int) -> BetOk:
        """State the whole position, in cents: `bet(banker=500)`. See `Table.bet`."""
        return await self.table.bet({**(stakes or {}), **spots}, round=self.number)

    async def deal(self) -> None:
        await self.table.deal(round=self.number)

    async def result(self) -> Result | None:
        """The hand, once it is dealt and verified, or None if the round was void."""
        return await self.table.result(self.number)

    async def settlement(self) -> Settled | None:
        """What came back, or None if the player had no stakes on this round."""
        return await self.table.settlement(self.number)
