"""Holds the roads and the counts to the hands that were announced."""

from msgspec.structs import replace

from baccarat_protocol.game.roads import Outcome, Scoreboard
from baccarat_protocol.wire.claims import Mismatch
from baccarat_protocol.wire.events import Result
from baccarat_protocol.wire.replies import Counts, Snapshot
from baccarat_protocol.wire.view import count_hand


class RoadCheck:
    """One board, from when the roads were cleared."""

    def __init__(self) -> None:
        self._outcomes: list[Outcome] = []
        self._board = Scoreboard()
        self._naturals = 0
        self._latest: Result | None = None

    def add(self, result: Result) -> None:
        if result.hand != (due := len(self._outcomes) + 1):
            raise Mismatch("roads", f"it is numbered hand {result.hand}, not {due}")
        self._outcomes.append(outcome := _outcome(result))
        if self._board.add(outcome) != result.cells or self._board.ask != result.ask:
            raise Mismatch("roads", "its road marks do not follow from the hands so far")
        self._naturals += result.natural
        self._latest = result

    def pin(self, snapshot: Snapshot) -> None:
        """Go on from a snapshot, whose bead plate gives the hands that were not seen."""
        outcomes = [
            Outcome(cell.mark, cell.player_pair, cell.banker_pair)
            for cell in snapshot.roads.bead
            if cell.mark != "red" and cell.mark != "blue"
        ]
        board, naturals = Scoreboard(outcomes), snapshot.counts.natural
        # Good roads are only labels, and an earlier server sends none.
        roads = replace(snapshot.roads, good=board.good)
        if board.roads != roads or _counts(outcomes, naturals) != snapshot.counts:
            raise Mismatch("roads", "its roads and counts do not follow from its bead plate")
        latest = snapshot.result if outcomes else None
        if outcomes and not (latest and self._agrees(outcomes, naturals, latest)):
            raise Mismatch("roads", "its roads and counts are not those of the hands announced")
        self._outcomes, self._board = outcomes, board
        self._naturals, self._latest = naturals, latest

    def _agrees(self, outcomes: list[Outcome], naturals: int, latest: Result) -> bool:
        if (latest.hand, _outcome(latest)) != (len(outcomes), outcomes[-1]):
            return False
        if self._latest is None:
            return True
        # This is negative at a server that lags.
        missed = latest.hand - self._latest.hand
        # A shoe of real cards goes on after a void round, which has no hand.
        may_have_voids = latest.entered_by and latest.shoe == self._latest.shoe
        if missed != latest.round - self._latest.round and not may_have_voids:
            # The roads were cleared or the numbers jumped, which happens only between shoes.
            return latest.shoe != self._latest.shoe
        kept = all(old == new for old, new in zip(self._outcomes, outcomes, strict=False))
        gained = naturals - self._naturals
        if missed > 0:
            return kept and 0 <= gained - latest.natural < missed
        return kept and missed <= gained <= 0


def _outcome(result: Result) -> Outcome:
    return Outcome(result.winner, result.player_pair, result.banker_pair)


def _counts(outcomes: list[Outcome], naturals: int) -> Counts:
    counts = Counts(natural=naturals)
    for outcome in outcomes:
        counts = count_hand(counts, outcome, natural=False)
    return counts
