"""The operator's view of the tables and players, and the orders that no owner may give."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Collection
from math import inf

from msgspec import Struct

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game.money import dollars
from baccarat_protocol.wire.replies import Phase
from baccarat_server.redis_link.lane import pairs
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import scan_pages
from baccarat_server.store import leases, pools, tables
from baccarat_server.store.ledger import Account
from baccarat_server.store.orders import MOST_AFTER_GRANT
from baccarat_server.store.players import decode_profile
from baccarat_server.table.settings import STARTING_BALANCE
from baccarat_server.table.wallets import HOUSE, wallet_of


class TableRow(Struct, frozen=True):
    """`paused` and `ending_shoe` are orders, which wait for the round in play."""

    table: str
    rules: str
    phase: Phase
    round: int
    shoe: int
    hand: int
    players: int
    spectators: int
    private: bool
    scripted: bool
    real_cards: bool
    paused: bool
    ending_shoe: bool
    title: str
    owner: str | None
    locked: bool
    own_chips: bool
    closed: bool


class PlayerRow(Struct, frozen=True):
    """A `kicked` player has no token, and a `hidden` one is in no standings."""

    player_id: str
    name: str
    balance: int
    staked: int
    since: int
    bot: bool
    online: bool
    kicked: bool
    hidden: bool


async def read_tables(store: Store, names: Collection[str] | None = None) -> list[TableRow]:
    """These tables or else all, closed ones too. The config's come first, in its order."""
    stored = await tables.read_public(store.reads, names or await tables.read_names(store))
    found = sorted(filter(None, stored.values()), key=lambda each: each.controls.order or inf)
    served = bool(await leases.read_live_processes(store))

    async def row(table: tables.PublicTable) -> TableRow:
        view, controls, name = table.view, table.controls, table.view.table
        end_shoe = await store.reads.command("HGET", store.key("table", name), "end_shoe")
        # Presence outlives the last server, since only a server clears it away.
        [heads] = await pools.read_head_counts(store, [name]) if served else [pools.HeadCount()]
        return TableRow(
            *(name, view.rules.name, view.phase, view.round, view.shoe, view.hand),
            players=heads.players,
            spectators=heads.spectators,
            private=controls.settings.invite_digest is not None,
            scripted=view.rules.scripted,
            real_cards=view.rules.real_cards,
            paused=controls.paused,
            ending_shoe=int(end_shoe or 0) == view.shoe,
            title=controls.settings.title or name,
            owner=controls.owner,
            locked=controls.locked,
            own_chips=wallet_of(view) != HOUSE,
            closed=table.closed,
        )

    return await asyncio.gather(*map(row, found))


async def read_url(store: Store) -> str:
    """That of the latest server to start."""
    return str((await store.reads.command("HGET", store.key("house"), "url") or b"").decode())


async def read_starting_balance(store: Store) -> int:
    """That of the latest server to start."""
    noted = await store.reads.command("HGET", store.key("house"), "starting_balance")
    return int(noted or STARTING_BALANCE)


async def read_players(store: Store) -> AsyncIterator[PlayerRow]:
    """Every player, in no order."""
    processes = await leases.read_live_processes(store)
    # A scan may repeat a field while the hash grows.
    seen: set[bytes] = set()
    async for flat in scan_pages(store, "HSCAN", store.key("players")):
        page = {player: profile for player, profile in pairs(flat) if player not in seen}
        seen.update(page)
        for row in await _rows(store, page, processes):
            yield row


async def read_player(store: Store, player: str) -> PlayerRow | None:
    field = player.encode(errors="replace")
    profile = await store.reads.command("HGET", store.key("players"), field)
    if profile is None:
        return None
    return (await _rows(store, {field: profile}, await leases.read_live_processes(store)))[0]


async def end_shoe(store: Store, table: str, shoe: int) -> None:
    await store.tables.script("order_end_shoe", table=table, shoe=shoe)


async def grant(store: Store, player: str, amount: int) -> int:
    """In the house's chips. Returns the balance afterwards."""
    balance: int | None = await store.players.script(
        "order_grant",
        request=secrets.token_hex(8),
        player=player,
        amount=amount,
        most=MOST_AFTER_GRANT,
    )
    if balance is None:
        raise BaccaratError(f"a grant cannot take a balance above {dollars(MOST_AFTER_GRANT)}")
    return balance


async def rekey(store: Store, player: str, token: str) -> None:
    """Revoke the player's token, and give them the one with this digest, or none if it is empty."""
    await store.players.script("order_rekey", player=player, token=token)


async def _rows(store: Store, page: dict[bytes, bytes], processes: list[str]) -> list[PlayerRow]:
    if not page:
        return []
    accounts, hidden, *online = await asyncio.gather(
        store.reads.command("HMGET", store.key("accounts"), *page),
        store.reads.command("HMGET", store.key("hidden"), *page),
        *(store.reads.command("SMISMEMBER", store.key("online", at), *page) for at in processes),
    )
    rows = []
    for (player, stored), packed, mark, *at in zip(
        page.items(), accounts, hidden, *online, strict=True
    ):
        profile = decode_profile(stored)
        balance, _, staked = Account.unpack(packed) if packed else (0, 0, 0)
        rows.append(
            PlayerRow(
                *(player.decode(), profile.name, balance, staked, profile.since, profile.bot),
                online=any(at),
                kicked=not profile.token,
                hidden=mark is not None,
            )
        )
    return rows
