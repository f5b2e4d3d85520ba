"""Who may see a private table: by its invite code, by a pass, or as one of its guests."""

from collections import Counter
from hmac import compare_digest
from time import monotonic

from baccarat_protocol.wire.errors import Refused
from baccarat_server.config import Config
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.room import Room
from baccarat_server.redis_link.link import Store
from baccarat_server.store import guests
from baccarat_server.store.guests import LET_IN, Welcome
from baccarat_server.table.names import is_players_table
from baccarat_server.tokens import digest, sponsor_of


def banned_from(room: Room) -> Refused:
    return Refused("banned", f"you have been removed from table {room.name}")


class Invites:
    def __init__(self, store: Store, config: Config) -> None:
        self._store = store
        self._config = config
        self._guesses: Counter[tuple[str, str]] = Counter()
        self._guesses_since = monotonic()

    async def check(self, connection: Connection, room: Room, invite: str | None) -> str | None:
        """Raises Refused, or returns the sponsor if `invite` is a pass."""
        if room.invite_digest is None and not room.controls.locked:
            return None
        known = await self._welcome_of(room, connection.player_id)
        if known.banned:
            raise banned_from(room)
        sponsor = sponsor_of(room.controls.key_for_passes, invite or "")
        if sponsor and not (await self._welcome_of(room, sponsor)).banned:
            return sponsor
        # A player's table keeps its guests when its code changes. A config's table does not.
        is_guest = known.came_with is not None and is_players_table(room.name)
        is_let_in = known.came_with == LET_IN or connection.player_id == room.controls.owner
        if room.invite_digest is None or is_guest or is_let_in:
            return None
        if not invite:
            raise Refused("bad_invite", f"table {room.name} is private: it needs an invite code")
        # A player who has sat here with this code learns nothing by being let in again.
        if known.came_with != digest(invite):
            self.allow_guess(connection, room.name)
        if not compare_digest(digest(invite), room.invite_digest):
            self.count_guess(connection, room.name, 1)
            raise Refused("bad_invite", f"that is not the invite code for table {room.name}")
        return None

    def allow_guess(self, connection: Connection, secret: str) -> None:
        """The right code is refused too, or a guesser would only have to ignore the refusals."""
        if monotonic() - self._guesses_since > 60:
            self._guesses.clear()
            self._guesses_since = monotonic()
        wrong = self._guesses[connection.address, secret]
        if 0 < self._config.limits.invite_guesses_per_minute <= wrong:
            raise Refused("rate_limited", "too many wrong invite codes; wait a minute")

    def count_guess(self, connection: Connection, secret: str, count: int) -> None:
        self._guesses[connection.address, secret] += count

    async def _welcome_of(self, room: Room, player: str) -> Welcome:
        return await guests.read_welcome(self._store, room.name, player) if player else Welcome()
