"""Who is welcome at a table: its guests, those banned or knocking, and its TVs."""

from collections.abc import AsyncIterator

from msgspec import Struct, msgpack

from baccarat_protocol.wire.replies import Guest, MyTable, TableDetails, TvCode
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import scan_pages
from baccarat_server.store.controls import Controls, read_controls
from baccarat_server.table.choices import choices_of
from baccarat_server.tokens import legible_code, make_pass

# What a guest came with, if they need no invite code.
LET_IN = ""
_PEOPLE_PER_CALL = 100
_TV_CODE_LENGTH = 6
_TV_CODE_MS = 600_000


class Welcome(Struct, frozen=True):
    """`came_with` is the digest of the invite code at their last visit, or None for a stranger."""

    banned: bool = False
    came_with: str | None = None


async def read_welcome(store: Store, table: str, player: str) -> Welcome:
    store.players.require_up()
    return await store.players.script_as(Welcome, "guest_read", table=table, player=player)


async def let_in(store: Store, table: str, player: str) -> None:
    await store.players.command("HSET", store.key("guests", table), player, LET_IN)


async def knock(store: Store, table: str, player: str) -> None:
    await store.players.script("table_knock", table=table, player=player)


async def read_visits(store: Store, player: str) -> tuple[MyTable, ...]:
    return await store.reads.script_as(tuple[MyTable, ...], "visits_read", player=player)


async def read_details(
    store: Store, table: str, controls: Controls, invite: str | None, most: int | None = None
) -> TableDetails:
    """With at `most` this many people."""
    chosen: dict[str, None] = {}
    async for players in _everyone(store, table):
        chosen |= dict.fromkeys(players)
        if most and len(chosen) >= most:
            break
    wanted, people = list(chosen)[:most], list[Guest]()
    for start in range(0, len(wanted), _PEOPLE_PER_CALL):
        some = wanted[start : start + _PEOPLE_PER_CALL]
        rows = msgpack.decode(await store.reads.script("guests_read", table=table, players=some))
        people += (Guest(**{"chips": None} | row) for row in rows)
    people.sort(key=lambda each: (not each.knocking, not each.present, each.banned, each.name))
    total = sum(each.knocking for each in people)
    for kind in ("guests", "banned"):
        total += await store.reads.command("HLEN", store.key(kind, table))
    return TableDetails(
        table=table,
        title=controls.settings.title or table,
        owner=controls.owner,
        invite=invite,
        settings=choices_of(controls.settings),
        locked=controls.locked,
        paused=controls.paused,
        closed=controls.is_ending,
        bots=controls.bots or 0,
        total=total,
        people=tuple(people),
        contest_ordered=controls.contest_ordered,
    )


async def create_tv_code(store: Store, table: str, sponsor: str) -> TvCode:
    """The code leads to a pass, and so to nothing once the table's TVs have been dropped."""
    controls, _ = await read_controls(store, table)
    its_pass = make_pass(controls.key_for_passes, sponsor)
    while True:
        code = legible_code(_TV_CODE_LENGTH)
        if reply := await store.players.script(
            "tv_code_create", table=table, invite=its_pass, code=code, ms=_TV_CODE_MS
        ):
            return msgpack.decode(reply, type=TvCode)


async def read_tv_code(store: Store, typed: str) -> tuple[str, str] | None:
    """The table and the pass. Letter case, spaces and dashes do not matter."""
    code = "".join(filter(str.isalnum, typed.lower()))
    if len(code) != _TV_CODE_LENGTH:
        return None
    found: bytes | None = await store.players.command("GET", store.key("tv", code))
    return None if found is None else found.decode().partition(" ")[::2]


async def _everyone(store: Store, table: str) -> AsyncIterator[list[str]]:
    for kind in ("knocks", "present", "banned", "guests"):
        scan = "ZSCAN" if kind == "knocks" else "HSCAN"
        async for flat in scan_pages(store, scan, store.key(kind, table)):
            yield [player.decode() for player in flat[::2]]
