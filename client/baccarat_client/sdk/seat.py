"""A player's own part of a table: their position, and their settlements."""

from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.requests import Stakes

KEPT_SETTLEMENTS = 100


class Seat:
    """Takes news in any order, and any number of times."""

    def __init__(self) -> None:
        self.net = 0
        self.ready_for: int | None = None
        self.wants_deal: int | None = None
        self.settlements: dict[int, Settled] = {}
        self.staked_round = 0
        self._rev = 0
        self._stakes: Stakes = {}
        self._forgotten_through = 0

    def rev(self, round: int) -> int:
        return self._rev if round == self.staked_round else 0

    def stakes(self, round: int) -> Stakes:
        out = round == self.staked_round and round not in self.settlements
        return dict(self._stakes) if out else {}

    def place(self, round: int, rev: int, stakes: Stakes) -> None:
        if (round, rev) > (self.staked_round, self._rev):
            self.staked_round, self._rev, self._stakes = round, rev, stakes
            if rev:
                self.ready_for = self.wants_deal = None

    def settle(self, settled: Settled) -> bool:
        """Record a settlement, and say whether it is news."""
        if settled.round in self.settlements or settled.round <= self._forgotten_through:
            return False
        if settled.round > max(self.settlements, default=0):
            self.net = settled.net
        self.settlements[settled.round] = settled
        if len(self.settlements) > KEPT_SETTLEMENTS:
            self._forgotten_through = min(self.settlements)
            del self.settlements[self._forgotten_through]
        return True
