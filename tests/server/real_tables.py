"""A player's table of real cards, for tests."""

from tests.server.parties import Party, newcomer

PLAYER_NATURAL = ("9H", "2S", "KD", "3C")
# Player draws a 4 on 3, and Banker draws on 5 against it, to win 9 to 7.
SIX_CARDS = ("AH", "2S", "2D", "3C", "4H", "4S")


class RealTable(Party):
    @classmethod
    async def start(cls, server, raw, **settings):
        owner = await newcomer(server, raw, "Mei")
        settings = {"dealer": "owner", "betting_seconds": 300} | settings
        made = await owner.ask("create_table", title="Club", settings=settings)
        owner.snapshot = await owner.ask("join", table=made["table"])
        return cls(server, raw, owner, made["table"], made["invite"])

    async def guest(self, name="Bo", server=None):
        client = await newcomer(server or self.server, self.raw, name)
        client.snapshot = await client.ask("join", table=self.table, invite=self.invite)
        return client

    async def view(self):
        return await self.ask("join")

    async def open(self):
        await self.order("open_betting")
        return (await self.view())["round"]

    async def enter(self, round, cards):
        await self.order("close_betting", round=round)
        for index, card in enumerate(cards):
            await self.order("enter_card", round=round, index=index, card=card)

    async def finish(self, round, cards=PLAYER_NATURAL):
        await self.enter(round, cards)
        await self.order("confirm_hand", round=round)

    async def refusal(self, type, **fields):
        """The code of a step that must change nothing."""
        before = (await self.view())["seq"]
        reply = await self.ask(type, **fields)
        assert (await self.view())["seq"] == before
        return reply.get("code")
