"""A run so far: the processes' ticks, merged second by second."""

from dataclasses import dataclass, field

from msgspec import Struct

from baccarat_client.load.plan import Plan
from baccarat_client.load.tally import Tally
from baccarat_client.load.worker import Tick


class Second(Struct, frozen=True):
    """One second of a run. `generator_cpu` is the busiest process's share of a core."""

    second: int
    online: int
    bets: int
    events: int
    refusals: int
    generator_cpu: float
    latency_ms: dict[str, dict[str, float]]


@dataclass(slots=True)
class Record:
    """`played` is how long bots could bet, and `problems` are what cut the run short."""

    plan: Plan
    started_at: str
    total: Tally = field(default_factory=Tally)
    timeline: list[Second] = field(default_factory=list)
    played: float = 0
    unfinished: int = 0
    interrupted: bool = False
    problems: list[str] = field(default_factory=list)

    def add_second(self, ticks: list[Tick]) -> None:
        merged = Tally()
        for tick in ticks:
            merged.add(tick.tally)
            self.unfinished += tick.unfinished or 0
        self.total.add(merged)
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
