"""`baccarat load`, as a command, against the real server."""

import asyncio
import json
import signal
import subprocess
from itertools import pairwise
from types import SimpleNamespace

import pytest

from tests.client.relay import with_card_swapped
from tests.client.tables import PRIVATE, paced
from tests.client.test_histogram import encoded_count
from tests.harness.programs import free_port
from tests.harness.server import BACCARAT, ON_DEAL, baccarat

BRIEF = "--players 4 --duration 1.5 --deal"


@pytest.fixture
def load(tmp_path):
    """Run the command to its end: `await load(server, flags)`."""

    async def run(server, flags, *more):
        path = tmp_path / "report.json"
        arguments = ("load", server.url, "--json", path, *flags.split(), *more)
        done = await asyncio.to_thread(baccarat, *arguments, cwd=tmp_path)
        assert "Traceback" not in done.stderr, done.stderr
        report = SimpleNamespace(**json.loads(path.read_text()))
        assert done.returncode == (0 if report.passed else 1)
        assert all(failure in done.stderr for failure in report.failures)
        return report

    return run


async def test_steady_play_over_tables_and_processes_is_all_counted(serve, load, sdk, tmp_path):
    server = serve(paced(0.5, "one", "two"))
    flags = "--players 20 --spectators 6 --duration 2 --ramp-up 0.3 --processes 2 --all-tables"
    report = await load(server, flags, "--html", "report.html", "--fail-if", "ack.p99>100s")
    counts, latency = report.counts, report.latency_ms
    assert report.failures == []
    assert counts["joined"] == latency["connect"]["count"] == 26
    assert counts["balances_checked"] == 20
    assert counts["bets"] == latency["ack"]["count"] == counts["settlements"] > 0
    assert counts["bets"] <= sum(second["bets"] for second in report.timeline)
    assert (report.seconds, report.bets_per_second) == (2, counts["bets"] / 2)
    assert encoded_count(report.histograms["ack"]) == counts["bets"]
    for name in ("connect", "ack", "event", "settlement"):
        assert 0 < latency[name]["p50"] <= latency[name]["p99.9"] <= latency[name]["max"]
    reader = await sdk(server)
    for table in ("one", "two"):
        assert len((await reader.history_page(table)).events) > 1
    page = (tmp_path / "report.html").read_text()
    assert page.count("<svg") >= 8 and "<script" not in page and "src=" not in page


@pytest.mark.table(betting_seconds=0.5)
async def test_everyone_returns_from_a_storm(place, load):
    flags = "--players 8 --spectators 4 --duration 3 --scenario reconnect-storm --encoding json"
    report = await load(place, flags)
    assert report.failures == []
    assert (report.latency_ms["reconnect"]["count"], report.counts["disconnects"]) == (12, 0)


async def test_slow_readers_join_the_crowd(place, load):
    report = await load(place, f"{BRIEF} --spectators 16 --scenario slow-readers")
    assert report.failures == []
    assert (report.settings["slow_readers"], report.counts["joined"]) == (2, 22)


async def test_flat_out_changes_every_bet_and_reports_the_rate_limit(serve, load, relay):
    wire = await relay(serve(f"[limits]\nmessages_per_second = 10\n[tables.main]\n{ON_DEAL}"))
    report = await load(wire, "--players 1 --duration 2 --scenario flat-out --warm-up 0")
    stakes = list({bet["rev"]: bet["stakes"] for bet in wire.sent("bet")}.values())
    assert report.failures == [] and report.counts["bets"] >= len(stakes) - 1 > 4
    assert all(one != next_one for one, next_one in pairwise(stakes))
    assert report.counts["unsettled"] == 0, "a refused Deal is pressed again"
    assert report.refusals["rate_limited"] and "[limits]" in " ".join(report.warnings)


async def test_an_invite_opens_a_private_table_and_stays_out_of_the_report(serve, load):
    report = await load(serve(PRIVATE), f"{BRIEF} --table den --invite sesame-street")
    assert report.passed and "sesame" not in str(report)


async def test_a_late_bet_is_a_refusal_and_a_missed_window(place, load, relay):
    wire = await relay(place)
    wire.once("bet", lambda bet: [{**bet, "round": 0}], "up")
    report = await load(
        wire, f"{BRIEF} --warm-up 0 --ramp-up 0", "--fail-if", "refusals.betting_closed>0"
    )
    assert report.refusals["betting_closed"] and report.counts["missed_windows"]
    assert [failure.split(":")[0] for failure in report.failures] == ["refusals.betting_closed>0"]


async def test_a_fault_fails_the_command(place, load, relay):
    """The bots of a process check whichever copy of a result comes first, so all are changed."""
    wire = await relay(place)
    wire.down = lambda told: [with_card_swapped(told) if told["type"] == "result" else told]
    report = await load(wire, BRIEF)
    assert not report.passed and report.counts["failed_proofs"]


async def test_a_slow_generator_is_warned_of_and_its_delay_is_counted(place, load, tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\ndef bet(situation):\n    time.sleep(0.2)\n    return {'tie': 100}\n"
    )
    report = await load(place, f"{BRIEF} --strategy slow:bet", "--fail-if", "ack.p50 > 150ms")
    assert "generator was a bottleneck" in " ".join(report.warnings)
    assert [judged["failed"] for judged in report.thresholds] == [True]


async def test_a_broken_strategy_is_named_as_text(place, load, tmp_path):
    (tmp_path / "bad.py").write_text("def bet(situation):\n    raise KeyError('<script>')\n")
    report = await load(place, f"{BRIEF} --strategy bad:bet --html report.html")
    assert "KeyError" in report.failures[0] and "no samples" in report.failures[1]
    assert "<script>" not in (tmp_path / "report.html").read_text()


async def test_no_server_fails_the_run(load):
    report = await load(SimpleNamespace(url=f"http://127.0.0.1:{free_port()}"), "--html r.html")
    assert "nothing is listening" in report.failures[0]


async def test_ctrl_c_winds_down_and_still_reports(place, sdk):
    table = await (await sdk(place)).join()
    command = (BACCARAT, "load", place.url, "--players", "2", "--duration", "1h", "--deal")
    run = await asyncio.create_subprocess_exec(
        *command, "--scenario", "flat-out", stdout=subprocess.PIPE
    )
    try:
        await table.until(lambda: table.pool and table.pool.totals)
    finally:
        run.send_signal(signal.SIGINT)
    output, _ = await run.communicate()
    assert run.returncode == 0 and b"stopped early" in output


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--fail-if ack.p98>1ms", "did you mean 'ack.p9"),
        ("--fail-if ack.p99>50", "needs a unit"),
        ("--fail-if ack.p99", "in quotes"),
        ("--players 0", "at least one"),
        ("--players -1", "whole number"),
        ("--duration nan", "not a time"),
        ("--players 900000", "local ports"),
        ("--players 500 --processes 1", "--processes 3"),
        ("--strategy card-counting", "martingale"),
        ("--json no/such/folder.json", "no folder"),
        ("--fail-if ack.p99>+20%", "needs a --baseline"),
        ("--fail-if ack.p99>20%", "as +20% or -5%"),
        ("--baseline /dev/null", "is not a report"),
    ],
)
def test_bad_usage_is_refused_before_anything_starts(flags, reason, tmp_path):
    url = f"http://127.0.0.1:{free_port()}"
    run = baccarat("load", url, *flags.split(), cwd=tmp_path, open_files=(256, 256))
    assert run.returncode == 2 and reason in run.stderr, run.stderr
