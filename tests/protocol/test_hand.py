from collections import Counter
from itertools import product

import pytest

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.cards import DECK, parse_card, total, value
from baccarat_protocol.game.hand import deal, explain, next_side
from baccarat_protocol.game.money import dollars
from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.game.shoe import Shoe
from tests.protocol.hands import hand

WORTH = [rank + "S" for rank in "KA23456789"]

# Banker's total down, Player's third card across from 0 to 9.
TABLEAU = [
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDD.D",
    "..DDDDDD..",
    "....DDDD..",
    "......DD..",
    "..........",
]


def test_a_deck_has_52_cards_with_the_usual_values():
    assert len(set(DECK)) == 52
    assert [value(rank + "H") for rank in "A23456789TJQK"] == [*range(1, 10), 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("cards", "points"), [("7C 7D", 4), ("KS 6H", 6), ("9C TD", 9), ("4C QD 9S", 3)]
)
def test_a_total_is_the_sum_modulo_ten(cards, points):
    assert total(cards.split()) == points


@pytest.mark.parametrize("typed", ["TH", "th", "10h", "10♥", " 10H ", "T♡", "10♥\ufe0f"])
def test_cards_are_read_as_people_type_them(typed):
    assert parse_card(typed) == "TH"


@pytest.mark.parametrize("typed", ["", "1H", "11H", "H", "10", "ASS", "HT", "AX"])
def test_what_is_not_a_card_is_refused(typed):
    with pytest.raises(UsageError, match="is not a card"):
        parse_card(typed)


@pytest.mark.parametrize(
    ("cents", "text"), [(0, "$0"), (975, "$9.75"), (5, "$0.05"), (-120_000, "-$1,200")]
)
def test_amounts_read_as_dollars(cents, text):
    assert dollars(cents) == text


def test_every_draw_follows_the_tableau_and_gives_its_reason():
    for player, banker, fifth in product(range(10), repeat=3):
        played = deal(["KC", "KD", WORTH[player], WORTH[banker], WORTH[fifth], "2H"])
        if player >= 8 or banker >= 8:
            draws, reason = (False, False), "natural"
        elif player >= 6:
            draws, reason = (False, banker <= 5), "total"
        else:
            draws, reason = (True, TABLEAU[banker][fifth] == "D"), "third_card"
        assert (len(played.player) == 3, len(played.banker) == 3) == draws
        assert tuple(decision.draws for decision in played.decisions) == draws
        assert played.decisions[1].reason == reason
        assert played.natural == (reason == "natural")


@pytest.mark.parametrize(
    ("cards", "sides"),
    [("AC 2C AD 2D 3H 4H", "pbpbpb"), ("3C 2C 4D 2D 3H", "pbpbb"), ("4C 2C 5D 2D", "pbpb")],
)
def test_cards_leave_the_shoe_in_turn(cards, sides):
    dealt = deal([*cards.split(), "KS", "KS"]).dealt
    assert [card for _, card in dealt] == cards.split()
    assert "".join(side[0] for side, _ in dealt) == sides


def test_a_pair_is_of_rank_and_only_in_the_first_two_cards():
    played = hand("KC QC KD / 7C 7D")
    assert (played.player_pair, played.banker_pair) == (False, True)


@pytest.mark.parametrize(
    ("cards", "player", "banker"),
    [
        ("4C 5C / 2D KD", "Player has a natural 9", "Banker stands on 2 against a natural"),
        ("4C 2C / 2D KD 3S", "Player stands on 6", "Banker draws on 2"),
        ("4C KC 8H / 3D KD", "Player draws on 4", "Banker stands on 3 against a third card of 8"),
        ("4C KC TH / 3D KD AS", "Player draws on 4", "Banker draws on 3 against a third card of 0"),
    ],
)
def test_decisions_are_explained(cards, player, banker):
    assert [explain(decision) for decision in hand(cards).decisions] == [player, banker]


@pytest.mark.parametrize(
    ("decks", "banker", "player", "tie"),
    [
        (8, 2292252566437888, 2230518282592256, 475627426473216),
        (6, 403095751234560, 392220492728832, 83552962932288),
    ],
)
def test_dealing_every_order_of_values_gives_the_published_counts(decks, banker, player, tie):
    left = [16 * decks] + [4 * decks] * 9
    wins = Counter()

    def extend(cards, ways):
        try:
            winner = deal(cards).winner
        except IndexError:
            for worth, card in enumerate(WORTH):
                left[worth] -= 1
                extend([*cards, card], ways * (left[worth] + 1))
                left[worth] += 1
        else:
            for unused in range(len(cards), 6):
                ways *= 52 * decks - unused
            wins[winner] += ways

    extend([], 1)
    assert wins == {"banker": banker, "player": player, "tie": tie}


def test_the_next_side_is_that_of_each_card_in_turn():
    shoe = Shoe(RULE_SETS["standard"], bytes(32))
    for position in range(400):
        dealt = shoe.hand(position).dealt
        sides = [next_side([card for _, card in dealt[:n]]) for n in range(len(dealt) + 1)]
        assert sides == [*(side for side, _ in dealt), None]
