"""A bot that bets, times the answers and checks its money."""

import math
import time
from functools import partial
from random import Random

from baccarat_client.bots.strategies import Situation
from baccarat_client.load.books import Books, WrongBalance
from baccarat_client.load.plan import Assignment
from baccarat_client.load.shared import Shared
from baccarat_client.load.spectator import Spectator
from baccarat_client.session.calls import Call
from baccarat_client.session.errors import TooLate
from baccarat_client.session.updates import Update
from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.wire.events import BettingClosed, BettingOpen, Event, Result
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.replies import BetOk, Ok, Snapshot
from baccarat_protocol.wire.requests import Bet, Login, Ready, Rebuy, Request, Stakes


class Player(Spectator):
    """It means to bet once in each window, and counts one with no accepted bet as missed.

    `_owed` means that this window's bet is still to be made, and `_due` is when it was meant to be,
    once that time has come. Its latency counts from `_intended`.

    A bet that was meant in the measured period is measured to its end, whenever that comes.
    """

    def __init__(self, shared: Shared, assignment: Assignment) -> None:
        super().__init__(shared, assignment, Login(f"Load {assignment.number + 1}", bot=True))
        self._random = Random(f"{shared.plan.seed} {assignment.number}")
        self._books = Books()
        self._round = 0
        self._open = False
        self._owed = False
        self._due: float | None = None
        self._rebuying = False
        self._unanswered: Bet | None = None
        self._intended = 0.0
        self._first_measured_round = math.inf

    @property
    def busy(self) -> bool:
        return bool(self._unanswered or self._rebuying or self._books.stakes)

    def wind_down(self) -> None:
        self._owed, self._due = False, None
        self._done_betting()

    def tell(self, update: Update) -> None:
        if isinstance(update, BetOk):
            return  # `_answered` is about to get it, with its bet.
        if isinstance(update, Settled):
            self._settle(update)
        else:
            super().tell(update)

    def on_snapshot(self, snapshot: Snapshot, arriving: bool) -> None:
        # With a bet out, a snapshot's balance can be older than its round, and `settled` follow.
        if not self.busy:
            self._check_balance(snapshot)
        self._count_windows(snapshot)
        if arriving:
            self._bet()
            self._done_betting()

    def on_last_snapshot(self, snapshot: Snapshot) -> None:
        self.shared.tally.counts["balances_checked"] += 1
        self._check_balance(snapshot)
        self._open = False
        self.session.leave(self.table)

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

    def on_refusal(self, code: str, request: Request | None) -> None:
        if isinstance(request, Bet):
            self.shared.tally_at(self._intended).refusals[code] += 1
        # A Deal that the deadline overtakes has got what it asked for.
        elif not (isinstance(request, Ready) and code == "betting_closed"):
            super().on_refusal(code, request)

    @property
    def _can_ask(self) -> bool:
        return self.online and self.table in self.session.seats and not self.session.ending

    def _check_balance(self, snapshot: Snapshot) -> None:
        try:
            self._books.open(snapshot.round)
            balance, stakes = snapshot.balance or 0, snapshot.stakes or {}
            self._books.compare(balance, stakes, "in a snapshot of", snapshot.round)
        except WrongBalance as wrong:
            self._wrong(wrong)

    def _count_windows(self, snapshot: Snapshot) -> None:
        first, betting = self._round == 0, snapshot.phase == "betting"
        if snapshot.round > self._round or not betting:
            self._window_closes()
        if not (first or self.shared.stopping):
            unseen = snapshot.round - self._round - betting
            self.shared.tally_now().counts["missed_windows"] += max(0, unseen)
        if betting and snapshot.round > self._round:
            assert snapshot.opened_at is not None and snapshot.closes_at is not None
            left = -self.shared.since(snapshot.closes_at)
            window = (snapshot.closes_at - snapshot.opened_at) / 1000
            # A newcomer to a window that is nearly over has not missed it.
            if first and left < min(1, window / 2):
                self._open = True
            else:
                now = round(self.shared.clock.now())
                self._window_opens(snapshot.round, now, snapshot.closes_at)
        self._round = max(self._round, snapshot.round)

    def _window_opens(self, round: int, since: int, closes_at: int) -> None:
        self._window_closes()
        shared = self.shared
        self._round, self._open = round, True
        if shared.stopping:
            return
        self._owed = True
        start, closes = shared.clock.to_monotonic(since), shared.clock.to_monotonic(closes_at)
        # Nobody can mean to bet before hearing of the window. That wait is `event` latency.
        start = max(start, time.monotonic())
        moment = shared.plan.scenario.moment_to_bet(start, closes, shared.stop, self._random)
        shared.at(moment, partial(self._fall_due, round, moment))

    def _window_closes(self) -> None:
        in_flight = self._unanswered is not None and self._unanswered.round == self._round
        if self._owed and not in_flight:
            self.shared.tally_now().counts["missed_windows"] += 1
        self._open, self._owed, self._due = False, False, None

    def _fall_due(self, round: int, moment: float) -> None:
        if round == self._round and self._owed:
            self._due = min(moment, time.monotonic())
            self._bet()

    def _bet(self) -> None:
        if self._due is None or not self._can_ask or self._unanswered or self._rebuying:
            return
        view, books = self.shared.tables[self.table].view, self._books
        # After a lost settlement the books have no figure until the next answer.
        funds = self.session.balances.of(view.purse) if books.bankroll is None else books.bankroll
        if funds < view.rules.min_bet:
            self._rebuying = True
            self.session.ask(Rebuy(self.table)).answered = self._rebought
            return
        self._intended, self._due = self._due, None
        try:
            situation = Situation(view, funds, books.last, self._random)
            wanted = dict(self.shared.strategy(situation)).items()
            if stakes := {spot: cents for spot, cents in wanted if cents != 0}:
                self._place(stakes)
                return
        except Exception as error:
            self.shared.tally.note("strategy_errors", f"{type(error).__name__}: {error}")
        self._owed = False
        self._done_betting()

    def _rebought(self, call: Call) -> None:
        self._rebuying = False
        purse = self.shared.tables[self.table].view.purse
        self._books.bankroll = self.session.balances.of(purse)
        if isinstance(call.reply, Ok):
            self.shared.tally_now().counts["rebuys"] += 1
            self._bet()

    def _place(self, stakes: Stakes) -> None:
        rev = self.session.seats[self.table].next_rev(self._round)
        bet = Bet(self.table, self._round, rev, stakes)
        self.session.bet(bet).answered = self._answered
        self._unanswered = bet
        if self.shared.begin <= self._intended < self.shared.stop:
            self._first_measured_round = min(self._first_measured_round, self._round)

    def _answered(self, call: Call) -> None:
        bet, self._unanswered = self._unanswered, None
        assert bet is not None
        shared, ack = self.shared, call.reply
        tally = shared.tally_at(self._intended)
        if isinstance(ack, BetOk):
            now = time.monotonic()
            tally.time("ack", now - self._intended)
            tally.counts["bets"] += 1
            self._intended = now
            try:
                self._books.accept(bet, ack, call.resent)
            except WrongBalance as wrong:
                self._wrong(wrong)
        elif isinstance(call.error, TooLate) and bet.rev == 1:
            tally.counts["missed_windows"] += 1
        if bet.round != self._round:
            self._bet()
            return
        self._owed = False
        again = shared.plan.scenario.flat_out and self._open and not shared.stopping
        if again and isinstance(ack, BetOk):
            self._place(self._changed(bet, ack.balance))
        else:
            self._done_betting()

    def _changed(self, bet: Bet, balance: int) -> Stakes:
        """The same bet with a dollar more or less, so that each one moves money."""
        rules = self.shared.tables[self.table].view.rules
        spot, stake = next(iter(bet.stakes.items()))
        can_raise = balance >= DOLLAR and stake < rules.max_bet
        if can_raise and (bet.rev % 2 or stake == rules.min_bet):
            return bet.stakes | {spot: stake + DOLLAR}
        if stake > rules.min_bet:
            return bet.stakes | {spot: stake - DOLLAR}
        other = "banker" if spot == "player" else "player"
        return {other: stake}

    def _done_betting(self) -> None:
        wanted = self.shared.plan.deal or self.shared.stopping
        if wanted and self._open and self._can_ask and not (self._owed or self._unanswered):
            self.session.deal(self.table, self._round)

    def _settle(self, settled: Settled) -> None:
        shared = self.shared
        tally = shared.tally if settled.round >= self._first_measured_round else shared.unmeasured
        tally.counts["settlements"] += 1
        if not settled.void:
            staked = sum(settled.stakes.values())
            tally.staked += staked
            tally.profit += settled.returned - staked
        dealt = None
        match shared.tables[self.table].outcomes.get(settled.round):
            case Result() as result, rules:
                dealt = result, rules
                if settled is self.received and not shared.checking:
                    tally.time("settlement", shared.since(result.at))
        try:
            self._books.settle(settled, dealt, self._unanswered)
        except WrongBalance as wrong:
            self._wrong(wrong)

    def _wrong(self, wrong: WrongBalance) -> None:
        example = f"bot {self.assignment.number + 1} at table {self.table}: {wrong}"
        self.shared.tally.note("wrong_balances", example)
