"""Faults that strike while a person deals real cards."""

import asyncio

import msgpack

from baccarat_client.sdk import Client
from tests.faults.books import PREFIX
from tests.faults.casino import eventually
from tests.faults.mishaps import step_with, strike

# Each is an event of one of the dealer's steps, but for the payment, which is the leader's.
MOMENTS = ("betting_open", "betting_closed", "card", "card_corrected", "result", "pay")


async def interrupt_real_hand(casino, moment, after_it_ran, victim="server"):
    """Kill a server or Redis, or lose a call. The dealer carries on, and each step acts once."""
    urls = [casino.random.choice(casino.servers).url for _ in "12"]
    async with Client(urls[0], name="Dealer") as dealer, Client(urls[1], name="Bo") as bo:
        owned = await dealer.create_table("Real", dealer="owner", betting_seconds=300)
        dealing = dealer.deal_at(await dealer.join(owned.name))
        seat = await bo.join(owned.name, invite=(await owned.details()).invite)
        before = seat.balance

        async def play():
            round = await dealing.open_betting()
            await (await seat.next_round()).bet(player=500)
            await dealing.close_betting()
            await dealing.enter_card("9h")
            await dealing.enter_card("8s")
            await dealing.enter_card("2s", index=1)
            for card in ("kd", "3c"):
                await dealing.enter_card(card)
            return await dealing.confirm_hand(), await seat.settlement(round)

        trap = casino.proxy.trap(*_call(moment, owned.name), after_it_ran=after_it_ran)
        async with asyncio.timeout(60):
            (result, settled), _ = await asyncio.gather(play(), strike(casino, trap, victim))
        assert (result.round, result.player_cards) == (1, ("9H", "KD"))
        assert [each.withdrawn for each in result.corrections] == [("8S",)]
        assert (settled.returned, settled.balance) == (1000, before + 500)
        assert (seat.proof_error, seat.verified_hands) == (None, 0)
        await owned.update(closed=True)
    await casino.plays_on()
    await eventually(lambda: not casino.store.info()["aof_rewrite_in_progress"], "the rewrite")


async def abandon_real_hand(casino):
    """The dealer's phone dies in mid-hand, and then so does the table's leader."""
    url = casino.random.choice(casino.servers).url
    async with Client(url, name="Bo") as bo:
        async with Client(url, name="Dealer") as dealer:
            settings = {"dealer": "owner", "betting_seconds": 300, "abandon_seconds": 5}
            owned = await dealer.create_table("Real", **settings)
            dealing = dealer.deal_at(await dealer.join(owned.name))
            seat = await bo.join(owned.name, invite=(await owned.details()).invite)
            await dealing.open_betting()
            round = await seat.next_round()
            await round.bet(banker=500)
            await dealing.close_betting()
            await dealing.enter_card("9h")
        trap = casino.proxy.trap(*step_with("round_void", owned.name), after_it_ran=False)
        await strike(casino, trap, "server")
        settled = await asyncio.wait_for(round.settlement(), 60)
        assert (settled.void, settled.returned) == (True, 500)
    history = casino.store.xrevrange(f"{PREFIX}history:{owned.name}", count=1)
    assert msgpack.unpackb(history[0][1][b"event"])["cards"] == ["9H"]
    await casino.plays_on()


def _call(moment, table):
    if moment == "pay":
        return "settlement_pay", lambda arguments: arguments["table"] == table
    return step_with(moment, table)
