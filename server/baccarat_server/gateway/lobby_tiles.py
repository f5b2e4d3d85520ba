"""The lobby as its watchers have it, and the news that brings them up to date."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from baccarat_protocol.game.roads import Cell
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.notices import LobbyNews, LobbyTile
from baccarat_protocol.wire.replies import LobbyTable

ROAD_COLUMNS = 18


class Tile(NamedTuple):
    title: str | None
    rules: Rules
    phase: str
    hand: int
    players: int
    spectators: int
    wins: tuple[int, int, int]
    road: tuple[str, ...]
    streak: str
    good: tuple[str, ...]
    squeezes: bool


def tile_of(table: LobbyTable) -> Tile:
    counts, cells = table.counts, table.big_road
    return Tile(
        table.title,
        table.rules,
        table.phase,
        table.hand,
        table.players,
        table.spectators,
        (counts.player, counts.banker, counts.tie),
        end_of_road(cells),
        cells[-1].mark if cells else "",
        table.good,
        table.squeezes,
    )


def end_of_road(cells: Sequence[Cell]) -> tuple[str, ...]:
    """The last columns. An old tail may reach further, but the newest mark stays in sight."""
    if not cells:
        return ()
    length = 1 + max(cell.col for cell in cells)
    first = min(max(0, length - ROAD_COLUMNS), cells[-1].col)
    columns = [""] * min(ROAD_COLUMNS, length - first)
    for cell in sorted(cells, key=lambda cell: cell.row):
        if 0 <= (place := cell.col - first) < len(columns):
            letter = cell.mark[0] if cell.ties else cell.mark[0].upper()
            columns[place] = columns[place].ljust(cell.row) + letter
    return tuple(columns)


def news_between(before: Mapping[str, Tile], after: Mapping[str, Tile]) -> LobbyNews:
    """Most tables share their rules, so each set is sent once."""
    rules: dict[Rules, int] = {}
    changed = []
    for table, tile in after.items():
        if tile != (old := before.get(table)):
            fields = dict(_differences(old, tile))
            if "rules" in fields:
                fields["rules"] = rules.setdefault(tile.rules, len(rules))
            changed.append(LobbyTile(table, **fields))
    order = None if list(before) == list(after) else tuple(after)
    return LobbyNews(tuple(changed), tuple(rules), order)


def _differences(old: Tile | None, new: Tile) -> Iterable[tuple[str, Any]]:
    for place, name in enumerate(Tile._fields):
        if old is None or old[place] != new[place]:
            yield name, new[place]
