"""`baccarat simulate`, as a command, and on the export of a real table."""

import asyncio
import csv
import json
import os

import pytest

from baccarat_client.bots.playing import play
from baccarat_client.bots.strategies import find_strategy
from baccarat_client.simulation.replay import replayed_boards
from baccarat_protocol.errors import BaccaratError
from tests.client.console import Command
from tests.harness.server import baccarat

# Its bets depend on all that the simulator promises a strategy, so any difference shows.
READS_EVERYTHING = """
from random import Random

def bet(situation):
    view, last, result = situation.view, situation.last, situation.view.result
    facts = [view.roads, view.seen, view.counts, view.hand, view.last_hand, view.round, view.shoe]
    facts += [view.position, view.spots, view.chips, view.paytable, view.phase, situation.balance]
    if last:
        facts += [last.round, sorted(last.stakes.items()), last.returned, last.balance, last.net]
        facts += sorted(map(repr, last.payouts))
    if result:
        facts += [result.round, result.shoe, result.hand, result.cards, result.player_cards]
        facts += [result.winner, result.banker_total, result.natural, result.player_pair]
        facts += [result.decisions, result.cells, result.ask, result.good]
    random = Random(repr(facts))
    return situation.allowed({spot: 100 * random.randrange(200) for spot in view.spots})
"""
STARTED = {"type": "shoe_started", "shoe": 1, "rules": {"name": "standard"}}
HAND = {"type": "result", "shoe": 1, "round": 1, "hand": 1}
HAND |= {"player_cards": ["9H", "KD"], "banker_cards": ["2S", "3C"]}


def simulate(folder, flags):
    done = baccarat("simulate", *flags.split(), "--json", "out.json", cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads((folder / "out.json").read_text())


@pytest.mark.parametrize(
    "hands",
    [
        pytest.param(30, marks=pytest.mark.table(decks=1, side_bets_until_hand=4)),
        pytest.param(75, marks=pytest.mark.table(rules="six-deck")),
    ],
)
async def test_a_replay_ends_with_the_balance_of_the_live_table(hands, place, sdk, tmp_path):
    (tmp_path / "mine.py").write_text(READS_EVERYTHING)
    strategy, live = find_strategy(f"{tmp_path}/mine.py:bet"), []
    table = await (await sdk(place, name="Ada", bot=True)).join()
    playing = asyncio.create_task(play(table, lambda now: live.append(now) or strategy(now)))
    await table.until(lambda: table.view.round > hands + 1)
    playing.cancel()
    export = await asyncio.to_thread(baccarat, "export", place.url)
    (tmp_path / "history.jsonl").write_text(export.stdout)
    report = simulate(tmp_path, f"mine:bet --replay history.jsonl --hands {hands}")
    assert report["strategies"][0]["balance"] == live[hands].last.balance
    assert report["net"] == live[hands].last.net


def test_the_reports_are_written(tmp_path):
    (tmp_path / "<b>.py").write_text("def bet(situation): return {'tie': 100, 'player': 100}")
    flags = "--hands 2,000 --seed 7 --balance $99.50 --session 100 --target 150 --workers 2"
    report = simulate(tmp_path, f"<b>.py:bet {flags} --csv out.csv --html out.html")
    with (tmp_path / "out.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert report["hands"] == len(rows) == 2000 and report["starting_balance"] == 9950
    assert report["net"] == sum(int(row["net"]) for row in rows)
    assert report["staked"] == 200 * report["hands_bet"] == sum(2 * int(r["bet_tie"]) for r in rows)
    page = (tmp_path / "out.html").read_text()
    assert page.count("<svg") == 3 and "<b>.py" not in page and "<script" not in page


def test_odd_names_and_an_ascii_locale_do_no_harm(tmp_path):
    lines = [STARTED | {"rules": {"name": "\x1b[2J"}}, HAND]
    (tmp_path / "é.jsonl").write_text("\n".join(map(json.dumps, lines)), "utf-16")
    (tmp_path / "MINE.PY").write_text("def bet(situation): return {}")
    in_ascii = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = baccarat("simulate", "MINE.PY:bet", "--replay", "é.jsonl", cwd=tmp_path, env=in_ascii)
    assert "1 hand in 1 shoe" in done.stdout and "\x1b" not in done.stdout, done.stderr


def test_a_terminal_shows_progress():
    with Command("simulate", "flat", "--hands", "1,000,000,000") as command:
        command.sees("Playing")


def test_a_replay_needs_only_the_cards(tmp_path):
    lines = [STARTED, {"type": "from_the_future"}, HAND]
    (tmp_path / "cards.jsonl").write_text("\n".join(map(json.dumps, lines)))
    report = simulate(tmp_path, "martingale --replay cards.jsonl --hands 5")
    assert (report["net"], report["warnings"]) == (500, ["the export has only 1 hand"])


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([STARTED], "no hands"),
        ([HAND], "line 1: round 1 has no shoe_started"),
        ([STARTED, HAND | {"player_cards": ["2H", "KD"]}], "line 2: the rules do not deal"),
        ([STARTED, HAND | {"player_cards": ["9H", "KD", "2C", "2C"]}], "the rules do not deal"),
        ([STARTED, HAND | {"player_cards": ["1H", "KD"]}], "line 2: round 1 is not a valid"),
        ([STARTED, HAND, HAND], "line 3: round 1 comes after round 1"),
        ([STARTED, HAND, HAND | {"round": 3, "hand": 3}], "2 is missing"),
        ([STARTED | {"rules": {"name": "none", "decks": 0}}], "no table has these rules"),
    ],
)
def test_a_damaged_export_is_refused_by_its_line(lines, reason, tmp_path):
    (tmp_path / "cards.jsonl").write_text("\n".join(map(json.dumps, lines)))
    with pytest.raises(BaccaratError, match=reason):
        list(replayed_boards(tmp_path / "cards.jsonl"))


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("flat --rules punto", "choose from standard"),
        ("flat --balance 0.50", "under the minimum bet"),
        ("flat --target 900", "over $1,000"),
        ("flat --hands 10 --session 11", "longer than the run"),
        ("flat --session 500000 --workers 2", "whole sessions"),
        ("flat --replay a.jsonl --csv a.jsonl", "the same file"),
        ("flat --replay a.jsonl", "cannot read a.jsonl"),
    ],
)
def test_bad_usage_is_refused(flags, reason, tmp_path):
    done = baccarat("simulate", *flags.split(), cwd=tmp_path)
    assert done.returncode == 2 and reason in done.stderr, done.stderr
