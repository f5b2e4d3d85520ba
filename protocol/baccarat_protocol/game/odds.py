"""Exact odds, by counting every ordered six-card deal that a shoe can give.

Deals that end alike are counted together. `deal` and `pay` say how each group ends and what it
returns, so this module holds no drawing rule and no payout.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from math import perm
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.cards import DECK, RANKS, value
from baccarat_protocol.game.hand import MOST_CARDS, Hand, deal
from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.game.payouts import PAIR_SPOTS, SpotOdds, pay
from baccarat_protocol.game.rules import Rules

STAKE = 100 * DOLLAR

_VALUES = range(10)
_CARD_WORTH = {value(card): card for card in DECK}

# Two cards that are no pair, a pair of two suits, and a perfect pair.
_PAIRINGS = (("4C", "5C"), ("4C", "4D"), ("4C", "4C"))
PAIR_HANDS = tuple(Hand(player, banker) for player, banker in product(_PAIRINGS, repeat=2))


class ExactOdds(Struct, frozen=True):
    """`deals` counts ordered six-card deals by winner, and `cards` is how many are unseen."""

    cards: int
    deals: dict[str, int]
    spots: dict[str, SpotOdds]


def exact_odds(rules: Rules, seen: Sequence[int] | None = None) -> ExactOdds:
    """The next hand's odds, when `seen` counts the cards gone from the shoe, in deck order."""
    left = _cards_left(rules.decks, seen or (0,) * len(DECK))
    hands, _ = endings()
    by_ending, by_pairs = _count_endings(left), _count_pairs(left)
    deals = {"banker": 0, "player": 0, "tie": 0}
    for hand, ways in zip(hands, by_ending, strict=True):
        deals[hand.winner] += ways
    spots = {
        spot: _spot_odds(returns, by_pairs if spot in PAIR_SPOTS else by_ending)
        for spot, returns in _returns(rules).items()
    }
    return ExactOdds(sum(left), deals, spots)


@lru_cache(maxsize=64)
def fresh_deals(decks: int, spot: str) -> tuple[tuple[Hand, int], ...]:
    """Each hand that a spot can tell from the others, and the ways that a full shoe deals it."""
    left = [decks] * len(DECK)
    if spot in PAIR_SPOTS:
        return tuple(zip(PAIR_HANDS, _count_pairs(left), strict=True))
    return tuple(zip(endings()[0], _count_endings(left), strict=True))


def _cards_left(decks: int, seen: Sequence[int]) -> list[int]:
    for card, gone in zip(DECK, seen, strict=True):
        if not 0 <= gone <= decks:
            raise UsageError(f"cannot take {gone} of {card} from a shoe that has {decks}")
    left = [decks - gone for gone in seen]
    if sum(left) < MOST_CARDS:
        raise UsageError(f"a hand may need {MOST_CARDS} cards, and the shoe has {sum(left)} left")
    return left


def _spot_odds(returns: Sequence[int], ways: Sequence[int]) -> SpotOdds:
    deals = sum(ways)
    wins = sum(count for count, back in zip(ways, returns, strict=True) if back > STAKE)
    kept = sum(count * (STAKE - back) for count, back in zip(ways, returns, strict=True))
    return SpotOdds(wins / deals, kept / (deals * STAKE))


@lru_cache(maxsize=256)
def _returns(rules: Rules) -> dict[str, list[int]]:
    """What each spot returns on each ending, or on each way of pairing."""
    hands, _ = endings()
    return {
        spot: [
            pay(rules, hand, spot, STAKE).returned
            for hand in (PAIR_HANDS if spot in PAIR_SPOTS else hands)
        ]
        for spot in rules.spots
    }


@cache
def endings() -> tuple[list[Hand], NDArray[np.intp]]:
    """One hand for each ending, which is both sides' totals and numbers of cards, and the
    ending for each [Player's two-card total, Banker's, fifth card's value, sixth card's].
    """
    hands: list[Hand] = []
    numbers: dict[tuple[int, ...], int] = {}
    ending_of = np.full((10, 10, 10, 10), -1, np.intp)
    for values in product(_VALUES, repeat=4):
        if ending_of[values] < 0:
            hand = deal([_CARD_WORTH[worth] for worth in (0, 0, *values)])
            ending = (hand.player_total, hand.banker_total, len(hand.player), len(hand.banker))
            if numbers.setdefault(ending, len(hands)) == len(hands):
                hands.append(hand)
            # Cards that the hand did not reach make no difference to it.
            ending_of[values[: len(hand.dealt) - 2]] = numbers[ending]
    return hands, ending_of.ravel()


@cache
def _openings() -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Every four values that open a hand, in 100 groups by the two totals that they make.

    With them: how many earlier cards share each one's value, and how many of each value they take.
    """
    player, banker, player_first, banker_first = np.indices((10,) * 4).reshape(4, 100, 100)
    values = np.stack(
        [player_first, banker_first, (player - player_first) % 10, (banker - banker_first) % 10]
    )
    earlier = np.stack([(values[:card] == values[card]).sum(axis=0) for card in range(4)])
    return values, earlier, (values[..., None] == np.arange(10)).sum(axis=0)


def _count_endings(left: Sequence[int]) -> list[int]:
    hands, ending_of = endings()
    values, earlier, taken = _openings()
    # Past 27 decks the counts outgrow 64 bits, and Python's integers take over.
    shoe = np.zeros(10, np.int64 if perm(sum(left), MOST_CARDS) < 2**62 else object)
    for card, count in zip(DECK, left, strict=True):
        shoe[value(card)] += count
    ways_to_open = (shoe[values] - earlier).prod(axis=0)
    rest = shoe - taken
    with_fifth = ways_to_open[..., None] * rest
    with_sixth = with_fifth.transpose(0, 2, 1) @ rest
    # A sixth card of the fifth's value cannot be the fifth card itself.
    with_sixth[:, _VALUES, _VALUES] -= with_fifth.sum(axis=1)
    ways = np.zeros(len(hands), shoe.dtype)
    np.add.at(ways, ending_of, with_sixth.ravel())
    return [int(count) for count in ways]


def _count_pairs(left: Sequence[int]) -> list[int]:
    """Ordered four-card openings for each of PAIR_HANDS."""
    cards = sum(left)
    ranks = [sum(left[rank :: len(RANKS)]) for rank in range(len(RANKS))]
    rank_of_card = [ranks[index % len(RANKS)] for index in range(len(DECK))]
    pair, perfect = _twos(ranks), _twos(left)
    any_two = perm(cards - 2, 2)

    def then(first: Iterable[int], second: Iterable[int], twos: int) -> int:
        # Taking two from a group of n leaves it 4n - 6 fewer ordered twos.
        return sum(perm(a, 2) * (twos - 4 * b + 6) for a, b in zip(first, second, strict=True))

    perfect_and_pair = then(left, rank_of_card, pair)
    at_least = [
        [perm(cards, 4), pair * any_two, perfect * any_two, 0],
        [pair * any_two, then(ranks, ranks, pair), perfect_and_pair, 0],
        [perfect * any_two, perfect_and_pair, then(left, left, perfect), 0],
        [0, 0, 0, 0],
    ]
    return [
        at_least[p][b] - at_least[p + 1][b] - at_least[p][b + 1] + at_least[p + 1][b + 1]
        for p, b in product(range(len(_PAIRINGS)), repeat=2)
    ]


def _twos(groups: Iterable[int]) -> int:
    """The ways to draw two cards, in order, from one of these groups."""
    return sum(perm(size, 2) for size in groups)
