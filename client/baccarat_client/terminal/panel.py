"""The base of every widget that draws from the visit."""

from rich.cells import cell_len
from rich.text import Text
from textual.widget import Widget

from baccarat_client.terminal.visit import Visit


class Panel(Widget):
    def __init__(self, visit: Visit, *, id: str | None = None, classes: str | None = None):
        super().__init__(id=id, classes=classes)
        self.visit = visit
        self._drawn: object = None

    def redraw(self) -> None:
        """Called when anything about the visit has changed."""
        if self.is_news(self.render()):
            self.refresh()

    def is_news(self, content: object) -> bool:
        """Whether this differs from last time. Painting costs far more than asking."""
        # Two texts are equal whatever their base styles.
        content = content, content.style if isinstance(content, Text) else None
        before, self._drawn = self._drawn, content
        return before != content

    def on_resize(self) -> None:
        self._drawn = None


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with a text at each end. The left one gives way."""
    room = max(1, width - cell_len(right.plain) - 1)
    left.truncate(room, overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right)
