"""The C driver's clients, seen from Python. driver/main.c lists the commands."""

import time

import msgspec

from tests.benchmarks.processes import LOAD_CORE, PATIENCE_SECONDS, Child, TrialFailed
from tests.benchmarks.tools import driver_program


class Counts(msgspec.Struct, frozen=True):
    """Totals so far, and ack latencies since the last answer. Times are in milliseconds.

    `restored` counts the players whose latest snapshot held their last acknowledged bet.
    """

    at: float
    seated: int
    bets: int
    acks: int
    refusals: int
    last_refusal: str
    wrong_acks: int
    restored: int
    gaps: int
    wrong_places: int
    retries: int
    messages: int
    bytes: int
    p50: float
    p99: float
    slowest: float


class Wave(msgspec.Struct, frozen=True):
    """An event that has reached everyone at its table, between the times `first` and `last`.

    `messages` and `bytes` are all that the crowd had received by then.
    """

    type: str = msgspec.field(name="wave")
    table: int
    round: int
    heard: int
    first: float
    last: float
    closes_at: int
    messages: int
    bytes: int


class Crowd(Child):
    """`size` players or spectators, spread evenly over the tables. `waves` has all read so far."""

    def __init__(self, dialect, port, log_path, size, role, tables=1):
        command = [driver_program(), dialect, port, size, tables, role]
        super().__init__("the driver", command, LOAD_CORE, log_path)
        self.size = size
        self.waves = []

    def do(self, command):
        self.write(f"{command}\n".encode())
        counts = self._read_until(lambda line: isinstance(line, Counts))
        if counts.wrong_acks:
            raise TrialFailed(f"{counts.wrong_acks} acks did not match their bets")
        return counts

    def seat(self, count=None):
        return self.do(f"seat {count or self.size}")

    def next_wave(self, *types):
        return self._read_until(lambda line: isinstance(line, Wave) and line.type in types)

    def _read_until(self, wanted):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not wanted(line := self._parse(self.read_line(deadline))):
            pass
        return line

    def _parse(self, text):
        line = msgspec.json.decode(text, type=Wave if text.startswith('{"wave"') else Counts)
        if isinstance(line, Wave):
            self.waves.append(line)
        return line
