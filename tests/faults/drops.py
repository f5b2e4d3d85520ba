"""Faults in which a player's connection goes, and the player means to stay.

They take place at tables of their own, which wait for Deal. The casino's config needs TABLES.
"""

import asyncio
import contextlib
import json

from websockets.exceptions import ConnectionClosedError

from tests.faults.books import PREFIX
from tests.faults.casino import eventually
from tests.harness.raw import RawClient
from tests.harness.tables import table

TABLES = table("slow") + table("den", invite="sesame")
WAYS = ("reload", "restart", "kill", "stall")


class Visitors(contextlib.AsyncExitStack):
    """Opens raw clients. At the end they all leave, and the punters, if any, must play on."""

    def __init__(self, casino):
        super().__init__()
        self.casino = casino
        if casino.punters:
            self.push_async_callback(casino.plays_on)

    async def connect(self, server):
        client = await RawClient.connect(server.ws_url)
        self.push_async_callback(self._go_home, client)
        return client

    async def _go_home(self, client):
        with contextlib.suppress(ConnectionClosedError):
            if client.snapshot:
                await client.ask("leave", table=client.snapshot["table"])
        client.socket.transport.abort()


def is_away(store, table, client):
    return store.sismember(f"{PREFIX}away:{table}", client.welcome["player_id"])


def end_graces(store):
    """As if the ten seconds had passed."""
    for seat in store.zrange(f"{PREFIX}graces", 0, -1):
        store.zadd(f"{PREFIX}graces", {seat: 0}, xx=True)


async def drop_player(casino, way):
    """The hand waits for one dropped player, and another who had pressed Deal need not again."""
    safe, victim = casino.random.sample(casino.servers, 2)
    async with Visitors(casino) as visitors:
        ada, bob, cy = [await visitors.connect(each) for each in (safe, victim, victim)]
        round = await ada.sit("slow")
        for each in (bob, cy):
            await each.sit("slow")
        for each in (ada, cy):
            await each.ask("ready", table="slow", round=round)

        with casino.frozen(victim.process) if way == "stall" else contextlib.nullcontext():
            if way == "reload":
                await asyncio.gather(bob.socket.close(1001), cy.socket.close(1001))
            elif way != "stall":
                (victim.process.terminate if way == "restart" else victim.process.kill)()
            await eventually(
                lambda: all(is_away(casino.store, "slow", each) for each in (bob, cy)), "the drop"
            )
        if way == "stall":
            snapshots = [await each.expect("snapshot") for each in (bob, cy)]
        else:
            tokens = [each.welcome["token"] for each in (bob, cy)]
            bob.snapshot = cy.snapshot = None
            bob, cy = [await visitors.connect(safe) for _ in tokens]
            for each, token in zip((bob, cy), tokens, strict=True):
                await each.sit("slow", token=token)
            snapshots = bob.snapshot, cy.snapshot

        assert [(each["round"], each["ready"]) for each in snapshots] == [
            (round, False),
            (round, True),
        ]
        assert (await bob.bet(round, table="slow", player=100))["type"] == "bet_ok"
        await bob.deal(round, "slow")
        if way in ("restart", "kill"):
            await casino.restart(victim)


async def abandon_login(casino):
    """A seated player logs in again and closes in the same breath. No ghost may stay."""
    async with Visitors(casino) as visitors:
        ada, ghost = [await visitors.connect(casino.random.choice(casino.servers)) for _ in "ab"]
        round = await ada.sit("slow")
        await ghost.sit("slow")
        login = json.dumps({"type": "login", "token": ghost.welcome["token"]})
        await asyncio.gather(ghost.socket.send(login), ghost.socket.close())
        ghost.snapshot = None
        await eventually(lambda: is_away(casino.store, "slow", ghost), "the drop")
        end_graces(casino.store)
        await ada.deal(round, "slow")
        await ada.expect("pool", round=round + 1, players=1, spectators=0)


async def pile_up_dead_sockets(casino):
    server = casino.random.choice(casino.servers)
    async with Visitors(casino) as visitors:
        oldest, *others, newest = [await visitors.connect(server) for _ in range(17)]
        token = (await oldest.ask("login", name="Ada"))["token"]
        for each in others:
            await each.ask("login", token=token)
        await newest.deal(await newest.sit("slow", token=token), "slow")
        await oldest.socket.wait_closed()
        assert oldest.socket.close_code == 4002
        assert [(await each.ask("get_time"))["type"] for each in others] == ["time"] * 15


async def guess_invites(casino):
    """A guest comes back through a server where their address has used up its guesses."""
    first, second = casino.random.sample(casino.servers, 2)
    async with Visitors(casino) as visitors:
        if casino.guest_token is None:
            guest = await visitors.connect(first)
            await guest.sit("den", invite="sesame")
            casino.guest_token = guest.welcome["token"]
        guesser, guest = [await visitors.connect(second) for _ in range(2)]
        await guesser.ask("login", name="Eve")
        while (await guesser.ask("join", table="den", invite="barley"))["code"] == "bad_invite":
            pass
        await guest.sit("den", token=casino.guest_token, invite="sesame")
