"""Faults that strike a contest in each of its phases."""

import asyncio
import contextlib

import msgpack

from baccarat_client.sdk import Client, Refused
from tests.faults.books import PREFIX
from tests.faults.casino import eventually
from tests.faults.mishaps import step_with, strike

HANDS, CHIPS = 2, 5000
# The event that each step has. Paying has none.
MOMENTS = {
    "start": "contest_started",
    "close": "betting_closed",
    "result": "result",
    "pay": None,
    "count": "contest_hand",
    "end": "contest_ended",
}


async def interrupt_contest(casino, moment, after_it_ran, victim="server"):
    """Kill a server or Redis. Each hand must count once, and there must be one result."""
    async with contextlib.AsyncExitStack() as stack:
        owner, guest = [
            await stack.enter_async_context(Client(server.url, name="Entrant", can_cut=False))
            for server in (casino.servers[0], casino.servers[-1])
        ]
        pace = {"betting_seconds": 30, "card_seconds": 0.01, "result_seconds": 0}
        owned = await owner.create_table("Cup", **pace)
        name, invite = owned.name, (await owned.details()).invite
        tables = [await client.join(name, invite=invite) for client in (owner, guest)]
        paying = "settlement_pay", lambda arguments: arguments["table"] == name
        call = step_with(MOMENTS[moment], name) if MOMENTS[moment] else paying
        trap = casino.proxy.trap(*call, after_it_ran=after_it_ran)
        async with asyncio.timeout(90), asyncio.TaskGroup() as tasks:
            tasks.create_task(strike(casino, trap, victim))
            tasks.create_task(owned.start_contest(HANDS, CHIPS, hidden_hands=1))
            places = await asyncio.gather(*map(_play, tables, ("player", "banker")))
        result = await guest.contest_result(name)
        assert (result.contest.outcome, len(set(result.rounds))) == ("finished", HANDS)
        rows = {row.player_id: row for row in result.rows}
        for client, table, place in zip((owner, guest), tables, places, strict=True):
            row = rows.pop(client.welcome.player_id)
            assert (row.rank, row.chips, row.chips) == (place.rank, place.chips, table.balance)
        assert not rows
        await owned.update(closed=True)
    log = casino.store.xrange(f"{PREFIX}contests:{name}")
    told = [msgpack.unpackb(fields[b"event"])["type"] for _, fields in log]
    assert told == ["contest_started", *["contest_hand"] * HANDS, "contest_ended"]
    await casino.plays_on()
    await eventually(lambda: not casino.store.info()["aof_rewrite_in_progress"], "the rewrite")


async def _play(table, spot):
    """Returns the player's final place."""

    async def bet_on_every_hand():
        async for round in table.rounds():
            if table.contest:
                with contextlib.suppress(Refused):
                    await round.bet({spot: 1000})
                    await round.deal()

    betting = asyncio.create_task(bet_on_every_hand())
    try:
        await table.until(lambda: table.contest and table.contest.outcome)
        return await table.current_place()
    finally:
        betting.cancel()
