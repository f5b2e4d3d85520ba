"""Background tasks that live as long as a block, bounded waits, and the pace of restarts."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

_RESTART_SECONDS = 0.25
_SECONDS_BETWEEN_STARTS = 3


@asynccontextmanager
async def running(*jobs: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Run `jobs` beside the block, and cancel them after it. If one fails, so does the block."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in jobs]
            yield
            for task in tasks:
                task.cancel()
    except ExceptionGroup as failures:
        # The first is the cause, and commands tell errors apart by type.
        first: Exception = failures
        while isinstance(first, ExceptionGroup):
            first = first.exceptions[0]
        raise first from first.__cause__


async def at_most(seconds: float | None, job: Awaitable[object]) -> None:
    """Wait for `job`, but give it up after this long."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await job


async def pause_before_restart(started: float) -> None:
    """A process that cannot stay up, started at this monotonic time, must not hog the machine."""
    await asyncio.sleep(max(_RESTART_SECONDS, started + _SECONDS_BETWEEN_STARTS - time.monotonic()))
