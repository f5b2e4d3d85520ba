"""The Textual app: it keeps the screen in step with the model until the table is gone."""

import asyncio
import logging
import sys
from collections.abc import Sequence
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from baccarat_client.sdk import BaccaratError
from baccarat_client.terminal import palette
from baccarat_client.terminal.dialogs import Sheet
from baccarat_client.terminal.escapes import NoEscapes, printable
from baccarat_client.terminal.joining import JoinOptions, join_table
from baccarat_client.terminal.model import TableModel
from baccarat_client.terminal.panel import Panel
from baccarat_client.terminal.screen import PlayScreen, WatchScreen
from baccarat_protocol.errors import UsageError

# However fast the table, the screen is redrawn no more often than this.
_FRAME_SECONDS = 1 / 20
_POPUP_SECONDS = 12


class TableApp(App[None]):
    CSS_PATH = "table.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self.model = model
        self.register_theme(palette.THEME)
        self.theme = palette.THEME.name
        self.ansi_theme_dark = palette.NAMED_COLOURS
        self._no_escapes = NoEscapes()

    def get_default_screen(self) -> WatchScreen:
        return (PlayScreen if self.model.identity else WatchScreen)(self.model)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._no_escapes]

    def on_mount(self) -> None:
        # It would be written over the screen, which shows the same warnings itself.
        logging.getLogger("baccarat_client").addHandler(logging.NullHandler())
        self.run_worker(self.model.betting.keep_sending())
        self.run_worker(self.model.keep_checking_store())
        self.run_worker(self.model.recall_history())
        self.run_worker(self._keep_drawing())

    async def _keep_drawing(self) -> None:
        model = self.model
        while model.ending is None:
            model.changed.clear()
            if model.table.proof_error and not self.has_class("failed"):
                self._raise_alarm()
            while model.messages.popups:
                text = model.messages.popups.popleft()
                self.notify(text, timeout=_POPUP_SECONDS, markup=False)
            while model.messages.warnings:
                text = model.messages.warnings.popleft()
                self.notify(text, severity="error", timeout=_POPUP_SECONDS, markup=False)
                self.bell()
            for screen in self.screen_stack:
                for panel in screen.query(Panel):
                    panel.redraw()
            await asyncio.sleep(_FRAME_SECONDS)
            await model.changed.wait()
        self.exit()

    def _raise_alarm(self) -> None:
        self.add_class("failed")
        self.bell()
        if isinstance(self.screen, Sheet):
            self.pop_screen()


def run_table(options: JoinOptions) -> int:
    """Play or watch until the user leaves, and return the exit status."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("this command needs a terminal; for a script, see `baccarat export`")
    try:
        return asyncio.run(_run(options))
    except BaccaratError as error:
        kind = UsageError if isinstance(error, UsageError) else BaccaratError
        raise kind(printable(str(error))) from None


async def _run(options: JoinOptions) -> int:
    async with join_table(options) as model:
        app = TableApp(model)
        await app.run_async()
        for line in model.farewell():
            print(printable(line))
        if failure := model.table.proof_error:
            raise BaccaratError(f"table {model.table.name} failed verification: {failure}")
        if model.ending:
            raise model.ending
        return app.return_code or 0
