"""The ways a crowd can behave. This module imports nothing heavy, for `--help`."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    summary: str
    last_second: bool = False
    flat_out: bool = False
    storm: bool = False
    slow_readers: bool = False
    contest: bool = False

    def moment_to_bet(self, start: float, closes: float, stop: float, random: Random) -> float:
        """When to bet, in a window from `start` to `closes` of a run that ends at `stop`."""
        if self.flat_out:
            return start
        if self.last_second:
            span = min(1.0, closes - start)
            return closes - span * random.uniform(0.1, 1)
        return start + (min(closes, stop) - start) * random.uniform(0, 0.8)


SCENARIOS = {
    scenario.name: scenario
    for scenario in (
        Scenario("steady", "each player bets once a round, at a random moment"),
        Scenario("last-second", "everyone bets in the window's last second", last_second=True),
        Scenario("reconnect-storm", "halfway through, everyone drops and returns", storm=True),
        Scenario("slow-readers", "extra spectators stop reading for a time", slow_readers=True),
        Scenario("flat-out", "each player changes its bet as soon as it is taken", flat_out=True),
        Scenario("contest", "the players play a contest, and check its ranking", contest=True),
    )
}
