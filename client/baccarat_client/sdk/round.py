"""One round at a table, from its first bet to its settlement."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from baccarat_protocol.wire.events import Result
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.replies import BetOk

if TYPE_CHECKING:
    from baccarat_client.sdk.table import Table


@dataclass(frozen=True, slots=True)
class Round:
    """Its calls name this round, so a slow bot's bet can never land on the next one."""

    table: "Table"
    number: int

    async def bet(self, stakes: Mapping[str, int] | None = None, /, **spots: int) -> BetOk:
        """State the whole position, in cents: `bet(banker=500)`. See `Table.bet`."""
        return await self.table.bet({**(stakes or {}), **spots}, round=self.number)

    async def deal(self) -> None:
        await self.table.deal(round=self.number)

    async def result(self) -> Result | None:
        """The hand, once it is dealt and verified, or None if the round was void."""
        return await self.table.result(self.number)

    async def settlement(self) -> Settled | None:
        """What came back, or None if the player had no stakes on this round."""
        return await self.table.settlement(self.number)
