"""A pipe that is full, as when whoever reads a log has stopped."""

import contextlib
import os


@contextlib.contextmanager
def full_pipe(path):
    """Makes a named pipe, and gives its reading end. A write to it blocks until that is read."""
    os.mkfifo(path)
    pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)
    try:
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(pipe, b"\n" * 4096)
        yield pipe
    finally:
        os.close(pipe)
        path.unlink()


def drain(pipe):
    """What is in the pipe now, without the newlines that filled it."""
    try:
        return os.read(pipe, 2**20).lstrip(b"\n").decode()
    except BlockingIOError:
        return ""


def start_with_output_to(server, path):
    log, server.log_path = server.log_path, path
    try:
        return server.start()
    finally:
        server.log_path = log
