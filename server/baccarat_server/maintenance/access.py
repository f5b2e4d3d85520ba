"""A command's short stay at a store. Unlike a server it founds no house, and it gives up."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

from baccarat_server.embedded.redis_process import redis_at
from baccarat_server.maintenance.checkpoints import read_era
from baccarat_server.maintenance.migrations import migrate
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import Role, Store, open_store
from baccarat_server.tasks import interruptible, running

PATIENCE_SECONDS = 6
_POLL_SECONDS = 0.1
_ATTEMPTS = 3

_Outcome = TypeVar("_Outcome")


class WentBack(StoreError):
    """The store went back in time or was archived during a long read, which is then worthless."""


async def again_if_overtaken(long_read: Callable[[], Awaitable[_Outcome]]) -> _Outcome:
    """A server may archive at any moment, so a read that raises WentBack gets more attempts."""
    for _ in range(_ATTEMPTS - 1):
        with contextlib.suppress(WentBack):
            return await long_read()
    return await long_read()


def run_command(errand: Coroutine[Any, Any, _Outcome]) -> _Outcome:
    """A stop signal ends it as Ctrl-C does, leaving no Redis running and no file half written."""
    return asyncio.run(interruptible(errand))


@contextlib.asynccontextmanager
async def open_existing(location: str | Path, role: Role = "command") -> AsyncIterator[Store]:
    """The house at a Redis URL or in a data folder, whether or not a server is running on it.

    For any role but a reader's, it is first brought to this release's format.
    """
    if isinstance(location, Path) and not _is_data_folder(location):
        raise StoreError(f"{location} is not a data folder: no server has kept a house there")
    async with contextlib.AsyncExitStack() as stack:
        store = await _open(stack, location, role)
        await stack.enter_async_context(running(watch(store, location)))
        if await read_era(store) is None:
            raise StoreError(
                f"there is no house in {location}"
                if isinstance(location, Path)
                else f"there is no house at {store.address.shown} under {store.address.prefix}"
            )
        yield store


async def watch(store: Store, location: str | Path) -> None:
    """Raise once Redis has stayed away, since lanes would try for ever."""
    async with contextlib.AsyncExitStack() as stack:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if await _comes_back(store):
                continue
            # Whoever ran the folder's Redis may have finished, and then it is ours to run.
            await stack.enter_async_context(redis_at(location, share=True))
            if not await _comes_back(store):
                raise StoreError(
                    f"lost the Redis at {store.address.shown}, and it has not come back; "
                    "if this command changes something, check whether it did"
                )


async def _comes_back(store: Store) -> bool:
    for _ in range(int(PATIENCE_SECONDS / 2 / _POLL_SECONDS)):
        if store.is_up:
            return True
        await asyncio.sleep(_POLL_SECONDS)
    return False


async def _open(stack: contextlib.AsyncExitStack, location: str | Path, role: Role) -> Store:
    """Another process may hold the folder while its Redis is still starting, or is stopping."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + PATIENCE_SECONDS
    while True:
        async with contextlib.AsyncExitStack() as attempt:
            url = await attempt.enter_async_context(redis_at(location, share=True))
            try:
                if role != "reader":
                    await migrate(url)
                store = await attempt.enter_async_context(open_store(url, role))
            except StoreError as error:
                final = isinstance(location, str) or type(error) is not StoreError
                if final or loop.time() > deadline:
                    raise
            else:
                stack.push_async_exit(attempt.pop_all())
                return store
        await asyncio.sleep(_POLL_SECONDS)


def _is_data_folder(folder: Path) -> bool:
    try:
        return (folder / "appendonlydir").is_dir()
    except OSError as error:
        raise StoreError(f"cannot read the data folder {folder}: {error.strerror}") from None
