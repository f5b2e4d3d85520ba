"""Tables and small steps that the client's tests share."""

import pytest

from tests.harness.server import CONFIG, NO_RATE_LIMIT, ON_DEAL

# Player wins 9 to 5, on every hand.
PLAYER_WINS = f'{CONFIG}cards = ["9H", "2S", "KD", "3C"]\n'
player_wins = pytest.mark.table(cards=["9H", "2S", "KD", "3C"])
PRIVATE = f'{CONFIG}[tables.den]\n{ON_DEAL}invite = "sesame-street"\n'


def paced(seconds, *names):
    """Tables whose windows close by themselves."""
    pace = f"betting_seconds = {seconds}\ncard_seconds = 0\nresult_seconds = 0\n"
    return NO_RATE_LIMIT + "".join(f"[tables.{name}]\n{pace}" for name in names or ["main"])


def heard(client, kind):
    return [update for update in client.heard if isinstance(update, kind)]


async def play_round(table, **stakes):
    round = await table.next_round()
    await round.bet(stakes)
    await round.deal()
    return await round.settlement()
