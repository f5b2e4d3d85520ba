"""Sends the player's slip, Deal and rebuy to the table, and says what was refused."""

import asyncio
from collections.abc import Callable

from baccarat_client.sdk import BaccaratError, Client, Refused, Table, TooLate, dollars
from baccarat_client.terminal.messages import Messages
from baccarat_client.terminal.slip import Bet, Refusal, Slip, Terms
from baccarat_client.terminal.words import limits, spot_name
from baccarat_protocol.wire.requests import Stakes


class Betting:
    """Keys can come faster than answers, so Deal waits until the slip has none outstanding."""

    def __init__(self, client: Client, table: Table, messages: Messages) -> None:
        self.answered = asyncio.Event()
        self.answered.set()
        self.slip = Slip(self._terms)
        self._client = client
        self._table = table
        self._messages = messages
        self._round = table.view.round
        self._deal_round: int | None = None
        self._rebuying = False
        self._work = asyncio.Event()
        self._follow()
        client.listen(lambda _: self._follow())

    @property
    def stakes(self) -> Stakes:
        """As the player last put them, accepted or not."""
        return self.slip.stakes if self._table.view.phase == "betting" else self._table.stakes

    @property
    def ready(self) -> bool:
        pressed = self._deal_round == self._table.view.round
        return pressed or (self._table.ready and not self.slip.pending)

    @property
    def broke(self) -> bool:
        """Whether a rebuy is due. A contest has none."""
        return self._table.seated and self._table.broke and not self._table.contest

    @property
    def is_open(self) -> bool:
        return self._table.seated and self._obstacle() is None

    @property
    def last_bet(self) -> Stakes:
        played = self._table.settlements[-1:]
        return self.slip.repeatable(played[0].stakes) if played else {}

    def edit(self, change: Callable[[Slip], Refusal | None]) -> None:
        before = self.slip.stakes
        if obstacle := self._obstacle():
            self._messages.refuse(obstacle)
        elif refusal := change(self.slip):
            self._explain(refusal)
        elif self.slip.stakes != before:
            self._deal_round = None
            self._wake()

    def rebet(self) -> None:
        if self.last_bet:
            self.edit(lambda slip: slip.rebet(self.last_bet))
        else:
            self._messages.refuse("There is no earlier bet to repeat.")

    def deal(self) -> None:
        if self.is_open:
            self._deal_round = self._table.view.round
            self._wake()

    def rebuy(self) -> None:
        self._rebuying = True
        self._wake()

    async def keep_sending(self) -> None:
        while True:
            await self._work.wait()
            try:
                await self._send_next()
            except BaccaratError as error:
                self._deal_round, self._rebuying = None, False
                self._messages.refuse(_failure_in_words(error))
            self._messages.changed()

    async def _send_next(self) -> None:
        slip, round = self.slip, self._round
        if slip.pending:
            while bet := slip.next_bet():
                await self._send(slip, round, bet)
        elif self._deal_round is not None:
            pressed = self._deal_round
            await self._table.deal(round=pressed)
            if self._deal_round == pressed and not self.slip.pending:
                self._deal_round = None
        elif self._rebuying:
            balance = await self._table.rebuy()
            self._rebuying = False
            self._messages.remark(f"You are back to {dollars(balance)}.")
        else:
            self._work.clear()
            self.answered.set()

    async def _send(self, slip: Slip, round: int, bet: Bet) -> None:
        try:
            await self._table.bet(bet.stakes, round=round, rev=bet.rev)
        except BaccaratError as error:
            self._follow()
            # After anything but a refusal no edit can go on, just as when betting has closed.
            code = error.code if isinstance(error, Refused) else "betting_closed"
            if slip.refuse(bet, code) is None:
                return
            self._deal_round = None  # It was pressed for a bet that does not stand.
            if isinstance(error, TooLate):
                self._messages.announce("Betting closed before your last change reached the table.")
            else:
                self._messages.refuse(_failure_in_words(error))
        else:
            slip.accept(bet.rev, bet.stakes)

    def _follow(self) -> None:
        if self._round != self._table.view.round:
            self.slip, self._round = Slip(self._terms), self._table.view.round
        if refusal := self.slip.accept(self._table.rev, self._table.stakes):
            self._deal_round = None
            self._explain(refusal)

    def _terms(self) -> Terms:
        return Terms(self._table.view.rules, self._table.view.spots, self._table.balance)

    def _wake(self) -> None:
        self.answered.clear()
        self._work.set()
        self._messages.drop_remark()

    def _obstacle(self) -> str | None:
        if self._table.proof_error:
            return "This table failed verification, so no more bets are sent."
        if self._client.state.status != "online":
            return "Not connected. Wait a moment and try again."
        return None if self._table.view.phase == "betting" else "Betting is closed."

    def _explain(self, refusal: Refusal) -> None:
        match refusal:
            case Refusal("spot_closed", _, str(spot)):
                words = f"{spot_name(spot)} is closed for the rest of this shoe."
            case Refusal("bad_stake", stakes, str(spot)):
                allowed = limits(self._table.view.rules)
                words = f"{spot_name(spot)} takes {allowed}, not {dollars(stakes[spot])}."
            case Refusal("insufficient_funds", stakes):
                wanted, funds = dollars(sum(stakes.values())), dollars(self.slip.funds)
                words = f"That would stake {wanted}, and you have {funds}."
            case _:
                words = "Your bet was changed in another window."
        self._messages.refuse(words)


def _failure_in_words(error: BaccaratError) -> str:
    if isinstance(error, Refused):
        return f"Nothing changed: {error}."
    return f"Your last change may not have reached the table: {error}."
