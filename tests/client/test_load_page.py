"""The HTML report of `baccarat load`."""

from baccarat_client.load.page import render_page
from baccarat_client.load.plan import Plan
from baccarat_client.load.record import Record
from baccarat_client.load.report import make_report
from baccarat_client.load.scenarios import SCENARIOS
from baccarat_client.load.tally import LATENCIES, Tally
from baccarat_client.load.worker import Tick
from baccarat_client.sdk import Address


def test_the_page_has_every_latency_that_a_contest_measures():
    plan = Plan(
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
    record, tally = Record(plan, "2026-01-01T00:00:00+00:00", played=1), Tally()
    for latency in LATENCIES:
        tally.time(latency, 0.01)
    record.add_second([Tick(1, tally, Tally(), online=1, cpu=0.1)])
    page = render_page(make_report(record, []))
    assert all(f"<th>{latency.replace('_', ' ')}<small>" in page for latency in LATENCIES)
