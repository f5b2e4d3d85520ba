"""`baccarat play`: the table in a terminal."""

import argparse

from baccarat_client.commands import Commands
from baccarat_client.commands.watch import add_place_flags
from baccarat_protocol.errors import UsageError

_ASK = object()


def register(commands: Commands) -> None:
    summary = "play at a table in this terminal"
    parser = commands.add_parser("play", help=summary, description=summary)
    add_place_flags(parser)
    parser.add_argument(
        "--name", metavar="N", help="who plays (default: whoever last played on this server)"
    )
    parser.add_argument(
        "--token",
        nargs="?",
        const=_ASK,
        help="come back with a recovery token; with no value it is asked for, unseen",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from baccarat_client.terminal.app import run_table
    from baccarat_client.terminal.joining import JoinOptions

    token = None if arguments.token is None else _read_token(arguments.token)
    place = arguments.url, arguments.table, arguments.invite
    return run_table(JoinOptions(*place, playing=True, name=arguments.name, token=token))


def _read_token(given: object) -> str:
    """The token alone, or in its link."""
    from getpass import getpass

    try:
        typed = given if isinstance(given, str) else getpass("Recovery token or link: ")
    except EOFError:
        typed = ""
    if token := typed.rpartition("#token=")[2].strip():
        return token
    raise UsageError("--token: the token is empty")
