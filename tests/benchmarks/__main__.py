"""Measures this server beside its peers, and judges it against the project's goals.

Markdown goes to standard output. The exit status is 1 if a trial failed or a goal was missed.
"""

import argparse
import json
import math
import resource
import signal
import sys
import time
from dataclasses import fields
from pathlib import Path

from baccarat_protocol.errors import BaccaratError
from tests.benchmarks import plot, publish, report
from tests.benchmarks.contenders import CONTENDERS
from tests.benchmarks.plan import Plan
from tests.benchmarks.processes import LOAD_CORE, SERVER_CORE, pinned
from tests.benchmarks.rig import Rig
from tests.benchmarks.scenarios import SCENARIOS, tables

SPARE_FILES = 200


def main():
    parser = _parser()
    options = parser.parse_args()
    plan = Plan(**{option.name: getattr(options, option.name) for option in fields(Plan)})
    plan = plan.scaled(options.scale)
    matches = {
        name: chosen
        for name in options.scenarios
        if (chosen := [each for each in SCENARIOS[name].CONTENDERS if each in options.contenders])
    }
    if problem := _obstacle(options, plan, matches):
        parser.error(problem)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    results = {}
    try:
        for name in matches:
            with pinned(LOAD_CORE):
                results[name] = _measure(name, matches[name], plan, options.scratch)
            outcome = report.build(plan, results)
            options.json.write_text(json.dumps(outcome, indent=1) + "\n")
    except (BaccaratError, KeyboardInterrupt) as error:
        sys.exit(str(error) or "interrupted")

    print(report.markdown(outcome), end="")
    if options.plot:
        options.plot.write_text(plot.svg(outcome))
    if options.publish:
        publish.publish(outcome)
    failed = any(result["failures"] for each in results.values() for result in each.values())
    return int(failed or any(goal["verdict"] == "missed" for goal in outcome["goals"]))


def _measure(scenario, contenders, plan, scratch):
    """Contenders take turns, so that a slow minute on the machine does not fall on one of them."""
    trials, failures = ({name: [] for name in contenders} for _ in range(2))
    repeats = min(plan.repeats, getattr(SCENARIOS[scenario], "MOST_REPEATS", plan.repeats))
    in_every_run = getattr(SCENARIOS[scenario], "IN_EVERY_RUN", ())
    for repeat in range(1, repeats * plan.runs + 1):
        for name in (each for each in contenders if repeat <= repeats or each in in_every_run):
            started = time.monotonic()
            try:
                with Rig(name, scratch) as rig:
                    figures = SCENARIOS[scenario].trial(rig, plan)
                trials[name].append(figures)
                news = " ".join(f"{key}={report.number(value)}" for key, value in figures.items())
            except Exception as error:  # The other scenarios' figures are still worth having.
                failures[name].append(str(error) or repr(error))
                news = f"FAILED: {error!r}"
            took = time.monotonic() - started
            print(f"{scenario} {name} {repeat} ({took:.0f} s): {news}", file=sys.stderr)
    return {name: report.summarise(trials[name], failures[name]) for name in contenders}


def _obstacle(options, plan, matches):
    """Why the run cannot start, found before minutes are spent. It raises the open-file limit."""
    if not matches:
        return "none of these contenders runs in these scenarios"
    if options.publish and (plan != Plan() or options.contenders != list(CONTENDERS)):
        return publish.NOT_AT_FULL_SIZE
    if SERVER_CORE == LOAD_CORE:
        return "the benchmark needs two cores"
    for folder in (options.json.parent, options.plot and options.plot.parent, options.scratch):
        if folder and not folder.is_dir():
            return f"{folder} is not a folder"
    sockets = {
        "bets": plan.connections,
        "tables": plan.tables * tables.SEATS,
        "readers": max(plan.readers, plan.tables),
        "sharing": plan.shared_tables,
        **dict.fromkeys(("takeover", "page-bytes", "phone", "squeeze", "everything"), 0),
    }
    needed = max(sockets.get(name, plan.crowd) for name in matches) + SPARE_FILES
    _, limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    if needed > limit:
        return f"these sizes need {needed:,} open files a process, and the limit is {limit:,}"
    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit))
    return None


def _positive(kind):
    def number(text):
        if not 0 < (value := kind(text)) < math.inf:
            raise argparse.ArgumentTypeError(f"must be more than 0, not {text}")
        return value

    return number


def _parser():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    add = parser.add_argument
    for flag, names in (("scenarios", list(SCENARIOS)), ("contenders", list(CONTENDERS))):
        choice = {"nargs": "+", "choices": names, "default": names, "metavar": "NAME"}
        add(f"-{flag[0]}", f"--{flag}", **choice, help=f"any of {', '.join(names)} (default: all)")
    for option in fields(Plan):
        add(
            f"--{option.name.replace('_', '-')}",
            type=_positive(option.type),
            default=option.default,
            metavar="N",
            help=f"{option.metadata['help']} (default: {option.default:g})",
        )
    add("--scale", type=_positive(float), default=1, metavar="N", help="multiplies every size")
    add(
        "--json", type=Path, default="benchmark.json", metavar="FILE", help="(default: %(default)s)"
    )
    add("--plot", type=Path, metavar="FILE", help="draw the comparisons with the peers as SVG")
    add("--publish", action="store_true", help="write the figures and the plot into the docs")
    add("--scratch", type=Path, metavar="DIR", help="where Redis writes (default: the temp folder)")
    return parser


if __name__ == "__main__":
    sys.exit(main())
