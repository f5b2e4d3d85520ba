"""One session's own part of a table: its place in the events, its position and its settlements."""

from baccarat_client.session.cutter import Cutter
from baccarat_client.session.public import PublicTable
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.notices import Leaderboard, Place, Pool, Settled
from baccarat_protocol.wire.replies import Snapshot
from baccarat_protocol.wire.requests import Join, Stakes


class Seat:
    """Takes messages in any order, and any number of times. A spectator's is never `seated`.

    `ready_for` is the round in which Deal stands, and `dealt_at_rev` the bet it was pressed for.
    """

    def __init__(self, join: Join, public: PublicTable, kept_settlements: int) -> None:
        self.join = join
        self.public = public
        self.cutter = Cutter()
        self.seq = 0
        self.seated = False
        self.ending: BaccaratError | None = None
        self.pool: Pool | None = None
        self.leaderboard: Leaderboard | None = None
        self.contest_place: Place | None = None
        self.net = 0
        self.ready_for: int | None = None
        self.dealt_at_rev = 0
        self.settlements: dict[int, Settled] = {}
        self._kept = kept_settlements
        self._forgotten_through = self._earlier_games_through = 0
        self._wallet = public.view.wallet
        self._position = self._sent = (0, 0)
        self._stakes: Stakes = {}

    @property
    def knows_its_chips(self) -> bool:
        """False between a new game's first events and the snapshot that has the new purse."""
        return self._wallet == self.public.view.wallet

    def rev(self, round: int) -> int:
        return self._position[1] if round == self._position[0] else 0

    def next_rev(self, round: int) -> int:
        """Above any that was sent too, since a cancelled bet may still be on its way."""
        rev = max(self.rev(round), self._sent[1] if round == self._sent[0] else 0) + 1
        self._sent = max(self._sent, (round, rev))
        return rev

    def stakes(self, round: int) -> Stakes:
        out = round == self._position[0] and round not in self.settlements
        return dict(self._stakes) if out else {}

    def place(self, round: int, rev: int, stakes: Stakes) -> None:
        if (round, rev) > self._position:
            self._position, self._stakes = (round, rev), stakes
            if rev:
                self.ready_for = None

    def settle(self, settled: Settled) -> bool:
        """Record a settlement, and say whether it is new."""
        if settled.round in self.settlements or settled.round <= self._forgotten_through:
            return False
        if settled.round > max(self.settlements, default=0):
            self.net = settled.net
        self.settlements[settled.round] = settled
        if len(self.settlements) > self._kept:
            self._forgotten_through = min(self.settlements)
            del self.settlements[self._forgotten_through]
        return True

    def forget_undone(self, snapshot: Snapshot) -> tuple[int, ...]:
        """A snapshot has the latest settlements, so any other from their time on has been lost."""
        if snapshot.settlements is None or snapshot.wallet != self._wallet:
            return ()
        kept = {settled.round: settled.void for settled in snapshot.settlements}
        undone = tuple(
            round
            for round, settled in sorted(self.settlements.items())
            if settled.purse == snapshot.purse
            and round > self._earlier_games_through
            and round >= min(kept, default=0)
            and kept.get(round) != settled.void
        )
        for round in undone:
            del self.settlements[round]
        return undone

    def start_over(self, snapshot: Snapshot) -> list[Settled]:
        """Returns the settlements that were missed since the player sat down."""
        self.seq, self.pool = snapshot.seq, snapshot.pool or self.pool
        self.leaderboard, self.contest_place = snapshot.leaderboard, snapshot.place
        if snapshot.wallet != self._wallet:
            self._wallet = snapshot.wallet
            self._earlier_games_through = max(self.settlements, default=0)
        new = [settled for settled in snapshot.settlements or () if self.settle(settled)]
        missed = new if self.seated else []
        if snapshot.rev is not None:
            self.seated, self.net = True, snapshot.net or 0
            self.place(snapshot.round, snapshot.rev, snapshot.stakes or {})
        return missed
