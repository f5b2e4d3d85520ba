"""`baccarat export`: a table's public history on standard output."""

import argparse
import sys

from baccarat_client.commands import Commands
from baccarat_protocol.errors import BaccaratError

_RECONNECT_SECONDS = 15


def register(commands: Commands) -> None:
    summary = "write a table's public history, as JSON lines for `verify` or as CSV"
    parser = commands.add_parser("export", help=summary, description=summary)
    parser.add_argument("url", metavar="URL", help="the server, or a link to the table")
    parser.add_argument("--table", metavar="T", help="the table (default: the link's, or main)")
    parser.add_argument("--invite", metavar="CODE", help="a private table's invite code")
    parser.add_argument("--csv", action="store_true", help="write a row for each hand instead")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    import asyncio

    asyncio.run(_export(arguments))
    return 0


async def _export(arguments: argparse.Namespace) -> None:
    from functools import partial

    from baccarat_client.history.progress import progress
    from baccarat_client.history.writing import JsonLines, Spreadsheet
    from baccarat_client.sdk import Client
    from baccarat_protocol.wire.requests import MAX_HISTORY_PAGE

    async with Client(arguments.url, give_up_after=_RECONNECT_SECONDS) as client:
        table = arguments.table or client.address.table or "main"
        read = partial(client.history_page, table, invite=arguments.invite, limit=MAX_HISTORY_PAGE)
        newest = (await read(backwards=True, limit=1)).events
        writer = Spreadsheet() if arguments.csv else JsonLines()
        total = newest[0].seq if newest else None
        # On a terminal the rows themselves show progress, and a bar would garble them.
        with progress("Exporting", total, wanted=not sys.stdout.isatty()) as show:
            cursor = None
            while True:
                page = await read(cursor=cursor)
                _write(writer.encode(page))
                if page.events:
                    show(page.events[-1].seq)
                if (cursor := page.cursor) is None:
                    return


def _write(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BaccaratError(f"the export is incomplete: {error.strerror}") from None
