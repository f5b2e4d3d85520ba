"""Stephen How's unbalanced count for the Dragon 7 side bet.

baccarat simulate client/examples/dragon_count.py:dragon_count --rules ez --hands 10,000,000
"""

from operator import mul

from baccarat_client.bots.strategies import Situation
from baccarat_protocol.game.cards import DECK

START = -32
TAGS = {"A": 1, "4": -1, "5": -1, "6": -1, "7": -1, "8": 2, "9": 2}

# `seen` counts the shoe's shown cards in the order of DECK.
WEIGHTS = [TAGS.get(card[0], 0) for card in DECK]


def dragon_count(situation: Situation) -> dict[str, int]:
    count = START + sum(map(mul, WEIGHTS, situation.view.seen))
    return situation.allowed({"dragon_seven": situation.unit}) if count > 0 else {}
