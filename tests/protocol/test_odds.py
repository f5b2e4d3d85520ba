import subprocess
import sys
from collections import Counter
from itertools import permutations
from math import perm

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.cards import DECK
from baccarat_protocol.game.hand import deal
from baccarat_protocol.game.odds import STAKE, exact_odds
from baccarat_protocol.game.payouts import PAYTABLE, SpotOdds, pay
from baccarat_protocol.game.rules import MAX_DECKS, RULE_SETS

STANDARD = RULE_SETS["standard"]


@pytest.mark.parametrize(
    ("rules", "banker", "player", "tie"),
    [
        ("standard", 2292252566437888, 2230518282592256, 475627426473216),
        ("six-deck", 403095751234560, 392220492728832, 83552962932288),
    ],
)
def test_the_published_counts(rules, banker, player, tie):
    assert exact_odds(RULE_SETS[rules]).deals == {"banker": banker, "player": player, "tie": tie}


@pytest.mark.parametrize(
    ("rules", "spot", "percent"),
    [
        ("standard", "banker", "1.0579"),
        ("standard", "player", "1.2351"),
        ("standard", "tie", "14.3596"),
        ("standard", "player_pair", "10.3614"),
        ("standard", "banker_pair", "10.3614"),
        ("standard", "either_pair", "13.71"),
        ("standard", "perfect_pair", "13.03"),
        ("standard", "player_bonus", "2.6517"),
        ("standard", "banker_bonus", "9.3731"),
        ("ties-lose", "tie", "4.8440"),
        ("ties-lose", "player", "10.751"),
        ("no-commission", "banker", "1.4581"),
        ("no-commission", "lucky_six", "16.6836"),
        ("ez", "banker", "1.0183"),
        ("ez", "dragon_seven", "7.6113"),
        ("ez", "panda_eight", "10.1876"),
    ],
)
def test_the_published_house_edges(rules, spot, percent):
    edge = exact_odds(RULE_SETS[rules]).spots[spot].house_edge
    assert f"{100 * edge:.{len(percent.partition('.')[2])}f}" == percent


@settings(max_examples=8)
@given(st.lists(st.sampled_from(DECK), min_size=6, max_size=7), st.sampled_from(list(RULE_SETS)))
@example(["3C", "3C", "3C", "3C", "3D", "KS", "KS"], "ez")
@example(["2C", "2D", "2H", "2H", "5D", "QS", "KS"], "no-commission")
def test_a_small_shoe_agrees_with_dealing_every_order_of_it(left, name):
    rules = replace(RULE_SETS[name], side_bets=tuple(PAYTABLE))
    hands = Counter(deal(order) for order in permutations(left, 6))
    odds = exact_odds(rules, [rules.decks - left.count(card) for card in DECK])
    for winner, deals in odds.deals.items():
        assert deals == sum(ways for hand, ways in hands.items() if hand.winner == winner)
    for spot in rules.spots:
        paid = [(pay(rules, hand, spot, STAKE).returned, ways) for hand, ways in hands.items()]
        assert odds.spots[spot] == SpotOdds(
            sum(ways for back, ways in paid if back > STAKE) / hands.total(),
            sum(ways * (STAKE - back) for back, ways in paid) / (hands.total() * STAKE),
        )


@pytest.mark.parametrize("decks", [1, 24, 25, 28, MAX_DECKS])
def test_every_deal_is_counted_even_past_64_bits(decks):
    odds = exact_odds(replace(STANDARD, decks=decks))
    assert sum(odds.deals.values()) == perm(52 * decks, 6)
    assert odds.spots["player_pair"].probability == (4 * decks - 1) / (52 * decks - 1)


def test_impossible_shoes_are_refused():
    with pytest.raises(UsageError, match="cannot take 9 of AC"):
        exact_odds(STANDARD, [9] + [0] * 51)
    with pytest.raises(UsageError, match="has 5 left"):
        exact_odds(STANDARD, [3] + [8] * 51)


def test_the_wire_does_not_load_numpy():
    program = (
        "import sys, baccarat_protocol.wire.codecs, baccarat_protocol.wire.proofs\n"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
