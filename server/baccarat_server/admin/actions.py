"""Carries out the operator's action, and says what was done."""

import argparse
import sys
from pathlib import Path

from baccarat_protocol.game.money import dollars
from baccarat_server.admin import listing, table_actions
from baccarat_server.admin.archiving import archive
from baccarat_server.admin.finding import find_player, find_table, search
from baccarat_server.admin.listing import describe, local_time
from baccarat_server.admin.record_sizes import start_of_newest
from baccarat_server.maintenance import backup_file, roster
from baccarat_server.maintenance.access import again_if_overtaken, open_existing
from baccarat_server.maintenance.audit_reads import read_time
from baccarat_server.maintenance.backup import copy_house
from baccarat_server.maintenance.migrations import read_format
from baccarat_server.maintenance.restore import restore_house
from baccarat_server.maintenance.roster import PlayerRow
from baccarat_server.printable import printable
from baccarat_server.redis_link.link import Store
from baccarat_server.store import guests, players, standings
from baccarat_server.tokens import digest, new_token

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
                rows = [
                    row for row in await roster.read_tables(store) if flags.all or not row.closed
                ]
                (listing.print_json if flags.json else listing.print_tables)(rows)
            case "players":
                found = await search(store, flags.name or "", flags.online)
                (listing.print_json if flags.json else listing.print_players)(found)
            case "hide" | "unhide":
                player = await find_player(store, flags.player)
                await standings.set_hidden(store, player.player_id, flags.action == "hide")
                where = "left out of" if flags.action == "hide" else "back in"
                print(f"From now on {describe(player)} is {where} every table's standings.")
            case "grant":
                await _grant(store, await find_player(store, flags.player), flags)
            case "rename":
                player = await find_player(store, flags.player)
                name = await players.rename(store, player.player_id, flags.new_name)
                print(f"Renamed {describe(player)} to {printable(name)}.")
            case "kick":
                player = await find_player(store, flags.player)
                await roster.rekey(store, player.player_id, "")
                print(f"Kicked {describe(player)}. `baccarat admin recover` lets them back in.")
            case "recover":
                await _recover(store, await find_player(store, flags.player), flags)
            case "backup":
                await _back_up(store, flags.file, flags.replace)
            case "archive":
                await _archive(store, flags.file, flags.keep_days, flags.keep_size)
            case _:
                await table_actions.carry_out(store, flags)


async def _grant(store: Store, player: PlayerRow, flags: argparse.Namespace) -> None:
    if flags.purse is None:
        balance = await roster.grant(store, player.player_id, flags.amount)
        print(
            f"Granted {dollars(flags.amount)} to {describe(player)}, "
            f"who now has {dollars(balance)}."
        )
    else:
        await table_actions.grant(store, await find_table(store, flags.purse), player, flags.amount)


async def _recover(store: Store, player: PlayerRow, flags: argparse.Namespace) -> None:
    """Only the link goes to standard output."""
    table = await find_table(store, flags.table)
    if table.private or table.locked:
        await guests.let_in(store, table.table, player.player_id)
    token = new_token()
    await roster.rekey(store, player.player_id, digest(token))
    site = await table_actions.site(store, flags)
    print(f"{site}/table/{table.table}#token={token}", flush=True)
    print(
        f"Whoever opens this link is {describe(player)}. Their old token is revoked.",
        file=sys.stderr,
    )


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
