"""What an audit can conclude."""

from dataclasses import dataclass

from baccarat_protocol.errors import BaccaratError


class Discrepancy(BaccaratError):
    """The first thing found that does not add up."""


@dataclass
class Tally:
    """What was checked. `in_play` counts positions on rounds that are not yet settled.

    `entries` includes those that are `archived`, and the counts of play leave theirs out.
    """

    entries: int = 0
    archived: int = 0
    accounts: int = 0
    rounds: int = 0
    bets: int = 0
    settled: int = 0
    in_play: int = 0
    contests: int = 0


def whose(wallet: str, player: str) -> str:
    return f"player {player}" + (f" (practice purse {wallet})" if wallet else "")
