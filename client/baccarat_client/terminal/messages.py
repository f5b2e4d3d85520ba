"""The status line, the log and the pop-ups."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Tone = Literal["plain", "won", "lost", "refused"]

_KEPT = 200


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    tone: Tone = "plain"
    round: int | None = None


class Messages:
    """`latest` is on show. `log` keeps all but the refusals, with one line for each round.

    `announcements` matter too much to be replaced by the next line, and wait to be popped up.
    """

    def __init__(self, changed: Callable[[], None]) -> None:
        self.latest = Line("")
        self.log: deque[Line] = deque(maxlen=_KEPT)
        self.announcements: deque[str] = deque(maxlen=_KEPT)
        self.changed = changed

    def tell(self, text: str, tone: Tone = "plain", round: int | None = None) -> None:
        if round is not None and self.log and self.log[-1].round == round:
            self.log.pop()
        self.latest = Line(text, tone, round)
        self.log.append(self.latest)
        self.changed()

    def note(self, text: str) -> None:
        """Log a line, but leave a round's outcome on show."""
        self.log.append(Line(text))
        self.changed()

    def announce(self, text: str) -> None:
        self.announcements.append(text)
        self.note(text)

    def refuse(self, text: str) -> None:
        self.latest = Line(text, "refused")
        self.changed()

    def drop_refusal(self) -> None:
        if self.latest.tone == "refused":
            self.latest = Line("")
        self.changed()
