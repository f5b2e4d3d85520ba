"""`baccarat roads`: the five roads for a sequence of results."""

import argparse
import sys
from typing import TYPE_CHECKING

from baccarat_client.commands import Commands
from baccarat_protocol.errors import UsageError

if TYPE_CHECKING:
    from baccarat_protocol.game.hand import Winner

_WINNERS: "dict[str, Winner]" = {"B": "banker", "P": "player", "T": "tie"}


def register(commands: Commands) -> None:
    summary = "draw the five roads for a sequence of results"
    parser = commands.add_parser("roads", help=summary, description=summary)
    parser.add_argument(
        "sequence",
        metavar="SEQUENCE",
        nargs="+",
        help="B, P and T in either case, with any spaces and commas; - reads standard input",
    )
    parser.add_argument("--json", action="store_true", help="print the cells as JSON")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from baccarat_protocol.game.roads import Outcome, Scoreboard

    if arguments.sequence == ["-"]:
        sequence = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    else:
        sequence = " ".join(arguments.sequence)
    roads = Scoreboard(map(Outcome, read_winners(sequence))).roads
    if arguments.json:
        import msgspec

        print(msgspec.json.encode(roads).decode())
    else:
        from rich.console import Console

        from baccarat_client.terminal.roads import RoadsDrawing

        Console().print(RoadsDrawing(roads), crop=False)
    return 0


def read_winners(sequence: str) -> "list[Winner]":
    winners = []
    for place, letter in enumerate(sequence, 1):
        if winner := _WINNERS.get(letter.upper()):
            winners.append(winner)
        elif letter != "," and not letter.isspace():
            raise UsageError(
                f"{letter!r} at character {place} is not a result: "
                "write B for Banker, P for Player and T for a tie"
            )
    return winners
