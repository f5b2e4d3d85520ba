"""Imports the product once, and then forks a process to run each program that it is sent.

Importing is most of the cost of a short command. `forked.py` starts this and talks to it.
"""

import atexit
import contextlib
import gc
import gettext
import importlib
import io
import json
import os
import pkgutil
import resource
import runpy
import signal
import socket
import sys
from functools import cache

PACKAGES = ("baccarat_protocol", "baccarat_server", "baccarat_client")
# Slow to import, and run only on a terminal of its own.
LEFT_OUT = "baccarat_client.terminal"


def import_all(name):
    package = importlib.import_module(name)
    for module in pkgutil.iter_modules(getattr(package, "__path__", []), f"{name}."):
        if module.name != LEFT_OUT:
            import_all(module.name)


def fill_caches():
    """What each command would work out again: its parser's patterns, and redis-py's version."""
    gettext.find = cache(gettext.find)
    sys.argv = ["baccarat", "--help"]
    with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
        sys.modules["baccarat_server.__main__"].main()
    sys.modules["redis.asyncio"].Connection()


def fork_for_each_request(requests):
    """Returns only in a forked process, with the descriptors that came with its request."""
    callers = {}

    def report_exits(*_):
        with contextlib.suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                with callers.pop(ended[0]) as caller, contextlib.suppress(OSError):
                    caller.sendall(os.waitstatus_to_exitcode(ended[1]).to_bytes(4, signed=True))

    signal.signal(signal.SIGCHLD, report_exits)
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
        if pid := os.fork():
            callers[pid] = socket.socket(fileno=descriptors[0])
            for stream in descriptors[1:]:
                os.close(stream)
        else:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for caller in callers.values():
                caller.close()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])
        if not pid:
            return descriptors
    sys.exit()


def take_on(channel, *streams):
    os.setsid()
    with socket.socket(fileno=channel) as caller, caller.makefile() as lines:
        request = json.loads(lines.readline())
        caller.sendall(os.getpid().to_bytes(4))
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(request["folder"])
    os.environ.clear()
    os.environ.update(request["variables"])
    resource.setrlimit(resource.RLIMIT_NOFILE, request["open_files"])
    sys.argv = request["program"]


def main():
    requests, status = socket.socket(fileno=int(sys.argv[1])), None

    # This runs after every other exit handler. Freeing the objects would copy each shared page.
    @atexit.register
    def leave_without_freeing():
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
        if isinstance(status, int):
            os._exit(status)

    gc.disable()
    for package in PACKAGES:
        import_all(package)
    fill_caches()
    # Otherwise each process would copy every page, as its collector looked through them.
    gc.freeze()
    gc.enable()
    with requests:
        descriptors = fork_for_each_request(requests)
    take_on(*descriptors)
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as leaving:
        status = leaving.code
        raise


if __name__ == "__main__":
    main()
