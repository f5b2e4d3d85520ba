"""The five roads and the ask road."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from baccarat_protocol.game.good_roads import STREAKS_READ, good_roads
from baccarat_protocol.game.hand import Side, Winner

ROWS = 6

RoadName = Literal["bead", "big", "big_eye", "small", "cockroach"]
Colour = Literal["red", "blue"]
Mark = Literal["banker", "player", "tie", "red", "blue"]

DERIVED_ROADS: tuple[RoadName, ...] = ("big_eye", "small", "cockroach")
# The cockroach pig compares a streak with the third before it, so older ones do not matter.
_STREAKS_COMPARED = 4


class Outcome(Struct, frozen=True, array_like=True):
    """What the roads record of a hand."""

    winner: Winner
    player_pair: bool = False
    banker_pair: bool = False


class Cell(Struct, frozen=True, omit_defaults=True, gc=False):
    """One mark. Only the big road has `ties`, and only a `result`'s cells name their `road`."""

    col: int
    row: int
    mark: Mark
    ties: int | None = None
    player_pair: bool = False
    banker_pair: bool = False
    road: RoadName | None = None


class Ask(Struct, frozen=True):
    """The marks that the next win of each side would add to the three derived roads."""

    banker: tuple[Colour | None, ...]
    player: tuple[Colour | None, ...]


class Roads(Struct, frozen=True):
    """Each road's cells, in the order made, and the names of the `good` roads that hold now."""

    bead: tuple[Cell, ...] = ()
    big: tuple[Cell, ...] = ()
    big_eye: tuple[Cell, ...] = ()
    small: tuple[Cell, ...] = ()
    cockroach: tuple[Cell, ...] = ()
    ask: Ask = Ask((None,) * 3, (None,) * 3)
    good: tuple[str, ...] = ()

    def with_cells(self, cells: Iterable[Cell], ask: Ask) -> "Roads":
        """These roads after one more hand. Only a road's newest cell is ever redrawn."""
        changed: dict[str, tuple[Cell, ...]] = {}
        for cell in cells:
            assert cell.road is not None
            road: tuple[Cell, ...] = getattr(self, cell.road)
            if road and (road[-1].col, road[-1].row) == (cell.col, cell.row):
                road = road[:-1]
            changed[cell.road] = (*road, replace(cell, road=None))
        marks = (cell.mark for cell in reversed(changed.get("big", self.big)))
        lengths = [len(list(run)) for _, run in islice(groupby(marks), STREAKS_READ)]
        return replace(self, ask=ask, good=good_roads(*reversed(lengths)), **changed)


class _Streaks:
    """Lays out one road's streaks, bending those that run out of room into tails."""

    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self.lengths: list[int] = []
        self._taken: set[tuple[int, int]] = set()
        self._start = -1
        self._turned = False

    def add(self, mark: Mark, ties: int | None = None) -> None:
        cells, taken = self.cells, self._taken
        if cells and (last := cells[-1]).mark == mark:
            col, row = last.col, last.row + 1
            if self._turned or row == ROWS or (col, row) in taken:
                col, row, self._turned = col + 1, last.row, True
            self.lengths[-1] += 1
        else:
            col, row = self._start + 1, 0
            while (col, row) in taken:
                col += 1
            self._start, self._turned = col, False
            self.lengths.append(1)
        # Streaks only move right, so only a tail can be in a later one's way.
        if self._turned:
            taken.add((col, row))
        cells.append(Cell(col, row, mark, ties))


class Scoreboard:
    """Keeps the roads, at a constant cost for each hand."""

    def __init__(self, outcomes: Iterable[Outcome] = ()) -> None:
        self.ask = Roads().ask
        self._bead: list[Cell] = []
        self._big = _Streaks()
        self._leading_ties: Cell | None = None
        self._derived = [_Streaks() for _ in DERIVED_ROADS]
        for outcome in outcomes:
            self.record(outcome)

    def add(self, outcome: Outcome) -> tuple[Cell, ...]:
        """Record a hand, and return the cells to draw for it."""
        colours = self.record(outcome)
        big = self._leading_ties or self._big.cells[-1]
        cells = [replace(self._bead[-1], road="bead"), replace(big, road="big")]
        for name, road, colour in zip(DERIVED_ROADS, self._derived, colours, strict=False):
            if colour:
                cells.append(replace(road.cells[-1], road=name))
        return tuple(cells)

    def record(self, outcome: Outcome) -> tuple[Colour | None, ...]:
        """Record a hand, and return the marks that it adds to the derived roads."""
        winner, big = outcome.winner, self._big
        col, row = divmod(len(self._bead), ROWS)
        self._bead.append(Cell(col, row, winner, None, outcome.player_pair, outcome.banker_pair))
        self._mark_big_road(outcome)
        if winner == "tie":
            return ()
        colours = self.ask.banker if winner == "banker" else self.ask.player
        for index, colour in enumerate(colours):
            if colour:
                self._derived[index].add(colour)
        self.ask = _ask(winner, *big.lengths[-_STREAKS_COMPARED:])
        return colours

    @property
    def good(self) -> tuple[str, ...]:
        return good_roads(*self._big.lengths[-STREAKS_READ:])

    @property
    def roads(self) -> Roads:
        big = (self._leading_ties,) if self._leading_ties else tuple(self._big.cells)
        big_eye, small, cockroach = self._derived
        return Roads(
            tuple(self._bead),
            big,
            tuple(big_eye.cells),
            tuple(small.cells),
            tuple(cockroach.cells),
            self.ask,
            self.good,
        )

    def _mark_big_road(self, outcome: Outcome) -> None:
        cells = self._big.cells
        if outcome.winner != "tie":
            self._big.add(outcome.winner, ties=0)
            cell = cells[-1]
            if self._leading_ties:
                cell, self._leading_ties = replace(self._leading_ties, mark=cell.mark), None
        else:
            cell = cells[-1] if cells else self._leading_ties or Cell(0, 0, "tie")
            cell = replace(cell, ties=(cell.ties or 0) + 1)
        if outcome.player_pair or outcome.banker_pair:
            cell = _with_pairs(cell, outcome)
        if cells:
            cells[-1] = cell
        else:
            self._leading_ties = cell


@lru_cache(maxsize=4096)
def _ask(last_winner: Side, *lengths: int) -> Ask:
    """The ask road, when the big road ends with streaks of these lengths."""
    backs = range(1, _STREAKS_COMPARED)
    stays = tuple(_colour(lengths, len(lengths) - 1, lengths[-1], back) for back in backs)
    changes = tuple(_colour(lengths, len(lengths), 0, back) for back in backs)
    return Ask(stays, changes) if last_winner == "banker" else Ask(changes, stays)


def _colour(lengths: Sequence[int], streak: int, depth: int, back: int) -> Colour | None:
    """The derived mark for an entry in the big road, compared with `back` streaks earlier."""
    if depth == 0 and streak > back:
        return "red" if lengths[streak - 1] == lengths[streak - 1 - back] else "blue"
    if depth > 0 and streak >= back:
        return "blue" if lengths[streak - back] == depth else "red"
    return None


def _with_pairs(cell: Cell, outcome: Outcome) -> Cell:
    return replace(
        cell,
        player_pair=cell.player_pair or outcome.player_pair,
        banker_pair=cell.banker_pair or outcome.banker_pair,
    )
