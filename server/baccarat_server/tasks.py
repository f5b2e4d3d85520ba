"""Background tasks that live as long as a block, bounded waits, stop signals and restarts."""

import asyncio
import signal
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

_RESTART_SECONDS = 0.25
_SECONDS_BETWEEN_STARTS = 3

_Outcome = TypeVar("_Outcome")


@asynccontextmanager
async def running(*jobs: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Run `jobs` beside the block, and cancel them after it. If one fails, so does the block."""
    block = asyncio.current_task()
    assert block is not None
    cancellations = block.cancelling()
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in jobs]
            yield
            for task in tasks:
                task.cancel()
            # Before Python 3.13, a failure during the group's own wait counts as a cancellation.
            await asyncio.gather(*tasks, return_exceptions=True)
    except ExceptionGroup as failures:
        # The group puts a failure before a cancellation, so a loop that retries would never end.
        if block.cancelling() > cancellations:
            raise asyncio.CancelledError from failures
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


def on_stop_signal(stop: Callable[[], object]) -> None:
    """Call `stop` on Ctrl-C, SIGTERM or SIGHUP, in place of whatever was to be called before."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    # nohup starts a program with SIGHUP ignored, so that it outlives its terminal.
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        asyncio.get_running_loop().add_signal_handler(number, stop)


async def interruptible(job: Coroutine[Any, Any, _Outcome]) -> _Outcome:
    """A stop signal cancels `job`, so that it cleans up, and then ends the program like Ctrl-C."""
    task = asyncio.create_task(job)
    on_stop_signal(task.cancel)
    try:
        return await task
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


async def pause_before_restart(started: float) -> None:
    """A process that cannot stay up, started at this monotonic time, must not hog the machine."""
    await asyncio.sleep(max(_RESTART_SECONDS, started + _SECONDS_BETWEEN_STARTS - time.monotonic()))
