"""The load bots, run in this process until they have seen what a test is about."""

import asyncio
import time
from dataclasses import replace
from itertools import cycle

import pytest

from baccarat_client.load import worker
from baccarat_client.load.plan import Plan
from baccarat_client.load.record import Record
from baccarat_client.load.report import make_report
from baccarat_client.load.scenarios import SCENARIOS, Scenario
from baccarat_client.load.shared import Shared
from baccarat_client.sdk import Address
from baccarat_client.sdk.clock import StoreClock
from tests.client.relay import CUT, with_card_swapped
from tests.client.tables import paced, player_wins


class AtOnce(Scenario):
    def moment_to_bet(self, start, *_):
        return start


class Run:
    """A worker and its parent, which tells it to wind down once `until(counts)` holds."""

    def __init__(self, server, until=lambda counts: counts["settlements"] >= 3, **settings):
        address = Address.parse(server.url)
        plan = Plan(
            address=address,
            tables=(address.table or "main",),
            invite=None,
            players=1,
            spectators=0,
            slow_readers=0,
            scenario=AtOnce("at-once", ""),
            strategy="flat",
            deal=True,
            ramp_up=0,
            warm_up=0,
            duration=60,
            grace=30,
            processes=1,
            encoding="msgpack",
            seed=0,
        )
        self.record, self.until = Record(replace(plan, **settings), ""), until
        self.shared = Shared(self.record.plan, StoreClock(), time.monotonic())

    @property
    def counts(self):
        return self.record.total.counts + self.shared.tally.counts

    def poll(self):
        return self.until(self.counts)

    def send(self, tick):
        self.record.add_second([tick])

    async def report(self):
        await worker.Worker(self.shared, 0, self).run()
        assert self.poll(), self.counts
        return make_report(self.record, [])


@pytest.fixture
async def wire(place, relay):
    return await relay(place)


@pytest.mark.table(betting_seconds=2)
async def test_last_second_bets_come_in_the_last_second(wire):
    lead_times, closes = [], {}

    def note_deadline(message):
        if message.get("closes_at"):
            closes[message["round"]] = message["closes_at"]
        return [message]

    def note_bet(message):
        if message["type"] == "bet":
            lead_times.append(closes[message["round"]] - time.time() * 1000)
        return [message]

    wire.down, wire.up = note_deadline, note_bet
    settings = {"players": 10, "scenario": SCENARIOS["last-second"], "deal": False}
    await Run(wire, lambda _: len(lead_times) >= 10, **settings).report()
    assert max(lead_times) < 1100


@player_wins(min_bet=1000, max_bet=1000)
async def test_broke_bots_rebuy_and_one_whose_answer_is_lost_is_counted_once(wire):
    granted = []

    def lose_the_first(message):
        if message["type"] == "ok" and "balance" in message:
            granted.append(message)
            if len(granted) == 1:
                return [CUT]
        return [message]

    wire.down = lose_the_first
    run = Run(wire)
    report = await run.report()
    after_the_end = run.record.unmeasured.counts["rebuys"]
    assert report.failures == [] and report.counts["rebuys"] + after_the_end == len(granted) > 1


async def test_bots_leave_at_the_end(wire):
    assert (await Run(wire, players=3).report()).passed
    assert len(wire.sent("leave")) == 3


async def test_a_lost_answer_is_asked_for_again(wire):
    wire.once("bet_ok", lambda _: [CUT])
    report = await Run(wire, players=4).report()
    assert report.failures == [] and report.counts["disconnects"] == 1
    assert report.counts["bets"] == report.counts["settlements"]


async def test_a_late_deal_is_not_a_refusal(wire):
    wire.once("ready", lambda ready: [{**ready, "round": 0}, ready], "up")
    report = await Run(wire).report()
    assert report.passed and not report.refusals


async def test_unknown_events_and_fields_are_no_fault(wire):
    def newer(message):
        if message["type"] == "betting_closed":
            return [{"type": "gossip"}, {**message, "type": "gong"}]
        return [{**message, "novelty": 1}]

    wire.down = newer
    report = await Run(wire, spectators=2).report()
    assert report.failures == [] and report.counts["disconnects"] == 0


def overpaid(settled):
    return [{**settled, "returned": settled["returned"] + 1, "balance": settled["balance"] + 1}]


@pytest.mark.parametrize(
    ("type", "change", "fault"),
    [
        ("card", lambda _: [], "gaps"),
        ("settled", overpaid, "wrong_balances"),
        ("settled", lambda _: [], "wrong_balances"),
        ("bet_ok", lambda ack: [{**ack, "balance": ack["balance"] - 100}], "wrong_balances"),
        ("result", lambda result: [with_card_swapped(result)], "failed_proofs"),
        ("bet_ok", lambda ack: [{**ack, "rev": "one"}], "bad_messages"),
    ],
)
async def test_a_fault_always_fails_the_run_and_stops_no_bot(wire, type, change, fault):
    wire.once(type, change)
    report = await Run(wire).report()
    assert not report.passed and report.counts[fault] > 0
    assert (report.counts["balances_checked"], report.counts["unsettled"]) == (1, 0)


async def test_a_repeated_event_is_not_acted_on_twice(wire):
    wire.once("betting_open", lambda event: [event, event])
    counts = (await Run(wire).report()).counts
    assert (counts["gaps"], counts["missed_windows"]) == (1, 0)


async def test_proofs_are_still_checked_after_a_gap(wire):
    def cheat(message):
        if message["type"] == "card" and message["round"] == 1:
            return []
        later = message["type"] == "result" and message["round"] > 1
        return [with_card_swapped(message) if later else message]

    wire.down = cheat
    counts = (await Run(wire).report()).counts
    assert counts["gaps"] and counts["failed_proofs"]


async def test_dropping_the_connection_does_not_hide_a_swap(wire):
    def cheat(message):
        if message["type"] == "result" and message["round"] == 1:
            return [CUT]
        if message["type"] == "snapshot":
            return [{**message, "result": None}]
        if message["type"] == "round":
            return [{**message, "outcome": with_card_swapped(message["outcome"])}]
        return [message]

    wire.down = cheat
    assert (await Run(wire).report()).counts["failed_proofs"]


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_short_and_long_bets_both_reach_the_server(place, encoding):
    sizes = cycle([1, 9])
    run = Run(place, encoding=encoding)
    run.shared.strategy = lambda now: dict.fromkeys(now.view.spots[: next(sizes)], 100)
    report = await run.report()
    assert report.passed and not report.refusals and not report.counts["disconnects"]


async def test_stakes_that_cannot_be_sent_are_the_strategys_error(place):
    run = Run(place, lambda counts: counts["strategy_errors"] >= 2)
    run.shared.strategy = lambda _: {"x" * 5000: 100}
    assert (await run.report()).counts["disconnects"] == 0


@pytest.mark.parametrize("comes_back", [True, False])
async def test_a_server_killed_during_the_run(serve, monkeypatch, comes_back):
    server = serve(paced(0.5))
    run = Run(server, lambda _: False, players=5, deal=False)
    report = asyncio.create_task(run.report())
    while run.counts["bets"] < 5:
        await asyncio.sleep(0.02)
    server.kill()
    if comes_back:
        await asyncio.to_thread(server.start)
        settled = run.counts["settlements"]
        run.until = lambda counts: counts["settlements"] >= settled + 10
    else:
        monkeypatch.setattr(worker, "SERVER_GONE_SECONDS", 0.1)
        run.until = lambda counts: counts["disconnects"] == 5
    report = await report
    assert (report.counts["wrong_balances"], report.counts["gaps"]) == (0, 0)
    assert report.passed == comes_back
    assert comes_back or "5 of 5 bots could not be checked" in report.failures[0]


@player_wins
async def test_the_warm_up_is_in_the_timeline_and_in_no_figure(wire):
    run = Run(wire, strategy="martingale", warm_up=3600)

    def measure_from_round_3(message):
        if message["type"] == "betting_open" and message["round"] == 3:
            run.shared.begin = time.monotonic()
        return [message]

    wire.down = measure_from_round_3
    report = await run.report()
    counts, latency, bets = report.counts, report.latency_ms, len(wire.sent("bet"))
    assert counts["bets"] == counts["settlements"] == latency["ack"]["count"] == bets - 2
    assert latency["settlement"]["count"] == bets - 2 <= report.rounds
    assert report.profit == report.staked == 500 * (bets - 2)
    assert sum(second.bets for second in report.timeline) == bets
    assert counts["joined"] == latency["connect"]["count"] == 1
    assert not any("rounds" in warning for warning in report.warnings)


async def test_a_fault_in_the_warm_up_still_fails_and_too_few_rounds_are_warned_of(wire):
    wire.once("result", lambda result: [with_card_swapped(result)])
    report = await Run(wire, lambda counts: counts["failed_proofs"], warm_up=3600).report()
    assert not report.passed and (report.rounds, report.counts["bets"]) == (0, 0)
    assert "cover 0 of a table's rounds" in report.warnings[0]
