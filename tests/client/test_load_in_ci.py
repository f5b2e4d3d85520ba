"""What `baccarat load` gives a CI job: a baseline, JUnit, and the example script."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from baccarat_client.load.figures import read_baseline
from baccarat_client.load.thresholds import Threshold
from tests.harness.programs import free_port
from tests.harness.server import BACCARAT

SCRIPT = Path(__file__).parents[2] / "client" / "examples" / "load_in_ci.sh"
# As release 0.1.0 wrote it, less the keys that are not read.
BASELINE = {
    "started_at": "2026-01-01T00:00:00+00:00",
    "settings": {"url": "http://elsewhere", "players": 3, "tables": ["main"]},
    "bets_per_second": 0.1,
    "events_per_second": 5.0,
    "latency_ms": {"ack": {"count": 9, "p50": 0.001, "p99": 100_000.0}},
    "counts": {"missed_windows": 0},
    "refusals": {},
}


def test_the_example_script_compares_reports_and_cleans_up(tmp_path):
    (tmp_path / "baseline.json").write_text(json.dumps(BASELINE))
    (scratch := tmp_path / "scratch").mkdir()
    path = f"{Path(BACCARAT).parent}:{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PORT": str(free_port()), "TMPDIR": str(scratch)}
    flags = "--players 8 --duration 3 --fail-if ack.p50>+50% --fail-if ack.p99>+50%"
    done = subprocess.run(
        ["sh", SCRIPT, *flags.split()],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "this run" in done.stdout, done.stderr
    report = json.loads((tmp_path / "load.json").read_text())
    ack = next(each for each in report["comparison"] if each["figure"] == "ack.p50")
    assert ack["change"] == pytest.approx(report["latency_ms"]["ack"]["p50"] / 0.001 - 1)
    assert report["warnings"][-1] == "the baseline is of another test: players was 3"
    assert read_baseline(tmp_path / "load.json").rounds == report["rounds"] > 0
    suite = ElementTree.parse(tmp_path / "load.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("4", "1")
    (failed,) = suite.findall("testcase[failure]")
    assert failed.get("name") == "fail if ack.p50>+50%"
    assert [failed.find("failure").text] == report["failures"]
    assert "Against 2026-01-01" in (tmp_path / "load.html").read_text()
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("condition", "measured", "fails"),
    [
        ("bets<-10%", 89, True),
        ("bets<-10%", 91, False),
        ("bets > +0%", 101, True),
        ("bets > +0%", 100, False),
        ("gaps>+50%", 1, True),
        ("event.p99>+50%", 1, True),
    ],
)
def test_a_change_is_judged_against_the_baseline(condition, measured, fails):
    threshold = Threshold.parse(condition)
    assert threshold.fails(measured, threshold.bound({"bets": 100})) == fails
