"""Finds the table or the player that the operator named."""

import unicodedata

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.money import dollars
from baccarat_server.maintenance import roster
from baccarat_server.maintenance.roster import PlayerRow, TableRow
from baccarat_server.redis_link.link import Store

_MOST_NAMED = 10


async def find_table(store: Store, name: str | None) -> TableRow:
    """With no name, the first public table that is open, or else the first."""
    if name and name.isascii() and (named := await roster.read_tables(store, [name])):
        return named[0]
    rows = [row for row in await roster.read_tables(store) if not row.closed]
    if name is None and rows:
        return min(rows, key=lambda row: row.private)
    wanted = "open table" if name is None else f"table {name[:40]!r}"
    names = [row.table for row in rows]
    raise UsageError(f"there is no {wanted}; the house has {_some(names) or 'none'}")


async def find_player(store: Store, typed: str) -> PlayerRow:
    """An id comes first, so that nobody can stand in for a player by taking their id as a name."""
    if player := await roster.read_player(store, typed.strip()):
        return player
    named = [row for row in await search(store, typed) if _fold(row.name) == _fold(typed)]
    if len(named) == 1:
        return named[0]
    if named:
        raise UsageError(
            f"{len(named):,} players are called {typed!r}, so give an id: "
            + _some([f"{row.player_id} ({dollars(row.balance)})" for row in named])
        )
    raise UsageError(f"no player has the id or name {typed[:40]!r}; see `baccarat admin players`")


async def search(store: Store, text: str, only_online: bool = False) -> list[PlayerRow]:
    wanted = _fold(text)
    rows = [
        row
        async for row in roster.read_players(store)
        if wanted in _fold(row.name) and (row.online or not only_online)
    ]
    return sorted(rows, key=lambda row: (row.since, row.player_id))


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _some(items: list[str]) -> str:
    return ", ".join(items[:_MOST_NAMED]) + (", ..." if len(items) > _MOST_NAMED else "")
