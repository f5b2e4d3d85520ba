"""A real Redis of a test's own, on loopback."""

import subprocess

import redis

from tests.harness.programs import free_port, program, wait_until
from tests.harness.redis_builds import redis_build


class RedisServer:
    """Durable unless `options` say otherwise. It can be killed and started again."""

    def __init__(self, folder, *options, password=None, build=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.options = [*options, *(["--requirepass", password] if password else [])]
        self.client = redis.Redis.from_url(self.url)
        self.build = build
        self.process = None

    def start(self):
        self.process = subprocess.Popen(
            [
                redis_build(self.build)
                if self.build
                else program("redis-server", "redis-server>=7"),
                *("--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder),
                *("--appendonly", "yes", "--appendfsync", "always", "--save", ""),
                *("--logfile", "redis.log", *self.options),
            ]
        )
        wait_until(self._answers, "Redis to start")
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False
