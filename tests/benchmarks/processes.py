"""Pins processes to cores, talks to them in lines, and reads what they have used."""

import os
import select
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from baccarat_protocol.errors import BaccaratError

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = CORES[0], CORES[-1]
PATIENCE_SECONDS = 90


class TrialFailed(BaccaratError):
    """A trial's figures cannot be trusted, or it has none."""


@contextmanager
def pinned(core):
    """Processes started inside stay on `core`, with every thread that they make."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def cpu_seconds(pid):
    """User and kernel time of all threads. The clock's id is clock_getcpuclockid(3)'s."""
    return time.clock_gettime(~pid << 3 | 2)


def idle_seconds():
    """How long the two cores have had nothing to run, in all."""
    rows = {
        name: ticks for name, *ticks in map(str.split, Path("/proc/stat").read_text().splitlines())
    }
    idle_and_disk = (rows[f"cpu{core}"][3:5] for core in {SERVER_CORE, LOAD_CORE})
    return sum(int(idle) + int(disk) for idle, disk in idle_and_disk) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid):
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return int(rollup.partition("Rss:")[2].split()[0]) * 1024


class Child:
    """A process on one core that takes input and answers in lines."""

    def __init__(self, name, command, core, log_path, **options):
        self.name = name
        self.log_path = log_path
        self._unread = b""
        with pinned(core), log_path.open("a") as log:
            self.process = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                pipesize=1 << 20,  # So that it never waits for us while we sleep.
                **options,
            )

    def write(self, data):
        try:
            self.process.stdin.write(data)
        except BrokenPipeError:
            raise self._failure("stopped") from None

    def read_line(self, deadline=None):
        deadline = deadline or time.monotonic() + PATIENCE_SECONDS
        while b"\n" not in self._unread:
            left = deadline - time.monotonic()
            if left < 0 or not select.select([self.process.stdout], [], [], left)[0]:
                raise self._failure("did not answer in time")
            if not (more := self.process.stdout.read(4096)):
                raise self._failure("stopped")
            self._unread += more
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self.process.stdout.close()

    def _failure(self, what):
        return TrialFailed(f"{self.name} {what}: {self.log_path.read_text()[-2000:].strip()}")
