"""Houses with some play behind them, for the tests of `audit` and `admin`."""

import asyncio
import contextlib
import json
import random
import threading

import msgpack

from baccarat_server.redis_link.link import open_store
from baccarat_server.store import bets, players
from tests.harness.raw import RawClient
from tests.harness.server import NO_RATE_LIMIT, ON_DEAL, baccarat

PREFIX = "{baccarat}:"

# Every scripted hand is a Banker natural, 9 against 5.
TWO_TABLES = f"""{NO_RATE_LIMIT}
[tables.main]
{ON_DEAL}
[tables.lesson]
{ON_DEAL}
cards = "2H 4S 3D 5C 2H 4S 3D 5C"
side_bets_until_hand = 1
"""


def quick_tables(betting_seconds):
    pace = f"betting_seconds = {betting_seconds}\ncard_seconds = 0\nresult_seconds = 0\n"
    return "".join(f"[tables.{name}]\n{pace}deal_when_empty = true\n" for name in ("main", "side"))


def succeeds(*arguments):
    """The standard output of a command that must work."""
    done = baccarat(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def fails(*arguments, status=1):
    """The one line that a failing command prints."""
    done = baccarat(*arguments)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    [line] = done.stderr.splitlines()
    return line


def listed(what, *flags):
    return list(map(json.loads, succeeds("admin", what, "--json", *flags).splitlines()))


async def play_an_evening(server):
    """Ada and Bo play three rounds at each of TWO_TABLES, and Ada leaves $25 on a fourth at main.

    Returns their `welcome` messages.
    """
    ada, bo = [await RawClient.connect(server.ws_url) for _ in range(2)]
    for client, name in ((ada, "Ada"), (bo, "Bo")):
        await client.sit("main", name)
        await client.watch("lesson")
    for table in ("lesson", "main"):
        for number in (1, 2, 3):
            for client, rev, stakes in (
                (ada, 1, {"player": 500}),
                (ada, 2, {"banker": 1000, "tie": 100}),
                (bo, 1, {"player": 2000}),
                *([(bo, 2, {})] if number == 2 else []),
            ):
                assert (await client.bet(number, rev, table, **stakes))["type"] == "bet_ok"
            assert (await bo.bet(number, 9, table, tie=1))["code"] == "bad_stake"
            await bo.ask("ready", table=table, round=number)
            await ada.deal(number, table)
            for client in (ada, bo):
                await client.expect("betting_open", table=table, round=number + 1)
    assert (await ada.bet(4, player=2500))["type"] == "bet_ok"
    for client in (ada, bo):
        # Otherwise the seats are kept, and the next Deal waits for them.
        for table in ("lesson", "main"):
            await client.ask("leave", table=table)
        await client.socket.close()
    return ada.welcome, bo.welcome


async def sit_after_restore(client, token):
    """The snapshot of main's first new round. A jump in `seq` may hide its `betting_open`."""
    await client.ask("login", token=token)
    async with asyncio.timeout(30):
        while True:
            view = await client.ask("join", table="main")
            if view["phase"] == "betting" and view["shoe"] > 1:
                return view
            await asyncio.sleep(0.02)


def read_ledger(client):
    """Every entry as a plain list, by its number."""
    return {
        int(entry_id.split(b"-")[1]): msgpack.unpackb(fields[b"entry"])
        for entry_id, fields in client.xrange(PREFIX + "ledger")
    }


def contents(client):
    """Every key of the house and its value."""
    readers = {
        b"hash": client.hgetall,
        b"stream": client.xrange,
        b"set": client.smembers,
        b"string": client.get,
        b"list": lambda key: client.lrange(key, 0, -1),
        b"zset": lambda key: client.zrange(key, 0, -1, withscores=True),
    }
    return {
        key.decode().removeprefix(PREFIX): readers[client.type(key)](key)
        for key in client.scan_iter(PREFIX + "*")
    }


@contextlib.contextmanager
def crowd(url, size, pause=0.02):
    """Players who keep arriving and betting at quick_tables, through the store, in a thread."""
    stop = threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(_play(url, size, pause, stop)))
    thread.start()
    try:
        yield
        assert thread.is_alive()
    finally:
        stop.set()
        thread.join()


async def _play(url, size, pause, stop):
    chance = random.Random(1)
    positions = [{}, {"banker": 500}, {"player": 300, "tie": 100}, {"player_pair": 100}]
    positions = [(sum(p.values()), json.dumps(p, separators=(",", ":"))) for p in positions]
    async with open_store(url) as store:

        async def arrive():
            token = chance.randbytes(32).hex()
            return (await players.register(store, "Bot", True, token, 10**7, "", 0)).player

        everyone, number = await asyncio.gather(*(arrive() for _ in range(size))), 0
        while not stop.is_set():
            number += 1
            everyone.append(await arrive())
            # On a busy machine, a crowd that never tired would outrun whatever is reading it.
            bettors = size // 4 if number <= 40 or number % 10 == 0 else 5
            batch = []
            for table in ("main", "side"):
                current = await store.reads.command("HGET", store.key("table", table), "round")
                slip = [
                    part
                    for player in chance.sample(everyone, bettors)
                    for part in (player, int(current or 0), number, *chance.choice(positions))
                ]
                batch.append((table, slip))
            await bets.place(store, number, batch)
            await asyncio.sleep(pause * max(1, number / 50))
