import json
import re
import shlex
from math import perm
from pathlib import Path

import pytest

from baccarat_protocol.game.odds import exact_odds
from baccarat_protocol.game.rules import RULE_SETS
from tests.harness.server import baccarat

DOCS = Path(__file__).parents[2] / "docs"
CONFIG = """
[tables.generous]
tie_pays = 9
side_bets = ["panda_eight"]

[tables.drill]
cards = ["9H", "KS", "9H", "KS"]
"""


def odds(*flags):
    done = baccarat("odds", "--json", *flags)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "baccarat.toml"
    path.write_text(CONFIG)
    return path


def test_the_default_is_the_standard_table():
    figures = odds()
    assert figures["deals"]["banker"] == 2292252566437888
    assert round(figures["house_edge"]["banker"], 6) == 0.010579
    assert round(figures["probability"]["tie"], 6) == 0.095156


def test_decks_override_the_rule_set_or_a_default_table():
    six = {"banker": 403095751234560, "player": 392220492728832, "tie": 83552962932288}
    assert odds("--rules", "ez", "--decks", 6)["deals"] == six
    assert odds("--table", "six-deck")["deals"] == six


def test_a_table_from_a_config(config):
    edges = odds("--config", config, "--table", "generous")["house_edge"]
    assert list(edges) == ["player", "banker", "tie", "panda_eight"]
    assert round(edges["tie"], 6) == 0.04844


def test_cards_are_removed_however_they_are_typed():
    figures = odds("--decks", 1, "--remove", "10h, T♠", "td", "--remove", "TC")
    assert sum(figures["deals"].values()) == perm(48, 6)
    assert figures["probability"]["player_pair"] == 3 / 47


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--rules vegas", "choose from standard, ties-lose"),
        ("--decks 0", "1 to 100"),
        ("--remove 1H", "'1H' is not a card"),
        ("--decks 1 --remove AS AS", "cannot take 2 of AS"),
        ("--config {}", "name a table: --table takes one of generous, drill"),
        ("--config {} --table main", "there is no table 'main'"),
        ("--config {} --table drill", "is scripted"),
        ("--table main --rules ez", "a table has its own rules"),
    ],
)
def test_bad_usage_names_its_cause(flags, cause, config):
    done = baccarat("odds", *flags.format(config).split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize("page", ["odds.md", "roads.md"])
def test_the_pages_show_what_the_commands_print(page):
    text = (DOCS / page).read_text()
    [(command, shown)] = re.findall(r"```console\n\$ baccarat (.*?)\n(.*?)```", text, re.S)
    assert baccarat(*shlex.split(command)).stdout.split() == shown.split()


def test_the_pages_house_edges_are_the_counted_ones():
    text = (DOCS / "odds.md").read_text()
    for column, rules in enumerate(RULE_SETS.values(), 2):
        for spot, counted in exact_odds(rules).spots.items():
            row = re.search(rf"^\| `{spot}` .*", text, re.M)[0].split("|")
            assert row[column].strip() == f"{counted.house_edge:.4%}"
