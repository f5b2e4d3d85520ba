"""One strategy at the table. It bets, and rebuys when broke, as `bots.playing.play` does."""

import math
from collections.abc import Mapping
from random import Random
from typing import Any

from baccarat_client.bots.strategies import Situation, Strategy
from baccarat_client.simulation.plan import Job, Plan
from baccarat_client.simulation.prices import Price, price_of
from baccarat_client.simulation.totals import Fate, Log
from baccarat_client.simulation.view import TABLE, Reader, View
from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.money import dollars
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.game.stakes import stake_problem
from baccarat_protocol.wire.notices import Settled

_MOST_PRICES = 10_000


class IllegalBet(Exception):
    """No table would take what a strategy returned."""


class Mistake(Exception):
    """A strategy raised, or returned an illegal bet. That is the `__cause__`."""

    def __init__(self, view: View, hand: int) -> None:
        self.hand = hand
        self.where = f"hand {hand + 1:,} (shoe {view.shoe}, its hand {view.hand})"


class _Prices(dict[tuple[str, int], Price]):
    """By spot and stake, for as long as these spots are open."""

    def __init__(self, rules: Rules, spots: tuple[str, ...]) -> None:
        self.rules, self.spots = rules, spots

    def __missing__(self, bet: tuple[str, int]) -> Price:
        spot, stake = bet
        if spot not in self.spots or stake not in self.rules.stake_range:
            raise IllegalBet(stake_problem(self.rules, self.spots, {str(spot): stake}))
        if len(self) >= _MOST_PRICES:
            self.clear()
        price = self[bet] = price_of(self.rules, spot, stake)
        return price


class Seat:
    """A session may go on into the next job. Its fate is whichever came first."""

    def __init__(self, plan: Plan, strategy: Strategy) -> None:
        self._plan, self._strategy = plan, strategy
        self._prices: dict[tuple[Rules, tuple[str, ...]], _Prices] = {}
        self._start_session(0)

    def play(self, job: Job) -> Log:
        log, session = Log(job.start), self._plan.session
        for previous, board in zip([None, *job.boards], job.boards, strict=False):
            reader, rules, first = Reader(board, previous), board.rules, board.first
            if self._plan.balance < rules.min_bet:
                raise UsageError(f"--balance is under the minimum bet, {dollars(rules.min_bet)}")
            hands = job.hands_of(board)
            while hands:
                number, played = self._plan.place(first + hands.start)
                if not played:
                    self._start_session(number)
                # A stretch stops where the session does, or where the side bets close.
                size = session - played if session else len(hands)
                if (open_for := (rules.side_bets_until_hand or 0) - hands.start) > 0:
                    size = min(size, open_for)
                self._play_stretch(reader, hands[:size], log)
                if played + len(hands[:size]) == session:
                    log.sessions.add(self._net, self._fate)
                hands = hands[size:]
        log.balance = self._balance
        return log

    def _start_session(self, number: int) -> None:
        self._balance, self._net, self._version = self._plan.balance, 0, 0
        self._last: Settled | None = None
        self._random = Random(f"{self._plan.seed} {number}")
        self._fate: tuple[Fate, int] | None = None

    def _play_stretch(self, reader: Reader, hands: range, log: Log) -> None:
        """This loop is the simulator's speed, so it works on locals and calls little."""
        board, plan, strategy, random = reader.board, self._plan, self._strategy, self._random
        rules, kinds, rounds = board.rules, board.kinds, board.rounds
        spots = rules.open_spots(hands.start + 1)
        prices = self._prices.setdefault((rules, spots), _Prices(rules, spots))
        balance, net, version, last = self._balance, self._net, self._version, self._last
        least, target = rules.min_bet, plan.target or math.inf
        paid, nets, amounts = log.paid.setdefault(rules, []), log.nets, log.staked
        rows = log.rows if plan.csv else None
        for index in hands:
            if balance < least:
                balance = plan.balance
                log.rebuys += 1
            view: Any = View(rules, spots, reader, index)
            stakes, payouts, staked, returned = {}, [], 0, 0
            try:
                if wanted := strategy(Situation(view, balance, last, random)):
                    if type(wanted) is not dict and not isinstance(wanted, Mapping):
                        raise IllegalBet("a bet is a dict of spots and cents, such as {'tie': 100}")
                    for bet in wanted.items():
                        spot, stake = bet
                        if stake == 0:
                            continue
                        if type(stake) is not int:
                            raise IllegalBet(f"a stake is an int, not a {type(stake).__name__}")
                        price = prices[bet]
                        payout = price.payouts[price.grades[kinds[index]]]
                        payouts.append(payout)
                        stakes[spot] = stake
                        staked += stake
                        returned += payout.returned
            except IllegalBet as illegal:
                cause = IllegalBet(f"{repr(wanted)[:200]}: {illegal}")
                raise Mistake(view, board.first + index) from cause
            except (Exception, SystemExit) as error:
                raise Mistake(view, board.first + index) from error
            if staked > balance:
                stakes, staked, returned = {}, 0, 0
                log.unaffordable += 1
                self._decide("broke", board.first + index)
            elif staked:
                balance += returned - staked
                net += returned - staked
                version += 2
                last = Settled(
                    TABLE, rounds[index], stakes, returned, tuple(payouts), balance, version, net
                )
                paid += payouts
                if not least <= balance < target:
                    self._decide("broke" if balance < least else "target", board.first + index)
            amounts.append(staked)
            nets.append(returned - staked)
            if rows is not None:
                rows.append((dict(stakes), balance))
        self._balance, self._net, self._version, self._last = balance, net, version, last

    def _decide(self, fate: Fate, hand: int) -> None:
        if self._fate is None:
            played = self._plan.place(hand)[1] + 1
            self._fate = fate, math.ceil(100 * played / (self._plan.session or played))
