"""All that an owner can do at their table."""

import secrets
from typing import Any

from baccarat_client.sdk.connection import Connection
from baccarat_protocol.wire import requests
from baccarat_protocol.wire.replies import Ok, TableDetails, TvCode


def new_key() -> str:
    """It lets a request be sent again after a lost reply, and still act once."""
    return secrets.token_hex(12)


class OwnedTable:
    """Get one from `Client.create_table` or `Client.own`. Amounts are cents."""

    def __init__(self, name: str, connection: Connection) -> None:
        self.name = name
        self._site = connection.address.http_url
        self._ask = connection.ask

    async def details(self) -> TableDetails:
        """Its settings and invite code, and who is here, knocking or banned."""
        return await self._ask(requests.GetTable(self.name), TableDetails)

    async def invite_link(self) -> str:
        invite = (await self.details()).invite
        return f"{self._site}/table/{self.name}" + (f"?invite={invite}" if invite else "")

    async def tv_link(self) -> str:
        """Short enough to type with a remote, and good for five minutes at least."""
        code = (await self._ask(requests.CreateTvCode(self.name), TvCode)).code
        return f"{self._site}/tv/{code}"

    async def update(
        self,
        *,
        title: str | None = None,
        locked: bool | None = None,
        paused: bool | None = None,
        closed: bool | None = None,
        bots: int | None = None,
        **settings: Any,
    ) -> None:
        """Change what is given. Settings such as `min_bet` hold from the next round."""
        await self._update(
            title=title, settings=settings, locked=locked, paused=paused, closed=closed, bots=bots
        )

    async def new_invite(self) -> str:
        """End the old code, and return the new link. Guests and TVs stay."""
        await self._update(new_invite=True)
        return await self.invite_link()

    async def drop_tvs(self) -> None:
        """Each must then be given a new code."""
        await self._update(drop_tvs=True)

    async def hand_over(self, player_id: str) -> None:
        await self._update(owner=player_id)

    async def pass_dealing(self, player_id: str) -> None:
        """Have this guest enter the real cards. The owner's own id takes the dealing back."""
        await self._update(dealer_id=player_id)

    async def grant(self, player_id: str, amount: int) -> None:
        """A negative amount takes chips back."""
        await self._ask(requests.Grant(self.name, player_id, amount, new_key()), Ok)

    async def ban(self, player_id: str) -> None:
        await self._ask(requests.Ban(self.name, player_id), Ok)

    async def admit(self, player_id: str, allow: bool = True) -> None:
        """Answer a knock, or undo a ban."""
        await self._ask(requests.Admit(self.name, player_id, allow), Ok)

    async def new_game(self) -> None:
        await self._ask(requests.NewGame(self.name, new_key()), Ok)

    async def start_contest(self, hands: int, chips: int, hidden_hands: int | None = None) -> None:
        """For those seated at the next round. By default the last 3 hands have hidden stakes."""
        await self._ask(requests.StartContest(self.name, hands, chips, hidden_hands, new_key()), Ok)

    async def end_contest(self, abandon: bool = False) -> None:
        """End it as it stands, or with `abandon`, with no winner."""
        await self._ask(requests.EndContest(self.name, abandon, new_key()), Ok)

    async def add_entrant(self, player_id: str) -> None:
        await self._ask(requests.AddEntrant(self.name, player_id), Ok)

    async def _update(self, **changes: Any) -> None:
        await self._ask(requests.UpdateTable(self.name, key=new_key(), **changes), Ok)
