"""The processes among which `load` and `simulate` share their work."""

import contextlib
import multiprocessing
import signal
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import Connection

Work = Callable[[Connection], None]


@contextlib.contextmanager
def started(works: Iterable[Work]) -> Iterator[list[Connection]]:
    """Runs each in a process of its own, and gives the pipes to them. Leaving kills them all."""
    context = multiprocessing.get_context("spawn")
    pipes, processes = [], []
    try:
        for work in works:
            ours, theirs = context.Pipe()
            process = context.Process(target=_run, args=(work, theirs))
            process.start()
            theirs.close()
            pipes.append(ours)
            processes.append(process)
        yield pipes
    finally:
        for process in processes:
            process.kill()
            process.join()


def _run(work: Work, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    try:
        work(parent)
    except* (EOFError, ConnectionError):
        pass  # The parent is gone.
