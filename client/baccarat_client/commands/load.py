"""`baccarat load`: the bot load test."""

import argparse
import math
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from baccarat_client.commands import Commands
from baccarat_client.commands.flags import as_json, check_outputs, count, write_report
from baccarat_client.load.scenarios import SCENARIOS
from baccarat_protocol.errors import UsageError
from baccarat_protocol.wire.bounds import MAX_CONTEST_HANDS

if TYPE_CHECKING:
    from baccarat_client.load.plan import Plan

ARRIVALS_PER_SECOND = 1000
CONTEST_HANDS = 8
LONGEST_WARM_UP_SECONDS = 2

_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600}


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "load",
        help="load-test a server with bots",
        description="Load-test a server with bots, and check their events and balances.",
        epilog="scenarios:\n" + "\n".join(f"  {n:17}{s.summary}" for n, s in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("url", metavar="URL", help="the server, such as http://127.0.0.1:8765")
    add = parser.add_argument_group("the crowd").add_argument
    add("--players", type=count, metavar="N", help="default: 100, or 0 with --spectators")
    add("--spectators", type=count, default=0, metavar="N")
    add("--table", action="append", default=[], metavar="T", help="repeat it, or use commas")
    add("--all-tables", action="store_true", help="spread over every public table")
    add("--invite", metavar="CODE", help="for a private table")
    add("--scenario", choices=SCENARIOS, default="steady", metavar="NAME", help="default: steady")
    add(
        "--strategy",
        default="random",
        metavar="NAME",
        help="random (default), flat, martingale, follow-the-road, or module:function",
    )
    add("--hands", type=count, metavar="N", help=f"in a contest; default: {CONTEST_HANDS}")
    add("--deal", action="store_true", help="press Deal after betting, to close windows early")
    add("--encoding", choices=("msgpack", "json"), default="msgpack")
    add("--seed", type=int, default=0, metavar="N", help="for the bots' choices")
    add = parser.add_argument_group("the run").add_argument
    add("--duration", type=_time, default=60.0, metavar="SECONDS", help="measured; default: 60")
    add("--ramp-up", type=_time, metavar="SECONDS", help="default: 1 for each 1,000 bots")
    add("--warm-up", type=_time, metavar="SECONDS", help="unmeasured, after ramp-up: up to 2")
    add("--grace", type=_time, default=30.0, metavar="SECONDS", help="wait for the last round: 30")
    add("--processes", type=count, metavar="N", help="default: by the bots and the cores")
    add = parser.add_argument_group("the outcome").add_argument
    add("--json", type=Path, metavar="FILE", help="write a JSON report")
    add("--html", type=Path, metavar="FILE", help="write an HTML report with plots")
    add("--junit", type=Path, metavar="FILE", help="write a JUnit XML report")
    add("--baseline", type=Path, metavar="FILE", help="compare with an earlier run's JSON")
    add("--fail-if", action="append", default=[], metavar="CONDITION", help="like 'ack.p99>50ms'")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from baccarat_client.load.figures import read_baseline
    from baccarat_client.load.junit import render_junit
    from baccarat_client.load.page import render_page
    from baccarat_client.load.report import make_report
    from baccarat_client.load.run import run_plan
    from baccarat_client.load.terminal import live_view, print_summary
    from baccarat_client.load.thresholds import Threshold

    thresholds = [Threshold.parse(text) for text in arguments.fail_if]
    baseline = read_baseline(arguments.baseline) if arguments.baseline else None
    if baseline is None and (relative := [each.text for each in thresholds if each.relative]):
        raise UsageError(f"--fail-if {relative[0]!r} needs a --baseline to take the change from")
    check_outputs({"--json": arguments.json, "--html": arguments.html, "--junit": arguments.junit})
    plan = _plan(arguments)
    with live_view() as show:
        record = run_plan(plan, arguments.all_tables, show)
    report = make_report(record, thresholds, baseline)
    try:
        write_report(arguments.json, lambda: as_json(report))
        write_report(arguments.html, lambda: render_page(report))
        write_report(arguments.junit, lambda: render_junit(report))
    finally:
        print_summary(report)
        for failure in report.failures:
            print(f"baccarat: {failure}", file=sys.stderr)
    return 0 if report.passed else 1


def _plan(arguments: argparse.Namespace) -> "Plan":
    from baccarat_client.bots.strategies import find_strategy
    from baccarat_client.load.limits import check_ports, choose_processes
    from baccarat_client.load.plan import Plan
    from baccarat_client.sdk import Address

    address, scenario = Address.parse(arguments.url), SCENARIOS[arguments.scenario]
    find_strategy(arguments.strategy)
    players, spectators = arguments.players, arguments.spectators
    if players is None:
        players = 0 if spectators else 100
    if not players + spectators:
        raise UsageError("a run needs at least one player or spectator")
    if not arguments.duration or arguments.processes == 0:
        raise UsageError("--duration and --processes must be more than 0")
    tables = [name for names in arguments.table for name in names.replace(",", " ").split()]
    if tables and arguments.all_tables:
        raise UsageError("give --table or --all-tables, not both")
    if address.table and not (tables or arguments.all_tables):
        tables = [address.table]
    hands = CONTEST_HANDS if arguments.hands is None else arguments.hands
    if arguments.hands is not None and not scenario.contest:
        raise UsageError("--hands is for --scenario contest")
    if scenario.contest and (tables or arguments.all_tables or not players):
        raise UsageError("--scenario contest starts a table of its own, and needs players")
    if not 1 <= hands <= MAX_CONTEST_HANDS:
        raise UsageError(f"--hands must be from 1 to {MAX_CONTEST_HANDS:,}")
    slow_readers = math.ceil((players + spectators) / 10) if scenario.slow_readers else 0
    bots = players + spectators + slow_readers
    # After a storm the old ports are still held while the new ones are taken.
    check_ports(bots * (2 if scenario.storm else 1))
    warm_up = round(min(LONGEST_WARM_UP_SECONDS, arguments.duration / 10), 3)
    return Plan(
        address=address,
        tables=tuple(dict.fromkeys(tables)),
        invite=arguments.invite or address.invite,
        players=players,
        spectators=spectators,
        slow_readers=slow_readers,
        scenario=scenario,
        strategy=arguments.strategy,
        deal=arguments.deal,
        ramp_up=bots / ARRIVALS_PER_SECOND if arguments.ramp_up is None else arguments.ramp_up,
        warm_up=warm_up if arguments.warm_up is None else arguments.warm_up,
        duration=arguments.duration,
        grace=arguments.grace,
        processes=choose_processes(bots, arguments.processes),
        encoding=arguments.encoding,
        seed=arguments.seed,
        hands=hands if scenario.contest else 0,
    )


def _time(text: str) -> float:
    if not (form := re.fullmatch(r"([0-9]{1,7}(?:\.[0-9]*)?|\.[0-9]+)([smh]?)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a time like 30, 2.5s or 10m")
    return float(form[1]) * _SECONDS[form[2]]
