"""The bots of `baccarat serve --bots N`, who keep one person company."""

import asyncio
import logging
from collections.abc import Mapping
from itertools import count as count_from
from itertools import cycle

from baccarat_client.bots.playing import play
from baccarat_client.bots.strategies import STRATEGIES, Strategy
from baccarat_client.sdk import BaccaratError, Client, ConnectionFailed, Kicked, Refused, Tokens
from baccarat_client.session.backoff import backoff

THINKING_SECONDS = 3.5

_NAMES = (
    *("Lotus", "Jade", "Koi", "Maple", "Onyx", "Peony", "Sable", "Tiger"),
    *("Amber", "Bamboo", "Coral", "Dragon", "Ember", "Fig", "Ginger", "Heron"),
)

logger = logging.getLogger(__name__)


async def seat_bots(url: str, tables: Mapping[str, str | None], count: int) -> None:
    """Keep `count` bots at each table, given as name -> invite, until cancelled."""
    tokens, numbers = Tokens(url), count_from()
    async with asyncio.TaskGroup() as bots:
        for table, invite in tables.items():
            for seat, strategy in zip(range(count), cycle(STRATEGIES.values())):
                lap, index = divmod(next(numbers), len(_NAMES))
                name = f"{_NAMES[index]} {lap + 1}" if lap else _NAMES[index]
                bot = _HouseBot(url, tokens, name, strategy)
                bots.create_task(bot.attend(table, invite), name=f"bot {seat} at {table}")
        await asyncio.Event().wait()


class _HouseBot:
    def __init__(self, url: str, tokens: Tokens, name: str, strategy: Strategy) -> None:
        self._url = url
        self._tokens = tokens
        self._name = name
        self._strategy = strategy

    async def attend(self, table: str, invite: str | None) -> None:
        """Play until kicked or the table is closed. No failure here may stop the server."""
        reported = None
        for pause in backoff():
            try:
                await self._sit(table, invite)
                return
            except Kicked:
                return
            except ConnectionFailed:
                pass
            except BaccaratError as error:
                if str(error) != reported:
                    reported = str(error)
                    logger.warning("bot %s at table %s: %s", self._name, table, error)
            await asyncio.sleep(pause)

    async def _sit(self, table: str, invite: str | None) -> None:
        async with Client(self._url, verify=False) as client:
            try:
                await self._tokens.login(client, self._name, label=f"bot\n{self._name}", bot=True)
            except (Refused, Kicked):
                raise
            except BaccaratError as error:
                # With nowhere to keep a token, a bot still plays, and is new after a restart.
                logger.warning("bot %s will not be remembered: %s", self._name, error)
                if client.welcome is None:
                    await client.login(self._name, bot=True)
            seat = await client.join(table, invite=invite)
            await play(seat, self._strategy, thinking=THINKING_SECONDS)
