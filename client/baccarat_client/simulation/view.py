"""What a strategy sees of the table: a Snapshot whose fields are worked out only when read."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from baccarat_client.simulation.board import Board
from baccarat_client.simulation.kinds import KINDS
from baccarat_protocol.game.cards import DECK, Card
from baccarat_protocol.game.fairness import Proof
from baccarat_protocol.game.hand import Decision, Winner
from baccarat_protocol.game.payouts import PAYTABLE
from baccarat_protocol.game.roads import Ask, Cell, Roads, Scoreboard
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.game.shoe import roads_span_shoes
from baccarat_protocol.wire.events import Result, ShoeStarted
from baccarat_protocol.wire.replies import Counts, Snapshot
from baccarat_protocol.wire.view import count_hand, first_view

TABLE = "simulation"

_NONE_SEEN = (0,) * len(DECK)


class Reader:
    """Follows one board as far as it is asked to, and keeps what it found.

    `_counts` and `_seen` have an item for every number of hands played so far, from 0.
    """

    def __init__(self, board: Board, previous: Board | None) -> None:
        self.board, self.previous = board, previous
        self.spans_shoes = roads_span_shoes(board.rules)
        self._scoreboard = Scoreboard()
        self._roads, self._recorded = Roads(), 0
        self._counts = [Counts()]
        self._showing = [int(card == board.burn) for card in range(len(DECK))]
        self._seen = [tuple(self._showing)]

    def roads(self, played: int) -> Roads:
        if played != self._recorded:
            if played < self._recorded:  # A strategy has kept an old view.
                self._scoreboard, self._recorded = Scoreboard(), 0
            for kind in self.board.kinds[self._recorded : played]:
                self._scoreboard.record(KINDS[kind].outcome)
            self._roads, self._recorded = self._scoreboard.roads, played
        return self._roads

    def counts(self, played: int) -> Counts:
        found = self._counts
        while len(found) <= played:
            kind = KINDS[self.board.kinds[len(found) - 1]]
            found.append(count_hand(found[-1], kind.outcome, kind.natural))
        return found[played]

    def seen(self, played: int) -> tuple[int, ...]:
        if self.spans_shoes:
            return _NONE_SEEN
        found, showing, board = self._seen, self._showing, self.board
        while (hands := len(found)) <= played:
            for card in board.cards[board.starts[hands - 1] : board.starts[hands]]:
                showing[card] += 1
            found.append(tuple(showing))
        return found[played]

    @cached_property
    def opening(self) -> Snapshot:
        """The table before the board's first hand, with no clock and no proof."""
        rules = self.board.rules
        paytable = {str(spot): PAYTABLE[spot] for spot in rules.side_bets}
        return first_view(
            ShoeStarted(TABLE, 0, 0, 0, rules, rules.chips, paytable, "", "", None, "")
        )


class LastResult(Struct, frozen=True):
    """Reads as the Result of one of a board's hands."""

    _board: Board
    _index: int

    table = TABLE
    seq = at = 0

    @property
    def winner(self) -> Winner:
        return KINDS[self._board.kinds[self._index]].outcome.winner

    @property
    def round(self) -> int:
        return self._board.rounds[self._index]

    @property
    def shoe(self) -> int:
        return self._board.shoes[self._index]

    @property
    def hand(self) -> int:
        return self._index + 1

    @property
    def player_cards(self) -> tuple[Card, ...]:
        return self._board.hand(self._index).player

    @property
    def banker_cards(self) -> tuple[Card, ...]:
        return self._board.hand(self._index).banker

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return self._board.hand(self._index).decisions

    @property
    def proof(self) -> Proof:
        return Proof(0, (), "")

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self._drawn()[0]

    @property
    def ask(self) -> Ask:
        return self._drawn()[1].ask

    @property
    def good(self) -> tuple[str, ...]:
        return self._drawn()[1].good

    def __getattr__(self, name: str) -> Any:
        if name not in Result.__struct_fields__ and name != "cards":
            raise AttributeError(f"'Result' object has no attribute {name!r}")
        hand = self._board.hand(self._index)
        return hand if name == "cards" else getattr(hand, name, None)

    def _drawn(self) -> tuple[tuple[Cell, ...], Scoreboard]:
        *earlier, outcome = (KINDS[kind].outcome for kind in self._board.kinds[: self._index + 1])
        scoreboard = Scoreboard(earlier)
        return scoreboard.add(outcome), scoreboard

    def __repr__(self) -> str:
        return f"Result(round={self.round}, cards={self.cards})"


class View(Struct, frozen=True, gc=False):
    """Reads as the Snapshot of a table that is taking bets, after `_played` hands of a board."""

    rules: Rules
    spots: tuple[str, ...]
    _reader: Reader
    _played: int

    phase = "betting"

    @property
    def roads(self) -> Roads:
        return self._reader.roads(self._played)

    @property
    def counts(self) -> Counts:
        return self._reader.counts(self._played)

    @property
    def seen(self) -> tuple[int, ...]:
        return self._reader.seen(self._played)

    @property
    def hand(self) -> int:
        return self._played + 1

    @property
    def last_hand(self) -> bool:
        board = self._reader.board
        return board.finished and self.hand == len(board.kinds)

    @property
    def round(self) -> int:
        return self._reader.board.rounds[self._played]

    @property
    def shoe(self) -> int:
        return self._reader.board.shoes[self._played]

    @property
    def position(self) -> int:
        return 0 if self._reader.spans_shoes else self._reader.board.starts[self._played]

    @property
    def result(self) -> LastResult | None:
        if self._played:
            return LastResult(self._reader.board, self._played - 1)
        previous = self._reader.previous
        return LastResult(previous, len(previous.kinds) - 1) if previous else None

    def __getattr__(self, name: str) -> Any:
        if name not in Snapshot.__struct_fields__:
            raise AttributeError(f"'Snapshot' object has no attribute {name!r}")
        return getattr(self._reader.opening, name)

    def __repr__(self) -> str:
        return f"Snapshot(round={self.round}, shoe={self.shoe}, hand={self.hand}, {self.counts})"
