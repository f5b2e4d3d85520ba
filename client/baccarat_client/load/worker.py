"""One process of a run: its share of the bots, and a report to the parent every second."""

import asyncio
import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from multiprocessing.connection import Connection

import uvloop

from baccarat_client.load.entrant import Entrant
from baccarat_client.load.plan import Plan
from baccarat_client.load.player import Player
from baccarat_client.load.shared import Shared
from baccarat_client.load.spectator import SlowReader, Spectator
from baccarat_client.load.tally import Tally
from baccarat_client.sdk.clock import StoreClock

LAG_SAMPLE_SECONDS = 0.02
FINAL_CHECK_SECONDS = 30
SERVER_GONE_SECONDS = 5

_ROLES = {"player": Player, "spectator": Spectator, "slow_reader": SlowReader}


@dataclass(frozen=True, slots=True)
class Tick:
    """What a process saw since its last tick. `cpu` is the share of one core that it used."""

    second: int
    tally: Tally
    unmeasured: Tally
    online: int
    cpu: float
    unfinished: int | None = None


def run_worker(plan: Plan, process: int, clock: StoreClock, parent: Connection) -> None:
    """Say that it is ready, start when told, and stop early at any further word."""
    # A full collection over thousands of bots would show up as the server's latency.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    parent.send(None)
    uvloop.run(_play(plan, process, clock, parent.recv(), parent))


async def _play(
    plan: Plan, process: int, clock: StoreClock, start: float, parent: Connection
) -> None:
    await Worker(Shared(plan, clock, start), process, parent).run()


class Worker:
    def __init__(self, shared: Shared, process: int, parent: Connection) -> None:
        self._shared = shared
        self._parent = parent
        roles = _ROLES | ({"player": Entrant} if shared.plan.scenario.contest else {})
        self._bots = [roles[each.role](shared, each) for each in shared.plan.assignments(process)]
        self._second = 0
        self._ticked = (time.monotonic(), time.process_time())

    async def run(self) -> None:
        shared, plan = self._shared, self._shared.plan
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(bot.run()) for bot in self._bots]
            tasks += [group.create_task(self._tick_on()), group.create_task(self._measure_lag())]
            if plan.scenario.storm:
                tasks.append(group.create_task(self._storm(shared.stop - plan.duration / 2)))
            while (left := shared.stop - time.monotonic()) > 0 and not self._parent.poll():
                await asyncio.sleep(min(left, 0.1))
            await self._wind_down()
            self._second += 1
            self._tick(unfinished=sum(not bot.checked for bot in self._bots))
            for task in tasks:
                task.cancel()

    async def _wind_down(self) -> None:
        self._shared.stopping = True
        self._shared.stop = min(self._shared.stop, time.monotonic())
        for bot in self._bots:
            bot.wind_down()
        await self._until_all(lambda bot: not bot.busy, self._shared.plan.grace)
        self._shared.tally.counts["unsettled"] = sum(bot.busy for bot in self._bots)
        self._shared.checking = True
        for bot in self._bots:
            bot.finish()
        await self._until_all(lambda bot: bot.finished, FINAL_CHECK_SECONDS)

    async def _until_all(self, done: Callable[[Spectator], bool], seconds: float) -> None:
        started = served = time.monotonic()
        waiting = self._bots
        while waiting := [bot for bot in waiting if not done(bot)]:
            now = time.monotonic()
            if any(bot.online for bot in waiting):
                served = now
            if now > min(started + seconds, served + SERVER_GONE_SECONDS):
                return
            await asyncio.sleep(0.05)

    async def _storm(self, moment: float) -> None:
        await asyncio.sleep(moment - time.monotonic())
        for bot in self._bots:
            bot.storm(moment)

    async def _measure_lag(self) -> None:
        """A timer is as late as any message that waits for this process to get to it."""
        while True:
            due = time.monotonic() + LAG_SAMPLE_SECONDS
            await asyncio.sleep(LAG_SAMPLE_SECONDS)
            if not self._shared.checking:
                self._shared.tally_at(due).time("generator_lag", time.monotonic() - due)

    async def _tick_on(self) -> None:
        for second in count(1):
            await asyncio.sleep(self._shared.start + second - time.monotonic())
            self._second = second
            self._tick()

    def _tick(self, unfinished: int | None = None) -> None:
        tally, self._shared.tally = self._shared.tally, Tally()
        unmeasured, self._shared.unmeasured = self._shared.unmeasured, Tally()
        (then, used), self._ticked = self._ticked, (time.monotonic(), time.process_time())
        cpu = min(1.0, (self._ticked[1] - used) / max(self._ticked[0] - then, 0.5))
        online = sum(bot.online for bot in self._bots)
        self._parent.send(Tick(self._second, tally, unmeasured, online, cpu, unfinished))
