"""Joins with the release's SDK while a cut is awaited, and plays three hands from cut shoes."""

import asyncio
import sys

from baccarat_client.sdk import Client, ConnectionState


async def main(url):
    async with Client(url, name="Old", give_up_after=5) as client:
        updates = []
        client.listen(updates.append)
        table, number = await client.join("main"), 0
        for _ in range(3):
            round = await table.next_round(after=number)
            await round.bet(banker=500)
            await round.deal()
            await round.settlement()
            number = round.number
        print(table.verified_hands, any(isinstance(each, ConnectionState) for each in updates))


asyncio.run(main(sys.argv[1]))
