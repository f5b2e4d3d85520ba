"""How large and how long each scenario is. The defaults are the sizes that the goals name."""

from dataclasses import dataclass, field, fields, replace


def _option(default, help, scales=False):
    return field(default=default, metadata={"help": help, "scales": scales})


@dataclass(frozen=True)
class Plan:
    repeats: int = _option(3, "trials of each contender in each scenario")
    runs: int = _option(3, "runs of that many trials, for the bet rates of ours and of Colyseus")
    connections: int = _option(1000, "players who bet flat out", scales=True)
    warm_up: float = _option(2.0, "seconds of flat-out betting or reading before measuring")
    seconds: float = _option(3.0, "seconds of flat-out betting that are measured")
    crowd: int = _option(10_000, "spectators, last-second bettors or reconnectors", scales=True)
    contest_window: float = _option(4.0, "seconds of betting on each hand of a contest")
    cards: int = _option(7, "broadcasts that are measured in a trial")
    tables: int = _option(1000, "tables of 7 players", scales=True)
    table_seconds: float = _option(30.0, "seconds that the tables are measured for; a round is 28")
    readers: int = _option(450, "connections in a flood of reads", scales=True)
    hands: int = _option(500, "hands in the history that they read", scales=True)
    flood_seconds: float = _option(6.0, "seconds that each flood of reads is measured for")
    windows: int = _option(40, "betting windows that are timed at the quiet table")
    shared_tables: int = _option(300, "tables that three servers share", scales=True)
    page_rounds: int = _option(3, "rounds whose bytes are counted")
    book_rounds: int = _option(
        50, "rounds that the crowd has bet on in the large house", scales=True
    )

    @classmethod
    def sizes(cls):
        return [option.name for option in fields(cls) if option.metadata["scales"]]

    def scaled(self, factor):
        sizes = {name: max(1, round(getattr(self, name) * factor)) for name in self.sizes()}
        return replace(self, **sizes)
