"""Shares jobs out among processes. Each has one at a time, which keeps the memory constant."""

from collections import deque
from collections.abc import Generator, Iterable
from functools import partial
from multiprocessing.connection import Connection

from baccarat_client import workers
from baccarat_client.simulation.plan import Job, Plan
from baccarat_client.simulation.worker import Played, Worker
from baccarat_protocol.errors import BaccaratError


def share_out(plan: Plan, jobs: Iterable[Job]) -> Generator[Played, None, None]:
    """The outcomes, in the order of the jobs."""
    busy: deque[Connection] = deque()
    try:
        with workers.started([partial(_work, plan)] * plan.workers) as idle:
            for job in jobs:
                played = None if idle else _outcome(busy[0])
                busy.append(idle.pop() if idle else busy.popleft())
                busy[-1].send(job)
                if played:
                    yield played
            yield from map(_outcome, busy)
    except (EOFError, ConnectionError):
        raise BaccaratError("a worker died: try the strategy without --workers") from None


def _outcome(pipe: Connection) -> Played:
    outcome: Played | BaccaratError = pipe.recv()
    if isinstance(outcome, BaccaratError):
        raise outcome
    return outcome


def _work(plan: Plan, parent: Connection) -> None:
    worker = Worker(plan)
    while True:
        try:
            outcome: Played | BaccaratError = worker.play(parent.recv())
        except BaccaratError as error:
            outcome = error
        # This process is killed when the run ends, and a strategy may have printed.
        print(end="", flush=True)
        parent.send(outcome)
