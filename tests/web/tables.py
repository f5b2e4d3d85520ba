"""Configs for the browser tests, and hands to script them with."""

import asyncio

from tests.harness.server import baccarat
from tests.harness.tables import NO_RATE_LIMITS
from tests.harness.tables import table as table

BANKER_7_TO_4 = "2H 3C 9D / KS 7D"
PLAYER_NATURAL = "9H KS / 5D 2C"
TIE_AT_6 = "4H 2C / QS 6D"
DRAGON_SEVEN = "AH AC 4D / JS 3D 4S"

# A result stays on show until the test ends.
LINGERING = {"result_seconds": 120}


def house(*tables, starting_balance=1000):
    return f"starting_balance = {starting_balance}\n{NO_RATE_LIMITS}{''.join(tables)}"


async def play_hands(client, round, hands, table="main"):
    """Press Deal on `hands` rounds from `round`, and return the round that then takes bets."""
    for _ in range(hands):
        await client.deal(round, table)
        round = (await client.expect("betting_open", table=table, round=round + 1))["round"]
    return round


async def admin(server, *words):
    done = await asyncio.to_thread(baccarat, "admin", *words, *server.store_flags)
    assert done.returncode == 0, done.stderr
