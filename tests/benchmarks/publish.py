"""Writes a report's figures into the docs: `python -m tests.benchmarks.publish benchmark.json`.

Its scenarios replace those in docs/benchmark.json, so one can be measured again by itself. Each
passage between `<!-- measured: NAME -->` and `<!-- end -->` is then written from that file.
"""

import json
import re
import sys
from dataclasses import asdict
from pathlib import Path
from statistics import median

from tests.benchmarks import estimate, plot
from tests.benchmarks.contenders import FLOOR, OURS
from tests.benchmarks.goals import GOALS
from tests.benchmarks.plan import Plan
from tests.benchmarks.report import LABELS, cell, number, surroundings, table, tabulate
from tests.benchmarks.scenarios import SCENARIOS
from tests.benchmarks.scenarios.everything import SIZES

ROOT = Path(__file__).parents[2]
PAGES = ("docs/performance.md", "README.md")
PASSAGE = re.compile(r"(<!-- measured: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
NOT_AT_FULL_SIZE = "only a run with the default sizes, lengths and contenders is published"


def publish(report, root=ROOT):
    kept = root / "docs/benchmark.json"
    earlier = json.loads(kept.read_text()) if kept.exists() else {"results": {}, "versions": {}}
    report = report | {part: earlier[part] | report[part] for part in ("results", "versions")}
    report["goals"] = [goal.judge(report["results"]) for goal in GOALS]
    kept.write_text(json.dumps(report, indent=1) + "\n")
    (root / "docs/images/performance.svg").write_text(plot.svg(report))
    passages = Passages(report)
    for page in (root / name for name in PAGES):
        page.write_text(PASSAGE.sub(passages.fill, page.read_text()))


class Passages:
    def __init__(self, report):
        self._report, self._results = report, report["results"]

    def fill(self, found):
        try:
            text = getattr(self, found[2])()
        except KeyError:
            text = "Not measured: a scenario that this needs failed, or was not run."
        return f"{found[1]}\n{text}\n\n{found[3]}"

    def machine(self):
        others = self._figure("bets", "others_percent")["median"]
        return f"{surroundings(self._report)} In `bets`, other work took {others:.0f}% of a core."

    def headline(self):
        rate, delivery = (
            self._median("bets", "bets_per_second"),
            self._median("spectators", "server_us"),
        )
        floor = self._figure("spectators", "server_us", FLOOR)["median"]
        memory = self._median("spectators", "memory_kib")
        return (
            f"- **{round(rate, -2):,.0f} durable bets a second**: {self._ratios('colyseus')} times "
            f"Colyseus over {self._report['plan']['runs']} runs, and "
            f"{self._ratios('colyseus-batched')} times Colyseus given the same batching.\n"
            f"- **{delivery:.1f} µs a delivery** to 10,000 spectators, {delivery / floor:.2f} "
            f"times a bare `send()` loop in C, and **{memory:.1f} KiB** a spectator."
        )

    def bets(self):
        figures = ("bets_per_second", "ack_p99_ms", "server_us", "redis_us")
        return (
            f"{self._by_contender('bets', '1,000 players, flat out', figures)}\n\n"
            f"Over {self._report['plan']['runs']} runs, that is **{self._ratios('colyseus')} times "
            f"Colyseus**. Like for like, against Colyseus with our batching, it is "
            f"**{self._ratios('colyseus-batched')} times**."
        )

    def spectators(self):
        figures = ("server_us", "memory_kib", "collected_kib")
        return self._by_contender("spectators", "10,000 spectators", figures)

    def goals(self):
        rows = []
        for goal, judged in zip(GOALS, self._report["goals"], strict=True):
            measured = judged["measured"]
            if measured and not goal.against:
                figure = self._figure(goal.scenario, goal.figure)
                if figure["min"] != figure["max"]:
                    measured += f" ({number(figure['min'])} to {number(figure['max'])})"
            verdict = judged["verdict"].replace("missed", "**missed**")
            rows.append((goal.what, f"`{goal.scenario}`", judged["goal"], measured, verdict))
        return table(("", "scenario", "goal", "measured", "verdict"), rows)

    def details(self):
        parts = []
        for name in ("page-bytes", "reactions", "phone", "squeeze"):
            if name in self._results:
                title = SCENARIOS[name].TITLE.format(**self._report["plan"])
                parts += [f"### {title}", *tabulate(self._results[name])]
        return "\n\n".join(parts)

    def everything(self):
        names = [key.partition(" ")[2] for key in self._results["everything"][OURS]["figures"]]
        times = {
            name: [self._median("everything", f"{size} {name}") for size in SIZES] for name in names
        }
        if not times:
            raise KeyError("everything")
        ranked = sorted(times, key=lambda name: -times[name][-1])
        rows = [(f"`{name}`", *map(number, times[name])) for name in ranked]
        return table(("ms, slowest first", *(f"{size} house" for size in SIZES)), rows)

    def estimate(self):
        rows = estimate.rows(self._median, self._report["plan"]["crowd"])
        return table(("", "from", "estimate"), rows)

    def _figure(self, scenario, name, contender=OURS):
        return self._results[scenario][contender]["figures"][name]

    def _median(self, scenario, name):
        return self._figure(scenario, name)["median"]

    def _by_contender(self, scenario, title, figures):
        rows = [
            (f"`{name}`", *(cell(result["figures"].get(figure)) for figure in figures))
            for name, result in self._results[scenario].items()
        ]
        return table((title, *(LABELS[figure] for figure in figures)), rows)

    def _ratios(self, peer):
        ratios = [a / b for a, b in zip(self._runs(OURS), self._runs(peer), strict=True)]
        return f"{min(ratios):.2f} to {max(ratios):.2f}"

    def _runs(self, contender):
        """Each run's median bet rate. A contender with a failed trial has none."""
        self._figure("bets", "bets_per_second", contender)
        rates = [trial["bets_per_second"] for trial in self._results["bets"][contender]["trials"]]
        size = self._report["plan"]["repeats"]
        return [median(rates[start : start + size]) for start in range(0, len(rates), size)]


if __name__ == "__main__":
    measured = json.loads(Path(sys.argv[1]).read_text())
    if measured["plan"] != asdict(Plan()):
        sys.exit(NOT_AT_FULL_SIZE)
    publish(measured)
