"""A flood of reads, as a process of its own: `read_flood URL NAME CONNECTIONS`.

It prints a line once all are connected. It answers each line of input with the bytes read so far,
once they are more than last time, so a flood that gets no replies fails its trial.
"""

import asyncio
import sys
from itertools import cycle

import uvloop
from msgspec import json
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from tests.harness.raw import RawClient

# Just inside the default limit, whether or not the answers keep up.
REQUESTS_PER_SECOND = 48

_HISTORY = {"type": "get_history", "table": "t0", "limit": 500}
_REQUESTS = {
    "history": [_HISTORY],
    "mixed": [
        _HISTORY,
        {"type": "get_lobby"},
        {"type": "get_shoes", "table": "t0", "limit": 10},
        {"type": "get_round", "table": "t0", "round": 1},
        {"type": "get_odds", "table": "t0"},
    ],
}
FLOODS = (*_REQUESTS, "odds")


class Tally(asyncio.Protocol):
    """Counts replies without parsing them, which leaves the core to Redis and the timed clients."""

    def __init__(self):
        self.bytes = 0
        self.has_grown = asyncio.Event()

    def data_received(self, data):
        self.bytes += len(data)
        self.has_grown.set()


async def _ask_steadily(socket, requests, tally, number):
    frames = [Frame(Opcode.TEXT, json.encode(each)).serialize(mask=True) for each in requests]
    socket.transport.set_protocol(tally)
    first = number % len(frames)
    for frame in cycle(frames[first:] + frames[:first]):
        socket.transport.write(frame)
        await asyncio.sleep(1 / REQUESTS_PER_SECOND)


async def _ask_after_each_hand(page, table, round, tally):
    """The next hand is dealt as soon as the odds come, so that each request needs a new count."""
    while True:
        await page.deal(round, table)
        round = (await page.expect("betting_open", round=round + 1))["round"]
        odds = await page.ask("get_odds", table=table)
        assert odds["type"] == "odds", odds
        tally.data_received(json.encode(odds))
        page.forget()


async def flood(url, name, size):
    tally, jobs = Tally(), []
    async with asyncio.TaskGroup() as tasks:
        for number in range(1, size + 1):
            if name == "odds":
                page, table = await RawClient.connect(url), f"t{number}"
                jobs.append(_ask_after_each_hand(page, table, await page.sit(table), tally))
            else:
                socket = await connect(url, proxy=None, ping_interval=None)
                jobs.append(_ask_steadily(socket, _REQUESTS[name], tally, number))
        for job in jobs:
            tasks.create_task(job)
            await asyncio.sleep(1 / size)
        print("flooding", flush=True)
        while await asyncio.to_thread(sys.stdin.readline):
            await tally.has_grown.wait()
            tally.has_grown.clear()
            print(tally.bytes, flush=True)
        sys.exit()


if __name__ == "__main__":
    uvloop.run(flood(sys.argv[1], sys.argv[2], int(sys.argv[3])))
