"""Editing one round's bet, with no I/O. web/js/table/slip.js is the same, on the same vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.requests import Stakes

_UNDO_DEPTH = 100
_USUAL_CHIP = 5 * DOLLAR

_Edit = Callable[[Stakes], Stakes]


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules
    spots: Sequence[str]
    balance: int


@dataclass(frozen=True, slots=True)
class Bet:
    rev: int
    stakes: Stakes


@dataclass(frozen=True, slots=True)
class Refusal:
    """An error code or `spot_closed`, the stakes that were wanted, and the spot at fault."""

    code: str
    stakes: Stakes
    spot: str | None = None


@dataclass(slots=True)
class _Step:
    edit: _Edit
    before: Stakes = field(default_factory=dict)
    after: Stakes = field(default_factory=dict)


def chip_in_hand(chips: Sequence[int], rules: Rules, funds: int, chosen: int | None) -> int:
    """The chip that a key bets: the one chosen, else the usual one, within the player's funds."""
    most = min(funds, chosen or max(_USUAL_CHIP, rules.min_bet))
    return max((chip for chip in chips if chip <= most), default=chips[0])


class Slip:
    """One bet is on its way at a time, and later edits wait behind it.

    They are kept as edits, so they can be made again on whatever a refusal or another connection
    leaves. `sent` is the bet that has no answer yet, and covers the first `_covered` of `_waiting`.
    """

    def __init__(self, terms: Callable[[], Terms]) -> None:
        self.accepted: Stakes = {}
        self.sent: Bet | None = None
        self._terms = terms
        self._rev = 0
        self._waiting: list[_Step] = []
        self._covered = 0
        self._singly = False
        self._undoable: list[_Step] = []

    @property
    def stakes(self) -> Stakes:
        """As the player last put them, acknowledged or not."""
        return self._waiting[-1].after if self._waiting else self.accepted

    @property
    def pending(self) -> bool:
        return bool(self._waiting)

    @property
    def funds(self) -> int:
        """The most that the round's stakes can come to."""
        return self._terms().balance + sum(self.accepted.values())

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    def add(self, spot: str, chip: int) -> Refusal | None:
        """A first chip below the table's minimum is made up to it."""
        least = self._terms().rules.min_bet
        return self._make(lambda now: {**now, spot: max(now.get(spot, 0) + chip, least)})

    def move(self, source: str, target: str) -> Refusal | None:
        def moved(now: Stakes) -> Stakes:
            rest = {**now, source: 0}
            return {**rest, target: rest.get(target, 0) + now.get(source, 0)}

        return self._make(moved)

    def take_back(self, spot: str) -> Refusal | None:
        return self._make(lambda now: {**now, spot: 0})

    def clear(self) -> Refusal | None:
        return self._make(lambda _: {})

    def double(self) -> Refusal | None:
        return self._make(lambda now: {spot: 2 * cents for spot, cents in now.items()})

    def repeatable(self, earlier: Stakes) -> Stakes:
        """An earlier round's stakes, on the spots that are still open."""
        return {spot: cents for spot, cents in earlier.items() if spot in self._terms().spots}

    def rebet(self, earlier: Stakes) -> Refusal | None:
        stakes = self.repeatable(earlier)
        return self._make(lambda _: stakes) if stakes else None

    def undo(self) -> Refusal | None:
        """Reverse the last edit made here, and leave what another connection has added since."""
        if not self._undoable:
            return None
        last = self._undoable.pop()

        def undone(now: Stakes) -> Stakes:
            return {
                spot: now.get(spot, 0) - last.after.get(spot, 0) + last.before.get(spot, 0)
                for spot in now | last.before
            }

        if refusal := self._queue(_Step(undone)):
            self._undoable.clear()
        return refusal

    def next_bet(self) -> Bet | None:
        """The bet to send now, if any. Answer it with `accept` or `refuse`."""
        if self.sent:
            return None
        if self.stakes == self.accepted:
            self._waiting, self._singly = [], False
            return None
        self._covered = 1 if self._singly else len(self._waiting)
        # With the very next rev, the server refuses a bet that would overwrite one not seen here.
        self.sent = Bet(self._rev + 1, self._waiting[self._covered - 1].after)
        return self.sent

    def accept(self, rev: int, stakes: Stakes) -> Refusal | None:
        """The server's position, from a snapshot, `bet_ok`, `position` or `stale_bet`."""
        if rev <= self._rev:
            return None
        sent = self.sent
        ours = sent == Bet(rev, stakes)
        # An overtaken bet may have been played, so its edits must not be made twice.
        overtaken = Refusal("stale_bet", sent.stakes) if sent and rev > sent.rev else None
        if ours or overtaken:
            del self._waiting[: self._covered]
        reduced = any(stakes.get(spot, 0) < cents for spot, cents in self.accepted.items())
        if not ours and (reduced or rev > self._rev + 1):
            self._undoable.clear()
        self._rev, self.accepted, self.sent = rev, stakes, None
        refusal = self._remake()
        return overtaken or refusal

    def refuse(self, bet: Bet, code: str) -> Refusal | None:
        """The server refused `bet`. Of several edits in it, each gets a try of its own."""
        if bet is not self.sent:
            return None
        self.sent = None
        closed = code == "betting_closed"
        if self._covered > 1 and not closed:
            self._singly = True
            return None
        for _ in range(len(self._waiting) if closed else 1):
            step = self._waiting.pop(0)
            step.after = step.before
        self._remake()
        return Refusal(code, bet.stakes)

    def _make(self, edit: _Edit) -> Refusal | None:
        step = _Step(edit)
        refusal = self._queue(step)
        if step.after != step.before:
            self._undoable = [*self._undoable, step][-_UNDO_DEPTH:]
        return refusal

    def _remake(self) -> Refusal | None:
        steps, self._waiting = self._waiting, []
        refusals = [self._queue(step) for step in steps]
        self._undoable = [step for step in self._undoable if step.after != step.before]
        return next(filter(None, refusals), None)

    def _queue(self, step: _Step) -> Refusal | None:
        """A refused step changes nothing, and so neither does undoing it."""
        step.before = step.after = self.stakes
        wanted = {spot: cents for spot, cents in step.edit(step.before).items() if cents > 0}
        if wanted == step.before:
            return None
        if refusal := self._check(wanted):
            return refusal
        step.after = wanted
        self._waiting.append(step)
        return None

    def _check(self, stakes: Stakes) -> Refusal | None:
        terms = self._terms()
        for spot, cents in stakes.items():
            if spot not in terms.spots:
                return Refusal("spot_closed", stakes, spot)
            if cents not in terms.rules.stake_range:
                return Refusal("bad_stake", stakes, spot)
        return Refusal("insufficient_funds", stakes) if sum(stakes.values()) > self.funds else None
