"""Two servers join a first, and one of them leaves, while every table is played at."""

import time

from tests.benchmarks.contenders import OURS
from tests.benchmarks.processes import TrialFailed
from tests.harness.metrics import scrape
from tests.harness.programs import wait_until

TITLE = "{shared_tables:,} tables shared among three servers"
CONTENDERS = (OURS,)
MOST_REPEATS = 1

NEARLY_EVEN_PERCENT = 30
# Fewer could not be split that evenly.
FEWEST_TABLES = 6
SETTLING_SECONDS = 2


def trial(rig, plan):
    tables = max(plan.shared_tables, FEWEST_TABLES)
    rig.start(tables, betting_seconds=4, card_seconds=0.5, result_seconds=1)
    crowd = rig.crowd(tables, "players")
    crowd.do("play 3500 500")
    crowd.seat()
    servers = [rig.server, rig.add_server(), rig.add_server()]
    joined = _seconds_to_even_out(servers, tables)
    time.sleep(SETTLING_SECONDS)
    uneven = _percent_from_even(servers, tables)
    servers.pop().server.stop()
    left = _seconds_to_even_out(servers, tables)
    time.sleep(SETTLING_SECONDS)

    counts = crowd.do("stop")
    if counts.refusals or counts.gaps:
        raise TrialFailed(f"{counts.refusals} refusals {counts.last_refusal}, {counts.gaps} gaps")
    closes = [wave for wave in crowd.waves if wave.type == "betting_closed"]
    return {
        "uneven_percent": max(uneven, _percent_from_even(servers, tables)),
        "even_after_join_seconds": joined,
        "even_after_leave_seconds": left,
        "rounds_void": sum(wave.type == "round_void" for wave in crowd.waves),
        "close_worst_ms": max(wave.last - wave.closes_at for wave in closes),
    }


def _seconds_to_even_out(servers, tables):
    started = time.monotonic()
    wait_until(lambda: _percent_from_even(servers, tables) <= NEARLY_EVEN_PERCENT, "even shares")
    return time.monotonic() - started


def _percent_from_even(servers, tables):
    even = tables / len(servers)
    return max(abs(scrape(each.server)["baccarat_tables_led"] / even - 1) for each in servers) * 100
