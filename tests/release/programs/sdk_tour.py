"""Plays a round at every public table with the release's SDK, and reads all that it can.

It prints a line of JSON for each table and encoding.
"""

import asyncio
import json
import sys

from baccarat_client.sdk import Client, ConnectionState, Refused, Verified


async def tour(url, name, encoding, everyone):
    async with Client(url, name="Ada", encoding=encoding, give_up_after=5) as client:
        updates = []
        client.listen(updates.append)
        table = await client.join(name)
        first = await table.next_round()
        try:
            await first.bet(banker=1)
        except Refused as error:
            refusal = error.code
        await first.bet(banker=500, tie=100)
        await everyone.wait()
        await first.deal()
        result, settled = await first.result(), await first.settlement()
        await table.until(lambda: table.view.round > first.number)
        record = await client.round(name, first.number)
        await client.shoes(name)
        async with Client(url, token=client.token) as again:
            balance = again.balance
        told = {
            "table": name,
            "refusal": refusal,
            "verified": [each.round for each in updates if isinstance(each, Verified)],
            "reconnected": any(isinstance(each, ConnectionState) for each in updates),
            "staked": settled.stakes,
            "before": balance - settled.returned + 600,
            "on_record": (record.outcome, record.settled.returned) == (result, settled.returned),
            "history": [type(event).__name__ async for event in client.history(name)],
            "has_odds": "banker" in (await client.odds(name)).live,
        }
        print(json.dumps(told))


async def main(url):
    async with Client(url) as client:
        names = [entry.table for entry in await client.lobby()]
    tours = [(name, encoding) for name in names for encoding in ("json", "msgpack")]
    everyone = asyncio.Barrier(len(tours))
    await asyncio.gather(*(tour(url, *each, everyone) for each in tours))


asyncio.run(main(sys.argv[1]))
