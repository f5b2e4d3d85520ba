"""Checks a table's events against its commitments, as docs/fairness.md describes."""

from dataclasses import dataclass, field

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game import fairness
from baccarat_protocol.game.cards import Card, total
from baccarat_protocol.game.fairness import Proof
from baccarat_protocol.game.hand import Hand, deal
from baccarat_protocol.game.rules import MAX_DECKS, Rules
from baccarat_protocol.game.shoe import Shoe, burn_count, burns, is_last_hand
from baccarat_protocol.wire.events import (
    BettingOpen,
    CardDealt,
    Event,
    Result,
    RoundVoid,
    ShoeEnded,
    ShoeStarted,
)
from baccarat_protocol.wire.replies import Snapshot


class ProofError(BaccaratError):
    """What a table published does not agree with its commitment, or with the rules."""

    def __init__(self, where: str, reason: str, round: int | None = None) -> None:
        super().__init__(f"{where}: {reason}")
        self.reason = reason
        self.round = round


class _Mismatch(Exception):
    """The reason for a ProofError, before its place is added."""


@dataclass(slots=True)
class _PinnedShoe:
    number: int
    rules: Rules
    commitment: str
    position: int
    # Every link that was pinned or proved, by position. The seed must give them all.
    links: dict[int, str]
    # Counted only while every event since `shoe_started` has been seen.
    hands: int | None = None
    latest: Proof | None = None
    # A snapshot does not say whether the seed is out, so neither is known just after one.
    in_play: bool = False
    ended: bool = False
    # Why no further hand may come from this shoe.
    spent: str | None = None
    shown: list[CardDealt] = field(default_factory=list)


class ProofChecker:
    """Follows one table from a snapshot or a `shoe_started`, given its events in order.

    A history, which has no `card` or betting events, does as well as the live stream. After a
    ProofError every hand fails, until the next shoe or snapshot gives something to check against.
    """

    def __init__(self) -> None:
        self._shoe: _PinnedShoe | None = None
        self._round: int | None = None

    def pin(self, snapshot: Snapshot) -> None:
        """Start from a snapshot, or go on from one after events were missed."""
        try:
            self._pin(snapshot)
        except _Mismatch as mismatch:
            self._shoe = None
            where = f"shoe {snapshot.shoe}, at round {snapshot.round}"
            raise ProofError(where, str(mismatch), snapshot.round) from None

    def check(self, event: Event) -> None:
        """Take the table's next event, of any type."""
        try:
            match event:
                case Result():
                    self._check_result(event)
                    self._round = event.round
                case CardDealt() if self._shoe:
                    self._shoe.shown.append(event)
                case BettingOpen() if self._shoe:
                    _require_nothing_shown(self._shoe)
                    self._shoe.in_play = not self._shoe.ended
                case RoundVoid() if self._shoe:
                    self._shoe.shown.clear()
                    self._shoe.spent = f"round {event.round} was void"
                case ShoeStarted():
                    self._check_start(event)
                case ShoeEnded():
                    self._check_end(event)
        except _Mismatch as mismatch:
            self._shoe = None
            raise self._error(event, str(mismatch)) from None

    def _error(self, event: Event, reason: str) -> ProofError:
        if isinstance(event, ShoeStarted | ShoeEnded):
            after = f", after round {self._round}" if self._round else ""
            return ProofError(f"shoe {event.shoe}{after}", reason, self._round)
        assert isinstance(event, Result | BettingOpen)
        return ProofError(f"round {event.round}", reason, event.round)

    def _pin(self, snapshot: Snapshot) -> None:
        _check_commitment(snapshot)
        links = {0: snapshot.head}
        if self._shoe and self._shoe.number == snapshot.shoe:
            if self._shoe.commitment != snapshot.commitment:
                raise _Mismatch(
                    f"the commitment changed from {self._shoe.commitment} to {snapshot.commitment}"
                )
            links = self._shoe.links
        if links.setdefault(snapshot.position, snapshot.link) != snapshot.link:
            raise _Mismatch(f"the link at position {snapshot.position} changed")
        self._shoe = _PinnedShoe(
            snapshot.shoe,
            snapshot.rules,
            snapshot.commitment,
            snapshot.position,
            links,
            shown=list(snapshot.cards) if snapshot.phase == "dealing" else [],
        )
        self._round = snapshot.result.round if snapshot.result else None

    def _check_start(self, event: ShoeStarted) -> None:
        if self._shoe and self._shoe.in_play:
            raise _Mismatch(f"it starts before shoe {self._shoe.number} has shown its seed")
        if self._shoe and event.shoe <= self._shoe.number:
            raise _Mismatch(f"it comes after shoe {self._shoe.number}")
        if event.shoe == 1:
            self._round = 0
        _check_commitment(event)
        leaves = _burned_leaves(event)
        if _link_before(leaves, event.link) != event.head:
            raise _Mismatch("the burn and the first link do not lead to the committed head")
        links = {0: event.head, len(leaves): event.link}
        self._shoe = _PinnedShoe(
            event.shoe, event.rules, event.commitment, len(leaves), links, hands=0, in_play=True
        )

    def _check_result(self, event: Result) -> None:
        shoe, proof = self._pinned(event.shoe), event.proof
        if shoe.spent:
            raise _Mismatch(f"it was dealt from shoe {shoe.number} after {shoe.spent}")
        if proof.position != shoe.position:
            due = event.round - 1 if self._round is None else self._round + 1
            raise _Mismatch(
                f"it starts at position {proof.position} of the shoe, not {shoe.position}: "
                f"a hand is missing, repeated or out of order, at about round {due}"
            )
        hand = event.cards
        cards = [card for _, card in hand.dealt]
        if not len(proof.salts) == len(cards) == len(hand.player) + len(hand.banker):
            raise _Mismatch("its proof does not have one salt for each card")
        leaves = [_leaf(salt, card) for salt, card in zip(proof.salts, cards, strict=True)]
        if _link_before(leaves, proof.link) != shoe.links[shoe.position]:
            raise _Mismatch(f"its cards ({' '.join(cards)}) and proof are not those committed to")
        _check_play(event, hand, cards)
        if shoe.shown:
            _check_shown(shoe.shown, event.round, hand)
            shoe.shown.clear()
        if ends_shoe(shoe.rules, proof):
            shoe.spent = "its last hand"
        shoe.position += len(cards)
        shoe.links[shoe.position] = proof.link
        shoe.latest, shoe.in_play = proof, True
        if shoe.hands is not None:
            shoe.hands += 1

    def _check_end(self, event: ShoeEnded) -> None:
        shoe = self._pinned(event.shoe)
        if shoe.ended:
            raise _Mismatch("it has already ended")
        _require_nothing_shown(shoe)
        seed = _unhex(event.seed, fairness.SEED_BYTES, "the seed")
        if shoe.rules.scripted:
            _check_script_seed(shoe.latest, seed)
            hands, finished = shoe.hands, shoe.links[shoe.position] == fairness.LAST_LINK.hex()
        else:
            hands, finished = _check_shuffle(shoe, seed)
        if hands is not None and event.hands != hands:
            after = "" if self._round is None else f"; the next would be round {self._round + 1}"
            raise _Mismatch(f"its count of hands is {event.hands}, but it has {hands}{after}")
        if event.reason == "finished" and not finished:
            raise _Mismatch("it is called finished, but its last hand was not dealt")
        shoe.ended, shoe.in_play, shoe.spent = True, False, "its seed was shown"

    def _pinned(self, number: int) -> _PinnedShoe:
        if self._shoe is None or self._shoe.number != number:
            raise _Mismatch(f"there is no commitment to shoe {number} to check it against")
        return self._shoe


def _check_commitment(shoe: ShoeStarted | Snapshot) -> None:
    if fairness.commit(shoe.table, shoe.shoe, shoe.rules, shoe.head) != shoe.commitment:
        raise _Mismatch("the commitment does not match the table, shoe number, rules and head")
    if not 1 <= shoe.rules.decks <= MAX_DECKS:
        raise _Mismatch(f"a shoe has 1 to {MAX_DECKS} decks, not {shoe.rules.decks}")


def _burned_leaves(event: ShoeStarted) -> list[bytes]:
    burn = event.burn
    if burns(event.rules) != (burn is not None):
        raise _Mismatch(f"its rules call for {'no' if burn else 'a'} burn")
    if burn is None:
        return []
    if len(burn.leaves) != burn_count(burn.card):
        raise _Mismatch(f"{burn.card} burns {burn_count(burn.card)} cards, not {len(burn.leaves)}")
    unseen = (_unhex(leaf, fairness.HASH_BYTES, "a burned card's hash") for leaf in burn.leaves)
    return [_leaf(burn.salt, burn.card), *unseen]


def _check_play(event: Result, hand: Hand, cards: list[Card]) -> None:
    try:
        by_the_rules = deal(cards) == hand
    except IndexError:
        by_the_rules = False
    if not by_the_rules:
        raise _Mismatch(f"its cards ({' '.join(cards)}) were not drawn by the rules")
    for name in _FOLLOWS_FROM_CARDS:
        claimed, actual = getattr(event, name), getattr(hand, name)
        if claimed != actual:
            raise _Mismatch(f"it gives {name} as {claimed}, but the cards make it {actual}")
    if event.decisions != hand.decisions:
        raise _Mismatch("its reasons for drawing and standing are not those of its cards")


_FOLLOWS_FROM_CARDS = (
    "player_total",
    "banker_total",
    "winner",
    "natural",
    "player_pair",
    "banker_pair",
)


def _check_shown(shown: list[CardDealt], round: int, hand: Hand) -> None:
    """A client that was cut off in the middle of a hand has seen only its first cards."""
    expected = []
    so_far: dict[str, list[Card]] = {"player": [], "banker": []}
    for side, card in hand.dealt[: len(shown)]:
        so_far[side].append(card)
        expected.append((round, side, card, total(so_far[side])))
    if [(event.round, event.side, event.card, event.total) for event in shown] != expected:
        cards = ", ".join(f"{event.card} to {event.side} for {event.total}" for event in shown)
        raise _Mismatch(f"the cards shown ({cards}) are not those of its result")


def _require_nothing_shown(shoe: _PinnedShoe) -> None:
    if shoe.shown:
        raise _Mismatch(f"round {shoe.shown[0].round} showed cards and has no result")


def ends_shoe(rules: Rules, proof: Proof) -> bool:
    """Whether this is the proof of a shoe's last hand."""
    if rules.scripted:
        return proof.link == fairness.LAST_LINK.hex()
    return is_last_hand(rules, proof.position)


def _check_script_seed(latest: Proof | None, seed: bytes) -> None:
    """A script is not shuffled, so its seed gave only the salts."""
    if latest and fairness.salt(seed, latest.position).hex() != latest.salts[0]:
        raise _Mismatch("its seed does not give the salts that were shown")


def _check_shuffle(pinned: _PinnedShoe, seed: bytes) -> tuple[int, bool]:
    """How many hands the seed's shoe has before the pinned position, and if the last is one."""
    shoe = Shoe(pinned.rules, seed)
    for position, link in pinned.links.items():
        if not 0 <= position <= len(shoe.cards) or shoe.link(position) != link:
            raise _Mismatch("its seed does not shuffle to the cards that were committed to")
    if pinned.hands is not None:
        return pinned.hands, pinned.latest is not None and ends_shoe(pinned.rules, pinned.latest)
    hands, position, finished = 0, shoe.first_position, False
    while position < pinned.position and not finished:
        finished = shoe.is_last_hand(position)
        hands, position = hands + 1, shoe.position_after(position)
    if position != pinned.position:
        raise _Mismatch(f"no hand of its shuffle ends at position {pinned.position}")
    return hands, finished


def _leaf(salt: str, card: Card) -> bytes:
    return fairness.leaf(_unhex(salt, fairness.SALT_BYTES, "a salt"), card)


def _link_before(leaves: list[bytes], link: str) -> str:
    return fairness.chain(leaves, _unhex(link, fairness.HASH_BYTES, "the link"))[0].hex()


def _unhex(text: str, size: int, what: str) -> bytes:
    try:
        data = bytes.fromhex(text)
    except ValueError:
        data = b""
    if len(data) != size or data.hex() != text:
        raise _Mismatch(f"{what} is not {2 * size} lower-case hex digits")
    return data
