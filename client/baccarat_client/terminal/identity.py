"""Who plays: the player remembered for a server, one known by name, or one recovered."""

from contextlib import suppress

from baccarat_client.sdk import BadToken, Client, Tokens
from baccarat_protocol.wire.names import clean_name
from baccarat_protocol.wire.replies import Welcome

_LATEST = "terminal"


class Identity:
    """Each player is also kept under their name, so playing as another loses nobody."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._tokens = Tokens(client.address.http_url)

    async def come_back(self) -> None:
        """Log in as whoever played here last, if the server still knows them."""
        if token := self._tokens.get(_LATEST):
            with suppress(BadToken):
                await self._client.login(token=token)

    async def play_as(self, typed: str) -> None:
        name = clean_name(typed)
        self._remember(await self._tokens.login(self._client, name, label=_label(name)))

    async def recover(self, token: str) -> None:
        self._remember(await self._client.login(token=token))

    async def take_over(self, code: str) -> None:
        """Become the player who made this device link."""
        self._remember(await self._client.login(code=code))

    def _remember(self, welcome: Welcome) -> None:
        for label in (_label(welcome.name), _LATEST):
            self._tokens.remember(label, welcome.token)


def _label(name: str) -> str:
    return f"{_LATEST}:{name}"
