"""Runs `baccarat`, or a script, in a real process that is forked with its imports already done."""

import atexit
import contextlib
import json
import os
import resource
import select
import signal
import socket
import subprocess
import tempfile
import threading
from functools import cache
from pathlib import Path

# Python reads these as it starts, so each set of values has a fork server of its own.
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ")
_CONNECTING = threading.Lock()


class ForkedProcess:
    """Like a `Popen` with `start_new_session`. Any thread may wait for it.

    The command is a virtual environment's `baccarat`, or its `python` and a script.
    """

    def __init__(self, command, stdin, stdout, stderr, cwd=None, env=None, open_files=None):
        python, variables = Path(command[0]).with_name("python"), dict(env or os.environ)
        self.args = command
        self.returncode = None
        self._reading = threading.Lock()
        self._channel, theirs = socket.socketpair()
        at_start = frozenset(v for v in variables.items() if v[0].startswith(_READ_AT_START))
        with theirs, _CONNECTING:
            descriptors = [each.fileno() for each in (theirs, stdin, stdout, stderr)]
            socket.send_fds(_fork_server(python, at_start), [b"."], descriptors)
        request = {
            "program": command[1:] if Path(command[0]).stem.startswith("python") else command,
            "folder": str(cwd or Path.cwd()),
            "variables": variables,
            "open_files": open_files or resource.getrlimit(resource.RLIMIT_NOFILE),
        }
        self._channel.sendall(f"{json.dumps(request)}\n".encode())
        self.pid = self._read_number()

    def poll(self):
        with self._reading:
            if self.returncode is None and self._has_news(0):
                self.returncode = self._read_number()
        return self.returncode

    def wait(self, timeout=None):
        if not self._has_news(timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __del__(self):
        self._channel.close()

    def _has_news(self, seconds):
        watch = select.poll()
        watch.register(self._channel, select.POLLIN)
        return bool(watch.poll(seconds and seconds * 1000))

    def _read_number(self):
        """The process's id comes first, and then its exit status."""
        packed = self._channel.recv(4, socket.MSG_WAITALL)
        assert packed, "the fork server has died: see the captured standard error"
        return int.from_bytes(packed, signed=True)


def run_forked(command, timeout, input="", **options):
    """Like `subprocess.run` with its output captured as text."""
    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(tempfile.TemporaryFile("w+")) for _ in range(3)]
        streams[0].write(input)
        streams[0].seek(0)
        process = ForkedProcess(command, *streams, **options)
        stack.callback(process.kill)
        status = process.wait(timeout)
        for stream in streams:
            stream.seek(0)
        return subprocess.CompletedProcess(command, status, streams[1].read(), streams[2].read())


@cache
def _fork_server(python, at_start):
    """A socket to a new fork server, which ends when this process does."""
    ours, theirs = socket.socketpair()
    program = Path(__file__).with_name("fork_server.py")
    others = {v for v in os.environ.items() if not v[0].startswith(_READ_AT_START)}
    with theirs:
        # -P keeps this folder's redis.py from hiding the library.
        process = subprocess.Popen(
            [python, "-P", program, str(theirs.fileno())],
            env=dict(others | at_start),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours
