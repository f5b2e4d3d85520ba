"""Plays contests by its place: it sits on a lead, and bets what it needs to when behind.

python contest_bot.py 'http://127.0.0.1:8765/table/TABLE?invite=CODE'
"""

import asyncio
import contextlib
import sys

from baccarat_client.sdk import DOLLAR, BaccaratError, Client, Refused, Table, dollars
from baccarat_protocol.wire.notices import Place


def stake_for(table: Table, place: Place) -> int:
    """The gap to the leader, spread over the hands left. Player pays even money."""
    assert table.contest and table.leaderboard
    rules, gap = table.view.rules, table.leaderboard.leaders[0].chips - place.chips
    wanted = (gap // table.contest.hands_left // DOLLAR + 1) * DOLLAR
    return min(max(wanted, rules.min_bet), rules.max_bet, place.chips // DOLLAR * DOLLAR)


async def main(url: str) -> None:
    async with Client(url, name="Climber", bot=True) as client:
        table = await client.join()
        async for round in table.rounds():
            place = await table.current_place()
            if place and not place.out and table.contest and table.contest.hands_left:
                stake = stake_for(table, place)
                print(f"place {place.rank}, {dollars(place.chips)}: {dollars(stake)}", flush=True)
                with contextlib.suppress(Refused):  # The window may have closed meanwhile.
                    await round.bet(player=stake)
            await round.deal()


if __name__ == "__main__":
    try:
        asyncio.run(main(sys.argv[1]))
    except BaccaratError as error:
        sys.exit(str(error))
