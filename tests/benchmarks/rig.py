"""One trial's processes: a fresh Redis, one contender and its crowds."""

import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.contenders import CONTENDERS
from tests.benchmarks.crowd import Crowd
from tests.benchmarks.processes import LOAD_CORE, cpu_seconds, idle_seconds, pinned
from tests.harness.redis import RedisServer

# A rewrite would fork onto the load's core in some trials and not in others.
REDIS_OPTIONS = ("--auto-aof-rewrite-percentage", "0", "--maxmemory-policy", "noeviction")


@dataclass(frozen=True)
class Usage:
    """Seconds on the clock, and of CPU for each process."""

    wall: float
    idle: float
    cpu: dict[str, float]

    def __sub__(self, earlier):
        cpu = {name: seconds - earlier.cpu[name] for name, seconds in self.cpu.items()}
        return Usage(self.wall - earlier.wall, self.idle - earlier.idle, cpu)

    def per(self, operations):
        return {f"{name}_us": seconds * 1e6 / operations for name, seconds in self.cpu.items()}

    def shares(self):
        """How busy each core was. One near 100 is the limit, and other work spoils a rate."""
        others = max(0, 2 * self.wall - self.idle - sum(self.cpu.values()))
        return {
            "server_core_percent": 100 * self.cpu["server"] / self.wall,
            "load_core_percent": 100 * (self.cpu["redis"] + self.cpu["driver"]) / self.wall,
            "others_percent": 100 * others / self.wall,
        }


class Rig(ExitStack):
    """On leaving, every process is killed and every file removed."""

    def __init__(self, contender, scratch=None):
        super().__init__()
        self.contender = contender
        self.scratch = scratch
        self.tables = self.folder = self.redis = self.server = None

    def start(self, tables=1, but=None, **table):
        """Tables t0, t1, ... with the settings in `table`, or those that `but` has for them."""
        self.tables = {f"t{number}": table for number in range(tables)} | (but or {})
        temporary = tempfile.TemporaryDirectory(prefix="baccarat-benchmark-", dir=self.scratch)
        self.folder = Path(self.enter_context(temporary))
        self.redis = RedisServer(self.folder / "redis", *REDIS_OPTIONS)
        with pinned(LOAD_CORE):
            self.redis.start()
        self.callback(self.redis.kill)
        self.server = self.add_server()

    def add_server(self):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        server = CONTENDERS[self.contender](folder, self.redis, self.tables)
        self.callback(server.kill)
        server.start()
        return server

    def crowd(self, size, role, tables=None):
        """Spread over the first `tables`, or over all."""
        log_path, tables = self.folder / "driver.log", tables or len(self.tables)
        crowd = Crowd(self.server.dialect, self.server.port, log_path, size, role, tables)
        self.callback(crowd.kill)
        return crowd

    def usage(self, crowd):
        pids = {
            "server": self.server.pid,
            "redis": self.redis.process.pid,
            "driver": crowd.process.pid,
        }
        cpu = {name: cpu_seconds(pid) for name, pid in pids.items()}
        return Usage(time.monotonic(), idle_seconds(), cpu)
