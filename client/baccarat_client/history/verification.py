"""Verifies a whole history: every proof, and that nothing is missing between them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.events import (
    CutWanted,
    Event,
    Result,
    RoundVoid,
    ShoeEnded,
    ShoeStarted,
    UnknownEvent,
)
from baccarat_protocol.wire.proofs import ProofChecker, ProofError, ends_shoe

_EARLY_ENDS_NAMED = _CUTTERS_NAMED = 5
_EARLY_REASONS = {
    "ended_by_host": "by the host or the operator",
    "rules_changed": "for new rules",
    "table_closed": "as the table closed",
    "new_epoch": "as the store was restored or failed over",
}


@dataclass(slots=True)
class _Shoe:
    started: ShoeStarted
    hands: int = 0
    played_out: bool = False
    ended: bool = False


class Verification:
    """Give `check` every event, then read `conclude`.

    `commitments` and `pins` are what a player noted at the table. Each must be found.
    """

    def __init__(self, commitments: Iterable[str] = (), pins: Iterable[str] = ()) -> None:
        self._proofs = ProofChecker()
        self._commitments: dict[str, _Shoe | None] = dict.fromkeys(commitments)
        self._pins: dict[str, Result | None] = dict.fromkeys(pins)
        self._previous: Event | UnknownEvent | None = None
        self._shoe: _Shoe | None = None
        self._first_shoe = self._first_round = self._round = 0
        # After a restore or failover, shoe and round numbers both jump to one floor, so that none
        # is used twice. A table that was closed at the time jumps when it opens again.
        self._may_skip_shoes = self._may_skip_rounds = self._shoes_skipped = False
        self._counts: Counter[str] = Counter()
        self._early_ends: list[ShoeEnded] = []
        self._cutters: dict[str, str] = {}

    def check(self, event: Event | UnknownEvent) -> None:
        """Raises ProofError if `event` does not follow from those before it."""
        if not isinstance(event, UnknownEvent):
            self._check_nothing_missing(event)
            self._proofs.check(event)
        self._check_same_stream(event)
        match event:
            case Result():
                self._count_hand(event)
            case RoundVoid() if _is_listed(event):
                self._count_void(event)
            case ShoeStarted():
                self._count_start(event)
            case ShoeEnded():
                self._count_end(event)
            case UnknownEvent():
                self._counts["unknown"] += 1

    def conclude(self) -> list[str]:
        """What was and was not checked. Raises BaccaratError if nothing has been proved."""
        if self._counts["entered"] or self._counts["misdeals"]:
            raise BaccaratError("\n".join(self._real_cards()))
        if self._shoe is None or not self._counts["hands"]:
            raise BaccaratError("there is no hand in this history, so it proves nothing")
        for commitment, shoe in self._commitments.items():
            if shoe is None:
                raise BaccaratError(
                    f"no shoe in this history ({_span('shoe', self._first_shoe, self._last_shoe)}) "
                    f"has the commitment {commitment}"
                )
        for pin, result in self._pins.items():
            if result is None:
                raise BaccaratError(self._why_not_found(pin))
        return [
            *self._checked(self._shoe),
            *self._cautions(),
            *self._not_checked(self._shoe),
            f"To hold a later export to this one's last hand: --pin {self._proofs.hand_pin}",
        ]

    def _real_cards(self) -> Iterator[str]:
        """A history with any such hand fails, so that a script cannot take it for a proved one."""
        counts = self._counts
        yield (
            f"a person entered the cards of {_many(counts['entered'], 'hand')}, "
            "and nothing can prove which cards were really dealt."
        )
        yield "Their draws, totals and road marks follow the rules, with no round missing."
        yield (
            f"The record has {_many(counts['corrections'], 'correction')} "
            f"and {_many(counts['misdeals'], 'void round')}."
        )
        if proved := counts["hands"] - counts["entered"]:
            yield f"The proofs hold for the {_many(proved, 'hand')} that the server dealt."

    def _why_not_found(self, pin: str) -> str:
        round = int(pin.partition("-")[0])
        if round > self._round:
            cause = f"it stops at round {self._round}, so it is older than the pin or was cut"
        elif round < self._first_round:
            cause = f"it starts at round {self._first_round}"
        else:
            cause = f"round {round} is missing or is another hand, or the pin is mistyped"
        return f"this history does not have the hand pinned as {pin}: {cause}"

    @property
    def _last_shoe(self) -> int:
        return self._shoe.started.shoe if self._shoe else 0

    def _check_nothing_missing(self, event: Event) -> None:
        has_begun = self._round or self._first_shoe == 1
        if isinstance(event, Result | RoundVoid) and _is_listed(event) and has_begun:
            due = self._round + 1
            # `reason` is not committed to, so by itself it does not excuse missing rounds.
            excused = self._may_skip_rounds and (self._shoes_skipped or event.round <= event.shoe)
            if event.round < due or (event.round > due and not excused):
                raise _error(event, f"round {due} should come here: it is missing or out of order")
        elif isinstance(event, ShoeStarted) and self._shoe:
            due = self._last_shoe + 1
            if event.shoe > due and not self._may_skip_shoes:
                raise _error(
                    event,
                    f"shoe {due} should come here, with round {self._round + 1}, and is missing",
                )

    def _check_same_stream(self, event: Event | UnknownEvent) -> None:
        previous, self._previous = self._previous, event
        if previous and event.table != previous.table:
            raise _error(event, f"it is from table {event.table!r}, not {previous.table!r}")
        if previous and event.seq <= previous.seq:
            raise _error(event, f"its seq, {event.seq}, does not rise from {previous.seq}")

    def _count_hand(self, result: Result) -> None:
        assert self._shoe
        if not self._counts["hands"]:
            self._first_round = result.round
        elif result.round != self._round + 1:
            self._counts["jumps"] += 1
        self._counts["hands"] += 1
        self._counts["entered"] += bool(result.entered_by)
        self._counts["corrections"] += len(result.corrections)
        self._counts["without roads"] += not self._proofs.checks_roads
        started = self._shoe.started
        self._counts["uncut"] += not (self._shoe.hands or started.cut or started.rules.scripted)
        self._shoe.hands += 1
        self._shoe.played_out = ends_shoe(started.rules, result.proof)
        self._round = result.round
        self._may_skip_rounds = self._shoes_skipped = False
        if self._pins and (pin := self._proofs.hand_pin) in self._pins:
            self._pins[pin] = result

    def _count_void(self, void: RoundVoid) -> None:
        self._counts["misdeals" if void.entered_by else "called off"] += 1
        self._counts["corrections"] += len(void.corrections)
        self._round = void.round
        self._may_skip_rounds = self._shoes_skipped = False

    def _count_start(self, started: ShoeStarted) -> None:
        if self._shoe is None:
            self._first_shoe = started.shoe
        elif started.shoe != self._last_shoe + 1:
            self._counts["jumps"] += 1
            self._shoes_skipped = True
        self._shoe, self._may_skip_shoes = _Shoe(started), False
        self._counts["shoes"] += 1
        self._counts["scripted"] += started.rules.scripted
        if started.cut and len(self._cutters) <= _CUTTERS_NAMED:
            self._cutters[started.cut.player_id] = started.cut.name
        if started.commitment in self._commitments:
            self._commitments[started.commitment] = self._shoe

    def _count_end(self, ended: ShoeEnded) -> None:
        assert self._shoe
        self._shoe.ended = True
        if ended.reason in ("new_epoch", "table_closed"):
            self._may_skip_shoes = self._may_skip_rounds = True
        if self._shoe.started.rules.real_cards:
            return
        self._counts["shuffles"] += not self._shoe.started.rules.scripted
        self._counts["cuts"] += bool(self._shoe.started.cut)
        if ended.for_cut:
            self._counts["set aside"] += 1
        elif not self._shoe.played_out:
            self._counts["cut and dropped"] += bool(self._shoe.started.cut) and not ended.hands
            self._counts["early"] += 1
            if len(self._early_ends) < _EARLY_ENDS_NAMED:
                self._early_ends.append(ended)

    def _checked(self, last: _Shoe) -> Iterator[str]:
        counts = self._counts
        yield (
            f"Verified {_many(counts['hands'], 'hand')} in {_many(counts['shoes'], 'shoe')} "
            f"at table {last.started.table!r}: {_span('round', self._first_round, self._round)}, "
            f"{_span('shoe', self._first_shoe, self._last_shoe)}."
        )
        yield "Checked:"
        yield "  each commitment, burn and cut card, where the rules have them"
        yield "  each hand's proof, draws, totals and road marks, and that none is missing between"
        if counts["shuffles"]:
            yield f"  the whole shuffle of {_many(counts['shuffles'], 'shoe')}, from the seed"
        if counts["cuts"]:
            yield f"  the cut of {_many(counts['cuts'], 'shoe')}, from the house seed and entropy"
        for shoe in filter(None, self._commitments.values()):
            yield (
                f"  your commitment {shoe.started.commitment[:12]}..., which is shoe "
                f"{shoe.started.shoe}'s and covers {_many(shoe.hands, 'hand')} here"
            )
        for result in filter(None, self._pins.values()):
            yield (
                f"  your pin of round {result.round}: that hand is here, "
                f"and all before it in shoe {result.shoe}"
            )

    def _cautions(self) -> Iterator[str]:
        counts = self._counts
        if counts["scripted"]:
            yield f"Scripted: the operator chose the cards of {_many(counts['scripted'], 'shoe')}."
        if self._cutters:
            names = [repr(name) for name in self._cutters.values()]
            others = " and others" if len(names) > _CUTTERS_NAMED else ""
            yield f"Cut by {', '.join(names[:_CUTTERS_NAMED])}{others}."
        if counts["uncut"]:
            yield f"Uncut: the server alone chose the seed of {_many(counts['uncut'], 'shoe')}."
        if counts["set aside"]:
            yield f"Set aside unplayed, to offer a cut: {_many(counts['set aside'], 'uncut shoe')}."
        if dropped := counts["cut and dropped"]:
            yield f"Cut, and then ended before any hand: {_many(dropped, 'shoe')}."
        if called_off := counts["called off"]:
            yield f"Void before any card, the server says: {_many(called_off, 'round')}."
        if counts["early"]:
            yield f"Ended early: {_many(counts['early'], 'shoe')}."
            for ended in self._early_ends:
                hands = _many(ended.hands, "hand")
                yield f"  shoe {ended.shoe} after {hands}, {_EARLY_REASONS[ended.reason]}"
            if more := counts["early"] - len(self._early_ends):
                yield f"  and {more:,} more"

    def _not_checked(self, last: _Shoe) -> Iterator[str]:
        yield "Not checked:"
        if not last.ended and not last.started.rules.scripted:
            what = "cut and shuffle" if last.started.cut else "shuffle"
            yield f"  the {what} of shoe {self._last_shoe}, which is in play: its seed is not out"
        before = f"before shoe {self._first_shoe} or " if self._first_shoe > 1 else ""
        yield f"  anything dealt {before}after round {self._round}"
        if not self._pins:
            yield "  that the last hands that you saw were not cut off (see --pin)"
        if self._counts["jumps"]:
            yield "  whether hands were lost where the numbers jump, as after a restore or failover"
        if unmarked := self._counts["without roads"]:
            yield f"  the road marks of {_many(unmarked, 'hand')} on a board begun before this file"
        if unknown := self._counts["unknown"]:
            yield f"  {_many(unknown, 'event')} of a type that this version does not know"
        if self._commitments:
            yield "  that any other commitment was published before its bets"
        else:
            yield "  that the commitments were published before the bets (see --commitment)"
        if self._cutters:
            yield "  that each cut came from the player named, after the house had sealed its seed"
        yield "  that the server chose each seed at random and nobody looked at the cards"
        yield "  times, chips, pay tables, bets and payouts"


def _is_listed(outcome: Result | RoundVoid) -> bool:
    """Whether every export has this round."""
    return isinstance(outcome, Result) or bool(outcome.entered_by or outcome.reason)


def _error(event: Event | UnknownEvent, reason: str) -> ProofError:
    match event:
        case Result() | RoundVoid():
            return ProofError(f"round {event.round}", reason, event.round)
        case CutWanted() | ShoeStarted() | ShoeEnded():
            return ProofError(f"shoe {event.shoe}", reason)
    return ProofError(f"event {event.seq}", reason)


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"
