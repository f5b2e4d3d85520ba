"""`baccarat` as its users run it: a real process."""

import contextlib
import os
import signal
import subprocess
import sys
import urllib.request
from functools import cache
from pathlib import Path

from tests.harness.forked import ForkedProcess, run_forked
from tests.harness.programs import free_port, wait_until
from tests.web import build

BACCARAT = str(Path(sys.executable).with_name("baccarat"))
# Whether to fork it with its imports done. Only pytest does: a benchmark would misread its memory.
FORKING = False

# A window that waits for Deal, and no pauses, so that tests set the pace.
ON_DEAL = "betting_seconds = 120\ncard_seconds = 0\nresult_seconds = 0\n"
NO_RATE_LIMIT = "[limits]\nmessages_per_second = 0\n"
CONFIG = f"{NO_RATE_LIMIT}[tables.main]\n{ON_DEAL}"


def baccarat(*arguments, **options):
    """Run a command to its end, and return the CompletedProcess with its output as text."""
    return run([BACCARAT, *arguments], **options)


def run(command, **options):
    """The same for any installation's `baccarat`, or its `python` and a script."""
    command = list(map(str, command))
    if FORKING and "preexec_fn" not in options:
        return run_forked(command, timeout=120, **options)
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


_build_pages_once = cache(build.refresh)


class Server:
    """`baccarat serve` on a free port, on its embedded Redis unless given `redis`, a URL.

    `program` is a command to run in place of `baccarat`.
    """

    def __init__(self, folder, config=CONFIG, *arguments, redis=None, program=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.program = program
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"
        self.data = folder / "data"
        self.store_flags = ["--redis", redis] if redis else ["--data", str(self.data)]
        self.config = folder / "baccarat.toml"
        self.config.write_text(config)
        self.arguments = arguments
        self.log_path = folder / "server.log"
        self.process = None
        self._groups = []

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        """Start, or start again on the same port and data, and wait until it is ready."""
        self.launch()
        wait_until(self._ready, "the server to be ready")
        return self

    def launch(self):
        _build_pages_once()
        flags = ["--port", self.port, "--config", self.config, *self.store_flags, *self.arguments]
        command = list(map(str, [*(self.program or [BACCARAT]), "serve", *flags]))
        with self.log_path.open("a") as log, Path(os.devnull).open() as nothing:
            if FORKING:
                self.process = ForkedProcess(command, nothing, log, log)
            else:
                self.process = subprocess.Popen(
                    command, stdout=log, stderr=log, start_new_session=True
                )
        self._groups.append(self.process.pid)

    def stop(self, how=signal.SIGTERM):
        """Signal the server alone, and return its exit status."""
        self.process.send_signal(how)
        return self.process.wait(30)

    def kill(self):
        self.stop(signal.SIGKILL)

    def get(self, path):
        """The status and the body of a page."""
        try:
            with urllib.request.urlopen(self.url + path, timeout=30) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    def close(self):
        """End every process that this server started, orphans too."""
        for group in self._groups:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)
        with contextlib.suppress(FileNotFoundError, ProcessLookupError, ValueError):
            os.kill(int((self.data / "redis.pid").read_text()), signal.SIGKILL)
        if self.process:
            self.process.wait()

    def _ready(self):
        assert self.process.poll() is None, self.log
        with contextlib.suppress(OSError):
            return self.get("/readyz")[0] == 200
