"""The release's `baccarat`, except that some tables stall for good in their fourth round.

This lets one `kill -9` find a table at each step of a round, however busy the machine is.
"""

import asyncio
import sys

from baccarat_server.store.lane import Lane

from baccarat_server.__main__ import main
from baccarat_server.store import settlement
from baccarat_server.table.dealer import Dealer
from baccarat_server.table.state import Wait

STALLS = {
    "dealing": lambda view, facts: len(view.cards) == 2,
    "unpaid": lambda view, facts: view.phase == "result",
    "paid": lambda view, facts: view.phase == "result" and not facts.unsettled,
}

advance, script = Dealer.advance, Lane.script
payments = 0


def advance_or_stall(dealer, facts):
    stall = STALLS.get(dealer.table)
    if stall and dealer.seq and dealer.view.round == 4 and stall(dealer.view, facts):
        return Wait()
    return advance(dealer, facts)


def script_or_stall(lane, name, *arguments):
    """With two bettors a round, the eighth payment is the last of the fourth round."""
    global payments
    if name == "settlement_pay" and arguments[1] == "half-paid":
        payments += 1
        if payments == 8:
            return asyncio.get_running_loop().create_future()
    return script(lane, name, *arguments)


settlement.CHUNK = 1
Dealer.advance, Lane.script = advance_or_stall, script_or_stall
sys.exit(main())
