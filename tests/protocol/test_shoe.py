from collections import Counter
from itertools import count, permutations
from math import sqrt

import pytest

from baccarat_protocol.game import fairness
from baccarat_protocol.game.cards import DECK
from baccarat_protocol.game.rules import RULE_SETS, Rules
from baccarat_protocol.game.shoe import Shoe, burn_count

STANDARD = RULE_SETS["standard"]


def seeds(how_many):
    return (number.to_bytes(32) for number in range(how_many))


def hand_positions(shoe):
    positions = [shoe.first_position]
    while not shoe.is_last_hand(positions[-1]):
        positions.append(shoe.position_after(positions[-1]))
    return positions


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_a_shuffle_keeps_every_card_and_depends_only_on_its_seed(decks):
    first, second = (fairness.shuffle(seed, decks) for seed in seeds(2))
    assert Counter(first) == dict.fromkeys(DECK, decks)
    assert first == fairness.shuffle(bytes(32), decks) != second


def test_the_shown_card_says_how_many_are_burned():
    assert [burn_count(rank + "S") for rank in "A29TJQK"] == [1, 2, 9, 10, 10, 10, 10]
    for seed in seeds(30):
        shoe = Shoe(STANDARD, seed)
        burn = shoe.burn()
        assert burn.card == shoe.cards[0]
        assert len(burn.leaves) == burn_count(burn.card) == shoe.first_position - 1


def test_the_cut_card_ends_the_shoe_as_a_dealer_would():
    cut_came_first = set()
    for seed in seeds(60):
        shoe = Shoe(STANDARD, seed)
        with_cut = [*range(400), "cut", *range(400, 416)][shoe.first_position :]
        expected, one_more = [], None
        while one_more != 0:
            if with_cut[0] == "cut":
                with_cut.pop(0)
                one_more = 1
                cut_came_first.add(True)
            expected.append(with_cut[0])
            size = len(shoe.hand(with_cut[0]).dealt)
            if one_more:
                one_more -= 1
            elif "cut" in with_cut[:size]:
                with_cut.remove("cut")
                one_more = 1
                cut_came_first.add(False)
            del with_cut[:size]
        assert hand_positions(shoe) == expected
    assert cut_came_first == {True, False}


def test_a_shuffle_for_every_hand_has_no_burn_and_one_hand():
    shoe = Shoe(RULE_SETS["six-deck"], bytes(32))
    assert (len(shoe.cards), shoe.burn(), hand_positions(shoe)) == (312, None, [0])


def test_a_script_is_dealt_as_written_to_its_end():
    script = ["9H", "KS", "KD", "2C", "AC", "2C", "AD", "2D", "3H", "4H"]
    shoe = Shoe(Rules(name="standard", scripted=True), bytes(32), script)
    assert shoe.burn() is None
    assert [card for at in hand_positions(shoe) for _, card in shoe.hand(at).dealt] == script


def test_no_two_positions_share_a_salt():
    assert len({fairness.salt(bytes(32), position) for position in range(416)}) == 416


def test_a_word_that_would_favour_low_cards_is_thrown_away(monkeypatch):
    def shuffled_with(*first_words):
        monkeypatch.setattr(fairness, "_words", lambda seed: iter([*first_words, *range(60)]))
        return fairness.shuffle(b"", 1)

    first_biased = 2**32 // 52 * 52
    assert shuffled_with(first_biased, 2**32 - 1, 7) == shuffled_with(7)
    assert shuffled_with(first_biased - 1) == shuffled_with(51)


def sigmas(counts, cells, freedom):
    """How far a chi-squared statistic lies from its mean (Wilson and Hilferty's normal form)."""
    expected = counts.total() / len(cells)
    statistic = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    return ((statistic / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / sqrt(2 / (9 * freedom))


def departures(shuffle):
    """From uniform: of each card's place, of which card follows which, and of four's order."""
    orders = [shuffle(seed) for seed in seeds(6000)]
    places = Counter(place for order in orders for place in enumerate(order))
    neighbours = Counter(order[at : at + 2] for order in orders for at in range(0, 52, 2))
    four = DECK[:2] + DECK[-2:]
    rankings = Counter(tuple(sorted(four, key=order.index)) for order in orders)
    return (
        sigmas(places, [(at, card) for at in range(52) for card in DECK], 52 * 51),
        sigmas(neighbours, list(permutations(DECK, 2)), 52 * 51 - 26),
        sigmas(rankings, list(permutations(four)), 23),
    )


def swapping(other):
    def shuffle(seed):
        cards, words = list(DECK), fairness._words(seed)
        for last in range(51, 0, -1):
            chosen = other(next(words), last)
            cards[last], cards[chosen] = cards[chosen], cards[last]
        return tuple(cards)

    return shuffle


def only_cut(seed):
    cut = next(fairness._words(seed)) % 52
    return DECK[cut:] + DECK[:cut]


def test_the_shuffle_is_uniform():
    assert max(map(abs, departures(lambda seed: fairness.shuffle(seed, 1)))) < 4


@pytest.mark.parametrize(
    "biased",
    [
        pytest.param(swapping(lambda word, last: word % 52), id="swaps with any card"),
        pytest.param(swapping(lambda word, last: word % last), id="never leaves a card in place"),
        pytest.param(swapping(lambda word, last: word % 256 % (last + 1)), id="one byte, modulo"),
        pytest.param(only_cut, id="only cuts"),
    ],
)
def test_the_same_measure_catches_a_biased_shuffle(biased):
    assert max(departures(biased)) > 4


def test_eight_decks_are_mixed_from_end_to_end():
    eighths = Counter()
    for seed in seeds(500):
        eighths.update((at // 52, card) for at, card in zip(count(), fairness.shuffle(seed, 8)))
    cells = [(eighth, card) for eighth in range(8) for card in DECK]
    assert abs(sigmas(eighths, cells, 7 * 51)) < 4
