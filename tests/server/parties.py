"""Players' own tables, for tests."""

from dataclasses import dataclass
from typing import Any

from tests.harness.raw import RawClient

ON_DEAL = {"betting_seconds": 300, "card_seconds": 0, "result_seconds": 0}


@dataclass
class Party:
    """A table with its `owner` seated."""

    server: Any
    raw: Any
    owner: RawClient
    table: str
    invite: str

    @classmethod
    async def start(cls, server, raw, title="Party", **settings):
        owner = await newcomer(server, raw, "Mei")
        made = await owner.ask("create_table", title=title, settings=ON_DEAL | settings)
        await owner.watch(made["table"])
        return cls(server, raw, owner, made["table"], made["invite"])

    async def guest(self, name="Bo", server=None):
        client = await newcomer(server or self.server, self.raw, name)
        await client.watch(self.table, invite=self.invite)
        return client

    async def ask(self, type, **fields):
        return await self.owner.ask(type, table=self.table, **fields)

    async def order(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] == "ok", reply

    async def people(self):
        return {each["name"]: each for each in (await self.ask("get_table"))["people"]}

    async def play(self, *bets):
        """One hand, with each (client, stakes). Everyone seated must be named."""
        round = await self.owner.watch(self.table)
        for client, stakes in bets:
            assert (await client.bet(round, table=self.table, **stakes))["type"] == "bet_ok"
        for client, _ in bets:
            await client.ask("ready", table=self.table, round=round)
        return [await client.expect("settled", round=round) for client, stakes in bets if stakes]


async def newcomer(server, raw, name="Cy", **options):
    client = await raw(server, **options)
    client.welcome = await client.ask("login", name=name)
    return client


def id_of(client):
    return client.welcome["player_id"]
