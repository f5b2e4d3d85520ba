"""The roads as Rich renderables. Marks differ in shape as well as in colour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from baccarat_protocol.game.roads import DERIVED_ROADS, ROWS, Ask, Cell, Mark, RoadName, Roads

CELL_WIDTH = 2

TITLES: dict[RoadName, str] = {
    "bead": "Bead plate",
    "big": "Big road",
    "big_eye": "Big eye boy",
    "small": "Small road",
    "cockroach": "Cockroach pig",
}

_GOOD_ROADS = {
    "ping_pong": "Ping-pong",
    "double_ping_pong": "Double ping-pong",
    "one_two": "One-two",
    "sticky": "Sticky",
}

_BOLD = Style(bold=True)
_RED, _BLUE, _GREEN, _YELLOW = (
    Style(color=f"bright_{colour}") for colour in ("red", "blue", "green", "yellow")
)
STYLES: dict[Mark, Style] = {
    "banker": _RED,
    "player": _BLUE,
    "tie": _GREEN,
    "red": _RED,
    "blue": _BLUE,
}

_GLYPHS: dict[RoadName, dict[Mark, str]] = {
    "bead": {"banker": "B", "player": "P", "tie": "T"},
    "big": {"banker": "B", "player": "P", "tie": "/"},
    "big_eye": {"red": "◉", "blue": "○"},
    "small": {"red": "●", "blue": "•"},
    "cockroach": {"red": "/", "blue": "\\"},
}
_EMPTY = (Segment("· ", Style(color="bright_black")),)

_Grid = dict[tuple[int, int], Cell]


@dataclass(frozen=True)
class RoadDrawing:
    """Six rows of one road: its newest `columns` columns, or as many as fit."""

    road: RoadName
    cells: Sequence[Cell]
    columns: int | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = _columns_that_fit(options)
        columns = min(columns, self.columns or columns)
        first = max(0, _length(self.cells) - columns)
        if self.cells:
            # An old tail may reach far to the right of the newest mark, which must stay in view.
            first = min(first, max(0, self.cells[-1].col - columns // 2))
        yield from _rows(self.road, _grid(self.cells), range(first, first + columns))

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        widest = self.columns * CELL_WIDTH if self.columns else options.max_width
        return Measurement(CELL_WIDTH, widest)


@dataclass(frozen=True)
class RoadsDrawing:
    """Every mark of the five roads, and the ask road. A road too wide to fit goes on below."""

    roads: Roads

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        fit = _columns_that_fit(options)
        for road in TITLES:
            cells = getattr(self.roads, road)
            grid, length = _grid(cells), max(1, _length(cells))
            yield title(road)
            for first in range(0, length, fit):
                yield from _rows(road, grid, range(first, min(first + fit, length)))
                yield Segment.line()
        yield ask_road(self.roads.ask)
        if self.roads.good:
            yield Text.assemble("Good road: ", good_labels(self.roads))


def title(road: RoadName) -> Text:
    """A road's name, with the key to its marks."""
    text = Text.assemble((TITLES[road], "bold"))
    if road == "big":
        return text.append("  a digit counts ties", _GREEN)
    for mark, glyph in _GLYPHS[road].items():
        text.append(f"  {glyph} {mark}", STYLES[mark])
    return text


def ask_road(ask: Ask) -> Text:
    """Two lines: the derived marks that each side's next win would add."""
    lines = []
    for side, style, colours in (("Banker", _RED, ask.banker), ("Player", _BLUE, ask.player)):
        marks = (
            (f" {_GLYPHS[road][colour]}", STYLES[colour]) if colour else " -"
            for road, colour in zip(DERIVED_ROADS, colours, strict=True)
        )
        lines.append(Text.assemble("Next ", (side, style), *marks))
    return Text("\n").join(lines)


def good_labels(roads: Roads) -> Text:
    """The good roads that hold now. A dragon is named for its side.

    No proof covers these names, and a newer server may have others, which are left out.
    """
    labels = []
    for name in roads.good:
        if name == "dragon" and roads.big:
            side = roads.big[-1].mark
            labels.append(Text(f"{side.title()} dragon", STYLES[side] + _BOLD))
        elif name in _GOOD_ROADS:
            labels.append(Text(_GOOD_ROADS[name], _YELLOW + _BOLD))
    return Text(", ").join(labels)


def _columns_that_fit(options: ConsoleOptions) -> int:
    return max(1, options.max_width // CELL_WIDTH)


def _length(cells: Sequence[Cell]) -> int:
    return max((cell.col + 1 for cell in cells), default=0)


def _grid(cells: Sequence[Cell]) -> _Grid:
    return {(cell.col, cell.row): cell for cell in cells}


def _rows(road: RoadName, grid: _Grid, columns: range) -> Iterator[Segment]:
    for row in range(ROWS):
        for col in columns:
            cell = grid.get((col, row))
            if cell is None:
                yield from _EMPTY
            else:
                yield Segment(_GLYPHS[road][cell.mark], STYLES[cell.mark])
                yield _beside(cell)
        yield Segment.line()


def _beside(cell: Cell) -> Segment:
    """A cell's ties, or its pair dots. With both, the count is underlined."""
    if cell.ties:
        underline = Style(underline=cell.banker_pair or cell.player_pair)
        return Segment(str(cell.ties) if cell.ties < 10 else "+", _GREEN + underline)
    if cell.banker_pair:
        return Segment(":", Style(color="magenta")) if cell.player_pair else Segment("˙", _RED)
    return Segment(".", _BLUE) if cell.player_pair else Segment(" ")
