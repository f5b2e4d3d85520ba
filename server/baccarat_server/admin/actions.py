"""Finds the table or player that the host named, acts, and says what was done."""

import argparse
import sys
import unicodedata
from pathlib import Path

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.money import dollars
from baccarat_server.admin import listing
from baccarat_server.admin.archiving import archive
from baccarat_server.admin.listing import describe, local_time
from baccarat_server.admin.record_sizes import start_of_newest
from baccarat_server.maintenance import backup_file, orders
from baccarat_server.maintenance.access import again_if_overtaken, open_existing
from baccarat_server.maintenance.audit_reads import read_time
from baccarat_server.maintenance.backup import copy_house
from baccarat_server.maintenance.migrations import read_format
from baccarat_server.maintenance.orders import PlayerRow, TableRow
from baccarat_server.maintenance.restore import restore_house
from baccarat_server.printable import printable
from baccarat_server.redis_link.link import Store
from baccarat_server.store import players
from baccarat_server.tokens import digest, new_token

_MOST_NAMED = 10
_DAY_MS = 86_400_000


async def carry_out(flags: argparse.Namespace, location: str | Path) -> None:
    if flags.action == "restore":
        await _restore(location, flags.file, flags.replace)
        return
    async with open_existing(
        location, "reader" if flags.action == "backup" else "command"
    ) as store:
        match flags.action:
            case "tables":
                rows = await orders.read_tables(store)
                (listing.print_json if flags.json else listing.print_tables)(rows)
            case "players":
                found = await _search(store, flags.name or "", flags.online)
                (listing.print_json if flags.json else listing.print_players)(found)
            case "pause" | "resume" | "end-shoe":
                await _order(store, flags.action, await _find_table(store, flags.table))
            case "grant":
                await _grant(store, await _find_player(store, flags.player), flags)
            case "rename":
                player = await _find_player(store, flags.player)
                name = await players.rename(store, player.player_id, flags.new_name)
                print(f"Renamed {describe(player)} to {printable(name)}.")
            case "kick":
                player = await _find_player(store, flags.player)
                await orders.rekey(store, player.player_id, "")
                print(f"Kicked {describe(player)}. `baccarat admin recover` lets them back in.")
            case "recover":
                await _recover(store, await _find_player(store, flags.player), flags)
            case "backup":
                await _back_up(store, flags.file, flags.replace)
            case "archive":
                await _archive(store, flags.file, flags.keep_days, flags.keep_size)


async def _order(store: Store, action: str, table: TableRow) -> None:
    name = table.table
    if action == "end-shoe":
        await orders.order(store, name, "end_shoe", table.shoe)
        print(f"Shoe {table.shoe} at {name} ends as soon as no round is in play.")
    elif action == "pause":
        await orders.order(store, name, "paused", 1)
        print(f"Table {name} pauses as soon as no round is in play.")
    else:
        await orders.order(store, name, "paused", 0)
        print(f"Table {name} {'resumes' if table.paused else 'was not paused'}.")


async def _grant(store: Store, player: PlayerRow, flags: argparse.Namespace) -> None:
    if flags.purse is not None and not (await _find_table(store, flags.purse)).scripted:
        raise UsageError(f"table {flags.purse} is not scripted, so it has no purses of its own")
    balance = await orders.grant(store, player.player_id, flags.purse or "", flags.amount)
    where = f" in the practice purse at {flags.purse}" if flags.purse else ""
    print(
        f"Granted {dollars(flags.amount)} to {describe(player)}, "
        f"who now has {dollars(balance)}{where}."
    )


async def _recover(store: Store, player: PlayerRow, flags: argparse.Namespace) -> None:
    """Only the link goes to standard output."""
    table = await _find_table(store, flags.table)
    token = new_token()
    await orders.rekey(store, player.player_id, digest(token))
    print(f"{flags.url}/table/{table.table}#token={token}", flush=True)
    note = f"Whoever opens this link is {describe(player)}. Their old token is revoked."
    if table.private:
        note += " The table is private: put ?invite=CODE before the #."
    print(note, file=sys.stderr)


async def _back_up(store: Store, path: Path, replace: bool) -> None:
    async def write_file() -> backup_file.End:
        with backup_file.writing(path, replace, await read_format(store)) as write:
            moment, era = await copy_house(store, write)
            end = backup_file.End(moment.at, moment.entry, era.archived if era.checkpoint else None)
            write(end)
        return end

    end = await again_if_overtaken(write_file)
    print(
        f"Wrote {path}: the house as of {local_time(end.at)}, ledger entry {end.entry:,}. "
        "It holds the seeds of the shoes in play, so keep it private."
    )
    _say_what_is_left_out(end)


def _say_what_is_left_out(end: backup_file.End) -> None:
    if end.archived is not None:
        print(
            f"The backup has every balance, but leaves out the first {end.archived:,} ledger "
            "entries and the archived shoes. Those are only in the archive files, such as "
            "archive-*.jsonl.gz in the server's data folder, so keep a copy of them too."
        )


async def _archive(store: Store, path: Path, keep_days: int, keep_size: int | None) -> None:
    if keep_size is None:
        before = await read_time(store) - keep_days * _DAY_MS
    else:
        before = await start_of_newest(store, keep_size)
    if moved := await archive(store, path, before):
        counts = f"{moved['ledger']:,} ledger entries and {moved['history']:,} history events"
        print(f"Moved {counts} from before {local_time(before)} to {path}, now their only copy.")
    else:
        limit = f"from before {local_time(before)}" if before else "beyond that size"
        print(f"There is nothing to archive {limit}; no file was written.")


async def _restore(location: str | Path, path: Path, replace: bool) -> None:
    with backup_file.reading(path) as (end, records):
        await restore_house(location, records, end.at, replace)
    print(
        f"Restored the house as of {local_time(end.at)}, ledger entry {end.entry:,}. "
        "The next server refunds any round that had no result, and starts new shoes."
    )
    _say_what_is_left_out(end)


async def _find_table(store: Store, name: str | None) -> TableRow:
    """With no name, the first public table, or else the first."""
    rows = await orders.read_tables(store)
    for row in sorted(rows, key=lambda row: row.private):
        if name in (None, row.table):
            return row
    names = [row.table for row in rows]
    wanted = "open table" if name is None else f"table {name[:40]!r}"
    raise UsageError(f"there is no {wanted}; the house has {_some(names) or 'none'}")


async def _find_player(store: Store, typed: str) -> PlayerRow:
    """An id comes first, so that nobody can stand in for a player by taking their id as a name."""
    if player := await orders.read_player(store, typed.strip()):
        return player
    named = [row for row in await _search(store, typed) if _fold(row.name) == _fold(typed)]
    if len(named) == 1:
        return named[0]
    if named:
        raise UsageError(
            f"{len(named):,} players are called {typed!r}, so give an id: "
            + _some([f"{row.player_id} ({dollars(row.balance)})" for row in named])
        )
    raise UsageError(f"no player has the id or name {typed[:40]!r}; see `baccarat admin players`")


async def _search(store: Store, text: str, only_online: bool = False) -> list[PlayerRow]:
    wanted = _fold(text)
    rows = [
        row
        async for row in orders.read_players(store)
        if wanted in _fold(row.name) and (row.online or not only_online)
    ]
    return sorted(rows, key=lambda row: (row.since, row.player_id))


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _some(items: list[str]) -> str:
    return ", ".join(items[:_MOST_NAMED]) + (", ..." if len(items) > _MOST_NAMED else "")
