"""Keeps the embedded Redis within a budget, by running `baccarat admin archive` for it.

That is a process of its own because an archive audits the whole house, which would stall play.
"""

import asyncio
import contextlib
import gzip
import logging
import math
import re
import sys
import time
from collections.abc import AsyncGenerator
from datetime import UTC, datetime
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.lane import FAILURES, ask

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 3600
# With their indexes, records take about twice their own size in Redis: so half the budget stays.
_SHARE_KEPT = 1 / 4
_SHARE_THAT_MATTERS = 1 / 8


class ArchiveSchedule:
    """When to archive. Times are monotonic seconds.

    An archive may free too little: it can fail, and players are never archived. The next one then
    waits for more growth, or for a pause that doubles, so that Redis is not audited without end.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._used_after_last = 0
        self._pause = _POLL_SECONDS
        self._retry_at = -math.inf

    def is_due(self, used: int, now: float) -> bool:
        has_grown = used > self._used_after_last + self._budget * _SHARE_THAT_MATTERS
        return used > self._budget and (has_grown or now >= self._retry_at)

    def note_archive(self, moved_much: bool, used: int, now: float) -> None:
        self._pause = _POLL_SECONDS if moved_much else min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
        self._used_after_last, self._retry_at = used, now + self._pause


async def keep_within(budget: int, redis_url: str, folder: Path) -> None:
    schedule, much = ArchiveSchedule(budget), int(budget * _SHARE_THAT_MATTERS)
    async with contextlib.aclosing(_used_memory(Address.parse(redis_url))) as readings:
        async for before in readings:
            if not schedule.is_due(before, time.monotonic()):
                continue
            path = folder.absolute() / f"archive-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.jsonl.gz"
            succeeded, report = await _run_archive(redis_url, path, int(budget * _SHARE_KEPT))
            # Memory cannot show what was freed, since play may have filled it again meanwhile.
            moved = await asyncio.to_thread(_unpacked_size, path, much) if succeeded else 0
            if moved:
                log.info("Redis reached its memory budget. %s", report)
            after = await anext(readings)
            schedule.note_archive(moved >= much, after, time.monotonic())
            if not succeeded:
                log.warning("Redis is past its memory budget, and archiving failed: %s", report)
            elif not moved and after > budget:
                log.warning(
                    "Redis holds %.1f MB, and nothing more can be archived; raise --memory-budget",
                    after / 2**20,
                )


def _unpacked_size(path: Path, most: int) -> int:
    """Counts no further than `most` bytes. An archive that moved nothing wrote no file."""
    try:
        with gzip.open(path) as file:
            return file.seek(most)
    except OSError:
        return 0


async def _used_memory(address: Address) -> AsyncGenerator[int, None]:
    """Readings that leave out Redis's buffers, which no archive frees. None come in an outage."""
    while True:
        with contextlib.suppress(*FAILURES):
            connection = await address.connect()
            try:
                while True:
                    await asyncio.sleep(_POLL_SECONDS)
                    info: bytes = await ask(connection, "INFO", "memory")
                    yield int(re.findall(rb"used_memory_dataset:(\d+)", info)[0])
            finally:
                await connection.disconnect()
        await asyncio.sleep(_POLL_SECONDS)


async def _run_archive(redis_url: str, path: Path, keep: int) -> tuple[bool, str]:
    """Whether the command succeeded, and what it said."""
    command = ("admin", "archive", path, f"--keep-size={keep}B", f"--redis={redis_url}")
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "baccarat_server", *command),
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=STDOUT,
            # Ctrl-C is for the server, which then stops this process before it stops Redis.
            start_new_session=True,
        )
    except OSError as error:
        return False, str(error)
    try:
        output, _ = await process.communicate()
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.wait()
    said = output.decode(errors="replace").strip().removeprefix("baccarat: ")
    return process.returncode == 0, said or f"it exited with status {process.returncode}"
