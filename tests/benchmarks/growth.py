"""What grows: `python -m tests.benchmarks.growth` prints Redis's bytes and the server's memory."""

import argparse
import asyncio
import random
import tempfile
from contextlib import contextmanager
from pathlib import Path

import uvloop
from redis import Redis

from tests.benchmarks.processes import resident_bytes
from tests.harness.raw import RawClient
from tests.harness.redis import RedisServer
from tests.harness.server import CONFIG, NO_RATE_LIMIT, ON_DEAL, Server

KEPT_FOR_EACH_HAND = ("history", "boards", "shoes")
KEPT_FOR_EACH_BET = ("ledger", "paid")
RICH = "starting_balance = 100000\n"
TABLES = 20
MANY_TABLES = RICH + NO_RATE_LIMIT + "".join(f"[tables.t{n}]\n{ON_DEAL}" for n in range(TABLES))
REDIS_MEMORY = ("used_memory_dataset", "used_memory", "used_memory_rss")


@contextmanager
def house(config):
    with tempfile.TemporaryDirectory() as folder:
        redis = RedisServer(Path(folder) / "redis", build="redis-latest").start()
        server = Server(Path(folder), config, redis=redis.url)
        try:
            yield server.start(), redis
        finally:
            server.close()
            redis.kill()


def stored_bytes(client, kinds):
    keys = (key for kind in kinds for key in client.scan_iter(f"*}}:{kind}*", 1000))
    return sum(client.memory_usage(key, samples=0) for key in keys)


async def play(players, round, hands, table="main"):
    """Each bet has a batch to itself, and stakes differ: both are the dearest case."""
    dice = random.Random(0)
    for number in range(round, round + hands):
        for player in players:
            stake = {dice.choice(["player", "banker"]): 100 * dice.randint(1, 100)}
            assert (await player.bet(number, table=table, **stake))["type"] == "bet_ok"
        for player in players:
            await player.send("ready", table=table, round=number)
        for player in players:
            await player.expect("betting_open", round=number + 1)
            player.forget()


async def bytes_kept(server, redis, seats, hands):
    """Bytes for each settled bet, and for each hand."""
    players = [await RawClient.connect(server.ws_url) for _ in range(seats)]
    round = max([await player.sit() for player in players])
    kinds = KEPT_FOR_EACH_BET, KEPT_FOR_EACH_HAND
    before = [stored_bytes(redis.client, each) for each in kinds]
    await play(players, round, hands)
    bets, history = (
        stored_bytes(redis.client, each) - old for each, old in zip(kinds, before, strict=True)
    )
    await asyncio.gather(*(player.socket.close() for player in players))
    return bets / (seats * hands), history / hands


async def memory_over_rounds(server, rounds, samples=5):
    players = {f"t{n}": await RawClient.connect(server.ws_url) for n in range(TABLES)}
    for table, player in players.items():
        await player.sit(table)
    hands = rounds // samples // TABLES
    for sample in range(samples):
        await asyncio.gather(*(play([p], 1 + sample * hands, hands, t) for t, p in players.items()))
        yield (sample + 1) * hands * TABLES, resident_bytes(server.process.pid)


async def memory_over_connects(server, connects, samples=5, at_once=50):
    async def visit(times):
        for _ in range(times):
            visitor = await RawClient.connect(server.ws_url, "msgpack", compression=None)
            await visitor.sit()
            visitor.socket.transport.abort()

    for sample in range(samples):
        await asyncio.gather(*(visit(connects // samples // at_once) for _ in range(at_once)))
        yield (sample + 1) * connects // samples, resident_bytes(server.process.pid)


async def memory_under_budget(server, budget, budgets=10, tables=4, seats=7):
    """For each budget's worth of play: the hands so far, and the most memory seen meanwhile.

    What a hand is worth is measured over the first 100 at each table, before any archive.
    """
    store = Redis(unix_socket_path=str(server.data / "redis.sock"))
    parties = {
        f"t{n}": [await RawClient.connect(server.ws_url) for _ in range(seats)]
        for n in range(tables)
    }
    for table, players in parties.items():
        for player in players:
            await player.sit(table)
    played = 0

    async def play_on(hands):
        nonlocal played
        await asyncio.gather(*(play(p, played + 1, hands, t) for t, p in parties.items()))
        played += hands

    await play_on(100)
    a_budget = budget * played / stored_bytes(store, KEPT_FOR_EACH_BET + KEPT_FOR_EACH_HAND)
    for number in range(1, budgets + 1):
        samples = []
        while played < number * a_budget:
            await play_on(10)
            samples.append(store.info("memory"))
        yield played * tables, [max(each[field] for each in samples) for field in REDIS_MEMORY]


async def show_budget(megabytes):
    flags = "--memory-budget", f"{megabytes}MB"
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), MANY_TABLES, *flags) as server,
    ):
        async for hands, peaks in memory_under_budget(server, megabytes * 2**20):
            files = [each.stat().st_size for each in server.data.glob("archive-*")]
            figures = (
                f"{n} {peak / 2**20:.1f}" for n, peak in zip(REDIS_MEMORY, peaks, strict=True)
            )
            archives = f"{len(files)} archives of {sum(files) / 2**20:.1f} MiB"
            print(f"{hands:,} hands: {', '.join(figures)} MiB; {archives}", flush=True)


async def show_growth():
    for seats, hands in ((1, 800), (7, 400), (300, 20)):
        with house(RICH + CONFIG) as (server, redis):
            bet, hand = await bytes_kept(server, redis, seats, hands)
        print(f"{seats} players: {bet:.0f} bytes a settled bet, {hand:.0f} a hand")
    for config, measure, size, unit in (
        (MANY_TABLES, memory_over_rounds, 10_000, "rounds"),
        (CONFIG, memory_over_connects, 100_000, "connects"),
    ):
        with house(config) as (server, _):
            async for count, resident in measure(server, size):
                print(f"{count:,} {unit}: {resident / 2**20:.1f} MiB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.growth")
    parser.add_argument("--budget", type=int, metavar="MB", help="play ten times this instead")
    budget = parser.parse_args().budget
    uvloop.run(show_budget(budget) if budget else show_growth())
