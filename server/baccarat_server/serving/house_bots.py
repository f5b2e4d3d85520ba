"""Where the house's bots are wanted. Without them an empty house deals nothing, nor grows."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from baccarat_server.config import Config
from baccarat_server.redis_link.link import Store
from baccarat_server.store import presence
from baccarat_server.tokens import HOUSE_BOTS, make_pass

_POLL_SECONDS = 0.5
# Long enough for a page to reload.
_LINGER_SECONDS = 3

# For each table, how many bots should be there now, and the pass that lets them in.
Wanted = dict[str, tuple[int, str]]
# Takes the server's URL and its config's tables, and seats bots as they are wanted.
SeatBots = Callable[[str, list[str], AsyncIterator[Wanted]], Awaitable[None]]


async def keep_seated(store: Store, config: Config, usual: int, url: str, seat: SeatBots) -> None:
    """A server that never needs a bot never loads the code for one."""
    changes = _bots_wanted(store, config, usual)
    while not await anext(changes):
        pass
    await seat(url, list(config.tables), changes)


async def _bots_wanted(store: Store, config: Config, usual: int) -> AsyncIterator[Wanted]:
    """Bots play where a person is looking: the `usual` number at a public table, or as ordered."""
    public, server = config.tables.keys() - config.invites.keys(), secrets.token_hex(8)
    last_seen: dict[str, float] = {}
    while True:
        interest, now = await presence.read_interest(store), time.monotonic()
        last_seen |= dict.fromkeys(interest.tables | (public if interest.lobby else set()), now)
        last_seen = {table: at for table, at in last_seen.items() if now - at < _LINGER_SECONDS}
        wanted: Wanted = {}
        for table, controls in await presence.claim_bots(store, server, list(last_seen), usual):
            is_public = table in public and controls.settings.invite_digest is None
            if count := controls.bots if controls.bots is not None else usual if is_public else 0:
                wanted[table] = count, make_pass(controls.key_for_passes, HOUSE_BOTS)
        yield wanted
        await asyncio.sleep(_POLL_SECONDS)
