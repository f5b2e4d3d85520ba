"""Each scenario has a TITLE, its CONTENDERS, and a `trial(rig, plan)` that returns figures.

A long or steady one has MOST_REPEATS. Its IN_EVERY_RUN are measured `plan.runs` times over.
"""

from tests.benchmarks.scenarios import (
    bets,
    contest,
    everything,
    last_second,
    page_bytes,
    phone,
    quiet_table,
    reactions,
    readers,
    reconnect,
    sharing,
    spectators,
    squeeze,
    tables,
    takeover,
)

SCENARIOS = {
    "bets": bets,
    "spectators": spectators,
    "last-second": last_second,
    "reconnect": reconnect,
    "contest": contest,
    "tables": tables,
    "readers": readers,
    "reactions": reactions,
    "quiet-table": quiet_table,
    "takeover": takeover,
    "sharing": sharing,
    "page-bytes": page_bytes,
    "phone": phone,
    "squeeze": squeeze,
    "everything": everything,
}
