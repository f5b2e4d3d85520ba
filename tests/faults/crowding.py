"""Fills a server's processes with websockets, up to a low open-file limit."""

import asyncio
import contextlib
import resource

from tests.harness.raw import UPGRADE

FILES = 160


@contextlib.contextmanager
def files_limited(process, count):
    before = resource.prlimit(process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(process.pid, resource.RLIMIT_NOFILE, (count, before[1]))
    try:
        yield
    finally:
        resource.prlimit(process.pid, resource.RLIMIT_NOFILE, before)


@contextlib.asynccontextmanager
async def crowded(server, processes):
    """During the block, visitors keep asking for any file that a process lets go of."""
    admitted = []

    async def visit():
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(UPGRADE)
        with contextlib.suppress(ConnectionError):
            if b" 101 " in await reader.readline():
                admitted.append(writer)
                return
        writer.close()

    async def keep_visiting():
        while True:
            await visit()
            await asyncio.sleep(0.02)

    with contextlib.ExitStack() as limits:
        for process in processes:
            limits.enter_context(files_limited(process, FILES))
        try:
            for _ in range(20):
                await asyncio.gather(*(visit() for _ in range(FILES * len(processes))))
                if all(process.num_fds() >= FILES * 3 // 4 for process in processes):
                    break
            else:
                raise AssertionError(f"a process would not fill\n{server.log}")
            visiting = asyncio.create_task(keep_visiting())
            try:
                yield
            finally:
                visiting.cancel()
                await asyncio.gather(visiting, return_exceptions=True)
        finally:
            for writer in admitted:
                writer.close()
