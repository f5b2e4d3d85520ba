"""The status line, the log and the pop-ups."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

Tone = Literal["plain", "won", "lost", "refused"]

_KEPT = 200


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    tone: Tone = "plain"
    round: int | None = None

    @classmethod
    def of_round(cls, round: int, text: str, tone: Tone = "plain") -> "Line":
        return cls(f"Round {round}: {text}.", tone, round)


class Messages:
    """`log` has what happened, with one line for each round. The rest wait to be shown.

    A remark about the present, such as a refusal, is shown only until `situation()` changes, so
    it cannot go stale. Otherwise the status line has the latest round's outcome.
    """

    def __init__(self, situation: Callable[[], object], changed: Callable[[], None]) -> None:
        self.log: deque[Line] = deque(maxlen=_KEPT)
        self.popups: deque[str] = deque(maxlen=_KEPT)
        self.warnings: deque[str] = deque(maxlen=_KEPT)
        self.changed = changed
        self._situation = situation
        self._outcome = Line("")
        self._remark: tuple[Line, object] | None = None

    @property
    def status(self) -> Line:
        if self._remark and self._remark[1] != self._situation():
            self._remark = None
        return self._remark[0] if self._remark else self._outcome

    def outcome(self, line: Line) -> None:
        if self.log and self.log[-1].round == line.round:
            self.log.pop()
        self._outcome, self._remark = line, None
        self.log.append(self._outcome)
        self.changed()

    def recall(self, earlier: Mapping[int, Line]) -> None:
        """Put the lines of rounds from before this visit at the start of the log."""
        latest = max(earlier, default=0)
        past = {line.round: line for line in self.log if line.round and line.round <= latest}
        since = [line for line in self.log if line.round not in past]
        past |= earlier
        self.log = deque([*(past[round] for round in sorted(past)), *since], _KEPT)
        self.changed()

    def withdraw(self, rounds: tuple[int, ...]) -> None:
        self.log = deque((line for line in self.log if line.round not in rounds), _KEPT)
        if self._outcome.round in rounds:
            self._outcome = Line("")

    def note(self, text: str) -> None:
        self.log.append(Line(text))
        self.changed()

    def announce(self, text: str) -> None:
        self.popups.append(text)
        self.note(text)

    def warn(self, text: str) -> None:
        self.warnings.append(text)
        self.log.append(Line(text, "lost"))
        self.changed()

    def remark(self, text: str, tone: Tone = "plain") -> None:
        self._remark = Line(text, tone), self._situation()
        self.changed()

    def refuse(self, text: str) -> None:
        self.remark(text, "refused")

    def drop_remark(self) -> None:
        self._remark = None
        self.changed()
