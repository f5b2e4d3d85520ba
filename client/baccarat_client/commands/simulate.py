"""`baccarat simulate`: strategies on many hands, with no server."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from baccarat_client.commands import Commands
from baccarat_client.commands.flags import as_json, check_outputs, count, write_report
from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.money import CEILING, DOLLAR, dollars, parse_dollars

if TYPE_CHECKING:
    from baccarat_client.simulation.plan import Plan

HANDS = 1_000_000
SESSION_HANDS = 10_000
MOST_WORKERS = 256


def register(commands: Commands) -> None:
    summary = "play strategies on many hands, with no server"
    parser = commands.add_parser("simulate", help=summary, description=summary)
    parser.add_argument(
        "strategies",
        metavar="STRATEGY",
        nargs="+",
        help="flat, random, martingale, follow-the-road, module:function or file.py:function; "
        "several play the same cards",
    )
    add = parser.add_argument_group("the cards").add_argument
    add("--rules", metavar="R", help="a rule set (default: standard)")
    add("--hands", type=count, metavar="N", help=f"default: {HANDS:,}, or all of a replay")
    add("--seed", type=int, default=0, metavar="S", help="for the cards and choices; default: 0")
    add("--replay", type=Path, metavar="FILE", help="play the hands that `baccarat export` wrote")
    add = parser.add_argument_group("a session").add_argument
    add("--session", type=count, metavar="HANDS", help=f"default: {SESSION_HANDS:,}, or a replay")
    add("--balance", type=_cents, default=1000 * DOLLAR, metavar="DOLLARS", help="default: 1,000")
    add("--target", type=_cents, metavar="DOLLARS", help="a balance to try to reach")
    add = parser.add_argument_group("the run").add_argument
    add("--workers", type=count, default=1, metavar="N", help="processes; default: 1")
    add("--json", type=Path, metavar="FILE", help="write a JSON report")
    add("--csv", type=Path, metavar="FILE", help="write a row for each hand")
    add("--html", type=Path, metavar="FILE", help="write an HTML report with plots")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from baccarat_client.simulation.page import render_page
    from baccarat_client.simulation.run import simulate
    from baccarat_client.simulation.summary import print_summary

    outputs = {"--json": arguments.json, "--csv": arguments.csv, "--html": arguments.html}
    check_outputs(outputs, arguments.replay)
    report = simulate(_plan(arguments))
    try:
        write_report(arguments.json, lambda: as_json(report))
        write_report(arguments.html, lambda: render_page(report))
    finally:
        print_summary(report)
    return 0


def _plan(arguments: argparse.Namespace) -> "Plan":
    from baccarat_client.simulation.plan import LONGEST_SHARED_SESSION, Plan
    from baccarat_protocol.game.rules import rule_set

    hands, session, balance = arguments.hands, arguments.session, arguments.balance
    if hands == 0 or session == 0:
        raise UsageError("--hands and --session must be more than 0")
    if not 1 <= arguments.workers <= MOST_WORKERS:
        raise UsageError(f"--workers takes 1 to {MOST_WORKERS}, not {arguments.workers}")
    if arguments.target is not None and arguments.target <= balance:
        raise UsageError(f"--target is a balance to reach, so it must be over {dollars(balance)}")
    if len(set(arguments.strategies)) < len(arguments.strategies):
        raise UsageError("a strategy is named twice")
    if arguments.replay and arguments.rules is not None:
        raise UsageError("an export has its own rules: give --replay or --rules, not both")
    if not arguments.replay:
        hands = hands or HANDS
        if session and session > hands:
            raise UsageError(f"--session {session:,} is longer than the run: raise --hands")
        session = session or min(hands, SESSION_HANDS)
    if arguments.workers > 1 and not (session and session <= LONGEST_SHARED_SESSION):
        raise UsageError(
            f"workers share out whole sessions: give a --session up to {LONGEST_SHARED_SESSION:,}"
        )
    return Plan(
        strategies=tuple(arguments.strategies),
        source=arguments.replay or rule_set(arguments.rules),
        hands=hands,
        session=session,
        seed=arguments.seed,
        balance=balance,
        target=arguments.target,
        workers=arguments.workers,
        csv=arguments.csv,
    )


def _cents(text: str) -> int:
    if (cents := parse_dollars(text)) is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not an amount like 500, 1,000 or 99.50")
    if cents > CEILING:
        raise argparse.ArgumentTypeError(f"no balance is over {dollars(CEILING)}")
    return cents
