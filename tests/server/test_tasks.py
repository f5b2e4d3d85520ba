"""Background jobs, when a failure and a cancellation come together."""

import asyncio

import pytest

from baccarat_server.tasks import running


async def fail_on(event):
    await event.wait()
    raise ConnectionError


async def fail_when_cancelled():
    try:
        await asyncio.Event().wait()
    finally:
        raise ConnectionError


@pytest.mark.parametrize("turns_between", range(4))
async def test_a_failure_does_not_hide_a_cancellation(turns_between):
    started, lost = asyncio.Event(), asyncio.Event()

    async def survive_one_failure():
        try:
            async with running(fail_on(lost)):
                started.set()
                await asyncio.Event().wait()
        except ConnectionError:
            await asyncio.sleep(1)

    task = asyncio.create_task(survive_one_failure())
    await started.wait()
    await asyncio.sleep(0)
    lost.set()
    for _ in range(turns_between):
        await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()


async def test_a_job_that_fails_as_the_block_ends_is_a_failure():
    with pytest.raises(ConnectionError):
        async with running(fail_when_cancelled()):
            await asyncio.sleep(0)
    assert not asyncio.current_task().cancelling()
