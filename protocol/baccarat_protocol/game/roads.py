"""The five roads and the ask road."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from baccarat_protocol.game.hand import Side, Winner

ROWS = 6

RoadName = Literal["bead", "big", "big_eye", "small", "cockroach"]
Colour = Literal["red", "blue"]
Mark = Literal["banker", "player", "tie", "red", "blue"]

DERIVED_ROADS: tuple[RoadName, ...] = ("big_eye", "small", "cockroach")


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
    """Each road's cells, in the order made."""

    bead: tuple[Cell, ...] = ()
    big: tuple[Cell, ...] = ()
    big_eye: tuple[Cell, ...] = ()
    small: tuple[Cell, ...] = ()
    cockroach: tuple[Cell, ...] = ()
    ask: Ask = Ask((None,) * 3, (None,) * 3)

    def with_cells(self, cells: Iterable[Cell], ask: Ask) -> "Roads":
        """These roads after one more hand. Only a road's newest cell is ever redrawn."""
        changed: dict[str, tuple[Cell, ...]] = {}
        for cell in cells:
            assert cell.road is not None
            road: tuple[Cell, ...] = getattr(self, cell.road)
            if road and (road[-1].col, road[-1].row) == (cell.col, cell.row):
                road = road[:-1]
            changed[cell.road] = (*road, replace(cell, road=None))
        return replace(self, ask=ask, **changed)


class _Streaks:
    """Lays out one road's streaks, bending those that run out of room into tails."""

    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self.lengths: list[int] = []
        self._taken: set[tuple[int, int]] = set()
        self._start = -1
        self._turned = False

    def add(self, mark: Mark) -> Cell:
        if self.cells and self.cells[-1].mark == mark:
            col, row = self.cells[-1].col, self.cells[-1].row
            self._turned = self._turned or row == ROWS - 1 or (col, row + 1) in self._taken
            col, row = (col + 1, row) if self._turned else (col, row + 1)
            self.lengths[-1] += 1
        else:
            col, row = self._start + 1, 0
            while (col, row) in self._taken:
                col += 1
            self._start, self._turned = col, False
            self.lengths.append(1)
        self._taken.add((col, row))
        self.cells.append(Cell(col, row, mark))
        return self.cells[-1]


class Scoreboard:
    """Keeps the roads, at a constant cost for each hand."""

    def __init__(self, outcomes: Iterable[Outcome] = ()) -> None:
        self._bead: list[Cell] = []
        self._big = _Streaks()
        self._leading_ties: Cell | None = None
        self._derived = [_Streaks() for _ in DERIVED_ROADS]
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> tuple[Cell, ...]:
        """Record a hand, and return the cells to draw for it."""
        col, row = divmod(len(self._bead), ROWS)
        self._bead.append(_with_pairs(Cell(col, row, outcome.winner), outcome))
        cells = [replace(self._bead[-1], road="bead")]
        colours = () if outcome.winner == "tie" else self._colours_after(outcome.winner)
        cells.append(replace(self._mark_big_road(outcome), road="big"))
        for name, road, colour in zip(DERIVED_ROADS, self._derived, colours, strict=False):
            if colour:
                cells.append(replace(road.add(colour), road=name))
        return tuple(cells)

    @property
    def ask(self) -> Ask:
        return Ask(self._colours_after("banker"), self._colours_after("player"))

    @property
    def roads(self) -> Roads:
        big = (self._leading_ties,) if self._leading_ties else tuple(self._big.cells)
        big_eye, small, cockroach = (tuple(road.cells) for road in self._derived)
        return Roads(tuple(self._bead), big, big_eye, small, cockroach, self.ask)

    def _mark_big_road(self, outcome: Outcome) -> Cell:
        cells = self._big.cells
        if outcome.winner != "tie":
            place = self._big.add(outcome.winner)
            cell = replace(self._leading_ties or replace(place, ties=0), mark=place.mark)
            self._leading_ties = None
        else:
            cell = cells[-1] if cells else self._leading_ties or Cell(0, 0, "tie")
            cell = replace(cell, ties=(cell.ties or 0) + 1)
        cell = _with_pairs(cell, outcome)
        if cells:
            cells[-1] = cell
        else:
            self._leading_ties = cell
        return cell

    def _colours_after(self, side: Side) -> tuple[Colour | None, ...]:
        lengths = self._big.lengths
        continues = bool(lengths) and self._big.cells[-1].mark == side
        streak, depth = (len(lengths) - 1, lengths[-1]) if continues else (len(lengths), 0)
        return tuple(_colour(lengths, streak, depth, back) for back in (1, 2, 3))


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
