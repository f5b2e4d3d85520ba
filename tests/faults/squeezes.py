"""Faults that strike while a hand is being squeezed."""

import asyncio

from baccarat_client.sdk import Client
from baccarat_protocol.wire.events import CardDealt
from tests.faults.casino import eventually
from tests.faults.mishaps import step_with, strike

TABLE = "squeeze"
TABLES = f"""[tables.{TABLE}]
squeeze = true
squeeze_seconds = 2
betting_seconds = 30
card_seconds = 0.01
result_seconds = 0.01
"""
# The squeezers are chosen, the cards are laid, and the squeezer turns one.
MOMENTS = {
    "choose": ("squeezers_read",),
    "lay": step_with("squeeze", TABLE),
    "turn": ("squeeze_turn",),
}


async def interrupt_squeeze(casino, moment, after_it_ran, victim="server"):
    """Kill a server or Redis. The squeezer then does nothing, and the hand must still be paid."""
    heard = []
    url = casino.random.choice(casino.servers).url
    async with Client(url, name="Squeezer", can_cut=False, can_squeeze=True) as client:
        client.listen(heard.append)
        table = await client.join(TABLE)
        round = await table.next_round()
        await round.bet(player=100, banker=100)
        trap = casino.proxy.trap(*MOMENTS[moment], after_it_ran=after_it_ran)
        playing = asyncio.create_task(_deal_and_turn_one(table, round))
        await trap.sprung()
        playing.cancel()
        await strike(casino, trap, victim)
        async with asyncio.timeout(60):
            result, settled = await round.result(), await round.settlement()
        assert result, "the round was void"
        assert settled.stakes == {"player": 100, "banker": 100}
        assert table.proof_error is None
        shown = {each.card for each in heard if isinstance(each, CardDealt)}
        assert shown <= {*result.player_cards, *result.banker_cards}
    await casino.plays_on()
    await eventually(lambda: not casino.store.info()["aof_rewrite_in_progress"], "the rewrite")


async def _deal_and_turn_one(table, round):
    await round.deal()
    await table.until(lambda: table.squeezing)
    await table.turn_card()
