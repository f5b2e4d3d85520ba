"""The boards of an export. Only its rules and cards are read, so a hand needs no proof."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from baccarat_client.history.reading import read_lines
from baccarat_client.simulation.board import Board
from baccarat_client.simulation.kinds import kinds_of
from baccarat_protocol.errors import BaccaratError, UsageError
from baccarat_protocol.game.cards import DECK, Card
from baccarat_protocol.game.hand import MOST_CARDS, Hand
from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.game.rules import MAX_DECKS, Rules
from baccarat_protocol.game.shoe import HANDS_PER_BOARD, burn_count, roads_span_shoes

_PLACES = {card: place for place, card in enumerate(DECK)}


class _Burn(Struct):
    card: Card


class _Event(Struct):
    """The fields of any event that a replay goes by."""

    type: str
    shoe: int = 0
    round: int = 0
    hand: int = 0
    rules: Rules | None = None
    burn: _Burn | None = None
    reason: str | None = None
    player_cards: tuple[Card, ...] = ()
    banker_cards: tuple[Card, ...] = ()


class _Gathering:
    """A board whose hands are still being read."""

    def __init__(self, rules: Rules, burn: _Burn | None, first: int) -> None:
        self.rules, self.first = rules, first
        self.hands: list[_Event] = []
        self._burn = _PLACES[burn.card] if burn else None
        self._cards = bytearray(1 + burn_count(burn.card) if burn else 0)
        self._starts: list[int] = []

    def add(self, event: _Event) -> None:
        hand = Hand(event.player_cards, event.banker_cards)
        if not hand.is_lawful:
            raise BaccaratError(f"the rules do not deal the cards of round {event.round}")
        if self.hands and event.round <= self.hands[-1].round:
            raise BaccaratError(f"round {event.round} comes after round {self.hands[-1].round}")
        due = self.hands[-1].hand + 1 if self.hands else 1
        # An export of a table that shuffles every hand may start in the middle of its roads.
        if event.hand != due and (self.hands or not roads_span_shoes(self.rules)):
            raise BaccaratError(f"round {event.round} is hand {event.hand}, and {due} is missing")
        self.hands.append(event)
        self._starts.append(len(self._cards))
        self._cards.extend(_PLACES[card] for card in hand.in_order)

    def board(self, finished: bool) -> Iterator[Board]:
        if not self.hands:
            return
        cards = bytes(self._cards) + bytes(MOST_CARDS)
        places = np.add.outer(self._starts, np.arange(MOST_CARDS))
        yield Board(
            rules=self.rules,
            first=self.first,
            finished=finished,
            cards=cards,
            burn=self._burn,
            starts=self._starts,
            kinds=kinds_of(np.frombuffer(cards, np.uint8)[places]).tolist(),
            rounds=[event.round for event in self.hands],
            shoes=[event.shoe for event in self.hands],
        )


def replayed_boards(path: Path) -> Iterator[Board]:
    try:
        with path.open("rb") as file:
            yield from _boards(read_lines(file, msgspec.json.Decoder(_Event).decode))
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None


def _boards(events: Iterator[tuple[int, _Event]]) -> Iterator[Board]:
    gathering: _Gathering | None = None
    shoe, hands = None, 0
    for line, event in events:
        try:
            if event.type == "shoe_started" and event.rules:
                _check(event.rules)
                shoe = event.shoe
                if gathering and not (gathering.rules == event.rules and _spans(gathering)):
                    yield from gathering.board(finished=False)
                    gathering = None
                gathering = gathering or _Gathering(event.rules, event.burn, hands)
            elif event.type == "shoe_ended" and gathering:
                shoe, finished = None, event.reason == "finished"
                if not (finished and _spans(gathering)):
                    yield from gathering.board(finished)
                    gathering = None
            elif event.player_cards or event.type == "result":
                if gathering is None or event.shoe != shoe:
                    raise BaccaratError(f"round {event.round} has no shoe_started before it")
                gathering.add(event)
                hands += 1
        except BaccaratError as error:
            raise BaccaratError(f"line {line}: {error}") from None
    if gathering:
        yield from gathering.board(finished=False)
    if not hands:
        raise BaccaratError("the export has no hands")


def _spans(gathering: _Gathering) -> bool:
    """Whether its roads run on into the next shoe."""
    is_full = gathering.hands and gathering.hands[-1].hand >= HANDS_PER_BOARD
    return roads_span_shoes(gathering.rules) and not is_full


def _check(rules: Rules) -> None:
    limits_fit = 0 < rules.min_bet <= rules.max_bet and not rules.min_bet % DOLLAR
    if not (limits_fit and 1 <= rules.decks <= MAX_DECKS and rules.commission_step > 0):
        raise BaccaratError("no table has these rules: look at their decks, limits and commission")
