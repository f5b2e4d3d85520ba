import asyncio
import sys

from baccarat_client.sdk import DOLLAR, Client, dollars


async def main(url: str) -> None:
    async with Client(url, name="Always Banker", bot=True) as client:
        table = await client.join("main")
        async for round in table.rounds():
            await round.bet(banker=5 * DOLLAR)
            await round.deal()
            if settled := await round.settlement():
                print(f"round {round.number}: {dollars(settled.balance)}", flush=True)


asyncio.run(main(sys.argv[1]))
