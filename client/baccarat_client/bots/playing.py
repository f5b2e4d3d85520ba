"""Plays a strategy at a table, through the SDK."""

import asyncio
import contextlib
from random import Random

from baccarat_client.bots.strategies import Situation, Strategy
from baccarat_client.sdk import Closed, Refused, Round, Table

# A bot can meet these through no fault of its strategy, and loses only the round.
_MISHAPS = (
    "betting_closed",
    "insufficient_funds",
    "stale_bet",
    "not_broke",
    "contest_running",
    "unavailable",
)


async def play(
    table: Table, strategy: Strategy, *, thinking: float = 0, random: Random | None = None
) -> None:
    """Bet and press Deal in every round, rebuying when broke, until the table is left or closed.

    The bot takes up to `thinking` seconds over a bet, unless a person is waiting for the cards.
    """
    random = random or Random()
    with contextlib.suppress(Closed):
        async for round in table.rounds():
            await _think(table, min(thinking, table.seconds_left / 2) * random.uniform(0.2, 1))
            await _bet(round, strategy, random)
            await round.deal()


async def _bet(round: Round, strategy: Strategy, random: Random) -> None:
    table = round.table
    try:
        if table.broke and table.contest:
            return
        if table.broke:
            await table.rebuy()
        last = next(reversed(table.settlements), None)
        to_hand = table.balance + sum(table.stakes.values())
        if stakes := strategy(Situation(table.view, to_hand, last, random)):
            await round.bet(stakes)
    except Refused as refused:
        if refused.code not in _MISHAPS:
            raise


async def _think(table: Table, seconds: float) -> None:
    def person_is_waiting() -> bool:
        pool = table.pool
        return pool is not None and any(player.ready and not player.bot for player in pool.rail)

    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await table.until(person_is_waiting)
