"""One seat's turns to cut the shoe, and what the table then did with each cut."""

import secrets

from baccarat_client.session.updates import CutFate, CutNotUsed
from baccarat_protocol.game.fairness import ENTROPY_BYTES
from baccarat_protocol.wire.events import CutWanted
from baccarat_protocol.wire.replies import Snapshot
from baccarat_protocol.wire.requests import Cut

LONGEST_HOLD_SECONDS = 5
# A cut that nobody makes by hand goes at least this long before the table stops waiting.
_MARGIN_SECONDS = 3


class Cutter:
    """It compares views, not events, so that dropping the line hides nothing from it."""

    def __init__(self) -> None:
        self._turn: CutWanted | None = None
        self._entropy: str | None = None
        self._is_judged = True
        # The table as it started a shoe with this seat's cut.
        self._used_in: Snapshot | None = None

    @property
    def is_due(self) -> bool:
        return not self._is_judged and self._entropy is None

    def take_turn(self, view: Snapshot, player_id: str) -> CutWanted | None:
        """The table's request, if it is a new one for this player."""
        wanted = view.cut_wanted
        if wanted is None or wanted.player_id != player_id or wanted == self._turn:
            return None
        self._turn, self._entropy, self._is_judged = wanted, None, False
        return wanted

    def cut(self, place: float | None = None) -> Cut:
        """`place` runs from 0 at the front of the shoe to 1 at the back."""
        assert self._turn and self.is_due
        entropy = bytearray(secrets.token_bytes(ENTROPY_BYTES))
        if place is not None:
            entropy[0] = round(255 * place)
        self._entropy = entropy.hex()
        return Cut(self._turn.table, self._turn.shoe, self._entropy)

    def review(self, view: Snapshot) -> list[CutNotUsed]:
        warnings = []
        if (used_in := self._used_in) and view.shoe > used_in.shoe:
            self._used_in = None
            if _was_dropped(used_in, view):
                warnings.append(CutNotUsed(view.table, used_in.shoe, "unplayed"))
        turn = self._turn
        if turn is None or self._is_judged:
            return warnings
        if view.shoe >= turn.shoe or view.cut_wanted not in (None, turn):
            self._is_judged = True
            if fate := self._fate(turn, view):
                warnings.append(CutNotUsed(view.table, turn.shoe, fate))
            else:
                self._used_in = view
        return warnings

    def _fate(self, turn: CutWanted, view: Snapshot) -> CutFate | None:
        if view.shoe != turn.shoe:
            return "unseen"
        if view.cut is None:
            return "uncut"
        is_ours = (view.cut.entropy, view.cut.seed_hash) == (self._entropy, turn.seed_hash)
        return None if is_ours else "other_cut"


def seconds_to_hold(turn: CutWanted, most: float, now: int | None) -> float:
    """How long to leave the cut to a person. `now` is a snapshot's, which may come late."""
    if not turn.ceremony:
        return 0
    return most if now is None else min(most, (turn.closes_at - now) / 1000 - _MARGIN_SECONDS)


def _was_dropped(start: Snapshot, later: Snapshot) -> bool:
    """New rules or a new game end a shoe too, for a reason that everyone can see."""
    was_played = later.result is not None and later.result.shoe >= start.shoe
    return not was_played and (start.rules, start.wallet) == (later.rules, later.wallet)
