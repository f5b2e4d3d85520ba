"""Servers on one Redis with punters at their tables: the scene of every fault."""

import asyncio
import contextlib
import signal
import time
from random import Random

import psutil
import redis

from tests.faults.books import PREFIX, Books, read_accounts
from tests.faults.proxy import RedisProxy
from tests.faults.punter import Punter
from tests.harness.server import NO_RATE_LIMIT, Server, baccarat

QUICK = "betting_seconds = 0.25\ncard_seconds = 0.01\nresult_seconds = 0.01\n"
RICH = f"starting_balance = 1000000\n{NO_RATE_LIMIT}"
# One deck, or a shuffle for each hand, so that faults often fall on a change of shoe.
TWO_TABLES = (
    f'{RICH}[tables.main]\n{QUICK}decks = 1\n[tables.six]\n{QUICK}rules = "six-deck"\ndecks = 1\n'
)


async def eventually(condition, what, seconds=60):
    """Poll for something outside this process that sends no event."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(0.02)
    return outcome


def has_ended(process):
    """An orphan stays a zombie where the first process, as in some containers, reaps nothing."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Casino:
    """`store` is a client of whichever Redis holds the house."""

    def __init__(self, folder, seed=0):
        self.folder = folder
        self.random = Random(seed)
        self.servers = []
        self.punters = []
        self.redis = self.store = self.proxy = self.guest_token = self.clock = None
        self.tables = ("main", "six")
        self._urls = []
        self._playing = []
        self._heard = asyncio.Event()

    async def open(self, redis_server, servers=2, config=TWO_TABLES, punters=6):
        """The usual scene: each server reaches Redis through its own door of the proxy."""
        self.redis, self.store = redis_server, redis_server.client
        self.proxy = RedisProxy(redis_server.port)
        doors = (self.proxy.door(n, redis_server.login) for n in range(servers))
        await asyncio.gather(*(self.add_server(config, redis=door) for door in doors))
        await self.seat(punters)

    async def add_server(self, config=TWO_TABLES, *flags, redis=None):
        server = Server(self.folder / f"server{len(self.servers)}", config, *flags, redis=redis)
        self.servers.append(server)
        self._urls.append(server.ws_url)
        if redis is None:
            self.store = _embedded_client(server)
        return await asyncio.to_thread(server.start)

    async def seat(self, count):
        for number in range(count):
            random, patient = Random(self.random.random()), number < count / 2
            punter = Punter(self._urls, self.tables, random, patient, self._heard)
            self.punters.append(punter)
            self._playing.append(asyncio.create_task(punter.run(first=number)))
        if count:
            await self.plays_on()

    @property
    def notebooks(self):
        return [punter.notebook for punter in self.punters]

    @property
    def leader(self):
        """The server that took the latest step."""
        return self.servers[self.proxy.last_caller["round_step"]]

    async def until(self, condition, what):
        """Wait for something that punters will hear of."""
        try:
            async with asyncio.timeout(60):
                while not (outcome := condition()):
                    for task in self._playing:
                        assert not task.done(), task.result()
                    self._heard.clear()
                    await self._heard.wait()
        except TimeoutError:
            logs = "\n".join(server.log[-3000:] for server in self.servers)
            raise AssertionError(f"gave up waiting for {what}\n{logs}") from None
        return outcome

    def latest(self, table, field="seq"):
        """The highest value of this field that any punter has heard in an event."""
        newest = (
            next((e[field] for e in reversed(events) if e["table"] == table and field in e), 0)
            for events in (notebook.events.values() for notebook in self.notebooks)
        )
        return max(newest)

    def stored(self, table, field):
        return int(self.store.hget(f"{PREFIX}table:{table}", field))

    def refusals(self, code):
        slips = (slip for notebook in self.notebooks for slip in notebook.slips.values())
        return sum(slip.refusals.count(code) for slip in slips)

    async def plays_on(self):
        """Wait until each table has settled a bet on a round that nobody has heard of yet."""
        for table, known in [(table, self.latest(table, "round")) for table in self.tables]:
            await self.until(
                lambda table=table, known=known: self._has_settled(table, known),
                f"a new round at {table}",
            )

    async def restart(self, server):
        await asyncio.to_thread(server.process.wait)
        await asyncio.to_thread(server.start)

    @contextlib.contextmanager
    def frozen(self, process):
        process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            process.send_signal(signal.SIGCONT)

    async def check(self):
        """Play on, go home, and compare every notebook with the store. Returns the Books."""
        await self.until(lambda: all(each.is_seated for each in self.punters), "all to be seated")
        await self.plays_on()
        await self._go_home()
        await eventually(self._is_quiet, "every table to settle and go idle")
        books = Books(self.store)
        books.compare(self.notebooks)
        flags = ["--redis", self.redis.url] if self.redis else self.servers[0].store_flags
        audit = await asyncio.to_thread(baccarat, "audit", *flags)
        assert audit.returncode == 0, audit.stdout + audit.stderr
        return books

    async def close(self):
        await self._go_home()
        for server in self.servers:
            server.close()
        if self.proxy:
            self.proxy.close()
        for server in self.servers:
            assert "Traceback" not in server.log, server.log

    def _has_settled(self, table, after):
        for notebook in self.notebooks:
            rounds = (round for name, round in reversed(notebook.settlements) if name == table)
            if next(rounds, 0) > after:
                return True
        return False

    def _is_quiet(self):
        """This also shows that no player who has left is still counted as present."""
        idle = all(self.store.hget(f"{PREFIX}table:{t}", "phase") == b"idle" for t in self.tables)
        return idle and not any(account.staked for account in read_accounts(self.store).values())

    async def _go_home(self):
        for task in self._playing:
            task.cancel()
        await asyncio.gather(*self._playing, return_exceptions=True)
        self._playing.clear()


def _embedded_client(server):
    return redis.Redis(unix_socket_path=str(server.data / "redis.sock"))
