"""Checks a bet's stakes against the table, and puts a refused bet into words."""

from typing import Any

import msgspec

from baccarat_protocol.game.money import CEILING, dollars
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.game.stakes import stake_problem
from baccarat_protocol.wire.replies import Error, Snapshot
from baccarat_protocol.wire.requests import Bet
from baccarat_server.store.ledger import decode_stakes

_LONGEST_RECORD = 300
_UNRECORDABLE = '{"(unreadable)":0}'
_MOST_REMEMBERED = 1000

_sorted_json = msgspec.json.Encoder(order="sorted").encode

_Items = tuple[tuple[str, int], ...]


class StakeChecker(dict[_Items, tuple[int | str, str]]):
    """Gives some stakes' items their total, or `bad_stake`, and the JSON that the store keeps.

    It remembers a round's valid positions, since chips make the same ones again and again.
    """

    def __init__(self, rules: Rules, spots: tuple[str, ...]) -> None:
        self._allowed = rules.stake_range
        self._spots = spots

    def __missing__(self, items: _Items) -> tuple[int | str, str]:
        record, total = _sorted_json(dict(items)).decode(), 0
        for spot, cents in items:
            if cents not in self._allowed or spot not in self._spots:
                fits = len(record) <= _LONGEST_RECORD and all(abs(c) < 2**53 for _, c in items)
                return "bad_stake", record if fits else _UNRECORDABLE
            total += cents
        if len(self) < _MOST_REMEMBERED:
            self[items] = total, record
        return total, record


def refusal_of(view: Snapshot, bet: Bet, code: str, detail: Any) -> Error:
    match code:
        case "stale_bet":
            rev, stakes = detail
            message = f"rev {bet.rev} is not above your last accepted rev, {rev}"
            return Error(code, message, rev, decode_stakes(stakes), id=bet.id)
        case "not_allowed" if detail == "deals":
            message = "whoever deals does not bet"
        case "betting_closed":
            message = f"round {bet.round} is not taking bets"
        case "insufficient_funds":
            wanted = dollars(sum(bet.stakes.values()))
            message = (
                f"stakes of {wanted} are more than you have; your balance is {dollars(detail)}"
            )
        case "balance_ceiling":
            message = (
                f"a win could take your balance past the most there can be, {dollars(CEILING)}"
            )
        case "not_allowed":
            message = "you are watching this contest; the owner can let you in"
        case "bad_stake":
            message = stake_problem(view.rules, view.spots, bet.stakes)
        case _:
            message = "the store is full; try again later"
    return Error(code, message, id=bet.id)
