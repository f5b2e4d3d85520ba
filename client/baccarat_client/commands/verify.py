"""`baccarat verify`: check an exported history offline."""

import argparse
import os
import re
import sys

from baccarat_client.commands import Commands
from baccarat_protocol.errors import BaccaratError, UsageError

_LINES_PER_UPDATE = 256


def register(commands: Commands) -> None:
    summary = "check an exported history against its commitments, offline"
    parser = commands.add_parser("verify", help=summary, description=summary)
    parser.add_argument(
        "file", metavar="FILE", help="what `baccarat export` wrote; - reads standard input"
    )
    parser.add_argument(
        "--commitment",
        metavar="HEX",
        type=_commitment,
        action="append",
        default=[],
        help="a commitment that you noted before betting, which must be there; may be repeated",
    )
    parser.add_argument(
        "--pin",
        metavar="PIN",
        type=_pin,
        action="append",
        default=[],
        help="the pin of the last hand that you saw, which must be there; may be repeated",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from baccarat_client.history.progress import progress
    from baccarat_client.history.reading import read_events
    from baccarat_client.history.verification import Verification
    from baccarat_protocol.wire.proofs import ProofError

    verification = Verification(arguments.commitment, arguments.pin)
    source = sys.stdin.fileno() if arguments.file == "-" else arguments.file
    try:
        with open(source, "rb") as file:  # noqa: PTH123 - it may be a descriptor
            size = os.fstat(file.fileno()).st_size if file.seekable() else None
            with progress("Verifying", size) as show:
                for line, event in read_events(file):
                    try:
                        verification.check(event)
                    except ProofError as error:
                        raise BaccaratError(f"not verified: {error} (line {line})") from None
                    if size and line % _LINES_PER_UPDATE == 0:
                        show(file.tell())
    except OSError as error:
        raise UsageError(f"cannot read {arguments.file}: {error.strerror}") from None
    print(*verification.conclude(), sep="\n")
    return 0


def _commitment(typed: str) -> str:
    digits = "".join(typed.split()).lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise argparse.ArgumentTypeError(f"a commitment is 64 hex digits, which {typed!r} is not")
    return digits


def _pin(typed: str) -> str:
    pin = "".join(typed.split()).lower()
    if not re.fullmatch("[1-9][0-9]{0,18}-[0-9a-f]{32}", pin):
        raise argparse.ArgumentTypeError(
            f"a pin is a round's number, a hyphen and 32 hex digits, which {typed!r} is not"
        )
    return pin
