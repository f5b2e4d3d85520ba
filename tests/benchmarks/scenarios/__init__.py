"""Each scenario has a TITLE, its CONTENDERS, and a `trial(rig, plan)` that returns figures."""

from tests.benchmarks.scenarios import bets, last_second, readers, reconnect, spectators, tables

SCENARIOS = {
    "bets": bets,
    "spectators": spectators,
    "last-second": last_second,
    "reconnect": reconnect,
    "tables": tables,
    "readers": readers,
}
