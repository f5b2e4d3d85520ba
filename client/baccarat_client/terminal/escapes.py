"""Keeps a server's text from driving the terminal.

Markup needs no guard, because such text is only ever put in a `Text`, which does not parse it.
"""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_CONTROLS = dict.fromkeys(
    (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
)


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


class NoEscapes(LineFilter):
    """Every line of every widget passes through here on its way to the screen."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isprintable()
            else segment._replace(text=printable(segment.text))
            for segment in segments
        ]
