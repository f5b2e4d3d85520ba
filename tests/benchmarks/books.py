"""Times `audit`, and `admin` backup, restore and archive, on a house with many settled bets.

    python -m tests.benchmarks.books [--players N] [--rounds N]

A real server deals and settles, and the bets go straight to the store in batches. Audit and backup
then run again while bets go on as fast as one connection can place them.
"""

import argparse
import asyncio
import json
import os
import random
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

from baccarat_server.redis_link.link import open_store
from baccarat_server.store import bets, players
from tests.harness.raw import RawClient
from tests.harness.redis import RedisServer
from tests.harness.server import BACCARAT, NO_RATE_LIMIT, Server

CONFIG = f"{NO_RATE_LIMIT}[tables.main]\nbetting_seconds=3600\ncard_seconds=0\nresult_seconds=0\n"
BATCH = 200
POSITIONS = [
    (cents, json.dumps({spot: cents}, separators=(",", ":")))
    for spot in ("banker", "player", "tie")
    for cents in range(100, 3000, 100)
]


class Play:
    def __init__(self, store, dealer, round_number, table="main"):
        self.table, self.tokens = table, {}
        self.store, self.dealer, self.round = store, dealer, round_number
        self.chance, self.batches = random.Random(1), count(1)
        self.players, self.placed, self.longest_wait = [], 0, 0

    async def register(self, size):
        while left := size - len(self.players):
            tokens = [self.chance.randbytes(32).hex() for _ in range(min(left, 500))]
            made = (players.register(self.store, "Bot", True, t, 10**7, "", 0) for t in tokens)
            newcomers = [each.player for each in await asyncio.gather(*made)]
            self.players += newcomers
            self.tokens.update(zip(newcomers, tokens, strict=True))

    async def one_round(self):
        for start in range(0, len(self.players), BATCH):
            bettors = self.players[start : start + BATCH]
            slip = [x for p in bettors for x in (p, self.round, 1, *self.chance.choice(POSITIONS))]
            sent = time.monotonic()
            await bets.place(self.store, next(self.batches), [(self.table, slip)])
            self.longest_wait = max(self.longest_wait, time.monotonic() - sent)
            self.placed += len(bettors)
        await self.dealer.deal(self.round, self.table)
        self.round += 1
        await self.dealer.expect("betting_open", round=self.round)

    async def during(self, *command):
        self.longest_wait, before, started = 0, self.placed, time.monotonic()
        running = asyncio.create_task(asyncio.to_thread(measure, *command))
        while not running.done():
            await self.one_round()
        rate = (self.placed - before) / (time.monotonic() - started)
        wait = self.longest_wait * 1000
        return f"{await running}; {rate:,.0f} bets/s settled, slowest batch {wait:.0f} ms"


def measure(*command):
    started = time.monotonic()
    process = subprocess.Popen([BACCARAT, *map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    seconds, cpu = time.monotonic() - started, usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} s, {cpu:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MiB"


async def run(flags, redis, spare, server, file):
    where = ("--redis", redis.url)
    backup = ("admin", "backup", file, "--replace", *where)
    restore = ("admin", "restore", file, "--replace", "--redis", spare.url)
    dealer = await RawClient.connect(server.ws_url)
    async with open_store(redis.url) as store:
        play = Play(store, dealer, await dealer.sit())
        await play.register(flags.players)
        for _ in range(flags.rounds):
            await play.one_round()
        print(f"{play.placed:,} settled bets of {flags.players:,} players")
        print("audit:", await asyncio.to_thread(measure, "audit", *where))
        print("backup:", await asyncio.to_thread(measure, *backup))
        print(f"file: {file.stat().st_size / 2**20:.0f} MiB")
        print("restore:", await asyncio.to_thread(measure, *restore))
        print("backup during play:", await play.during(*backup))
        print("audit during play:", await play.during("audit", *where))
        old = ("admin", "archive", file.with_name("old"), "--keep-days", 0, *where)
        used = redis.client.info("memory")["used_memory_human"]
        print(f"archive of {play.placed:,} bets:", await asyncio.to_thread(measure, *old))
        print(f"Redis: {used} before, {redis.client.info('memory')['used_memory_human']} after")
    await dealer.socket.close()
    server.stop()
    measure(*restore)
    measure("audit", "--redis", spare.url)
    print("The backup taken during play restores, and passes its audit.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=100)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        redis, spare = (RedisServer(folder / each).start() for each in ("redis", "spare"))
        server = Server(folder, CONFIG, redis=redis.url)
        try:
            asyncio.run(run(flags, redis, spare, server.start(), folder / "backup"))
        finally:
            server.close()
            redis.kill()
            spare.kill()


if __name__ == "__main__":
    main()
