"""The simulator's cards, payouts and figures, against the game's own code and outside figures."""

import csv
import math
from collections import Counter
from itertools import accumulate, islice
from pathlib import Path

import pytest
from msgspec.structs import replace

from baccarat_client.simulation.kinds import KINDS
from baccarat_client.simulation.plan import Plan
from baccarat_client.simulation.prices import price_of
from baccarat_client.simulation.run import simulate
from baccarat_client.simulation.shuffled import shuffled_boards
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game.cards import DECK
from baccarat_protocol.game.odds import exact_odds
from baccarat_protocol.game.payouts import pay
from baccarat_protocol.game.roads import Outcome
from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.game.shoe import Shoe

STANDARD = RULE_SETS["standard"]
DRAGON_COUNT = f"{Path(__file__).parents[2]}/client/examples/dragon_count.py:dragon_count"


def run(*strategies, hands, rules=STANDARD, **settings):
    settings = {"session": hands, "seed": 1, "balance": 10**9, "target": None} | settings
    return simulate(Plan(strategies=strategies, source=rules, hands=hands, **settings))


@pytest.fixture
def written(tmp_path):
    """Save a module that has a function `bet`, and give the strategy's name."""

    def write(source):
        (tmp_path / "mine.py").write_text(source)
        return f"{tmp_path}/mine.py:bet"

    return write


@pytest.mark.parametrize("name", RULE_SETS)
def test_hands_are_dealt_and_paid_as_at_a_table(name):
    rules, shoe = RULE_SETS[name], Shoe(RULE_SETS[name], b"")
    for board in islice(shuffled_boards(rules, 5), 25):
        shoe.cards = tuple(DECK[card] for card in board.cards)
        for index, (start, kind) in enumerate(zip(board.starts, board.kinds, strict=True)):
            hand = shoe.hand(start)
            assert board.hand(index) == hand and KINDS[kind].natural == hand.natural
            assert KINDS[kind].outcome == Outcome(hand.winner, hand.player_pair, hand.banker_pair)
            for spot in rules.spots:
                price = price_of(rules, spot, 1100)
                assert price.payouts[price.grades[kind]] == pay(rules, hand, spot, 1100)
        if rules.reshuffle == "cut_card":
            assert Counter(shoe.cards) == dict.fromkeys(DECK, rules.decks)
            assert board.starts[0] == 1 + min(10, 1 + "A23456789TJQK".index(shoe.cards[0][0]))
            assert board.starts[1:] == [shoe.position_after(at) for at in board.starts[:-1]]
            assert [at for at in board.starts if shoe.is_last_hand(at)] == board.starts[-1:]


def test_a_hand_from_a_fresh_shuffle_never_has_a_card_twice():
    rules = replace(RULE_SETS["six-deck"], decks=1)
    for board in islice(shuffled_boards(rules, 0), 20):
        assert all(len(set(board.cards[at : at + 6])) == 6 for at in board.starts)


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_spot_agrees_with_the_exact_odds(name, written):
    rules = RULE_SETS[name]
    strategy = written("def bet(situation): return dict.fromkeys(situation.view.spots, 10_000)")
    spots = run(strategy, hands=40_000, rules=rules).strategies[0].spots
    for spot, exact in exact_odds(rules).spots.items():
        low, high = spots[spot].edge_interval
        assert spots[spot].exact_edge == pytest.approx(exact.house_edge)
        # Twice the 95% margin, since there are 28 spots in all.
        assert abs(spots[spot].edge - exact.house_edge) < high - low


def test_the_exact_edge_is_for_the_stake_that_was_bet(written):
    rules, strategy = RULE_SETS["ties-lose"], written("def bet(_): return {'banker': 600}")
    wins = 2292252566437888 / 4998398275503360
    assert run(strategy, hands=1, rules=rules).exact_edge == pytest.approx(1 - wins * 1150 / 600)


def test_the_dragon_count_agrees_with_its_published_figures():
    report = run(DRAGON_COUNT, hands=400_000, rules=RULE_SETS["ez"])
    low, high = report.edge_interval
    assert report.hands / report.shoes == pytest.approx(80.87, abs=0.1)
    assert report.hands_bet / report.shoes == pytest.approx(6.85, abs=0.4)
    assert low < -0.52 / 6.8 < high < report.exact_edge


def test_every_figure_follows_from_the_csv(tmp_path):
    path, session = tmp_path / "hands.csv", 150
    settings = {"session": session, "balance": 10_000, "target": 20_000, "csv": path}
    report = run("flat", "martingale", hands=21_010, **settings)
    with path.open() as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), report.sessions) == (21_010, 140)
    assert report.shoes == len({row["shoe"] for row in rows})
    flat = [int(row["net[flat]"]) for row in rows]
    for own in report.strategies:
        staked, nets, balances = (
            [int(row[f"{column}[{own.strategy}]"]) for row in rows]
            for column in ("staked", "net", "balance")
        )
        running = list(accumulate(nets, initial=0))
        assert (own.staked, own.net, own.balance) == (sum(staked), sum(nets), balances[-1])
        assert all(running[hand] == profit for hand, profit in own.profit_curve)
        falls = (peak - now for peak, now in zip(accumulate(running, max), running, strict=True))
        assert own.worst_drawdown == max(falls)
        spread = sum((net + own.edge * bet) ** 2 for net, bet in zip(nets, staked, strict=True))
        margin = 1.96 * math.sqrt(spread) / own.staked
        assert own.edge_interval == pytest.approx((own.edge - margin, own.edge + margin), abs=1e-5)
        starts = range(0, 140 * session, session)
        fates = Counter(
            next((b > 100 for b in balances[at : at + session] if not 100 <= b < 20_000), None)
            for at in starts
        )
        assert (own.broke.chance, own.reached_target.chance) == (fates[0] / 140, fates[1] / 140)
        assert own.broke.interval[0] < own.broke.by_percent[-1] < own.broke.interval[1]
        assert own.ahead.chance == sum(sum(nets[at : at + session]) > 0 for at in starts) / 140
    gaps = [mine - first for mine, first in zip(nets, flat, strict=True)]
    margin = 1.96 * math.sqrt(sum(gap**2 for gap in gaps))
    assert own.lead == sum(gaps)
    assert own.lead_interval[1] - own.lead == pytest.approx(margin, rel=0.001)


def test_the_cards_depend_on_the_seed_alone():
    alone = run("flat", hands=12_000).net
    assert run("random", "flat", hands=12_000, session=7).strategies[1].net == alone
    assert run("flat", hands=12_000, seed=2).net != alone


def test_workers_change_no_figure():
    one, three = (run("random", hands=45_000, session=300, workers=n) for n in (1, 3))
    assert replace(one, seconds=0) == replace(three, seconds=0)


def test_a_long_session_keeps_its_balance_from_job_to_job():
    report = run("flat", hands=100_001)
    assert (report.sessions, report.strategies[0].balance) == (1, 10**9 + report.net)


def test_a_bet_over_the_balance_loses_only_the_round(written):
    report = run(written("def bet(_): return {'tie': 500, 'player': 0}"), hands=9, balance=400)
    assert (report.hands_bet, report.edge, report.strategies[0].broke.chance) == (0, None, 1)
    assert "sat out 9 hands" in report.warnings[0]


def test_a_view_that_is_kept_stays_as_it_was(written):
    source = """views = []
def bet(situation):
    views.append(situation.view)
    assert len(situation.view.roads.bead) == len(views) - 1 and any(situation.view.seen)
    assert views[0].roads.bead == () and sum(views[0].seen) == 1 and views[0].result is None
"""
    assert run(written(source), hands=20).hands == 20


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return 1 / 0", "raised ZeroDivisionError: division by zero"),
        ("return situation.random.choice([])", "raised IndexError"),
        ("return situation.view.rodes", "no attribute 'rodes'"),
        ("raise SystemExit(3)", "raised SystemExit"),
        ("return {'banker': 5}", "whole dollars, in cents"),
        ("return {'banker': 500.0}", "an int, not a float"),
        ("return {'banker': -500}", "limits, $1 to $500"),
        ("return {'banker': 50_100}", "limits, $1 to $500"),
        ("return {'dragon_seven': 500}", "no spot 'dragon_seven'"),
        ("return {'player_pair': 500}", "closed after hand 36"),
        ("return 'banker'", "returned 'banker': a bet is a dict"),
    ],
)
def test_a_mistake_has_its_hand_its_cause_and_its_line(line, cause, written):
    source = f"""calls = []
def bet(situation):
    calls.append(1)
    if len(calls) == 37:
        {line}
    return {{'banker': 500, 'player_pair': 500}}
"""
    with pytest.raises(BaccaratError, match=r"mine\.py, line 5: on hand 37 ") as raised:
        run(written(source), hands=50, rules=replace(STANDARD, side_bets_until_hand=36))
    assert cause in str(raised.value)


def test_a_mistake_in_a_worker_is_told_alike(written):
    source = "def bet(situation):\n  if situation.view.round > 12_344:\n    return {'tie': 1}\n"
    with pytest.raises(BaccaratError, match="line 3: on hand 12,345 "):
        run(written(source), hands=50_000, session=100, workers=2)
