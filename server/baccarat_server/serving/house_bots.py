"""Where the bots of `--bots` are wanted. Without them an empty house deals nothing, nor grows."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from baccarat_server.config import Config
from baccarat_server.redis_link.link import Store
from baccarat_server.store import presence

_POLL_SECONDS = 0.5
# Long enough for a page to reload.
_LINGER_SECONDS = 3

# Takes the server's URL, its tables, how many bots each has, and the tables to play at for now.
SeatBots = Callable[[str, Sequence[str], int, AsyncIterator[set[str]]], Awaitable[None]]


async def tables_in_view(store: Store, config: Config) -> AsyncIterator[set[str]]:
    """Again and again, the public tables that a person has open. The lobby shows them all."""
    public = config.tables.keys() - config.invites.keys()
    last_seen: dict[str, float] = {}
    while True:
        interest, now = await presence.read_interest(store), time.monotonic()
        last_seen |= dict.fromkeys(public if interest.lobby else public & interest.tables, now)
        yield {table for table, seen in last_seen.items() if now - seen < _LINGER_SECONDS}
        await asyncio.sleep(_POLL_SECONDS)
