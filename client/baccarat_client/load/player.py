"""A bot that bets, times the answers and checks its money."""

import time
from collections.abc import Callable
from functools import partial
from random import Random

from baccarat_client.bots.strategies import Situation
from baccarat_client.load.books import Books, WrongBalance
from baccarat_client.load.plan import Part
from baccarat_client.load.spectator import Asked, Spectator
from baccarat_client.load.stage import Stage
from baccarat_client.sdk.connection import PASSING_REFUSALS
from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.wire.codecs import ServerMessage
from baccarat_protocol.wire.events import BettingClosed, BettingOpen, Event
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.replies import BetOk, Error, Ok, Snapshot, Welcome
from baccarat_protocol.wire.requests import Bet, Login, Ready, Rebuy, Request, Stakes

RETRY_SECONDS = 0.05


class Player(Spectator):
    """It owes one bet to each window. A window whose bet is never accepted counts as missed."""

    def __init__(self, stage: Stage, part: Part) -> None:
        super().__init__(stage, part)
        self._random = Random(f"{stage.plan.seed} {part.number}")
        self._books = Books()
        self._token: str | None = None
        self._round = 0
        self._open = False
        self._owed = False
        self._due: float | None = None
        self._rebuying = False
        self._unanswered: Bet | None = None
        self._resent = False
        self._intended = 0.0
        self._rev = 0

    @property
    def busy(self) -> bool:
        return bool(self._unanswered or self._rebuying or self._books.stakes)

    def wind_down(self) -> None:
        self._owed, self._due = False, None
        self._press_deal()

    def greeting(self) -> list[Request]:
        name = None if self._token else f"Load {self.part.number + 1}"
        return [Login(name, self._token, bot=True, id=Asked.LOGIN), *super().greeting()]

    def on_snapshot(self, snapshot: Snapshot) -> None:
        if snapshot.id == Asked.FINAL_CHECK and not self.checked:
            self.stage.tally.counts["balances_checked"] += 1
        super().on_snapshot(snapshot)
        for settled in snapshot.settlements or ():
            self._settle(settled, live=False)
        if snapshot.id == Asked.JOIN:
            self._rebuying = False
        # With a bet out, a snapshot's balance can be older than its round, and `settled` follow.
        if snapshot.balance is not None and (snapshot.id == Asked.FINAL_CHECK or not self.busy):
            try:
                self._books.open(snapshot.round)
                self._books.compare(snapshot.balance, snapshot.stakes or {}, "in a snapshot")
            except WrongBalance as wrong:
                self._wrong(wrong)
        if snapshot.id == Asked.JOIN and self._unanswered:
            self._resent = True
            self.send(self._unanswered)
        self._catch_up(snapshot)

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if isinstance(event, BettingOpen):
            try:
                self._books.open(event.round)
            except WrongBalance as wrong:
                self._wrong(wrong)
            self._window_opens(event.round, event.opened_at, event.closes_at)
        elif isinstance(event, BettingClosed):
            self._window_closes()

    def on_private(self, message: ServerMessage) -> None:
        super().on_private(message)
        match message:
            case BetOk() if self._unanswered:
                self._accepted(self._unanswered, message)
            case Settled():
                self._settle(message, live=True)
            case Welcome():
                self._token = message.token
            case Error(id=Asked.BET) if self._unanswered:
                self._refused(self._unanswered, message.code)
            case Ok(id=Asked.REBUY):
                self.stage.tally.counts["rebuys"] += 1
                self._rebuying, self._books.bankroll = False, message.balance
                self._bet()
            case Error(id=Asked.REBUY, code=code) if code in PASSING_REFUSALS:
                self._soon(self._rebuy)
            case Error(id=Asked.REBUY):
                self._due = None
                self.send(self.join_request(Asked.JOIN))
            case Error(id=Asked.READY, code=code) if code in PASSING_REFUSALS:
                self._soon(self._done_betting)

    def _catch_up(self, snapshot: Snapshot) -> None:
        first, betting = self._round == 0, snapshot.phase == "betting"
        if snapshot.round > self._round or not betting:
            self._window_closes()
        if not (first or self.stage.stopping):
            unseen = snapshot.round - self._round - betting
            self.stage.tally.counts["missed_windows"] += max(0, unseen)
        if betting and snapshot.round > self._round:
            assert snapshot.opened_at is not None and snapshot.closes_at is not None
            left = -self.stage.since(snapshot.closes_at)
            window = (snapshot.closes_at - snapshot.opened_at) / 1000
            # A newcomer to a window that is nearly over has not missed it.
            if first and left < min(1, window / 2):
                self._round, self._open = snapshot.round, True
                self._done_betting()
            else:
                now = round(self.stage.clock.now())
                self._window_opens(snapshot.round, now, snapshot.closes_at)
        elif betting and snapshot.id == Asked.JOIN:
            self._bet()
            self._done_betting()
        self._round = max(self._round, snapshot.round)

    def _window_opens(self, round: int, since: int, closes_at: int) -> None:
        self._window_closes()
        stage = self.stage
        self._round, self._open, self._rev = round, True, 0
        if stage.stopping:
            return
        self._owed = True
        start, closes = stage.clock.to_monotonic(since), stage.clock.to_monotonic(closes_at)
        # Nobody can mean to bet before hearing of the window. That wait is `event` latency.
        start = max(start, time.monotonic())
        moment = stage.plan.scenario.moment_to_bet(start, closes, stage.stop, self._random)
        stage.at(moment, partial(self._fall_due, round, moment))

    def _window_closes(self) -> None:
        in_flight = self._unanswered is not None and self._unanswered.round == self._round
        if self._owed and not in_flight:
            self.stage.tally.counts["missed_windows"] += 1
        self._open, self._owed, self._due = False, False, None

    def _fall_due(self, round: int, moment: float) -> None:
        if round == self._round and self._owed:
            self._due = min(moment, time.monotonic())
            self._bet()

    def _bet(self) -> None:
        bankroll = self._books.bankroll
        if self._due is None or not self.online or self._unanswered or self._rebuying:
            return
        view = self.stage.tables[self.part.table].view
        if bankroll is not None and bankroll < view.rules.min_bet:
            self._rebuy()
            return
        self._intended, self._due = self._due, None
        if stakes := self._choose(Situation(view, bankroll or 0, self._books.last, self._random)):
            self._place(stakes)
        else:
            self._owed = False
            self._done_betting()

    def _rebuy(self) -> None:
        self._rebuying, self._books.bankroll = True, None
        self.send(Rebuy(self.part.table, id=Asked.REBUY))

    def _choose(self, situation: Situation) -> Stakes:
        try:
            stakes = dict(self.stage.strategy(situation))
            if not all(type(key) is str and type(cents) is int for key, cents in stakes.items()):
                raise TypeError(f"stakes map spots to whole cents, unlike {stakes}")
        except Exception as error:
            self.stage.tally.note("strategy_errors", f"{type(error).__name__}: {error}")
            return {}
        return {spot: cents for spot, cents in stakes.items() if cents}

    def _place(self, stakes: Stakes) -> None:
        self._rev += 1
        self._unanswered = Bet(self.part.table, self._round, self._rev, stakes, id=Asked.BET)
        self._resent = False
        self.send(self._unanswered)

    def _accepted(self, bet: Bet, ack: BetOk) -> None:
        stage, now = self.stage, time.monotonic()
        stage.tally.time("ack", now - self._intended)
        stage.tally.counts["bets"] += 1
        self._unanswered, self._intended = None, now
        try:
            self._books.accept(bet, ack, self._resent)
        except WrongBalance as wrong:
            self._wrong(wrong)
        if bet.round != self._round:
            self._bet()
            return
        self._owed = False
        if stage.plan.scenario.flat_out and self._open and not stage.stopping:
            self._place(self._changed(bet.stakes, ack.balance))
        else:
            self._done_betting()

    def _changed(self, stakes: Stakes, balance: int) -> Stakes:
        """The same bet with a dollar more or less, so that each one moves money."""
        rules = self.stage.tables[self.part.table].view.rules
        spot, stake = next(iter(stakes.items()))
        can_raise = balance >= DOLLAR and stake < rules.max_bet
        if can_raise and (self._rev % 2 or stake == rules.min_bet):
            return stakes | {spot: stake + DOLLAR}
        if stake > rules.min_bet:
            return stakes | {spot: stake - DOLLAR}
        other = "banker" if spot == "player" else "player"
        return {other: stake}

    def _refused(self, bet: Bet, code: str) -> None:
        if code in PASSING_REFUSALS:
            self._soon(partial(self.send, bet))
            return
        self._unanswered = None
        if code == "betting_closed" and bet.rev == 1:
            self.stage.tally.counts["missed_windows"] += 1
        if bet.round == self._round:
            self._owed = False
            self._done_betting()
        else:
            self._bet()

    def _soon(self, retry: Callable[[], None]) -> None:
        """Try again, unless the connection is lost first: a new one starts over by itself."""
        socket = self.socket

        def retry_on_this_socket() -> None:
            if self.socket is socket:
                retry()

        self.stage.loop.call_later(RETRY_SECONDS, retry_on_this_socket)

    def _done_betting(self) -> None:
        if not self._owed and (self.stage.plan.deal or self.stage.stopping):
            self._press_deal()

    def _press_deal(self) -> None:
        if self._open and self.online and not self._unanswered:
            self.send(Ready(self.part.table, self._round, id=Asked.READY))

    def _settle(self, settled: Settled, live: bool) -> None:
        if self._books.is_settled(settled.round):
            return
        stage = self.stage
        dealt = stage.tables[self.part.table].hands.get(settled.round)
        stage.tally.counts["settlements"] += 1
        if dealt and live and not stage.checking:
            stage.tally.time("settlement", stage.since(dealt.at))
        try:
            self._books.settle(settled, dealt, self._unanswered)
        except WrongBalance as wrong:
            self._wrong(wrong)

    def _wrong(self, wrong: WrongBalance) -> None:
        example = f"bot {self.part.number + 1} at table {self.part.table}: {wrong}"
        self.stage.tally.note("wrong_balances", example)
