"""The real programs that tests run. One that cannot be found or installed fails the run."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from baccarat_server.embedded.programs import find_program


@cache
def program(name, package=None):
    """The path of a program from PATH or conda-forge. It may be called from a running loop."""
    with ThreadPoolExecutor(1) as thread:
        return str(thread.submit(asyncio.run, find_program(name, package or name)).result())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=60):
    """Poll for something outside this process that sends no event."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return outcome
