"""Deals real cards from standard input, one to a line, as a card-reading shoe types them.

python card_reader.py http://127.0.0.1:8000

A line is a card such as 9h, or `open`, `close`, `void`, or `shoe` with any burn card. A card
closes the betting first, and a hand is confirmed at its last card.
"""

import asyncio
import sys

from baccarat_client.sdk import BaccaratError, Client, Dealing
from baccarat_protocol.game.cards import parse_card


async def obey(dealing: Dealing, line: str) -> None:
    match line.lower().split():
        case ["open"]:
            print(f"Round {await dealing.open_betting()} takes bets.")
        case ["close"]:
            await dealing.close_betting()
        case ["void"]:
            await dealing.void_hand()
        case ["shoe", *burn]:
            await dealing.new_shoe(burn[0] if burn else None)
        case [_, *_]:
            card = parse_card(line)
            if dealing.table.view.phase not in ("betting", "dealing"):
                await dealing.open_betting()
            await dealing.close_betting()
            await dealing.enter_card(card)
            if dealing.next_side is None:
                hand = await dealing.confirm_hand()
                print(f"Round {hand.round}: {hand.winner}, {hand.player_total}-{hand.banker_total}")


async def main(url: str) -> None:
    async with Client(url, name="Dealer") as client:
        owned = await client.create_table("Real cards", dealer="owner")
        print(f"Phones: {await owned.invite_link()}\nTV: {await owned.tv_link()}", flush=True)
        dealing = client.deal_at(await client.join(owned.name))
        while line := await asyncio.to_thread(sys.stdin.readline):
            try:
                await obey(dealing, line)
            except BaccaratError as error:
                print(error, file=sys.stderr)
            sys.stdout.flush()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
