"""The five roads, laid out for the room that there is, and the counts under them."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from baccarat_client.terminal import palette
from baccarat_client.terminal.panel import Panel, spread
from baccarat_client.terminal.roads import (
    CELL_WIDTH,
    TITLES,
    RoadDrawing,
    ask_road,
    good_labels,
    title,
)
from baccarat_protocol.game.roads import DERIVED_ROADS, ROWS, RoadName

_BAND_HEIGHT = ROWS + 1
_DERIVED: dict[RoadName, int] = dict.fromkeys(DERIVED_ROADS, 1)
# For each number of bands: the roads in each, with their shares of its width.
_LAYOUTS: tuple[tuple[dict[RoadName, int], ...], ...] = (
    ({"bead": 6, "big": 12, "big_eye": 6, "small": 6, "cockroach": 7},),
    ({"bead": 1, "big": 2}, _DERIVED),
    ({"big": 1}, {"bead": 1, "big_eye": 2}, {"small": 1, "cockroach": 1}),
)


class Scoreboard(Panel):
    def redraw(self) -> None:
        if self.has_changed(self.model.view.roads):
            self.refresh()

    def render(self) -> Group:
        bands = max(1, min(len(_LAYOUTS), self.size.height // _BAND_HEIGHT))
        gap = [Text()] * (self.size.height >= bands * (_BAND_HEIGHT + 1) - 1)
        parts: list[RenderableType] = []
        for shares in _LAYOUTS[bands - 1]:
            parts += [*gap, self._band(shares)]
        return Group(*parts[len(gap) :])

    def _band(self, shares: dict[RoadName, int]) -> Table:
        cells = (self.size.width - len(shares) + 1) // CELL_WIDTH
        columns = {road: cells * share // sum(shares.values()) for road, share in shares.items()}
        columns[max(shares, key=shares.__getitem__)] += cells - sum(columns.values())
        band, titles = Table.grid(padding=(0, 1, 0, 0)), []
        for road, count in columns.items():
            band.add_column(width=max(1, count) * CELL_WIDTH, no_wrap=True)
            titles.append(self._title(road, count * CELL_WIDTH))
        band.add_row(*titles)
        band.add_row(*(RoadDrawing(road, getattr(self.model.view.roads, road)) for road in shares))
        return band

    def _title(self, road: RoadName, width: int) -> Text:
        """The fullest that fits. A good road takes the place of the big road's key."""
        roads, name = self.model.view.roads, Text(TITLES[road], "bold")
        full, brief = title(road), name
        if road == "big" and roads.good:
            brief = good_labels(roads)
            full = Text("  ").join([name, brief])
        return full if full.cell_len < width else brief


class WinCounts(Panel):
    def render(self) -> Text:
        counts = self.model.view.counts
        ask = Text("  ").join(ask_road(self.model.view.roads.ask).split())
        line = Text()
        for label, count, colour in (
            ("Banker", counts.banker, palette.RED),
            ("Player", counts.player, palette.BLUE),
            ("Tie", counts.tie, palette.GREEN),
            ("Naturals", counts.natural, palette.MUTED),
            ("Banker pairs", counts.banker_pair, palette.MUTED),
            ("Player pairs", counts.player_pair, palette.MUTED),
        ):
            entry = f"{label} {count}  "
            if line.cell_len + len(entry) + ask.cell_len >= self.size.width:
                break
            line.append(entry, colour)
        return spread(line, ask, self.size.width)
