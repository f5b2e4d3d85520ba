"""Endless boards from a seed, dealt many at a time.

The table's own shuffle exists to be proved, and costs more than playing the hands. These use only
PCG64's raw output, which NumPy keeps the same in every version.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from baccarat_client.simulation.board import Board
from baccarat_client.simulation.kinds import CARDS_TAKEN, kinds_of
from baccarat_protocol.game.cards import DECK
from baccarat_protocol.game.hand import MOST_CARDS
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.game.shoe import HANDS_PER_BOARD, burn_count, burns, is_last_hand

_BOARDS_AT_ONCE = 256


def shuffled_boards(rules: Rules, seed: int) -> Iterator[Board]:
    bits = np.random.PCG64(Random(str(seed)).getrandbits(128))
    return _whole_shoes(rules, bits) if burns(rules) else _single_hands(rules, bits)


def _whole_shoes(rules: Rules, bits: np.random.PCG64) -> Iterator[Board]:
    size, first, shoe = len(DECK) * rules.decks, 0, 0
    burned = np.array([1 + burn_count(card) for card in DECK])
    is_last = np.array([is_last_hand(rules, position) for position in range(size)])
    rows, ahead = np.arange(_BOARDS_AT_ONCE)[:, None], np.arange(MOST_CARDS)
    while True:
        order = bits.random_raw((_BOARDS_AT_ONCE, size)).argsort(axis=1)
        cards = (order % len(DECK)).astype(np.uint8)
        position, playing = burned[cards[:, 0]], np.ones(_BOARDS_AT_ONCE, bool)
        starts, kinds, hands = [], [], np.zeros(_BOARDS_AT_ONCE, int)
        while playing.any():
            starts.append(position)
            kinds.append(kinds_of(cards[rows, position[:, None] + ahead]))
            hands += playing
            playing &= ~is_last[position]
            position = np.where(playing, position + CARDS_TAKEN[kinds[-1]], position)
        for own_cards, own_starts, own_kinds, dealt in zip(
            cards, np.transpose(starts), np.transpose(kinds), hands.tolist(), strict=True
        ):
            shoe += 1
            yield Board(
                rules=rules,
                first=first,
                finished=True,
                cards=own_cards.tobytes(),
                burn=int(own_cards[0]),
                starts=own_starts[:dealt].tolist(),
                kinds=own_kinds[:dealt].tolist(),
                rounds=range(first + 1, first + dealt + 1),
                shoes=[shoe] * dealt,
            )
            first += dealt


def _single_hands(rules: Rules, bits: np.random.PCG64) -> Iterator[Board]:
    """The top of a shuffled shoe is six different places in it, so a draw that repeats is void."""
    first = 0
    while True:
        draws = bits.random_raw((_BOARDS_AT_ONCE * HANDS_PER_BOARD, MOST_CARDS))
        places = draws % (len(DECK) * rules.decks)
        cards = (places[np.diff(np.sort(places)).all(axis=1)] % len(DECK)).astype(np.uint8)
        kinds = kinds_of(cards).tolist()
        for stop in range(HANDS_PER_BOARD, len(cards) + 1, HANDS_PER_BOARD):
            numbers = range(first + 1, first + HANDS_PER_BOARD + 1)
            yield Board(
                rules=rules,
                first=first,
                finished=True,
                cards=cards[stop - HANDS_PER_BOARD : stop].tobytes(),
                burn=None,
                starts=range(0, HANDS_PER_BOARD * MOST_CARDS, MOST_CARDS),
                kinds=kinds[stop - HANDS_PER_BOARD : stop],
                rounds=numbers,
                shoes=numbers,
            )
            first += HANDS_PER_BOARD
