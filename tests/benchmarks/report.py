"""Turns trials into a report, and a report into Markdown."""

import json
import os
import platform
import subprocess
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from statistics import median

from tests.benchmarks.goals import GOALS
from tests.benchmarks.plan import Plan
from tests.benchmarks.scenarios import SCENARIOS
from tests.benchmarks.tools import PEERS, node
from tests.harness.programs import program

LABELS = {
    "bets_per_second": "bets/s",
    "ack_p50_ms": "ack p50, ms",
    "ack_p99_ms": "ack p99, ms",
    "silent_ack_p50_ms": "ack p50 while silent, ms",
    "silent_ack_p99_ms": "ack p99 while silent, ms",
    "ack_p95_ms": "ack p95, ms",
    "silent_ack_p95_ms": "ack p95 while silent, ms",
    "added_p95_ms": "added to p95, ms",
    "server_us": "server CPU, µs",
    "redis_us": "Redis CPU, µs",
    "driver_us": "driver CPU, µs",
    "server_core_percent": "server's core, % busy",
    "load_core_percent": "Redis and driver's core, % busy",
    "others_percent": "other work, % of a core",
    "memory_kib": "memory each, KiB",
    "collected_kib": "the same after a forced collection",
    "broadcast_ms": "one broadcast, ms",
    "settlement_ms": "settled and told, ms",
    "settlement_broadcasts": "settled and told, broadcasts",
    "light_read_ms": "slowest light read, ms",
    "all_back_seconds": "all back, s",
    "start_seconds": "contest started, s",
    "place_ms": "all know their place, ms",
    "hand_kib": "sent to each entrant a hand, KiB",
    "close_p50_ms": "window closed late by, p50, ms",
    "close_p99_ms": "window closed late by, p99, ms",
    "close_worst_ms": "window closed late by, worst, ms",
}


def summarise(trials, failures):
    """One contender's figures. One failed trial withholds them all, so none is cherry-picked."""
    figures = {}
    for name in trials[0] if trials and not failures else ():
        if all(name in trial for trial in trials):
            values = [trial[name] for trial in trials]
            figures[name] = {"median": median(values), "min": min(values), "max": max(values)}
    return {"figures": figures, "trials": trials, "failures": failures}


def build(plan, results):
    ran = {name for contenders in results.values() for name in contenders}
    return {
        "machine": _machine(),
        "versions": _versions(any(name.startswith(("colyseus", "socket")) for name in ran)),
        "plan": asdict(plan),
        "full_size": all(getattr(plan, size) >= getattr(Plan(), size) for size in Plan.sizes()),
        "results": results,
        "goals": [goal.judge(results) for goal in GOALS if goal.scenario in results],
    }


def _machine():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    cpu = models[0] if models else platform.machine()
    return f"{cpu}, {os.cpu_count()} cores, Linux {platform.release()}"


def _versions(with_node):
    def ask(command):
        return subprocess.check_output([command, "--version"], text=True)

    versions = {
        "Python": platform.python_version(),
        "websockets": version("websockets"),
        "Redis": ask(program("redis-server", "redis-server>=7")).partition("v=")[2].split()[0],
    }
    if with_node:
        pinned = json.loads((PEERS / "package.json").read_text())["dependencies"]
        versions["Node"] = ask(node()).strip("v\n")
        versions |= {name: pinned[name] for name in ("@colyseus/core", "socket.io", "ioredis")}
    return versions


def number(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def surroundings(report):
    versions = ", ".join(f"{name} {version}" for name, version in report["versions"].items())
    return f"{report['machine']}. {versions}. Medians, with the lowest and highest in brackets."


def markdown(report):
    parts = [surroundings(report)]
    for scenario, contenders in report["results"].items():
        parts.append(f"### {SCENARIOS[scenario].TITLE.format(**report['plan'])}")
        parts += tabulate(contenders)
    parts.append("### Goals" if report["full_size"] else "### Goals, at less than their full size")
    rows = [
        (goal["what"], goal["goal"], goal["measured"], goal["verdict"].replace("missed", "MISSED"))
        for goal in report["goals"]
    ]
    parts.append(table(("", "goal", "measured", "verdict"), rows))
    return "\n\n".join(parts) + "\n"


def tabulate(contenders):
    measured = {name: result["figures"] for name, result in contenders.items() if result["figures"]}
    names = dict.fromkeys(name for figures in measured.values() for name in figures)
    rows = [
        (
            LABELS.get(name, name.replace("_", " ")),
            *(cell(of.get(name)) for of in measured.values()),
        )
        for name in names
    ]
    if rows:
        yield table(("", *measured), rows)
    for name, result in contenders.items():
        for failure in dict.fromkeys(result["failures"]):
            yield f"**{name} failed:** {failure}"


def cell(figure):
    if not figure:
        return ""
    middle, low, high = (number(figure[which]) for which in ("median", "min", "max"))
    return middle if low == high else f"{middle} ({low} to {high})"


def table(heading, rows):
    widths = [max(3, *map(len, column)) for column in zip(heading, *rows, strict=True)]
    lines = [heading, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
