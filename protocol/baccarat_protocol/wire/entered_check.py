"""What can be checked of cards that a person entered, which is never where they came from.

A table says once for each shoe, in its rules, that the cards are real. So no hand of a committed
shoe can be excused its proof, and no person deals for the house's chips.
"""

from collections.abc import Sequence

from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire import claims
from baccarat_protocol.wire.claims import Mismatch
from baccarat_protocol.wire.events import CardDealt, Correction, Result, ShoeStarted, Squeeze
from baccarat_protocol.wire.replies import Snapshot


def check_shoe(shoe: ShoeStarted | Snapshot) -> None:
    if shoe.commitment or shoe.head or shoe.link or shoe.cut:
        raise Mismatch("commitment", "it is said to be of real cards, but has a commitment or cut")


def require_own_chips(wallet: str | None) -> None:
    if wallet is None:
        raise Mismatch("commitment", "a person is said to deal, but for the house's chips")


def require_as_announced(rules: Rules, by_a_person: bool) -> None:
    if by_a_person and not rules.real_cards:
        raise Mismatch("chain", "a person is said to have entered cards of a committed shoe")
    if rules.real_cards and not by_a_person:
        raise Mismatch("chain", "its shoe is of real cards, but it does not say who entered them")


def check_hand(
    result: Result, shown: Sequence[CardDealt | Squeeze], seen: Sequence[Correction]
) -> None:
    """`shown` and the corrections `seen` may stop short, where the line dropped."""
    claims.check_play(result)
    if list(result.corrections[: len(seen)]) != list(seen):
        raise Mismatch("shown", "its record leaves out a correction that was shown")
    missed = result.corrections[len(seen) :]
    claims.check_shown(shown[: min((each.index for each in missed), default=None)], result)
