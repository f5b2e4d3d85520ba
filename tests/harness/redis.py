"""A real Redis of a test's own, on loopback."""

import subprocess

import redis

from tests.harness.programs import free_port, program, wait_until
from tests.harness.redis_builds import redis_build


class RedisServer:
    """Durable unless `options` say otherwise. It can be killed and started again.

    `config` is a file to start from. With `user`, the password is that user's.
    """

    def __init__(
        self, folder, *options, password=None, user="", build=None, config=None, environment=None
    ):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self.login = f"{user}:{password}@" if password else ""
        self.url = f"redis://{self.login}127.0.0.1:{self.port}"
        self.options = list(options)
        if user:
            self.options += ["--user", user, "on", f">{password}", "~*", "&*", "+@all"]
        elif password:
            self.options += ["--requirepass", password]
        self.client = redis.Redis.from_url(self.url)
        server = redis_build(build) if build else program("redis-server", "redis-server>=7")
        self._command = [server, config] if config else [server]
        self.environment = environment
        self.process = None

    def start(self):
        self.process = subprocess.Popen(
            [
                *self._command,
                *("--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder),
                *("--appendonly", "yes", "--appendfsync", "always", "--save", ""),
                *("--logfile", "redis.log", *self.options),
            ],
            env=self.environment,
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
