"""What one message claims, checked against the hashes and the drawing rules."""

from collections.abc import Sequence
from typing import Literal

from baccarat_protocol.game import fairness
from baccarat_protocol.game.cards import Card, total
from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.rules import MAX_DECKS
from baccarat_protocol.game.shoe import burn_count, burns
from baccarat_protocol.wire.events import CardDealt, Result, ShoeStarted, Squeeze
from baccarat_protocol.wire.replies import Snapshot

# The kinds of failure. The browser has a sentence for each.
Fault = Literal[
    "commitment", "burn", "chain", "play", "shown", "replaced", "order", "seed", "roads", "cut"
]

_FOLLOWS_FROM_CARDS = (
    "player_total",
    "banker_total",
    "winner",
    "natural",
    "player_pair",
    "banker_pair",
)


class Mismatch(Exception):
    """The reason for a ProofError, before its place is added."""

    def __init__(self, fault: Fault, reason: str) -> None:
        super().__init__(reason)
        self.fault = fault


def check_commitment(shoe: ShoeStarted | Snapshot) -> None:
    if fairness.commit(shoe.table, shoe.shoe, shoe.rules, shoe.head) != shoe.commitment:
        raise Mismatch(
            "commitment", "the commitment does not match the table, shoe number, rules and head"
        )
    if not 1 <= shoe.rules.decks <= MAX_DECKS:
        raise Mismatch("commitment", f"a shoe has 1 to {MAX_DECKS} decks, not {shoe.rules.decks}")


def check_burn(event: ShoeStarted) -> int:
    """Returns the position of the shoe's first hand."""
    burn, leaves = event.burn, []
    if burns(event.rules) != (burn is not None):
        raise Mismatch("burn", f"its rules call for {'no' if burn else 'a'} burn")
    if burn:
        if len(burn.leaves) != (due := burn_count(burn.card)):
            raise Mismatch("burn", f"{burn.card} burns {due} cards, not {len(burn.leaves)}")
        leaves = [_leaf("burn", burn.salt, burn.card)]
        leaves += (unhex("burn", leaf, "a burned card's hash") for leaf in burn.leaves)
    if _chained("burn", leaves, event.link) != event.head:
        raise Mismatch("burn", "the burn and the first link do not lead to the committed head")
    return len(leaves)


def link_before(result: Result) -> str:
    """The link that a hand's cards and proof lead back to."""
    cards, salts = result.cards.in_order, result.proof.salts
    if not len(salts) == len(cards) == len(result.player_cards) + len(result.banker_cards):
        raise Mismatch("chain", "its proof does not have one salt for each card")
    leaves = [_leaf("chain", salt, card) for salt, card in zip(salts, cards, strict=True)]
    return _chained("chain", leaves, result.proof.link)


def check_play(result: Result) -> None:
    """All else that a result says of its hand must follow from its cards."""
    hand = result.cards
    if not hand.is_lawful:
        raise Mismatch("play", f"its cards ({spelled(hand)}) were not drawn by the rules")
    for name in _FOLLOWS_FROM_CARDS:
        claimed, actual = getattr(result, name), getattr(hand, name)
        if claimed != actual:
            raise Mismatch("play", f"it gives {name} as {claimed}, but the cards make it {actual}")
    if result.decisions != hand.decisions:
        raise Mismatch("play", "its reasons for drawing and standing are not those of its cards")


def check_shown(shown: Sequence[CardDealt | Squeeze], result: Result) -> None:
    """A client that was cut off in the middle of a hand has seen only its first cards."""
    _check_dealt([event for event in shown if isinstance(event, CardDealt)], result)
    for event in shown:
        if isinstance(event, Squeeze) and not _fits(event, result):
            raise Mismatch("shown", "the cards that were squeezed are not those of its result")


def _fits(squeeze: Squeeze, result: Result) -> bool:
    turn = squeeze.turn
    for side, cards, lying, claimed in (
        ("player", result.player_cards, squeeze.player_cards, squeeze.player_total),
        ("banker", result.banker_cards, squeeze.banker_cards, squeeze.banker_total),
    ):
        face_up = [card for card in lying if card]
        if len(lying) > len(cards) or claimed != (total(face_up) if face_up else None):
            return False
        if any(seen not in (None, card) for seen, card in zip(lying, cards, strict=False)):
            return False
        if turn and turn.side == side and (turn.slot, turn.card) not in enumerate(cards):
            return False
    return squeeze.round == result.round


def _check_dealt(shown: Sequence[CardDealt], result: Result) -> None:
    if not shown:
        return
    hand, expected = result.cards, []
    so_far: dict[str, list[Card]] = {"player": [], "banker": []}
    for event, (side, card) in zip(shown, hand.dealt, strict=False):
        so_far[side].append(card)
        why = hand.decisions[side == "banker"] if len(so_far[side]) == 3 else None
        expected.append((result.round, side, card, total(so_far[side]), event.decision and why))
    if [(e.round, e.side, e.card, e.total, e.decision) for e in shown] != expected:
        cards = ", ".join(f"{event.card} to {event.side} for {event.total}" for event in shown)
        raise Mismatch("shown", f"the cards shown ({cards}) are not those of its result")


def spelled(hand: Hand) -> str:
    return " ".join(hand.in_order)


def unhex(fault: Fault, text: str, what: str, size: int = fairness.HASH_BYTES) -> bytes:
    try:
        data = bytes.fromhex(text)
    except ValueError:
        data = b""
    if len(data) != size or data.hex() != text:
        raise Mismatch(fault, f"{what} is not {2 * size} lower-case hex digits")
    return data


def _leaf(fault: Fault, salt: str, card: Card) -> bytes:
    return fairness.leaf(unhex(fault, salt, "a salt", fairness.SALT_BYTES), card)


def _chained(fault: Fault, leaves: list[bytes], link: str) -> str:
    return fairness.chain(leaves, unhex(fault, link, "the link"))[0].hex()
