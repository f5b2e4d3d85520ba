"""Checks a table's events against its commitments, as docs/verifier.md describes.

The browser's wire/checker.js repeats this, and the same test vectors run on both.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game import fairness
from baccarat_protocol.game.fairness import Proof
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.game.shoe import Shoe, burns, is_last_hand
from baccarat_protocol.wire import claims, entered_check
from baccarat_protocol.wire.claims import Fault, Mismatch
from baccarat_protocol.wire.cut_check import CutCheck
from baccarat_protocol.wire.events import (
    BettingOpen,
    CardCorrected,
    CardDealt,
    Correction,
    CutWanted,
    Event,
    Result,
    RoadsCleared,
    RoundVoid,
    ShoeEnded,
    ShoeStarted,
    Squeeze,
)
from baccarat_protocol.wire.replies import Snapshot
from baccarat_protocol.wire.road_check import RoadCheck


class ProofError(BaccaratError):
    """What a table published does not agree with its commitment, or with the rules."""

    def __init__(
        self, where: str, reason: str, round: int | None = None, fault: Fault = "order"
    ) -> None:
        super().__init__(f"{where}: {reason}")
        self.reason = reason
        self.round = round
        self.fault = fault


@dataclass(slots=True)
class _Known:
    """What a snapshot of the same shoe cannot take back, though a lagging server's is older."""

    # Every link that was pinned or proved, by position. The seed must give them all.
    links: dict[int, str]
    furthest: Result | None = None
    # The position from which no hand may come, and what it would come after.
    spent: tuple[int, str] | None = None


@dataclass(slots=True)
class _PinnedShoe:
    number: int
    rules: Rules
    commitment: str
    position: int
    known: _Known
    wallet: str | None
    # Counted only while every event since `shoe_started` has been seen.
    hands: int | None = None
    latest: Proof | None = None
    # A snapshot does not say whether the seed is out, so between rounds both may be false.
    in_play: bool = False
    ended: bool = False
    # The round that has opened and has no result yet, and the cards that it has shown.
    open_round: int | None = None
    shown: list[CardDealt | Squeeze] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)

    @property
    def link(self) -> str:
        return self.known.links[self.position]

    def spend(self, after: str) -> None:
        self.known.spent = self.position, after


class _Interrupted(NamedTuple):
    """An open round as a snapshot found it. Dropping the line must not release its cards."""

    round: int
    commitment: str
    # The shoe's number, and the position and link that the hand must start from.
    start: tuple[int, int, str]
    shown: tuple[CardDealt | Squeeze, ...]


class ProofChecker:
    """Follows one table from a snapshot or a `shoe_started`, given its events in order.

    A history, which has no `card` or betting events, does as well as the live stream. After a
    ProofError every hand fails, until the next shoe or snapshot gives something to check against.
    Real cards are held to the rules, and are never vouched for.
    """

    def __init__(self) -> None:
        self._shoe: _PinnedShoe | None = None
        # The round of the latest result, proved or not.
        self._round: int | None = None
        # The latest hand that was proved, and its shoe's commitment.
        self._proved: tuple[Result, str] | None = None
        self._interrupted: set[_Interrupted] = set()
        self._roads: RoadCheck | None = None
        self._cuts = CutCheck()
        # Only the live stream has `roads_cleared`. In a history, a shoe's start implies it.
        self._live = False

    @property
    def checks_roads(self) -> bool:
        """False while the roads run on from hands before the first event."""
        return self._roads is not None

    @property
    def vouches(self) -> bool:
        """Whether the table's latest result was proved here, and no card has been shown since."""
        if self._shoe is None or self._proved is None or self._shoe.rules.real_cards:
            return False
        return self._proved[0].round == self._round and not self._shoe.shown

    @property
    def hand_pin(self) -> str | None:
        """What `baccarat verify --pin` takes, for the latest hand that was proved."""
        if self._proved is None:
            return None
        result, commitment = self._proved
        return fairness.hand_pin(commitment, result.round, result.proof.position)

    def pin(self, snapshot: Snapshot) -> None:
        """Start from a snapshot, or go on from one after events were missed."""
        try:
            self._pin(snapshot)
        except Mismatch as mismatch:
            where = f"shoe {snapshot.shoe}, at round {snapshot.round}"
            raise self._failure(where, mismatch, snapshot.round) from None

    def check(self, event: Event) -> None:
        """Take the table's next event, of any type."""
        try:
            match event:
                case Result():
                    self._check_result(event)
                case CardDealt() if self._shoe:
                    _open(self._shoe, event.round)
                    self._shoe.shown.append(event)
                case Squeeze() if self._shoe:
                    entered_check.require_as_announced(self._shoe.rules, by_a_person=False)
                    _open(self._shoe, event.round)
                    self._shoe.shown.append(event)
                case CardCorrected() if self._shoe:
                    entered_check.require_as_announced(self._shoe.rules, by_a_person=True)
                    del self._shoe.shown[event.correction.index :]
                    self._shoe.corrections.append(event.correction)
                case BettingOpen() if self._shoe:
                    _require_no_open_round(self._shoe)
                    _open(self._shoe, event.round)
                case RoundVoid() if self._shoe:
                    entered_check.require_as_announced(self._shoe.rules, bool(event.entered_by))
                    _close(self._shoe)
                    if not event.entered_by:
                        self._shoe.spend(f"round {event.round} was void")
                case RoadsCleared():
                    self._roads = RoadCheck()
                case CutWanted():
                    self._require_shoe_over()
                    self._cuts.ask(event)
                case ShoeStarted():
                    self._check_start(event)
                case ShoeEnded():
                    self._check_end(event)
        except Mismatch as mismatch:
            if not isinstance(event, CutWanted | ShoeStarted | ShoeEnded):
                round = getattr(event, "round", self._round)
                raise self._failure(f"round {round}", mismatch, round) from None
            after = f", after round {self._round}" if self._round else ""
            raise self._failure(f"shoe {event.shoe}{after}", mismatch, self._round) from None

    def _failure(self, where: str, mismatch: Mismatch, round: int | None) -> ProofError:
        self._shoe = self._proved = self._roads = None
        self._cuts = CutCheck()
        self._interrupted.clear()
        return ProofError(where, str(mismatch), round, mismatch.fault)

    def _pin(self, snapshot: Snapshot) -> None:
        _check_shoe(snapshot)
        before, result, known = self._shoe, snapshot.result, _Known({0: snapshot.head})
        if before and before.open_round is not None and not before.rules.real_cards:
            start = before.number, before.position, before.link
            self._interrupted.add(
                _Interrupted(before.open_round, before.commitment, start, tuple(before.shown))
            )
        if before and before.number == snapshot.shoe:
            if before.commitment != snapshot.commitment:
                raise Mismatch(
                    "replaced",
                    f"the commitment changed from {before.commitment} to {snapshot.commitment}",
                )
            known = before.known
        shoe = _PinnedShoe(
            snapshot.shoe,
            snapshot.rules,
            snapshot.commitment,
            snapshot.position,
            known,
            snapshot.wallet,
        )
        _keep_link(shoe, shoe.position, snapshot.link)
        if result:
            self._check_past_result(shoe, result)
        if snapshot.phase in ("betting", "dealing"):
            _open(shoe, snapshot.round)
            shoe.corrections = list(snapshot.corrections)
            shoe.shown = [*snapshot.cards, *filter(None, [snapshot.squeeze])]
        elif snapshot.squeeze:
            raise Mismatch("shown", f"round {snapshot.round} is squeezed and is not in play")
        elif result and result.round == snapshot.round:
            claims.check_shown(snapshot.cards, result)
        elif snapshot.cards:
            raise Mismatch("shown", f"round {snapshot.round} shows cards and has no result")
        self._roads = self._roads or RoadCheck()
        self._roads.pin(snapshot)
        self._cuts.pin(snapshot)
        self._live = True
        self._shoe, self._round = shoe, result.round if result else None

    def _check_past_result(self, shoe: _PinnedShoe, result: Result) -> None:
        """A hand whose round was not seen to open is not proved, but must fit all that is known."""
        if result.shoe == shoe.number:
            entered_check.require_as_announced(shoe.rules, bool(result.entered_by))
        if result.entered_by:
            self._check_entered(result, (), ())
            return
        link, proof = claims.link_before(result), result.proof
        if commitment := self._check_interrupted(result, link):
            self._proved = result, commitment
        elif self._proved and self._proved[0].round == result.round:
            proved = self._proved[0]
            if (result.cards, proof) != (proved.cards, proved.proof):
                raise Mismatch("chain", f"the cards of round {result.round} changed")
        if result.shoe == shoe.number:
            if proof.position + len(proof.salts) != shoe.position:
                raise Mismatch("chain", f"its latest hand does not end at position {shoe.position}")
            _keep_link(shoe, proof.position, link)
            _require_unspent(shoe, proof.position)
            _note_hand(shoe, result)
        claims.check_play(result)

    def _check_entered(
        self,
        result: Result,
        shown: Sequence[CardDealt | Squeeze],
        corrections: Sequence[Correction],
    ) -> None:
        was_committed = {seen.round for seen in self._interrupted}
        if result.round in was_committed or (
            self._proved and self._proved[0].round == result.round
        ):
            raise _not_committed(result)
        entered_check.check_hand(result, shown, corrections)

    def _check_interrupted(self, result: Result, link: str) -> str | None:
        """Hold a result to what came before each snapshot. Returns the commitment, if any did."""
        commitment = None
        for seen in self._interrupted:
            if seen.round == result.round:
                if (result.shoe, result.proof.position, link) != seen.start:
                    raise _not_committed(result)
                claims.check_shown(seen.shown, result)
                commitment = seen.commitment
        return commitment

    def _require_shoe_over(self) -> None:
        if self._shoe and self._shoe.in_play:
            raise Mismatch(
                "replaced", f"it starts before shoe {self._shoe.number} has shown its seed"
            )

    def _check_start(self, event: ShoeStarted) -> None:
        self._require_shoe_over()
        if self._shoe and event.shoe <= self._shoe.number:
            raise Mismatch("order", f"it comes after shoe {self._shoe.number}")
        if event.shoe == 1:
            self._round = 0
        if not self._live and (event.shoe == 1 or burns(event.rules)):
            self._roads = RoadCheck()
        _check_shoe(event)
        position = int(bool(event.burn)) if event.rules.real_cards else claims.check_burn(event)
        self._cuts.start(event, self._live)
        self._shoe = _PinnedShoe(
            event.shoe,
            event.rules,
            event.commitment,
            position,
            _Known({0: event.head, position: event.link}),
            event.wallet,
            hands=0,
            in_play=True,
        )

    def _check_result(self, event: Result) -> None:
        shoe, proof = self._pinned(event.shoe), event.proof
        _require_unspent(shoe, shoe.position)
        if proof.position != shoe.position:
            due = event.round - 1 if self._round is None else self._round + 1
            raise Mismatch(
                "chain",
                f"it starts at position {proof.position} of the shoe, not {shoe.position}: "
                f"a hand is missing, repeated or out of order, at about round {due}",
            )
        if self._round is not None and event.round <= self._round:
            raise Mismatch("order", f"it comes after round {self._round}")
        entered_check.require_as_announced(shoe.rules, bool(event.entered_by))
        if event.entered_by:
            _open(shoe, event.round)
            entered = [each for each in shoe.shown if isinstance(each, CardDealt)]
            self._check_entered(event, entered, shoe.corrections)
        else:
            self._check_proof(shoe, event)
        self._interrupted = {seen for seen in self._interrupted if seen.round > event.round}
        if not self._live and event.hand == 1 and shoe.hands == 0:
            self._roads = RoadCheck()
        if self._roads:
            self._roads.add(event)
        _close(shoe)
        shoe.position += len(event.cards.dealt)
        if shoe.hands is not None:
            shoe.hands += 1
        self._round = event.round
        if not event.entered_by:
            _note_hand(shoe, event)
            self._proved = event, shoe.commitment

    def _check_proof(self, shoe: _PinnedShoe, event: Result) -> None:
        if (link := claims.link_before(event)) != shoe.link:
            raise _not_committed(event)
        claims.check_play(event)
        self._check_interrupted(event, link)
        _open(shoe, event.round)
        claims.check_shown(shoe.shown, event)

    def _check_end(self, event: ShoeEnded) -> None:
        shoe = self._pinned(event.shoe)
        if shoe.ended:
            raise Mismatch("order", "it has already ended")
        _require_no_open_round(shoe)
        hands, finished = (shoe.hands, True) if shoe.rules.real_cards else _check_seed(shoe, event)
        if hands is not None and event.hands != hands:
            after = "" if self._round is None else f"; the next would be round {self._round + 1}"
            raise Mismatch(
                "order", f"its count of hands is {event.hands}, but it has {hands}{after}"
            )
        if event.reason == "finished" and not finished:
            raise Mismatch("order", "it is called finished, but its last hand was not dealt")
        self._cuts.end(event)
        shoe.ended, shoe.in_play = True, False
        shoe.spend("its seed was shown")

    def _pinned(self, number: int) -> _PinnedShoe:
        if self._shoe is None or self._shoe.number != number:
            raise Mismatch("chain", f"there is no commitment to shoe {number} to check it against")
        return self._shoe


def ends_shoe(rules: Rules, proof: Proof) -> bool:
    """Whether this is the proof of a shoe's last hand."""
    if rules.scripted:
        return proof.link == fairness.LAST_LINK.hex()
    return is_last_hand(rules, proof.position)


def _open(shoe: _PinnedShoe, round: int) -> None:
    if shoe.ended:
        raise Mismatch("order", f"it was dealt from shoe {shoe.number} after its seed was shown")
    if shoe.open_round != round:
        _require_no_open_round(shoe)
    if shoe.rules.real_cards:
        entered_check.require_own_chips(shoe.wallet)
    shoe.open_round, shoe.in_play = round, True


def _close(shoe: _PinnedShoe) -> None:
    shoe.open_round, shoe.shown, shoe.corrections = None, [], []


def _check_shoe(shoe: ShoeStarted | Snapshot) -> None:
    if shoe.rules.real_cards:
        entered_check.check_shoe(shoe)
    else:
        claims.check_commitment(shoe)


def _require_no_open_round(shoe: _PinnedShoe) -> None:
    if shoe.open_round is not None:
        did = "showed cards" if shoe.shown else "opened"
        raise Mismatch("order", f"round {shoe.open_round} {did} and has no result")


def _not_committed(result: Result) -> Mismatch:
    cards = claims.spelled(result.cards)
    return Mismatch("chain", f"its cards ({cards}) and proof are not those committed to")


def _keep_link(shoe: _PinnedShoe, position: int, link: str) -> None:
    if shoe.known.links.setdefault(position, link) != link:
        raise Mismatch("chain", f"the link at position {position} changed")


def _require_unspent(shoe: _PinnedShoe, position: int) -> None:
    if (spent := shoe.known.spent) and position >= spent[0]:
        raise Mismatch("order", f"it was dealt from shoe {shoe.number} after {spent[1]}")


def _note_hand(shoe: _PinnedShoe, result: Result) -> None:
    """Take the hand that ends at the shoe's position."""
    proof, other = result.proof, shoe.known.furthest or result
    _keep_link(shoe, shoe.position, proof.link)
    # A shoe's rounds have no gaps, and each takes four to six cards.
    rounds, cards = result.round - other.round, proof.position - other.proof.position
    if not min(4 * rounds, 6 * rounds) <= cards <= max(4 * rounds, 6 * rounds):
        raise Mismatch("order", f"its place in the shoe does not fit that of round {other.round}")
    shoe.latest, shoe.known.furthest = proof, other if rounds < 0 else result
    if ends_shoe(shoe.rules, proof):
        shoe.spend("its last hand")


def _check_seed(shoe: _PinnedShoe, event: ShoeEnded) -> tuple[int | None, bool]:
    """How many hands the shoe has had, if that is known, and whether the last was one."""
    seed = claims.unhex("seed", event.seed, "the seed", fairness.SEED_BYTES)
    if not shoe.rules.scripted:
        return _check_shuffle(shoe, seed)
    _check_script_seed(shoe.latest, seed)
    return shoe.hands, shoe.link == fairness.LAST_LINK.hex()


def _check_script_seed(latest: Proof | None, seed: bytes) -> None:
    """A script is not shuffled, so its seed gave only the salts."""
    if latest and fairness.salt(seed, latest.position).hex() != latest.salts[0]:
        raise Mismatch("seed", "its seed does not give the salts that were shown")


def _check_shuffle(pinned: _PinnedShoe, seed: bytes) -> tuple[int, bool]:
    """How many hands the seed's shoe has before the pinned position, and if the last is one."""
    shoe = Shoe(pinned.rules, seed)
    for position, link in pinned.known.links.items():
        if not 0 <= position <= len(shoe.cards) or shoe.link(position) != link:
            raise Mismatch("seed", "its seed does not shuffle to the cards that were committed to")
    if pinned.hands is not None:
        return pinned.hands, pinned.latest is not None and ends_shoe(pinned.rules, pinned.latest)
    hands, position, finished = 0, shoe.first_position, False
    while position < pinned.position and not finished:
        finished = shoe.is_last_hand(position)
        hands, position = hands + 1, shoe.position_after(position)
    if position != pinned.position:
        raise Mismatch("seed", f"no hand of its shuffle ends at position {pinned.position}")
    return hands, finished
