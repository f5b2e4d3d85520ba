"""The player's bets as they want them, and the work of getting the table to agree."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from baccarat_client.sdk import BaccaratError, Client, Table, TooLate, dollars
from baccarat_client.terminal.news import News
from baccarat_client.terminal.words import limits, spot_name
from baccarat_protocol.wire.requests import Stakes

_UNDO_DEPTH = 100


@dataclass(frozen=True, slots=True)
class _Wish:
    round: int
    stakes: Stakes


class Slip:
    """Keys can come faster than answers, so only the latest wish is sent, and Deal after it."""

    def __init__(self, client: Client, table: Table, news: News, changed: Callable[[], None]):
        self.answered = asyncio.Event()
        self.answered.set()
        self._client = client
        self._table = table
        self._news = news
        self._changed = changed
        self._wish: _Wish | None = None
        self._earlier: deque[_Wish] = deque(maxlen=_UNDO_DEPTH)
        self._deal_round: int | None = None
        self._rebuying = False
        self._work = asyncio.Event()

    @property
    def stakes(self) -> Stakes:
        """As the player last put them, accepted or not."""
        wish, view = self._wish, self._table.view
        current = wish and wish.round == view.round and view.phase == "betting"
        return wish.stakes if wish and current else self._table.stakes

    @property
    def ready(self) -> bool:
        pressed = self._deal_round == self._table.view.round
        return pressed or (self._table.ready and self._wish is None)

    @property
    def broke(self) -> bool:
        return self._table.seated and self._table.broke

    @property
    def is_open(self) -> bool:
        return self._table.seated and self._obstacle() is None

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier) and self._earlier[-1].round == self._table.view.round

    @property
    def last_bet(self) -> Stakes:
        """The stakes last played here, on the spots that are still open."""
        played = self._table.settlements[-1:]
        stakes = played[0].stakes if played else {}
        return {spot: cents for spot, cents in stakes.items() if spot in self._table.view.spots}

    def add(self, spot: str, chip: int) -> None:
        """A first chip below the table's minimum is made up to it."""
        stake = max(self.stakes.get(spot, 0) + chip, self._table.view.rules.min_bet)
        self._change({**self.stakes, spot: stake})

    def take_back(self, spot: str) -> None:
        self._change({other: cents for other, cents in self.stakes.items() if other != spot})

    def clear(self) -> None:
        self._change({})

    def double(self) -> None:
        self._change({spot: 2 * cents for spot, cents in self.stakes.items()})

    def rebet(self) -> None:
        if self.last_bet:
            self._change(self.last_bet)
        else:
            self._news.refuse("There is no earlier bet to repeat.")

    def undo(self) -> None:
        if self.can_undo and self._want(self._earlier[-1].stakes):
            self._earlier.pop()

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
                self._give_up(error)
            self._changed()

    async def _send_next(self) -> None:
        if wish := self._wish:
            await self._table.bet(wish.stakes, round=wish.round)
            if self._wish is wish:
                self._wish = None
        elif (round := self._deal_round) is not None:
            await self._table.deal(round=round)
            if self._deal_round == round and self._wish is None:
                self._deal_round = None
        elif self._rebuying:
            balance = await self._table.rebuy()
            self._rebuying = False
            self._news.tell(f"You are back to {dollars(balance)}.")
        else:
            self._work.clear()
            self.answered.set()

    def _give_up(self, error: BaccaratError) -> None:
        """What was asked after a refused change counted on it, so that goes too."""
        self._wish, self._deal_round, self._rebuying = None, None, False
        self._earlier.clear()
        if isinstance(error, TooLate):
            late = "Betting closed before your last change reached the table."
            self._news.note(late)
            self._news.announcements.append(late)
        else:
            self._news.refuse(f"Nothing changed: {error}.")

    def _change(self, stakes: Stakes) -> None:
        before = _Wish(self._table.view.round, self.stakes)
        if stakes != before.stakes and self._want(stakes):
            self._earlier.append(before)

    def _want(self, stakes: Stakes) -> bool:
        if problem := self._obstacle() or self._fault_in(stakes):
            self._news.refuse(problem)
            return False
        self._wish, self._deal_round = _Wish(self._table.view.round, stakes), None
        self._wake()
        return True

    def _wake(self) -> None:
        self.answered.clear()
        self._work.set()
        self._news.drop_refusal()

    def _obstacle(self) -> str | None:
        if self._table.proof_error:
            return "This table failed verification, so no more bets are sent."
        if self._client.state.status != "online":
            return "Not connected. Wait a moment and try again."
        return None if self._table.view.phase == "betting" else "Betting is closed."

    def _fault_in(self, stakes: Stakes) -> str | None:
        """The server checks too, but its refusal would take the good changes before this one."""
        view = self._table.view
        for spot, cents in stakes.items():
            if spot not in view.spots:
                return f"{spot_name(spot)} is closed for the rest of this shoe."
            if cents not in view.rules.stake_range:
                return f"{spot_name(spot)} takes {limits(view.rules)}, not {dollars(cents)}."
        funds = self._table.balance + sum(self._table.stakes.values())
        if (total := sum(stakes.values())) > funds:
            return f"That would stake {dollars(total)}, and you have {dollars(funds)}."
        return None
