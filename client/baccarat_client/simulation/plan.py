"""What a simulation is to do, and the jobs that it is cut into."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from baccarat_client.simulation.board import Board
from baccarat_protocol.game.rules import Rules

# A job is held in memory, and a worker's must be whole sessions.
LONGEST_SHARED_SESSION = 100_000
_JOB_HANDS = 10_000


@dataclass(frozen=True, slots=True)
class Job:
    """The run's hands from `start` up to `stop`. `boards` also has the hand before them."""

    start: int
    stop: int
    boards: list[Board]

    def hands_of(self, board: Board) -> range:
        """The board's own indexes of the hands that belong to this job."""
        return range(max(self.start - board.first, 0), min(self.stop, board.stop) - board.first)


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """`source` is the rules to shuffle by, or an export, of which None is all the hands."""

    strategies: tuple[str, ...]
    source: Rules | Path
    hands: int | None
    session: int | None
    seed: int
    balance: int
    target: int | None
    workers: int = 1
    csv: Path | None = None

    def place(self, hand: int) -> tuple[int, int]:
        """The session of one of the run's hands, and its place there, all counted from 0."""
        return divmod(hand, self.session) if self.session else (0, hand)

    def jobs(self, boards: Iterable[Board]) -> Iterator[Job]:
        """They do not depend on `workers`, so neither does any figure."""
        size = _JOB_HANDS
        if self.session and self.session <= LONGEST_SHARED_SESSION:
            size = max(1, size // self.session) * self.session
        start, held = 0, []
        for board in boards:
            held.append(board)
            while (stop := min(start + size, self.hands or start + size)) <= board.stop:
                yield Job(start, stop, held)
                if stop == self.hands:
                    return
                start, held = stop, [board]
        if held and held[-1].stop > start:
            yield Job(start, held[-1].stop, held)
