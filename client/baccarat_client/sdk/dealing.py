"""All that the person who deals real cards can do."""

from baccarat_client.sdk.connection import Connection
from baccarat_client.sdk.owner import new_key
from baccarat_client.sdk.table import Table
from baccarat_protocol.game.cards import parse_card
from baccarat_protocol.game.hand import Side, next_side
from baccarat_protocol.wire import requests
from baccarat_protocol.wire.events import Result
from baccarat_protocol.wire.replies import Ok


class Dealing:
    """Get one from `Client.deal_at`. When a call returns, `table.view` shows its step.

    A call whose answer is lost is sent again, and acts once. After `Refused` nothing has changed.
    """

    def __init__(self, table: Table, connection: Connection) -> None:
        self.table = table
        self._ask = connection.ask

    @property
    def next_side(self) -> Side | None:
        """Who gets the next card, or None if the hand is complete."""
        return next_side([dealt.card for dealt in self.table.view.cards])

    async def open_betting(self) -> int:
        """Returns the round."""
        await self._ask(requests.OpenBetting(self.table.name, new_key()), Ok)
        return self._round

    async def close_betting(self) -> None:
        await self._ask(requests.CloseBetting(self.table.name, self._round, new_key()), Ok)

    async def enter_card(self, card: str, index: int | None = None) -> None:
        """The next card, such as `9h`. With an earlier `index`, a correction of that one."""
        place = len(self.table.view.cards) if index is None else index
        entry = requests.EnterCard(self.table.name, self._round, place, parse_card(card), new_key())
        await self._ask(entry, Ok)

    async def confirm_hand(self) -> Result:
        round = self._round
        await self._ask(requests.ConfirmHand(self.table.name, round, new_key()), Ok)
        result = await self.table.result(round)
        assert result
        return result

    async def void_hand(self) -> None:
        await self._ask(requests.VoidHand(self.table.name, self._round, new_key()), Ok)

    async def new_shoe(self, burn: str | None = None) -> None:
        """`burn` is the card that was shown after the shuffle, if one was."""
        shown = None if burn is None else parse_card(burn)
        await self._ask(requests.NewShoe(self.table.name, shown, new_key()), Ok)

    @property
    def _round(self) -> int:
        return self.table.view.round
