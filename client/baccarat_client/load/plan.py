"""What a run is to do, and what each bot does."""

from dataclasses import dataclass
from typing import Literal

from baccarat_client.load.scenarios import Scenario
from baccarat_client.sdk import Address

Role = Literal["player", "spectator", "slow_reader"]


@dataclass(frozen=True, slots=True)
class Assignment:
    """One bot. It arrives `arrives` seconds into the run."""

    number: int
    role: Role
    table: str
    arrives: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """Times are in seconds. The run is `ramp_up`, `warm_up`, `duration`, then at most `grace`."""

    address: Address
    tables: tuple[str, ...]
    invite: str | None
    players: int
    spectators: int
    slow_readers: int
    scenario: Scenario
    strategy: str
    deal: bool
    ramp_up: float
    warm_up: float
    duration: float
    grace: float
    processes: int
    encoding: str
    seed: int
    hands: int = 0

    @property
    def bots(self) -> int:
        return self.players + self.spectators + self.slow_readers

    @property
    def measured_from(self) -> float:
        return self.ramp_up + self.warm_up

    def assignments(self, process: int) -> list[Assignment]:
        """A process's share. Every role is spread over all the tables and the whole ramp."""
        roles: dict[Role, int] = {
            "player": self.players,
            "spectator": self.spectators,
            "slow_reader": self.slow_readers,
        }
        bots = [(role, index, size) for role, size in roles.items() for index in range(size)]
        return [
            Assignment(
                number, role, self.tables[number % len(self.tables)], self.ramp_up * index / size
            )
            for number, (role, index, size) in enumerate(bots)
            if number % self.processes == process
        ]
