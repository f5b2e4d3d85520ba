"""Runs a plan: looks at the server, starts the processes and gathers their ticks."""

import asyncio
import contextlib
import signal
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from multiprocessing.connection import Connection, wait

from baccarat_client import workers
from baccarat_client.load.contest import ContestHost, hosting
from baccarat_client.load.plan import Plan
from baccarat_client.load.record import Record
from baccarat_client.load.worker import Tick, run_worker
from baccarat_client.sdk import BaccaratError, Client, Refused
from baccarat_client.sdk.clock import StoreClock
from baccarat_protocol.errors import UsageError


def run_plan(plan: Plan, all_tables: bool, show: Callable[[Record], None]) -> Record:
    """`show` is called every second. A first Ctrl-C winds the run down, and a second ends it."""
    record = Record(plan, datetime.now(UTC).isoformat(timespec="seconds"))
    with contextlib.ExitStack() as stack:
        try:
            host = stack.enter_context(hosting(plan)) if plan.scenario.contest else None
            plan = host.plan if host else plan
            tables, clock = asyncio.run(_look_first(plan, all_tables))
        except UsageError:
            raise
        except BaccaratError as error:
            record.problems.append(str(error))
            return record
        record.plan = replace(plan, tables=tables)
        shares = (partial(run_worker, record.plan, each, clock) for each in range(plan.processes))
        with workers.started(shares) as pipes:
            _gather(record, pipes, show, host)
        if host:
            host.check(record)
    return record


async def _look_first(plan: Plan, all_tables: bool) -> tuple[tuple[str, ...], StoreClock]:
    async with Client(plan.address.http_url, give_up_after=0) as client:
        public = [table.table for table in await client.lobby()]
        default = public if all_tables else ["main"] if "main" in public else public[:1]
        tables = plan.tables or tuple(default)
        if not tables:
            raise UsageError("the server has no public table: give --table and --invite")
        for table in set(tables) - set(public):
            try:
                await client.history_page(table, limit=1, invite=plan.invite)
            except Refused as refused:
                raise UsageError(f"cannot use table {table!r}: {refused}") from None
        await client.set_clock(samples=5)
        return tables, client.clock


def _gather(
    record: Record,
    pipes: list[Connection],
    show: Callable[[Record], None],
    host: ContestHost | None,
) -> None:
    try:
        for pipe in pipes:
            pipe.recv()
    except EOFError:
        record.problems.append("a load process could not start")
        return
    start = time.monotonic() + 0.1
    record.played = record.plan.measured_from + record.plan.duration

    def tell_all(word: float | None) -> None:
        for pipe in pipes:
            with contextlib.suppress(ConnectionError):
                pipe.send(word)

    def stop() -> None:
        record.played = min(record.played, time.monotonic() - start)
        tell_all(None)

    def wind_down(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        record.interrupted = True
        stop()

    tell_all(start)
    previous = signal.signal(signal.SIGINT, wind_down)
    try:
        for ticks in _seconds(record, pipes):
            record.add_second(ticks)
            show(record)
            if host and time.monotonic() - start < record.played and host.is_done(record):
                stop()
    finally:
        signal.signal(signal.SIGINT, previous)


def _seconds(record: Record, pipes: list[Connection]) -> Iterator[list[Tick]]:
    """Every running process ticks once for each second, so one tick from each makes a second."""
    running = set(pipes)
    while running:
        ticks, silent = [], set(running)
        while silent:
            for pipe in silent.intersection(wait(silent)):
                silent.remove(pipe)
                try:
                    ticks.append(pipe.recv())
                except (EOFError, ConnectionError):
                    record.problems.append("a load process died")
                    running.remove(pipe)
                else:
                    if ticks[-1].unfinished is not None:
                        running.remove(pipe)
        if ticks:
            yield ticks
