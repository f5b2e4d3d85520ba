"""The house's bots, who keep people company."""

import asyncio
import logging
import zlib
from collections.abc import AsyncIterator, Mapping, Sequence
from functools import cache

from baccarat_client.bots.playing import play
from baccarat_client.bots.strategies import STRATEGIES, Strategy
from baccarat_client.sdk import BaccaratError, Client, ConnectionFailed, Kicked, Refused, Tokens
from baccarat_client.session.backoff import backoff

THINKING_SECONDS = 3.5
# Each config table has a crew of bots. Players are kept for ever, so the other tables share this
# many crews. A crew can sit at 16 tables at once, which is a player's limit of connections.
CREWS = 256

_NAMES = (
    *("Lotus", "Jade", "Koi", "Maple", "Onyx", "Peony", "Sable", "Tiger"),
    *("Amber", "Bamboo", "Coral", "Dragon", "Ember", "Fig", "Ginger", "Heron"),
)

_NAMES_APART = 4

logger = logging.getLogger(__name__)


async def seat_bots(
    url: str, tables: Sequence[str], wanted: AsyncIterator[Mapping[str, tuple[int, str]]]
) -> None:
    """Each item of `wanted` says how many bots some tables should have now, and their invite.

    The config's `tables` take the names in turn, so that neighbours have different ones.
    """
    tokens, places = Tokens(url), {table: place for place, table in enumerate(tables)}
    strategies = list(STRATEGIES.values())

    @cache
    def bot_of(crew: str, seat: int) -> _HouseBot:
        name = _name(seat, _NAMES_APART * places.get(crew, 0))
        return _HouseBot(url, tokens, crew, name, strategies[seat % len(strategies)])

    playing: dict[tuple[str, int, str], asyncio.Task[None]] = {}
    async with asyncio.TaskGroup() as group:
        async for counts in wanted:
            seats = {
                (table, seat, invite)
                for table, (count, invite) in counts.items()
                for seat in range(count)
            }
            for unwanted in playing.keys() - seats:
                playing.pop(unwanted).cancel()
            for table, seat, invite in sorted(seats - playing.keys()):
                crew = table if table in places else f"crew {zlib.crc32(table.encode()) % CREWS}"
                bot = bot_of(crew, seat)
                playing[table, seat, invite] = group.create_task(bot.attend(table, invite))


def _name(seat: int, first: int) -> str:
    name, lap = _NAMES[(first + seat) % len(_NAMES)], seat // len(_NAMES)
    return f"{name} {lap + 1}" if lap else name


class _HouseBot:
    def __init__(self, url: str, tokens: Tokens, crew: str, name: str, strategy: Strategy) -> None:
        self._url = url
        self._tokens = tokens
        self._crew = crew
        self._name = name
        self._strategy = strategy
        self._token: str | None = None

    async def attend(self, table: str, invite: str) -> None:
        """Play until kicked, banned or the table is closed. No failure here may stop the server."""
        reported = None
        for pause in backoff():
            try:
                async with Client(self._url, verify=False) as client:
                    await self._log_in(client)
                    await play(
                        await client.join(table, invite=invite),
                        self._strategy,
                        thinking=THINKING_SECONDS,
                    )
                return
            except Kicked:
                return
            except ConnectionFailed:
                pass
            except Exception as error:
                if isinstance(error, Refused) and error.code in ("bad_token", "banned"):
                    return
                if str(error) != reported:
                    reported = str(error)
                    logger.warning("bot %s at table %s: %s", self._name, table, error)
            await asyncio.sleep(pause)

    async def _log_in(self, client: Client) -> None:
        if self._token:
            await client.login(token=self._token)
            return
        try:
            await self._tokens.login(
                client, self._name, label=f"bot\n{self._crew}\n{self._name}", bot=True
            )
        except (Refused, Kicked):
            raise
        except BaccaratError as error:
            # With nowhere to keep a token, a bot still plays, and is new after a restart.
            logger.warning("bot %s will not be remembered: %s", self._name, error)
            if client.welcome is None:
                await client.login(self._name, bot=True)
        self._token = client.token
