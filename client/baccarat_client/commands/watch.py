"""`baccarat watch`: a table's scoreboard in a terminal."""

import argparse

from baccarat_client.commands import Commands


def register(commands: Commands) -> None:
    summary = "watch a table's hands and roads in this terminal"
    parser = commands.add_parser("watch", help=summary, description=summary)
    add_place_flags(parser)
    parser.set_defaults(run=run)


def add_place_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "url",
        metavar="URL",
        nargs="?",
        help="the server, or a link to the table (default: the server on this machine)",
    )
    parser.add_argument("--table", metavar="T", help="the table (default: the link's, or main)")
    parser.add_argument("--invite", metavar="CODE", help="a private table's invite code")


def run(arguments: argparse.Namespace) -> int:
    from baccarat_client.terminal.app import run_table
    from baccarat_client.terminal.joining import JoinOptions

    return run_table(JoinOptions(arguments.url, arguments.table, arguments.invite))
