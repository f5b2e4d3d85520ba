import re
from pathlib import Path
from typing import get_args

import pytest

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.odds import exact_odds
from baccarat_protocol.game.rules import RULE_SETS, SideBet
from baccarat_server.config import load_config
from baccarat_server.table.settings import Pace


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8"):
        (tmp_path / "house.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "house.toml")

    return write_and_load


def test_with_no_file_there_are_four_tables():
    config = load_config(None)
    assert {name: table.rules.name for name, table in config.tables.items()} == {
        "main": "standard",
        "ties-lose": "ties-lose",
        "six-deck": "six-deck",
        "squeeze": "standard",
    }
    assert [name for name, table in config.tables.items() if table.squeeze] == ["squeeze"]
    assert config.starting_balance == 100_000
    assert config.tables["main"].pace == Pace(20_000, 800, 4000)
    assert (config.limits.messages_per_second, config.limits.new_players_per_minute) == (50, 60)


def test_named_tables_replace_the_defaults_and_override_only_what_they_name(load):
    config = load(
        "starting_balance = 19.99\n[tables.high]\nrules = 'ties-lose'\nmin_bet = 5\n"
        "commission_step = 0.07\nbetting_seconds = 0.05\nside_bets = ['lucky_six']"
    )
    [(name, table)] = config.tables.items()
    assert (name, config.starting_balance, table.pace.betting_ms) == ("high", 1999, 50)
    rules = table.rules
    assert (rules.min_bet, rules.commission_step, rules.side_bets) == (500, 7, ("lucky_six",))
    assert (rules.tie_pays, rules.on_tie, rules.decks) == (9, "lose", 8)


def test_a_file_without_tables_keeps_the_defaults(load):
    assert load("[limits]\nmessages_per_second = 0").tables["main"].rules == RULE_SETS["standard"]


@pytest.mark.parametrize("cards", ['["TH", "10h", "9♠", "10♥"]', '"th, 10H 9s 10♥"'])
def test_scripted_cards_are_read_as_people_type_them(load, cards):
    table = load(f"[tables.drill]\ncards = {cards}").tables["drill"]
    assert table.script == ("TH", "TH", "9S", "TH")
    assert table.rules.scripted


def test_a_file_saved_by_notepad_is_the_same(load):
    text = "[tables.main]\nrules = 'ez'\n"
    assert load(text.replace("\n", "\r\n"), "utf-8-sig") == load(text)


def test_an_invite_is_the_same_code_however_its_accents_are_typed(load):
    composed, decomposed = (load(f"[tables.a]\ninvite = '{e}cart'") for e in ("é", " e\u0301"))
    assert composed.tables == decomposed.tables


def test_the_manuals_example_loads(load):
    page = (Path(__file__).parents[2] / "docs" / "config.md").read_text()
    [example] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert list(load(example).tables) == ["main", "high-rollers", "training"]


def test_a_file_in_another_encoding_says_so(load):
    with pytest.raises(UsageError, match="save it as UTF-8"):
        load("[tables.main]", "utf-16")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("starting_balanse = 5", "starting_balanse: .*did you mean 'starting_balance'"),
        ("[table.main]", "table: .*did you mean 'tables'"),
        ("[limits]\nmessage_per_second = 1", "limits.message_per_second: .*'messages_per_second'"),
        ("[tables.a]\nbeting_seconds = 1", "tables.a.beting_seconds: .*mean 'betting_seconds'"),
        ("[tables.a]\nstarting_balance = 1", "tables.a.starting_balance: .*above the first"),
        ("[tables.a]\nrules = 'standrad'", "tables.a.rules: .*did you mean 'standard'"),
        ("[tables.a]\non_tie = 'loose'", "tables.a.on_tie: .*did you mean 'lose'"),
        ("[tables.a]\nside_bets = ['lucky6']", "tables.a.side_bets: .*mean 'lucky_six'"),
        ("[tables.a]\nbetting_seconds = 0.01", "tables.a.betting_seconds: .*0.05"),
        ("[tables.a]\nbetting_seconds = nan", "tables.a.betting_seconds: "),
        ("[tables.a]\nbetting_seconds = '20'", "tables.a.betting_seconds: .*float, got str"),
        ("[tables.a]\nmin_bet = 1.5", "tables.a.min_bet: .*whole dollars"),
        ("[tables.a]\nmin_bet = 600", r"tables.a.min_bet: .*\$500"),
        ("[tables.a]\ncards = ['9H', '1S']", "tables.a.cards: '1S' is not a card"),
        ("[tables.a]\ncards = '2H 2S 2D 2C'", "tables.a.cards: the last hand .* needs more"),
        ("[tables.'a b']", "tables.'a b': a table's name"),
        ("[tables]\nrules = 'ez'", r"tables.rules: .*\[tables.main\]"),
        ("starting_balance = 1.005", "starting_balance: .*cents"),
        ("starting_balance = 5\n[tables.a]\nmin_bet = 10", r"tables.a.min_bet: .*\$10"),
        ("[tables.a]\n[tables.b]\nmin_bet = 2000\nmax_bet = 5000", "tables.b.min_bet: .*never bet"),
        ("[tables.a]\ndecks = 1\nside_bets = ['perfect_pair']", "tables.a.side_bets: .*cannot win"),
        ("[tables.a]\nname = 'Den'", r"tables.a.name: unknown key 'name'\. Valid: title, rules"),
        ("[tables.a]\ntitle = ' '", "tables.a.title: a title needs"),
        ("trusted_proxies = ['proxy']", "trusted_proxies: 'proxy'"),
        ("allowed_origins = ['example.org']", "allowed_origins: .*https://example.org"),
        ("[tables.a]\ninvite = '     '", "tables.a.invite: "),
        ("[tables.a]\nrules = “ez”", "this is not valid TOML: .*line 2"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_way_out(load, text, expected):
    with pytest.raises(UsageError, match=f"house.toml: {expected}"):
        load(text)


def test_a_rule_set_loses_a_side_bet_that_its_decks_cannot_win(load):
    offered = [load(f"[tables.a]\ndecks = {decks}").tables["a"].rules.side_bets for decks in (1, 2)]
    assert set(offered[1]) - set(offered[0]) == {"perfect_pair"}


@pytest.mark.parametrize("decks", [1, 2])
def test_every_side_bet_that_a_config_may_offer_can_win(load, decks):
    spots = [spot for spot in get_args(SideBet) if (spot, decks) != ("perfect_pair", 1)]
    rules = load(f"[tables.a]\ndecks = {decks}\nside_bets = {spots}").tables["a"].rules
    assert all(odds.probability > 0 for odds in exact_odds(rules, None).spots.values())
