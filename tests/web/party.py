"""A player's own table, for the browser tests."""

import re
from dataclasses import dataclass

from playwright.async_api import expect

from tests.web.accessibility import serious_findings
from tests.web.legibility import small_text
from tests.web.visitor import Visitor, on_lan


@dataclass
class Party:
    """`host` is at the table, with the panel open at its invite."""

    host: Visitor
    link: str

    @classmethod
    async def start(cls, visit, server, title="Mei's birthday", **device):
        host = await visit(on_lan(f"{server.url}/"), **device)
        await host.button("Start a table").click()
        await host.page.get_by_label("Title").fill(title)
        await host.page.get_by_label("Your name").fill("Mei")
        await host.button("Start and invite friends").click()
        return cls(host, await host.page.get_by_label("Invite link").input_value())

    @property
    def table(self):
        return self.link.partition("?")[0].rpartition("/")[2]

    @property
    def invite(self):
        return self.link.partition("?invite=")[2]

    async def wait_for_deal(self, client):
        """Start afresh with a countdown that outlasts the test, however busy the machine is."""
        await client.ask("login", token=await self.host.token())
        await client.ask("update_table", table=self.table, settings={"betting_seconds": 300})
        await client.ask("new_game", table=self.table)
        await expect(self.host(".countdown")).to_contain_text(re.compile(r"\d{3}"))

    async def tab(self, name):
        if not await self.host("dialog").count():
            await self.host(".tool.host").click()
        await self.host(".owner nav").get_by_role("button", name=name).click()

    async def choose(self, name):
        """Open a player's row."""
        await self.tab("Players")
        await self.host(".people li > button", has_text=name).click()

    async def seat(self, client, name):
        """Seat a raw client, and return its snapshot."""
        await client.ask("login", name=name)
        return await client.ask("join", table=self.table, invite=self.invite)

    async def tv_code(self):
        await self.tab("Invite")
        if not await self.host(".tv-address").count():
            await self.host.button("Show the code").click()
        return await self.host(".tv-address b").inner_text()

    async def tv(self, visit, **device):
        await self.tv_code()
        return await visit(f"http://{await self.host('.tv-address').inner_text()}", **device)


async def audit_dialog(visitor):
    """The open dialog is accessible and legible, and needs no scrolling sideways."""
    page = visitor.page
    assert await serious_findings(page) == []
    assert await small_text(page) == []
    assert not await visitor(".dialog-body").evaluate("body => body.scrollWidth > body.clientWidth")
