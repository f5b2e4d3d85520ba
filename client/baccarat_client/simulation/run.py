"""Runs a plan: deals the boards, has the jobs played, and adds them up in order."""

import contextlib
import time
from pathlib import Path

from baccarat_client.history.progress import progress
from baccarat_client.simulation.plan import Plan
from baccarat_client.simulation.processes import share_out
from baccarat_client.simulation.replay import replayed_boards
from baccarat_client.simulation.report import Report, make_report
from baccarat_client.simulation.shuffled import shuffled_boards
from baccarat_client.simulation.totals import Totals
from baccarat_client.simulation.worker import Worker
from baccarat_protocol.errors import BaccaratError


def simulate(plan: Plan) -> Report:
    started = time.monotonic()
    # Even with workers to do the playing, this finds a wrong name before they start.
    worker, source = Worker(plan), plan.source
    boards = (
        replayed_boards(source) if isinstance(source, Path) else shuffled_boards(source, plan.seed)
    )
    jobs = plan.jobs(boards)
    outcomes = share_out(plan, jobs) if plan.workers > 1 else (worker.play(job) for job in jobs)
    totals, shoes = [Totals() for _ in plan.strategies], 0
    rules: dict[str, None] = {}
    with contextlib.closing(outcomes), progress("Playing", plan.hands) as show:
        for played in outcomes:
            if plan.csv:
                _write(plan.csv, played.csv, append=totals[0].hands > 0)
            shoes += played.shoes
            rules |= dict.fromkeys(played.rules)
            for so_far, later in zip(totals, played.totals, strict=True):
                so_far.add(later)
            show(totals[0].hands)
    return make_report(plan, ", ".join(rules), shoes, totals, time.monotonic() - started)


def _write(path: Path, text: str, append: bool) -> None:
    try:
        with path.open("a" if append else "w", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise BaccaratError(f"cannot write {path}: {error.strerror}") from None
