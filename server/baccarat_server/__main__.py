"""The `baccarat` command: the one module that knows both the server and the client."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import AsyncIterator

from baccarat_client import commands as client_commands
from baccarat_protocol.errors import BaccaratError, UsageError
from baccarat_server import __version__
from baccarat_server import commands as server_commands


async def _seat_bots(
    url: str, tables: list[str], wanted: AsyncIterator[dict[str, tuple[int, str]]]
) -> None:
    from baccarat_client.bots.house import seat_bots

    await seat_bots(url, tables, wanted)


def main() -> int:
    # Searching the modules for garbage, as they load and at exit, is a third of a short command.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    parser = argparse.ArgumentParser(
        prog="baccarat", description="A multiplayer baccarat table, for play money."
    )
    parser.add_argument("--version", action="version", version=f"baccarat {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    server_commands.register(commands)
    client_commands.register(commands)
    parser.set_defaults(web_folder=client_commands.WEB_FOLDER, seat_bots=_seat_bots)
    try:
        arguments = parser.parse_args()
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BaccaratError as error:
        print(f"baccarat: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


if __name__ == "__main__":
    sys.exit(main())
