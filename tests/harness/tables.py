"""Tables for tests that share a server."""

import json
from dataclasses import dataclass

from tests.harness.server import Server
from tests.protocol.hands import hand

# The tests of a module all come from one address.
NO_RATE_LIMITS = """[limits]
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
