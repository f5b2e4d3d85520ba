"""An owner's powers, which the operator has at every table."""

import argparse
import asyncio
import sys
from typing import Any

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.money import dollars
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.requests import (
    AddEntrant,
    Admit,
    Ban,
    EndContest,
    Grant,
    NewGame,
    StartContest,
    UpdateTable,
)
from baccarat_server.admin import listing
from baccarat_server.admin.finding import find_player, find_table
from baccarat_server.admin.listing import describe
from baccarat_server.maintenance import roster
from baccarat_server.maintenance.roster import PlayerRow, TableRow
from baccarat_server.redis_link.link import Store
from baccarat_server.store import contests, guests, leases, tables
from baccarat_server.store.controls import read_controls
from baccarat_server.store.orders import Order
from baccarat_server.tasks import at_most
from baccarat_server.tokens import OPERATOR

_START_SECONDS = 5

# The change that each action makes, and what the table then does.
_SWITCHES: dict[str, tuple[dict[str, Any], str]] = {
    "pause": ({"paused": True}, "pauses as soon as no round is in play"),
    "resume": ({"paused": False}, "resumes"),
    "lock": ({"locked": True}, "seats only those who have sat there before"),
    "unlock": ({"locked": False}, "seats newcomers"),
    "close": ({"closed": True}, "closes once its bets are settled. Its history remains"),
    "drop-tvs": ({"drop_tvs": True}, "has no TV until a new code is typed"),
    "reopen": ({"closed": False}, "opens again"),
}


async def carry_out(store: Store, flags: argparse.Namespace) -> None:
    try:
        if flags.action == "start":
            await _start(store, flags)
        else:
            await _act(store, await find_table(store, flags.table), flags)
    except Refused as refusal:
        if refusal.code in ("bad_settings", "bad_message", "not_allowed"):
            raise UsageError(str(refusal)) from None
        raise


async def grant(store: Store, table: TableRow, player: PlayerRow, amount: int) -> None:
    if not table.own_chips:
        raise UsageError(f"table {table.table} has no chips of its own, only the house's")
    await Order(store).give(Grant(table.table, player.player_id, amount))
    done = f"Granted {dollars(amount)} to" if amount > 0 else f"Took {dollars(-amount)} from"
    print(f"{done} {describe(player)} at {table.table}.")


async def site(store: Store, flags: argparse.Namespace) -> str:
    url: str = flags.url or await roster.read_url(store)
    if not flags.url and "//127." in url:
        print("This link works only on the server's machine; --url gives another.", file=sys.stderr)
    return url


async def _start(store: Store, flags: argparse.Namespace) -> None:
    owner = await find_player(store, flags.owner)
    balance = await roster.read_starting_balance(store)
    made = await Order(store).create(owner.player_id, flags.title, dict(flags.settings), balance)
    await at_most(_START_SECONDS, _wait_until_started(store, made.table))
    print(f"{await site(store, flags)}/table/{made.table}?invite={made.invite}")


async def _wait_until_started(store: Store, table: str) -> None:
    """Its link leads nowhere until a server has shuffled for it. With none running, do not wait."""
    while await leases.read_live_processes(store):
        if await tables.read_public(store.reads, [table]):
            return
        await asyncio.sleep(0.01)


async def _act(store: Store, table: TableRow, flags: argparse.Namespace) -> None:
    name, order = table.table, Order(store)
    match flags.action:
        case "table":
            details = await guests.read_details(store, name, *await read_controls(store, name))
            listing.print_json([details]) if flags.json else listing.print_details(details)
        case "resume" if not table.paused:
            print(f"Table {name} was not paused.")
        case action if action in _SWITCHES:
            change, outcome = _SWITCHES[action]
            await order.give(UpdateTable(name, **change))
            print(f"Table {name} {outcome}.")
        case "end-shoe":
            await roster.end_shoe(store, name, table.shoe)
            print(f"Shoe {table.shoe} at {name} ends as soon as no round is in play.")
        case "set":
            settings = dict(flags.settings)
            await order.give(UpdateTable(name, settings.pop("title", None), settings))
            print(f"Table {name} has these settings from its next round.")
        case "bots":
            await order.give(UpdateTable(name, bots=flags.count))
            print(f"Table {name} has {flags.count} bots while a person is there.")
        case "new-invite":
            await order.give(UpdateTable(name, new_invite=True))
            _, invite = await read_controls(store, name)
            print(f"{await site(store, flags)}/table/{name}?invite={invite}")
        case "tv":
            code = (await guests.create_tv_code(store, name, OPERATOR)).code
            print(f"{await site(store, flags)}/tv/{code}")
        case "new-game":
            await order.give(NewGame(name))
            print(f"Table {name} starts a new game, with the starting chips for everyone.")
        case "start-contest":
            await order.give(StartContest(name, flags.hands, flags.chips, flags.hidden_hands))
            print(f"A contest starts at {name} with its next round, for those then seated.")
        case "end-contest":
            await order.give(EndContest(name, flags.abandon))
            print(f"The contest at {name} ends as soon as no cards are out.")
        case "contest":
            contest, rows = await contests.read_whole_result(store, name, flags.number)
            listing.print_json(rows) if flags.json else listing.print_contest(contest, rows)
        case "reset-standings":
            await order.reset_standings(name)
            print(f"The standings at {name} are empty. No balance has changed.")
        case _:
            await _act_on_player(store, table, await find_player(store, flags.player), flags)


async def _act_on_player(
    store: Store, table: TableRow, player: PlayerRow, flags: argparse.Namespace
) -> None:
    name, order = table.table, Order(store)
    match flags.action:
        case "take":
            await grant(store, table, player, -flags.amount)
        case "ban":
            await order.give(Ban(name, player.player_id))
            print(f"Removed {describe(player)} from {name}. `baccarat admin admit` undoes that.")
        case "admit":
            await order.give(Admit(name, player.player_id))
            print(f"Table {name} now seats {describe(player)}.")
        case "add-entrant":
            await order.give(AddEntrant(name, player.player_id))
            print(f"The contest at {name} now includes {describe(player)}.")
        case "pass-dealing":
            await order.give(UpdateTable(name, dealer_id=player.player_id))
            print(f"Real cards at {name} are dealt by {describe(player)}.")
        case "hand-over":
            await order.give(UpdateTable(name, owner=player.player_id))
            chips = "" if table.own_chips else ", and has its own chips from now on"
            print(f"Table {name} is owned by {describe(player)}{chips}.")
