"""A hand's kind: a number for its ending and its pairs, which is all that payouts and roads go by.

The endings are those that the exact odds are counted in, so no drawing rule is written here.
"""

from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from baccarat_protocol.game.cards import DECK, RANKS, value
from baccarat_protocol.game.odds import PAIR_HANDS, endings
from baccarat_protocol.game.roads import Outcome

_ENDINGS, _ENDING_OF = endings()
_VALUES = np.array([value(card) for card in DECK])


class Kind(Struct, frozen=True):
    """`ending` indexes `endings()`, and `pairing` PAIR_HANDS."""

    ending: int
    pairing: int
    cards: int
    player_cards: int
    player_total: int
    banker_total: int
    natural: bool
    outcome: Outcome


def _list_kinds() -> list[Kind]:
    kinds = []
    for ending, hand in enumerate(_ENDINGS):
        sizes, winner, natural = (len(hand.dealt), len(hand.player)), hand.winner, hand.natural
        totals = hand.player_total, hand.banker_total
        for pairing, pairs in enumerate(PAIR_HANDS):
            outcome = Outcome(winner, pairs.player_pair, pairs.banker_pair)
            kinds.append(Kind(ending, pairing, *sizes, *totals, natural, outcome))
    return kinds


KINDS = _list_kinds()
CARDS_TAKEN = np.array([kind.cards for kind in KINDS])


def kinds_of(cards: NDArray[Any]) -> NDArray[np.intp]:
    """The kind of hand that each row of six cards deals. A card is its place in DECK."""
    values, ranks = _VALUES[cards].T, cards.T % len(RANKS)
    player, banker = (values[:2] + values[2:4]) % 10
    ending = _ENDING_OF.reshape((10,) * 4)[player, banker, values[4], values[5]]
    # 0 is no pair, 1 a pair, and 2 a perfect pair.
    pairs = (ranks[:2] == ranks[2:4]).astype(np.intp) + (cards.T[:2] == cards.T[2:4])
    kinds: NDArray[np.intp] = ending * len(PAIR_HANDS) + 3 * pairs[0] + pairs[1]
    return kinds
