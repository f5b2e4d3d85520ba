"""The next hand's exact odds, which the server counts from the cards shown so far."""

import asyncio
from contextlib import suppress

from rich.text import Text

from baccarat_client.sdk import BaccaratError, Refused
from baccarat_client.terminal import palette, words
from baccarat_client.terminal.model import TableModel
from baccarat_client.terminal.panel import Panel
from baccarat_protocol.game.payouts import SpotOdds
from baccarat_protocol.game.rules import MAIN_SPOTS

# However fast the table, the server is asked no more often than this.
_PAUSE_SECONDS = 0.5


class NextOdds(Panel):
    """Each side's chance, and the house edge where there is room. A scripted table has none."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._live: dict[str, SpotOdds] | None = None
        self._counted_at: tuple[int, int] | None = None

    def on_mount(self) -> None:
        self.run_worker(self._keep_fetching())

    async def _keep_fetching(self) -> None:
        table = self.model.table
        with suppress(BaccaratError):  # The table is gone or has failed, and the screen says so.
            while True:
                await table.until(
                    lambda: (table.view.shoe, table.view.position) != self._counted_at
                )
                try:
                    odds = await self.model.client.odds(table.name)
                    self._live, self._counted_at = odds.live, (odds.shoe, odds.position)
                except Refused:
                    self._live = None
                self.redraw()
                await asyncio.sleep(_PAUSE_SECONDS)

    def render(self) -> Text:
        if not (live := self._live):
            return Text()
        full, brief = (Text.assemble((label, palette.MUTED)) for label in ("Next", "Odds"))
        for spot in MAIN_SPOTS:
            name, odds, colour = words.spot_name(spot), live[spot], palette.SIDES[spot]
            full.append(f" {name} {odds.probability:.2%}", colour)
            full.append(f" edge {odds.house_edge:.2%} ", palette.MUTED)
            brief.append(f" {name[0]} {odds.probability:.2%}", colour)
        return full if full.cell_len <= self.size.width else brief
