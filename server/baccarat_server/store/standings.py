"""A table's standings: each player's net profit in its current game."""

from msgspec import Struct

from baccarat_protocol.wire.replies import Standings, StandingsRow
from baccarat_server.redis_link.link import Store
from baccarat_server.store.feed import FeedPosition


class _Page(Struct):
    rows: tuple[StandingsRow, ...]
    total: int
    feed_position: FeedPosition


async def read_page(
    store: Store, table: str, offset: int, limit: int
) -> tuple[Standings, FeedPosition]:
    page = await store.reads.script_as(
        _Page, "standings_read", table=table, offset=offset, limit=limit
    )
    return Standings(table, page.total, page.rows), page.feed_position


async def set_hidden(store: Store, player: str, hidden: bool) -> None:
    """Leave a player out of every table's standings, or put them back."""
    await store.players.script("standings_hide", player=player, hidden=hidden)
