"""Configs for the browser tests, and hands to script them with."""

import json
from dataclasses import dataclass

from tests.harness.server import Server
from tests.protocol.hands import hand

BANKER_7_TO_4 = "2H 3C 9D / KS 7D"
PLAYER_NATURAL = "9H KS / 5D 2C"
TIE_AT_6 = "4H 2C / QS 6D"
DRAGON_SEVEN = "AH AC 4D / JS 3D 4S"

# A result stays on show until the test ends.
LINGERING = {"result_seconds": 120}

# The tests of a module share a server, and all come from one address.
_NO_RATE_LIMITS = """[limits]
messages_per_second = 0
new_players_per_minute = 0
invite_guesses_per_minute = 0
"""


@dataclass(frozen=True)
class OwnTable:
    """One test's table on a server that other tests use too."""

    server: Server
    name: str

    def url(self, page="table", rest="", via=None):
        """The address of one of the table's pages, through the relay `via` if there is one."""
        return f"{(via or self.server).url}/{page}/{self.name}{rest}"


def table(name="main", hands=(), **settings):
    """A table that waits for Deal and makes no pauses. With `hands` it is scripted."""
    settings = {"betting_seconds": 120, "card_seconds": 0, "result_seconds": 0, **settings}
    if hands:
        settings["cards"] = [card for text in hands for _, card in hand(text).dealt]
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
    return f"[tables.{name}]\n{''.join(lines)}"


def house(*tables, starting_balance=1000):
    return f"starting_balance = {starting_balance}\n{_NO_RATE_LIMITS}{''.join(tables)}"


async def play_hands(client, round, hands, table="main"):
    """Press Deal on `hands` rounds from `round`, and return the round that then takes bets."""
    for _ in range(hands):
        await client.deal(round, table)
        round = (await client.expect("betting_open", table=table, round=round + 1))["round"]
    return round
