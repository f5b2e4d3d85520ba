"""`baccarat admin`"""

import argparse
import contextlib
import json
import re
from pathlib import Path

from baccarat_protocol.game.money import DOLLAR, parse_dollars
from baccarat_protocol.wire.bounds import MAX_BOTS, MAX_CONTEST_HANDS, USUAL_HIDDEN_HANDS
from baccarat_server.commands import Commands, flags

_MOST_DOLLARS = 10**9
_PLAYER_HELP = "an id, or a name that only one has"


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "admin",
        help="manage tables and players, back up, restore and archive",
        description="Manage a house through its Redis, whether or not a server is running.",
        epilog=flags.VARIABLES_NOTE,
    )
    flags.add_store_flags(parser)
    parser.set_defaults(run=run)
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        # An action's own defaults would wipe out a store flag that was given before it.
        store = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
        flags.add_store_flags(store)
        description = f"{summary[0].upper()}{summary[1:]}."
        return actions.add_parser(name, help=summary, description=description, parents=[store])

    def for_player(name: str, summary: str) -> argparse.ArgumentParser:
        each = action(name, summary)
        each.add_argument("player", metavar="PLAYER", help=_PLAYER_HELP)
        return each

    def for_table(name: str, summary: str) -> argparse.ArgumentParser:
        each = action(name, summary)
        each.add_argument("table", metavar="TABLE")
        return each

    tables = action("tables", "list the tables")
    players = action("players", "list the players, oldest first")
    players.add_argument("--name", metavar="TEXT", help="only those with this in their name")
    players.add_argument("--online", action="store_true", help="only those who are logged in")
    tables.add_argument("--all", action="store_true", help="closed tables too")
    table = for_table("table", "show a table's settings and people")
    for listing in (tables, players, table):
        listing.add_argument("--json", action="store_true", help="one JSON line each, in cents")

    for name, summary in (
        ("pause", "stop a table once its round in play is settled"),
        ("resume", "let a paused table deal again"),
        ("end-shoe", "end a table's shoe once its round in play is settled"),
        ("lock", "seat only those who have sat there before"),
        ("unlock", "seat newcomers again"),
        ("close", "close a table, and keep its history"),
        ("drop-tvs", "disconnect a table's TVs, and end their codes"),
        ("reopen", "open a table that was closed"),
        ("new-game", "give everyone the starting chips, at a table that has its own"),
        ("reset-standings", "empty a table's standings, and change no balance"),
    ):
        for_table(name, summary)
    start = action("start", "start a private table for a player, and print its invite link")
    start.add_argument("title", metavar="TITLE")
    start.add_argument("owner", metavar="PLAYER", help=_PLAYER_HELP)
    change = for_table("set", "change a table's title or settings, from its next round")
    for each, count in ((start, "*"), (change, "+")):
        each.add_argument(
            "settings", metavar="KEY=VALUE", nargs=count, type=_setting, help="such as min_bet=5"
        )
    for_table("bots", "set the number of bots").add_argument(
        "count", metavar="N", type=flags.whole_number(0, MAX_BOTS)
    )
    contest = for_table("start-contest", "start a contest, at a table that has its own chips")
    contest.add_argument("hands", metavar="HANDS", type=flags.whole_number(1, MAX_CONTEST_HANDS))
    contest.add_argument("chips", metavar="DOLLARS", type=_cents, help="each entrant's chips")
    contest.add_argument(
        "--hidden-hands",
        metavar="N",
        type=flags.whole_number(0, MAX_CONTEST_HANDS),
        help=f"how many last hands have hidden stakes (default: {USUAL_HIDDEN_HANDS})",
    )
    for_table("end-contest", "end a table's contest early, as it stands").add_argument(
        "--abandon", action="store_true", help="with no winner"
    )
    result = for_table("contest", "show a contest's ranking")
    result.add_argument(
        "number",
        metavar="N",
        nargs="?",
        type=flags.whole_number(1, 2**53),
        help="default: the latest",
    )
    result.add_argument("--json", action="store_true", help="one JSON line each, in cents")
    new_invite = for_table("new-invite", "change the invite code, and print the new link")
    tv = for_table("tv", "print a short link for a TV, good for five minutes or more")
    for name, summary in (
        ("ban", "remove a player from a table"),
        ("admit", "let a player in, although locked out or banned"),
        ("add-entrant", "let a later arrival into a table's contest"),
        ("hand-over", "make a player a table's host"),
        ("pass-dealing", "have a player enter the real cards, in the host's place"),
        ("take", "take chips back, at a table that has its own"),
    ):
        each = for_table(name, summary)
        each.add_argument("player", metavar="PLAYER", help=_PLAYER_HELP)
        if name == "take":
            each.add_argument("amount", metavar="DOLLARS", type=_cents)

    grant = for_player("grant", "give a player chips")
    grant.add_argument("amount", metavar="DOLLARS", type=_cents, help="such as 500 or 12.50")
    grant.add_argument("--purse", metavar="TABLE", help="in this table's own chips")
    for_player("hide", "leave a player out of every table's standings")
    for_player("unhide", "put a hidden player back in the standings")
    for_player("rename", "change a player's name").add_argument("new_name", metavar="NAME")
    for_player("kick", "disconnect a player and revoke their token")
    recover = for_player("recover", "print a link with a new token, and revoke the old token")
    recover.add_argument("--table", metavar="T", help="default: the first public table")
    for each in (start, new_invite, tv, recover):
        each.add_argument(
            "--url",
            default="",
            type=_origin,
            help="what players open (default: the address of the latest server to start)",
        )

    for name, summary, replaces in (
        ("backup", "write the house, as of one moment, to a private file", "overwrite FILE"),
        ("restore", "load a backup while no server is running", "delete the house that is there"),
    ):
        each = action(name, summary)
        each.add_argument("file", metavar="FILE", type=_path)
        each.add_argument("--replace", action="store_true", help=replaces)

    archive = action("archive", "move old ledger and history entries to a new private file")
    archive.add_argument("file", metavar="FILE", type=_path)
    keep = archive.add_mutually_exclusive_group()
    keep.add_argument(
        "--keep-days",
        type=flags.whole_number(0, 36_500),
        default=30,
        metavar="N",
        help="leave this many days in Redis (default: 30)",
    )
    keep.add_argument(
        "--keep-size", type=flags.size, metavar="SIZE", help="or the newest entries, such as 64MB"
    )


def run(arguments: argparse.Namespace) -> int:
    from baccarat_server.admin.actions import carry_out
    from baccarat_server.maintenance.access import run_command

    run_command(carry_out(arguments, flags.store_location(arguments)))
    return 0


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _cents(text: str) -> int:
    cents = parse_dollars(text)
    if not cents or cents > _MOST_DOLLARS * DOLLAR:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not an amount of dollars from 0.01 to {_MOST_DOLLARS:,}, such as 12.50"
        )
    return cents


def _setting(text: str) -> tuple[str, object]:
    """Amounts are typed in dollars, as in the config."""
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not like min_bet=5")
    if key.endswith(("_bet", "_balance")):
        return key, _cents(value)
    if key != "title":
        with contextlib.suppress(ValueError):
            return key, json.loads(value)
    return key, value


def _origin(text: str) -> str:
    if text and not re.fullmatch(r"https?://[^\s/?#]+/?", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not like http://host:8765")
    return text.rstrip("/")
