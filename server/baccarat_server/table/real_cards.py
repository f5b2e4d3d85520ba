"""A real shoe, of which the table knows only what a person enters."""

from typing import Any

from baccarat_protocol.game.cards import DECK, Card
from baccarat_protocol.game.fairness import Burn, Proof
from baccarat_protocol.game.hand import MOST_CARDS
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.replies import Snapshot
from baccarat_server.table.state import Facts

# History is archived by whole shoes, so no shoe may grow for ever.
MOST_VOIDS = 50


class RealShoe:
    """A CardSource that knows no card and proves nothing. Positions count the cards shown."""

    def __init__(self, rules: Rules, burn: Card | None = None) -> None:
        self._rules = rules
        self._burn = burn
        self.first_position = 1 if burn else 0

    def card(self, position: int) -> None:
        return None

    def is_last_hand(self, position: int) -> bool:
        """The person says when the cut card has come out, unless the cards run out first."""
        left = len(DECK) * self._rules.decks - position
        return self._rules.reshuffle == "every_hand" or left < 2 * MOST_CARDS

    def burn(self) -> Burn | None:
        return Burn(self._burn, "", ()) if self._burn else None

    def link(self, position: int) -> str:
        return ""

    def proof(self, position: int) -> Proof:
        return Proof(position, (), "")


def result_record(view: Snapshot, facts: Facts) -> dict[str, Any]:
    """The fields that a `result` has only with real cards."""
    if not view.rules.real_cards:
        return {}
    return {"entered_by": facts.person, "corrections": view.corrections}


def void_record(view: Snapshot, facts: Facts) -> dict[str, Any]:
    record = result_record(view, facts)
    return record and record | {"cards": tuple(dealt.card for dealt in view.cards)}
