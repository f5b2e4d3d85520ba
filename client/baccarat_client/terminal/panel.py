"""The base of every widget that draws from the model."""

from rich.cells import cell_len
from rich.text import Text
from textual.widget import Widget

from baccarat_client.terminal.model import TableModel


class Panel(Widget):
    def __init__(self, model: TableModel, *, id: str | None = None, classes: str | None = None):
        super().__init__(id=id, classes=classes)
        self.model = model
        self._drawn: object = None

    def redraw(self) -> None:
        """Called when anything about the model has changed."""
        if self.has_changed(self.render()):
            self.refresh()

    def has_changed(self, content: object) -> bool:
        """Whether this differs from last time. Comparing is far cheaper than painting."""
        # Rich compares texts without their base styles.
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
