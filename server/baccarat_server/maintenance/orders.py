"""What the host sees of tables and players, and does to them."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game.money import CEILING, dollars
from baccarat_protocol.wire.replies import Phase
from baccarat_server.redis_link.lane import pairs
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import scan_pages
from baccarat_server.store import leases, pools, tables
from baccarat_server.store.ledger import Account
from baccarat_server.store.players import decode_profile
from baccarat_server.table.wallets import purse_in

# Below the ceiling, so that winnings still fit.
MOST_AFTER_GRANT = CEILING // 10


class TableRow(Struct, frozen=True):
    """`paused` and `ending_shoe` are the host's orders, which wait for the round in play."""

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
    paused: bool
    ending_shoe: bool


class PlayerRow(Struct, frozen=True):
    """A `kicked` player has no token."""

    player_id: str
    name: str
    balance: int
    staked: int
    since: int
    bot: bool
    online: bool
    kicked: bool


async def read_tables(store: Store) -> list[TableRow]:
    """The open tables, in the config's order."""
    stored = await tables.read_public(store, await tables.read_names(store))
    found = {name: table for name, table in stored.items() if table}
    served = bool(await leases.read_live_processes(store))

    async def row(name: str) -> TableRow:
        view, private = found[name].view, found[name].invite_digest is not None
        key = store.key("table", name)
        paused, end_shoe = await store.reads.command("HMGET", key, "paused", "end_shoe")
        # Presence outlives the last server, since only a server clears it away.
        [heads] = await pools.read_head_counts(store, [name]) if served else [pools.HeadCount()]
        return TableRow(
            *(name, view.rules.name, view.phase, view.round, view.shoe, view.hand),
            *(heads.players, heads.spectators, private, view.rules.scripted),
            paused=paused == b"1",
            ending_shoe=int(end_shoe or 0) == view.shoe,
        )

    return await asyncio.gather(*map(row, sorted(found, key=lambda name: found[name].order)))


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


async def order(store: Store, table: str, field: Literal["paused", "end_shoe"], value: int) -> None:
    await store.tables.script("order_table", table=table, field=field, value=value)


async def grant(store: Store, player: str, wallet: str, amount: int) -> int:
    """The balance afterwards."""
    outcome: int | bytes = await store.players.script(
        "order_grant",
        request=secrets.token_hex(8),
        player=player,
        wallet=wallet,
        amount=amount,
        most=MOST_AFTER_GRANT,
    )
    if isinstance(outcome, int):
        return outcome
    if outcome == b"too_much":
        raise BaccaratError(f"a grant cannot take a balance above {dollars(MOST_AFTER_GRANT)}")
    raise BaccaratError(
        f"player {player} has no practice purse at {purse_in(wallet)} until they sit there"
    )


async def rekey(store: Store, player: str, token: str) -> None:
    """Revoke the player's token, and give them the one with this digest, or none if it is empty."""
    while True:
        stored = await store.reads.command("HGET", store.key("players"), player)
        profile = decode_profile(stored)
        changed = msgspec.json.encode(replace(profile, token=token))
        if await store.players.script(
            "order_rekey",
            player=player,
            old_profile=stored.decode(),
            new_profile=changed.decode(),
            old_token=profile.token,
            new_token=token,
        ):
            return


async def _rows(store: Store, page: dict[bytes, bytes], processes: list[str]) -> list[PlayerRow]:
    if not page:
        return []
    accounts, *online = await asyncio.gather(
        store.reads.command("HMGET", store.key("accounts"), *page),
        *(store.reads.command("SMISMEMBER", store.key("online", at), *page) for at in processes),
    )
    rows = []
    for (player, stored), packed, *at in zip(page.items(), accounts, *online, strict=True):
        profile = decode_profile(stored)
        balance, _, staked = Account.unpack(packed) if packed else (0, 0, 0)
        rows.append(
            PlayerRow(
                *(player.decode(), profile.name, balance, staked, profile.since, profile.bot),
                online=any(at),
                kicked=not profile.token,
            )
        )
    return rows
