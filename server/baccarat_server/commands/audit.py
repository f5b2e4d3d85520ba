"""`baccarat audit`"""

import argparse

from baccarat_server.commands import Commands, flags


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "audit",
        help="recompute every balance and payout",
        description="Recompute every balance from the ledger and every payout from the cards, "
        "while play goes on. Names the first discrepancy and exits 1.",
        epilog=flags.VARIABLES_NOTE,
    )
    flags.add_store_flags(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from baccarat_server.audit.examination import audit
    from baccarat_server.audit.findings import Tally
    from baccarat_server.maintenance.access import open_existing, run_command

    async def check() -> Tally:
        async with open_existing(flags.store_location(arguments), "reader") as store:
            return await audit(store)

    tally = run_command(check())
    archived = f" ({tally.archived:,} archived)" if tally.archived else ""
    contests = f"; contests ranked: {tally.contests:,}" if tally.contests else ""
    print(
        f"The books agree. Ledger entries: {tally.entries:,}{archived}; "
        f"accounts: {tally.accounts:,}; "
        f"rounds with bets: {tally.rounds:,}; bets: {tally.bets:,}; "
        f"positions settled: {tally.settled:,}; in play: {tally.in_play:,}{contests}"
    )
    return 0
