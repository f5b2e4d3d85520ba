"""The bots of `baccarat serve --bots N`, who keep people company."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from itertools import count as count_from
from itertools import cycle, islice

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


async def seat_bots(
    url: str, tables: Sequence[str], count: int, wanted: AsyncIterator[set[str]]
) -> None:
    """Each table has `count` bots, who play there while the latest item of `wanted` names it."""
    tokens, numbers = Tokens(url), count_from()
    bots = {
        table: [
            _HouseBot(url, tokens, _name(next(numbers)), strategy)
            for strategy in islice(cycle(STRATEGIES.values()), count)
        ]
        for table in tables
    }
    playing: dict[str, list[asyncio.Task[None]]] = {}
    async with asyncio.TaskGroup() as group:
        async for names in wanted:
            for table in playing.keys() - names:
                for task in playing.pop(table):
                    task.cancel()
            for table in names - playing.keys():
                playing[table] = [group.create_task(bot.attend(table)) for bot in bots[table]]


def _name(number: int) -> str:
    lap, index = divmod(number, len(_NAMES))
    return f"{_NAMES[index]} {lap + 1}" if lap else _NAMES[index]


class _HouseBot:
    def __init__(self, url: str, tokens: Tokens, name: str, strategy: Strategy) -> None:
        self._url = url
        self._tokens = tokens
        self._name = name
        self._strategy = strategy
        self._token: str | None = None

    async def attend(self, table: str) -> None:
        """Play until kicked or the table is closed. No failure here may stop the server."""
        reported = None
        for pause in backoff():
            try:
                async with Client(self._url, verify=False) as client:
                    await self._log_in(client)
                    await play(await client.join(table), self._strategy, thinking=THINKING_SECONDS)
                return
            except Kicked:
                return
            except ConnectionFailed:
                pass
            except BaccaratError as error:
                if isinstance(error, Refused) and error.code == "bad_token":
                    return  # It was kicked while it was away.
                if str(error) != reported:
                    reported = str(error)
                    logger.warning("bot %s at table %s: %s", self._name, table, error)
            await asyncio.sleep(pause)

    async def _log_in(self, client: Client) -> None:
        if self._token:
            await client.login(token=self._token)
            return
        try:
            await self._tokens.login(client, self._name, label=f"bot\n{self._name}", bot=True)
        except (Refused, Kicked):
            raise
        except BaccaratError as error:
            # With nowhere to keep a token, a bot still plays, and is new after a restart.
            logger.warning("bot %s will not be remembered: %s", self._name, error)
            if client.welcome is None:
                await client.login(self._name, bot=True)
        self._token = client.token
