"""All that has been decided about a table, by the config, its owner or the operator."""

from functools import cached_property

import msgspec
from msgspec import Struct, msgpack

from baccarat_protocol.wire.errors import Refused
from baccarat_server.redis_link.link import Store
from baccarat_server.table.settings import TableSettings

_LONGEST_NAME_SHOWN = 40


class Controls(Struct, frozen=True, dict=True):
    """`order` is the table's place in the config, from 1. It is `removed` once it has none there.

    `closed` is by an order. `bots` is None until an order has set it.
    """

    settings_json: str
    order: int = 0
    removed: bool = False
    closed: bool = False
    owner: str | None = None
    locked: bool = False
    paused: bool = False
    bots: int | None = None
    game: int = 0
    pass_key: str = ""
    contest_ordered: bool = False
    dealer_id: str | None = None

    @cached_property
    def settings(self) -> TableSettings:
        return msgspec.json.decode(self.settings_json, type=TableSettings)

    @property
    def is_ending(self) -> bool:
        return self.removed or self.closed

    @property
    def key_for_passes(self) -> str:
        """At a config's table, a new invite code ends the passes too."""
        return self.pass_key + (self.settings.invite_digest or "") if self.order else self.pass_key


class _Reply(Struct):
    controls: Controls
    invite: str | None = None


def no_such_table(table: str) -> Refused:
    return Refused("no_such_table", f"there is no table {table[:_LONGEST_NAME_SHOWN]!r}")


async def read_controls(store: Store, table: str) -> tuple[Controls, str | None]:
    """With the invite code, unless that is the config's."""
    store.players.require_up()
    if reply := await store.players.script("controls_read", table=table):
        found = msgpack.decode(reply, type=_Reply)
        return found.controls, found.invite
    raise no_such_table(table)


async def read_as_owner(store: Store, table: str, player: str) -> tuple[Controls, str | None]:
    controls, invite = await read_controls(store, table)
    if controls.owner != player:
        raise Refused("not_owner", "only the table's owner may do that")
    return controls, invite
