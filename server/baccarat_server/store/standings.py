"""A table's standings: each player's net profit in its current game."""

from msgspec import msgpack

from baccarat_protocol.wire.replies import Standings
from baccarat_server.redis_link.link import Store


async def read_page(store: Store, table: str, offset: int, limit: int) -> Standings:
    reply = await store.reads.script("standings_read", table=table, offset=offset, limit=limit)
    return msgpack.decode(reply, type=Standings)


async def set_hidden(store: Store, player: str, hidden: bool) -> None:
    """Leave a player out of every table's standings, or put them back."""
    await store.players.script("standings_hide", player=player, hidden=hidden)
