"""A run so far: the processes' ticks, merged second by second."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec import Struct

from baccarat_client.load.plan import Plan
from baccarat_client.load.tally import Tally
from baccarat_client.load.worker import Tick


class Second(Struct, frozen=True):
    """A second, measured or not. `generator_cpu` is the busiest process's share of a core."""

    second: int
    online: int
    bets: int
    events: int
    refusals: int
    generator_cpu: float
    latency_ms: dict[str, dict[str, float]]


@dataclass(slots=True)
class Record:
    """`played` is how long bots could bet, warm-up and all. `problems` cut the run short."""

    plan: Plan
    started_at: str
    total: Tally = field(default_factory=Tally)
    unmeasured: Tally = field(default_factory=Tally)
    timeline: list[Second] = field(default_factory=list)
    played: float = 0
    unfinished: int = 0
    interrupted: bool = False
    problems: list[str] = field(default_factory=list)

    @property
    def measured_seconds(self) -> float:
        return max(0, self.played - self.plan.measured_from)

    @property
    def rounds(self) -> int:
        """At the table that had fewest, of those that have a bot."""
        plan, by_table = self.plan, Counter(table for table, _ in self.total.rounds)
        tables = plan.tables[: plan.players + plan.spectators]
        return min((by_table[table] for table in tables), default=0)

    def add_second(self, ticks: list[Tick]) -> None:
        merged = Tally()
        for tick in ticks:
            self.total.add(tick.tally)
            self.unmeasured.add(tick.unmeasured)
            merged.add(tick.tally)
            merged.add(tick.unmeasured)
            self.unfinished += tick.unfinished or 0
        self.timeline.append(
            Second(
                second=ticks[0].second,
                online=sum(tick.online for tick in ticks),
                bets=merged.counts["bets"],
                events=merged.counts["events"],
                refusals=merged.refusals.total(),
                generator_cpu=round(max(tick.cpu for tick in ticks), 3),
                latency_ms={name: seen.summary() for name, seen in merged.latencies.items()},
            )
        )
