"""Plays jobs, in the command's own process or in one of its workers."""

from dataclasses import dataclass

from baccarat_client.bots.strategies import find_strategy
from baccarat_client.simulation.mistakes import explain
from baccarat_client.simulation.plan import Job, Plan
from baccarat_client.simulation.seat import Mistake, Seat
from baccarat_client.simulation.spreadsheet import csv_rows
from baccarat_client.simulation.totals import Log, Totals, total_up
from baccarat_protocol.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Played:
    """A job's outcome. `shoes` counts those that start in it, and `totals` is by strategy."""

    shoes: int
    rules: list[str]
    totals: list[Totals]
    csv: str


class Worker:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._strategies = {name: find_strategy(name) for name in plan.strategies}
        self._seats = {name: Seat(plan, each) for name, each in self._strategies.items()}

    def play(self, job: Job) -> Played:
        plan = self._plan
        logs = [self._play_seat(name, job) for name in plan.strategies]
        shoes = {shoe for board in job.boards for shoe in board.shoes[: job.stop - board.first]}
        return Played(
            shoes=len(shoes - set(job.boards[0].shoes[: job.start - job.boards[0].first])),
            rules=list(dict.fromkeys(_named(board.rules) for board in job.boards)),
            totals=[total_up(log, logs[0]) for log in logs],
            csv=csv_rows(plan, job, logs) if plan.csv else "",
        )

    def _play_seat(self, name: str, job: Job) -> Log:
        try:
            return self._seats[name].play(job)
        except Mistake as mistake:
            raise explain(
                name,
                self._strategies[name],
                mistake,
                lambda fresh: Seat(self._plan, fresh).play(job),
            ) from None


def _named(rules: Rules) -> str:
    return f"{rules.name} (cards entered by a person)" if rules.real_cards else rules.name
