"""The real programs that tests run. One that cannot be found or installed fails the run."""

import asyncio
import contextlib
import fcntl
import os
import random
import socket
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from baccarat_server.embedded.programs import find_program

# Below the ports that the system gives to outgoing connections, which could otherwise take one
# while its server is down. So is a Redis cluster's second port, which is 10,000 higher.
_PORTS = range(12_000, 22_000)
_UNTRIED_PORTS = iter(random.sample(_PORTS, len(_PORTS)))


@cache
def program(name, package=None):
    """The path of a program from PATH or conda-forge. It may be called from a running loop."""
    with ThreadPoolExecutor(1) as thread:
        return str(thread.submit(asyncio.run, find_program(name, package or name)).result())


def free_port():
    """A port that no other test is given, in this run or in another, until this process ends."""
    for port in _UNTRIED_PORTS:
        with contextlib.suppress(OSError):
            fcntl.lockf(_port_claims(), fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
            socket.create_server(("127.0.0.1", port)).close()
            return port
    raise RuntimeError(f"every port in {_PORTS} is taken")


@cache
def _port_claims():
    """A lock on byte N of this file is a claim on port N."""
    return (Path(tempfile.gettempdir()) / f"baccarat-test-ports-{os.getuid()}").open("a")


def wait_until(condition, what, seconds=60):
    """Poll for something outside this process that sends no event, less often as time passes."""
    started = time.monotonic()
    while not (outcome := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, f"gave up waiting for {what}"
        time.sleep(min(0.02 + waited / 20, 0.25))
    return outcome
