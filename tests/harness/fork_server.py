"""Imports the product once, and then forks a process to run each command that it is sent.

Importing is most of the cost of a short command. `forked.py` starts this and talks to it.
"""

import contextlib
import gc
import importlib
import json
import os
import pkgutil
import resource
import runpy
import signal
import socket
import sys

PACKAGES = ("baccarat_protocol", "baccarat_server", "baccarat_client")
# Slow to import, and run only on a terminal of its own.
LEFT_OUT = "baccarat_client.terminal"


def import_all(name):
    package = importlib.import_module(name)
    for module in pkgutil.iter_modules(getattr(package, "__path__", []), f"{name}."):
        if module.name != LEFT_OUT:
            import_all(module.name)


def reap(*_):
    """Ignoring the signal would reap them too, but leave their CPU time out of the run's."""
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def fork_for_each_request(requests):
    """Returns only in a forked process, with the descriptors that came with its request."""
    signal.signal(signal.SIGCHLD, reap)
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
        if not os.fork():
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            return descriptors
        for descriptor in descriptors:
            os.close(descriptor)
    sys.exit()


def fork_and_report(caller):
    """Returns only in the command's process. Its parent stays to tell the caller how it ended."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        try:
            caller.sendall(status.to_bytes(4, signed=True))
        finally:
            os._exit(0)
    os.setsid()
    caller.sendall(os.getpid().to_bytes(4))


def take_on(request, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(request["folder"])
    os.environ.clear()
    os.environ.update(request["variables"])
    resource.setrlimit(resource.RLIMIT_NOFILE, request["open_files"])
    sys.argv = request["command"]


def main():
    for package in PACKAGES:
        import_all(package)
    # Otherwise each process would copy every page, as its collector looked through them.
    gc.freeze()
    with socket.socket(fileno=int(sys.argv[1])) as requests:
        channel, *streams = fork_for_each_request(requests)
    with socket.socket(fileno=channel) as caller:
        with caller.makefile() as lines:
            request = json.loads(lines.readline())
        fork_and_report(caller)
    take_on(request, streams)
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
