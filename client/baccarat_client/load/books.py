"""A bot's own account of its money, kept without trusting the server's arithmetic."""

from baccarat_protocol.game.money import dollars
from baccarat_protocol.game.payouts import settle
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.events import Result
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.replies import BetOk
from baccarat_protocol.wire.requests import Bet, Stakes


class WrongBalance(Exception):
    """The books then go on from the server's figure, so that one fault counts once."""


class Books:
    """`bankroll` is the balance plus any stakes out, and None until the server has stated it."""

    __slots__ = ("bankroll", "last", "round", "stakes")

    def __init__(self) -> None:
        self.bankroll: int | None = None
        self.round = 0
        self.stakes: Stakes = {}
        self.last: Settled | None = None

    def is_settled(self, round: int) -> bool:
        return self.last is not None and round <= self.last.round

    def accept(self, bet: Bet, ack: BetOk, resent: bool) -> None:
        if ack.round != bet.round or ack.rev != bet.rev or ack.stakes != bet.stakes:
            raise WrongBalance(f"bet {bet.stakes} on round {bet.round}, and got {ack}")
        if not self.is_settled(bet.round):
            self.open(bet.round)
            self.round, self.stakes = bet.round, bet.stakes
            if not resent:  # By the time of a second answer, the round may have paid out.
                self.compare(ack.balance, bet.stakes, "after a bet on", bet.round)

    def settle(
        self, settled: Settled, dealt: tuple[Result, Rules] | None, unanswered: Bet | None
    ) -> None:
        placed = [self.stakes if self.round == settled.round else {}]
        if unanswered and unanswered.round == settled.round:
            placed.append(unanswered.stakes)
        before, self.bankroll = self.bankroll, settled.balance
        self.last, self.stakes = settled, {}
        where = f"round {settled.round}"
        if settled.stakes not in placed:
            raise WrongBalance(f"{where} settled {settled.stakes}, but the bet was {placed[-1]}")
        staked = sum(settled.stakes.values())
        due = staked if settled.void else settled.returned
        if dealt and not settled.void:
            result, rules = dealt
            due = sum(paid.returned for paid in settle(rules, result.cards, settled.stakes))
        if settled.returned != due:
            raise WrongBalance(f"{where} returned {dollars(settled.returned)}, not {dollars(due)}")
        self.bankroll = None if before is None else before - staked + due
        self.compare(settled.balance, {}, "after", settled.round)

    def open(self, round: int) -> None:
        """A round is in play, so every earlier one must have been settled."""
        if self.stakes and self.round < round:
            lost, self.stakes, self.bankroll = self.stakes, {}, None
            raise WrongBalance(f"the accepted bet {lost} on round {self.round} was never settled")

    def compare(self, balance: int, stakes: Stakes, when: str, round: int) -> None:
        staked = sum(stakes.values())
        expected, self.bankroll = self.bankroll, balance + staked
        if expected is not None and expected != self.bankroll:
            found, due = dollars(balance), dollars(expected - staked)
            raise WrongBalance(f"the balance {when} round {round} is {found}, not {due}")
