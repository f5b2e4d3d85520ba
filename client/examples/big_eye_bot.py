"""Bets that the big eye boy will repeat its colour, and comes back as the same player next time.

python big_eye_bot.py http://127.0.0.1:8765
"""

import asyncio
import sys

from baccarat_client.bots.playing import play
from baccarat_client.bots.strategies import Situation
from baccarat_client.sdk import BaccaratError, Client, Tokens, Update, dollars
from baccarat_protocol.wire.notices import Settled


def follow_big_eye(situation: Situation) -> dict[str, int]:
    """The ask road says which winner would draw the same colour again. Sit out until it does."""
    roads = situation.view.roads
    if not roads.big_eye:
        return {}
    side = "banker" if roads.ask.banker[0] == roads.big_eye[-1].mark else "player"
    return situation.allowed({side: situation.unit})


def report(update: Update) -> None:
    if isinstance(update, Settled):
        sides, balance = ", ".join(update.stakes), dollars(update.balance)
        print(f"round {update.round}: on {sides}, {balance}", flush=True)


async def main(url: str) -> None:
    async with Client(url) as client:
        await Tokens(url).login(client, "Big Eye", bot=True)
        client.listen(report)
        await play(await client.join(), follow_big_eye)


if __name__ == "__main__":
    try:
        asyncio.run(main(sys.argv[1]))
    except BaccaratError as error:
        sys.exit(str(error))
