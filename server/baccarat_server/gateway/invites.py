"""Invite codes for private tables, and the limit on guessing them."""

from collections import Counter
from hmac import compare_digest
from time import monotonic

from baccarat_protocol.wire.errors import Refused
from baccarat_server.config import Config
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.room import Room
from baccarat_server.redis_link.link import Store
from baccarat_server.store import presence
from baccarat_server.tokens import digest


class Invites:
    def __init__(self, store: Store, config: Config) -> None:
        self._store = store
        self._config = config
        self._guesses: Counter[tuple[str, str]] = Counter()
        self._guesses_since = monotonic()

    async def check(self, connection: Connection, room: Room, invite: str | None) -> None:
        if room.invite_digest is None:
            return
        if not invite:
            raise Refused("bad_invite", f"table {room.name} is private: it needs an invite code")
        if monotonic() - self._guesses_since > 60:
            self._guesses.clear()
            self._guesses_since = monotonic()
        guesser = connection.address, room.name
        # The right code is refused too, or a guesser would only have to ignore the refusals.
        # A player who has sat here with this code learns nothing by being let in again.
        if 0 < self._config.limits.invite_guesses_per_minute <= self._guesses[guesser] and not (
            connection.player_id
            and await presence.has_sat(self._store, room.name, connection.player_id, digest(invite))
        ):
            raise Refused("rate_limited", "too many wrong invite codes; wait a minute")
        if not compare_digest(digest(invite), room.invite_digest):
            self._guesses[guesser] += 1
            raise Refused("bad_invite", f"that is not the invite code for table {room.name}")
