"""What `baccarat load` measures and reports of a contest, with no server."""

from msgspec.structs import replace

from baccarat_client.load.entrant import Entrant
from baccarat_client.load.page import render_page
from baccarat_client.load.plan import Plan
from baccarat_client.load.record import Record
from baccarat_client.load.report import make_report
from baccarat_client.load.scenarios import SCENARIOS
from baccarat_client.load.shared import Shared
from baccarat_client.load.tally import LATENCIES, Tally
from baccarat_client.load.worker import Tick
from baccarat_client.sdk import Address
from baccarat_client.sdk.clock import StoreClock
from baccarat_protocol.game.rules import rule_set
from baccarat_protocol.wire.events import ShoeStarted
from baccarat_protocol.wire.replies import Contest
from baccarat_protocol.wire.view import first_view

PLAN = Plan(
    address=Address.parse("localhost"),
    tables=("main",),
    invite=None,
    players=1,
    spectators=0,
    slow_readers=0,
    scenario=SCENARIOS["contest"],
    strategy="flat",
    deal=False,
    ramp_up=0,
    warm_up=0,
    duration=1,
    grace=0,
    processes=1,
    encoding="json",
    seed=0,
)


def test_the_page_has_every_latency_that_a_contest_measures():
    record, tally = Record(PLAN, "2026-01-01T00:00:00+00:00", played=1), Tally()
    for latency in LATENCIES:
        tally.time(latency, 0.01)
    record.add_second([Tick(1, tally, Tally(), online=1, cpu=0.1)])
    page = render_page(make_report(record, []))
    assert all(f"<th>{latency.replace('_', ' ')}<small>" in page for latency in LATENCIES)


async def test_the_start_is_timed_once_even_if_a_snapshot_stands_in_for_its_event():
    shared = Shared(PLAN, StoreClock(), start=0)
    bot = Entrant(shared, PLAN.assignments(0)[0])
    before = first_view(ShoeStarted("main", 1, 1, 0, rule_set(None), (), {}, "", "", None, ""))
    after = replace(before, contest=Contest(1, 8, 1000, 3, round(shared.clock.now()), 0, 0))
    for snapshot in (before, before, after, after):
        bot.tell(snapshot)
    assert shared.tally.latencies["contest_start"].count == 1
