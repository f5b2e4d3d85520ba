import re
import shutil
from xml.etree import ElementTree

from tests.benchmarks import plot, publish, report
from tests.benchmarks.plan import Plan


def measured(figure, *values, failures=()):
    return report.summarise([{figure: value} for value in values], list(failures))


def verdicts(results):
    goals = report.build(Plan(), results)["goals"]
    return {(goal["what"], goal["goal"]): goal["verdict"] for goal in goals}


def bet_rates(*ours, failures=()):
    return {
        "bets": {
            "baccarat": measured("bets_per_second", *ours, failures=failures),
            "websockets": measured("bets_per_second", 9, 10, 50),
        }
    }


TEN_TIMES = ("Durable bets a second", "at least 10x websockets")


def test_a_ratio_is_judged_on_medians():
    assert verdicts(bet_rates(1, 100, 101))[TEN_TIMES] == "met"
    assert verdicts(bet_rates(98, 99, 5000))[TEN_TIMES] == "missed"


def test_a_goal_is_not_met_when_its_peer_did_not_run():
    twice = ("Durable bets a second", "at least 2.5x colyseus")
    assert verdicts(bet_rates(100))[twice] == "not measured"


def test_one_failed_trial_withholds_the_others():
    results = bet_rates(500, 500, failures=["3 bets were refused"])
    assert verdicts(results)[TEN_TIMES] == "not measured"
    assert "baccarat failed:** 3 bets were refused" in report.markdown(
        report.build(Plan(), results)
    )


def test_one_lost_bet_in_one_trial_misses_the_goal():
    results = {"last-second": {"baccarat": measured("not_accepted", 0, 0, 1)}}
    assert verdicts(results)["Last-second bets not accepted", "at most 0"] == "missed"


def test_the_table_gives_the_spread_and_owns_up_to_a_small_run():
    text = report.markdown(report.build(Plan().scaled(0.1), bet_rates(1000, 2000, 4000)))
    assert "2,000 (1,000 to 4,000)" in text
    assert "Goals, at less than their full size" in text


def test_bars_are_in_proportion():
    picture = ElementTree.fromstring(plot.svg(report.build(Plan(), bet_rates(100))))
    _background, ours, theirs = picture.findall("{*}rect")
    assert float(ours.get("width")) == 10 * float(theirs.get("width"))


def test_publishing_gives_the_range_of_the_runs_and_keeps_what_was_not_run_again(tmp_path):
    (tmp_path / "docs/images").mkdir(parents=True)
    for page in publish.PAGES:
        shutil.copy(publish.ROOT / page, tmp_path / page)
    rates = {
        "baccarat": measured("bets_per_second", 1, 20, 99, 30, 30, 30, 25, 25, 25),
        "colyseus": measured("bets_per_second", *[10] * 9),
        "colyseus-batched": measured("bets_per_second", *[20] * 9),
    }
    run = report.build(Plan(), {})
    publish.publish(run | {"results": {"bets": rates}}, tmp_path)
    later = {"reconnect": {"baccarat": measured("all_back_seconds", 2, 3, 4)}}
    publish.publish(run | {"results": later}, tmp_path)
    text = (tmp_path / "docs/performance.md").read_text()
    assert "**2.00 to 3.00 times Colyseus**" in text
    assert "**1.00 to 1.50 times**" in text
    assert re.search(r"at most 2.5 s +\| 3 s \(2 to 4\) +\| \*\*missed", text)
    assert "Not measured" in (tmp_path / "README.md").read_text()
