"""A private redis-server on a unix socket in the data folder."""

import asyncio
import contextlib
import errno
import fcntl
import logging
import math
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import IO
from urllib.parse import quote

from baccarat_server.embedded.programs import find_program
from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.admission import SAFE_SETTINGS
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.lane import FAILURES, ask
from baccarat_server.tasks import pause_before_restart, running

log = logging.getLogger(__name__)

_SETTINGS = {
    **SAFE_SETTINGS,
    # Plain commands open in every Redis and Valkey; snapshots do not.
    "aof-use-rdb-preamble": "no",
    "aof-load-truncated": "no",
    "save": "",
    "port": "0",
    "unixsocket": "redis.sock",
    "unixsocketperm": "700",
    "pidfile": "redis.pid",
    "logfile": "redis.log",
    "loglevel": "warning",
}
# Loads a log whose last write was cut short, and takes no writes.
_MENDING = {**_SETTINGS, "aof-load-truncated": "yes", "min-replicas-to-write": "1"}
_LONGEST_SOCKET_PATH = 100
_POLL_SECONDS = 0.02
_STOP_SECONDS = 20
_PROGRESS_SECONDS = 2
_LEAST_ROOM = 2**20


class FolderInUse(StoreError):
    """Another server holds this data folder."""


@contextlib.asynccontextmanager
async def redis_at(location: str | Path, *, share: bool = False) -> AsyncIterator[str]:
    """The URL of a store. For a folder, run Redis there, and restart it if it dies.

    If the folder is in use, then with `share` give the URL of the Redis that runs there.
    """
    if isinstance(location, str):
        yield location
        return
    folder = location.absolute()
    with _open_lock(folder) as lock, _socket_url(folder) as url:
        if not _try_lock(lock):
            if not share:
                raise FolderInUse(f"the data folder {folder} is in use by another baccarat process")
            yield url
            return
        redis = _Redis(await find_program("redis-server", "redis-server>=7"), folder, url)
        try:
            await redis.start()
            async with running(redis.supervise()):
                yield url
        except StoreError as error:
            if trouble := _disk_trouble(folder):
                raise StoreError(f"{trouble} ({error})") from None
            raise
        finally:
            await redis.stop()


class _Redis:
    def __init__(self, program: Path, folder: Path, url: str) -> None:
        self._program = program
        self._folder = folder
        self._log = folder / _SETTINGS["logfile"]
        self._address = Address.parse(url)
        self._process: subprocess.Popen[bytes] | None = None

    async def start(self) -> None:
        if await self._launch(_SETTINGS):
            return
        # The log may end in a half-written script. One start drops its last, cut command, and a
        # second drops the rest. Both are read-only, since a new write would complete the script.
        for settings in (_MENDING, _MENDING, _SETTINGS):
            await self.stop()
            if not await self._launch(settings):
                raise StoreError(f"Redis would not start; see {self._log}")
        log.warning("Dropped a write that Redis had neither finished nor acknowledged")

    async def supervise(self) -> None:
        started = -math.inf
        while True:
            assert self._process
            while (status := self._process.poll()) is None:
                await asyncio.sleep(0.1)
            await pause_before_restart(started)
            cause = _disk_trouble(self._folder) or f"see {self._log}"
            log.warning("Redis exited with status %d (%s); starting it again", status, cause)
            started = time.monotonic()
            try:
                await self.start()
            except StoreError as error:
                log.warning("%s", error)

    async def stop(self) -> None:
        if self._process:
            self._process.terminate()
            try:
                await asyncio.to_thread(self._process.wait, _STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self._process.kill()

    async def _launch(self, settings: dict[str, str]) -> bool:
        """Whether Redis came up."""
        try:
            process = self._process = await self._spawn(settings)
        except OSError as error:
            raise StoreError(f"cannot start Redis: {error}") from None
        report_at = time.monotonic() + _PROGRESS_SECONDS
        while "loading:0" not in (state := await self._persistence()).split():
            if process.poll() is not None:
                return False
            loaded = re.search(r"loading_loaded_perc:(\d+)", state)
            if loaded and time.monotonic() > report_at:
                report_at = time.monotonic() + _PROGRESS_SECONDS
                log.warning("Redis is loading the data in %s: %s%%", self._folder, loaded[1])
            await asyncio.sleep(_POLL_SECONDS)
        return True

    async def _spawn(self, settings: dict[str, str]) -> subprocess.Popen[bytes]:
        options = [part for name, value in settings.items() for part in (f"--{name}", value)]
        # Redis inherits this lock, so it is held for exactly as long as any Redis uses the files.
        with (self._folder / "redis.lock").open("a") as lock, self._log.open("a") as output:
            await self._stop_orphan(lock)
            (self._folder / "redis.pid").unlink(missing_ok=True)
            return subprocess.Popen(
                [self._program, *options],
                cwd=self._folder,
                # Redis 8 exits if the environment names a locale that is not installed.
                env=os.environ | {"LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[lock.fileno()],
                umask=0o077,
                # Ctrl-C must not reach Redis before the server has finished with it.
                start_new_session=True,
            )

    async def _stop_orphan(self, lock: IO[str]) -> None:
        """A Redis outlives `kill -9` of its server. All that it acknowledged is on disk."""
        for _ in range(int(_STOP_SECONDS / _POLL_SECONDS)):
            if _try_lock(lock):
                return
            with contextlib.suppress(OSError, ValueError):
                os.killpg(int((self._folder / "redis.pid").read_text()), signal.SIGKILL)
            await asyncio.sleep(_POLL_SECONDS)
        raise FolderInUse(f"a Redis that will not stop is using the data folder {self._folder}")

    async def _persistence(self) -> str:
        """That section of INFO, or nothing while Redis does not answer."""
        try:
            connection = await self._address.connect()
            try:
                return str(await ask(connection, "INFO", "persistence"), "utf-8")
            finally:
                await connection.disconnect()
        except FAILURES:
            return ""


def _disk_trouble(folder: Path) -> str | None:
    """Found by trying a write, since Redis cannot log a full disk to that same disk."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(_LEAST_ROOM))
    except OSError as error:
        state = "is full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "takes no more"
        return f"the disk that holds {folder} {state}: {error.strerror}"
    return None


def _open_lock(folder: Path) -> IO[str]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return (folder / "lock").open("a")
    except OSError as error:
        raise StoreError(f"cannot use {folder} as the data folder: {error.strerror}") from None


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextlib.contextmanager
def _socket_url(folder: Path) -> Iterator[str]:
    """A socket's path is limited to about 100 bytes, so a deep folder is reached by a link."""
    with contextlib.ExitStack() as stack:
        socket = folder / _SETTINGS["unixsocket"]
        if len(bytes(socket)) > _LONGEST_SOCKET_PATH:
            link = Path(stack.enter_context(tempfile.TemporaryDirectory())) / socket.name
            link.symlink_to(socket)
            socket = link
        yield f"unix://{quote(str(socket))}"
