"""What players change about themselves: their name, and the devices that they play on."""

from collections.abc import Callable
from dataclasses import dataclass

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.notices import Renamed
from baccarat_protocol.wire.replies import DeviceLink, Ok
from baccarat_protocol.wire.requests import LinkDevice, Rename
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.sessions import Sessions
from baccarat_server.redis_link.link import Store
from baccarat_server.store import device_codes, players
from baccarat_server.tokens import digest

RENAMES_PER_MINUTE = 5


@dataclass
class Profiles:
    """`_scannable` gives a link as another device should open it, and its QR code."""

    _store: Store
    _sessions: Sessions
    _scannable: Callable[[str], tuple[str, list[str] | None]]

    async def rename(self, connection: Connection, request: Rename) -> None:
        player = self._sessions.require_player(connection)
        self._store.players.require_up()
        name = await players.rename(self._store, player.id, request.name, RENAMES_PER_MINUTE)
        self._sessions.tell(player, Renamed(name))
        connection.send(Ok(id=request.id))

    async def link_device(self, connection: Connection, request: LinkDevice) -> None:
        player = self._sessions.require_player(connection)
        if digest(request.token) != connection.token:
            raise Refused("bad_token", "this is not the token that you logged in with")
        self._store.players.require_up()
        code = device_codes.new_code(player.id)
        url, rows = self._scannable(f"{request.page}#code={code}")
        if rows is None:
            raise Refused("rate_limited", "too many new QR codes; try again")
        expires_at = await device_codes.offer(self._store, player.id, code, request.token.strip())
        connection.send(DeviceLink(code, expires_at, url, tuple(rows), id=request.id))
