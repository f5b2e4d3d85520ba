"""The server that leads every table is killed, and each table falls due before its lease ends."""

import signal
import time

from tests.benchmarks.contenders import OURS
from tests.benchmarks.processes import cpu_seconds
from tests.harness.metrics import reads
from tests.harness.programs import wait_until

TITLE = "Takeover of {tables:,} tables that are all due"
CONTENDERS = (OURS,)

PAUSE_SECONDS = 1.5
# Long enough that the dead server is no longer asked to share, and well short of its lease.
THAW_SECONDS = 1.05


def trial(rig, plan):
    pace = dict.fromkeys(("betting_seconds", "card_seconds", "result_seconds"), PAUSE_SECONDS)
    rig.start(plan.tables, deal_when_empty=True, **pace)
    leader, successor = rig.server, rig.add_server()
    # A successor that ran would be given half of the tables beforehand.
    successor.server.process.send_signal(signal.SIGSTOP)
    wait_until(lambda: rig.redis.client.zcard("{baccarat}:processes") == 1, "one lease to end")
    reads(leader.server, tables_led=plan.tables)
    time.sleep(PAUSE_SECONDS)

    killed = time.monotonic()
    leader.kill()
    stuck = _seqs(rig, [f"t{number}" for number in range(plan.tables)])
    time.sleep(max(0, killed + THAW_SECONDS - time.monotonic()))
    before, first = cpu_seconds(successor.pid), None
    successor.server.process.send_signal(signal.SIGCONT)

    def all_have_moved():
        nonlocal stuck, first
        stuck = dict(stuck.items() & _seqs(rig, stuck).items())
        if len(stuck) < plan.tables:
            first = first or time.monotonic()
        return not stuck

    wait_until(all_have_moved, "every table to move on")
    return {
        "first_moved_seconds": first - killed,
        "all_moved_seconds": time.monotonic() - killed,
        "server_us": (cpu_seconds(successor.pid) - before) * 1e6 / plan.tables,
    }


def _seqs(rig, tables):
    asking = rig.redis.client.pipeline(transaction=False)
    for table in tables:
        asking.hget(f"{{baccarat}}:table:{table}", "seq")
    return dict(zip(tables, asking.execute(), strict=True))
