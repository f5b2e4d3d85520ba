"""Running a table from its panel, and what everyone else then sees."""

import pytest
from playwright.async_api import expect

from tests.web.legibility import small_text
from tests.web.node import node_modules
from tests.web.party import Party
from tests.web.tables import house
from tests.web.test_quality import SERIOUS_FINDINGS
from tests.web.visitor import LAN_SITE, PHONE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()


def switch(visitor, name):
    return visitor.page.get_by_role("switch", name=name)


async def test_chips_settings_and_a_new_game_are_announced(own_table, visit):
    party = await Party.start(visit, own_table.server)
    mei, tv = party.host, await party.tv(visit, locale="zh-CN")
    ada = await (await visit(party.link)).sit()

    await party.choose("Ada")
    await mei.page.get_by_label("Amount").fill("250")
    await mei.button("Give").click()
    await expect(tv(".news")).to_contain_text("房主给了\u2068Ada\u2069 $250。")
    await ada.has_balance("$1,250")
    await mei.page.get_by_label("Amount").fill("9999")
    await mei.button("Take back").click()
    await expect(mei("dialog .warning")).to_contain_text("more than they have")
    await mei.page.get_by_label("Amount").fill("50")
    await mei.button("Take back").click()
    await expect(ada(".news")).to_have_text("The host took back $50 of your chips.")
    await expect(mei(".people .open > button")).to_contain_text("$1,200")

    await party.tab("Settings")
    await mei.page.get_by_label("Title").fill("Round two")
    await mei.page.get_by_label("Starting chips").fill("300")
    await mei.button("Save").click()
    await expect(ada(".news")).to_contain_text("changed the settings")
    await expect(tv("h1")).to_have_text("Round two")

    await ada.bet("banker")
    await ada.has_stakes(banker=5)
    await party.tab("Game")
    await mei.button("Start a new game").click()
    await mei(".danger").click()
    await expect(ada(".news")).to_contain_text("New game")
    await ada.has_balance("$300")
    await expect(ada(".news")).not_to_contain_text("The server")
    await party.tab("Game")
    await switch(mei, "Pause").click()
    await expect(tv(".news")).to_contain_text("房主已暂停本桌。")


async def test_a_removed_player_is_out_at_once_and_the_invite_changes(own_table, visit):
    party = await Party.start(visit, own_table.server)
    mei, tv = party.host, await party.tv(visit)
    ada = await (await visit(party.link)).sit()
    await ada.button("Invite").click()
    await expect(ada(".join-code a")).to_have_attribute("href", party.link)
    watcher = await visit(party.link.replace("/table/", "/board/"))
    await watcher.sees_phase("betting")
    troll = await (await visit(party.link)).sit("Troll")

    await party.choose("Troll")
    await mei.button("Remove").click()
    await mei(".danger").click()
    await expect(troll(".doorway")).to_contain_text("The host removed you from this table.")
    await expect(watcher(".doorway")).to_contain_text("The host changed this table's invite.")
    await party.tab("Invite")
    await expect(mei(".copy-link input")).not_to_have_value(party.link)
    await expect(tv(".join-code a")).to_have_attribute(
        "href", await mei(".copy-link input").input_value()
    )
    await expect(ada(".join-code")).to_have_text("Ask the host for the current invite.")
    assert "invite" not in ada.page.url
    # The old link still takes a guest to the table, but is not passed on.
    await ada.page.goto(party.link)
    await ada.button("Invite").click()
    await expect(ada(".join-code")).to_have_text("Ask the host for the current invite.")

    await party.choose("Troll")
    await mei.button("Let back in").click()
    await troll.sees_phase("betting")


async def test_a_newcomer_knocks_at_a_locked_table_and_is_handed_it(own_table, visit):
    party = await Party.start(visit, own_table.server, **PHONE)
    mei = party.host
    await switch(mei, "Lock the table").click()
    await expect(mei(".heading")).to_contain_text("Locked")
    await mei.button("Close").click()
    ada = await visit(party.link)
    await ada("dialog input").fill("Mei")
    await ada.button("Play").click()
    await ada.button("Ask to be let in").click()
    await expect(mei(".knock p")).to_contain_text("#")
    await mei.button("Decline").click()
    await expect(ada(".problem")).to_have_text("The host did not let you in.")

    await ada.button("Ask to be let in").click()
    await expect(ada(".doorway")).to_contain_text("The host has been asked.")
    await mei.page.reload()
    await mei.button("Let in").click()
    await ada.sees_phase("betting")

    await party.tab("Players")
    await mei(".people li > button", has_not_text="Host").click()
    await mei.button("Make host").click()
    await mei(".danger").click()
    await expect(mei(".tool.host, dialog")).to_have_count(0)
    await ada(".tool.host").click()
    await expect(switch(ada, "Lock the table")).to_be_checked()


async def test_a_closed_table_keeps_its_history_and_reopens(own_table, visit):
    party = await Party.start(visit, own_table.server)
    mei = party.host
    await party.tab("Game")
    await mei.button("Close the table").click()
    await mei(".danger").click()
    await expect(mei(".doorway")).to_contain_text("The host closed this table.")
    await mei.page.reload()
    await mei.page.get_by_role("link", name="History").click()
    await expect(mei(".heading .title")).to_have_text("Mei's birthday")

    await mei.page.goto(on_lan(f"{own_table.server.url}/"))
    await expect(mei(".my-tables li")).to_contain_text("You host · Closed")
    await mei.button("Reopen").click()
    await mei.sees_phase("betting")


async def test_a_grant_whose_reply_is_lost_counts_once(own_table, visit):
    party = await Party.start(visit, own_table.server)
    mei, grants = party.host, []

    def lose_the_first_reply(page_side):
        server_side = page_side.connect_to_server()

        def up(message):
            if '"type":"grant"' in message:
                grants.append(message)
            server_side.send(message)

        async def down(message):
            if len(grants) == 1 and '"what":"grant"' in message:
                await page_side.close()
            else:
                page_side.send(message)

        page_side.on_message(up)
        server_side.on_message(down)

    await mei.page.route_web_socket("**/ws", lose_the_first_reply)
    await mei.page.reload()
    await party.choose("Mei")
    await mei.button("Give").click()
    await expect(mei(".owner.panel")).to_have_attribute("aria-busy", "true")
    await expect(mei(".owner.panel")).to_have_attribute("aria-busy", "false")
    assert len(grants) > 1
    await mei.page.reload()
    await mei.has_balance("$2,000")


async def test_the_form_and_every_tab_are_accessible_on_a_phone(own_table, visit):
    axe = (node_modules() / "axe-core" / "axe.min.js").read_text()
    party = await Party.start(visit, own_table.server, "W" * 60, **PHONE)
    mei = party.host

    async def audit(ready):
        await expect(mei(ready).first).to_be_visible()
        if not await mei.page.evaluate("'axe' in window"):
            await mei.page.evaluate(axe)
        assert await mei.page.evaluate(SERIOUS_FINDINGS) == [], ready
        assert await small_text(mei.page) == [], ready
        spill = await mei(".dialog-body").evaluate("body => body.scrollWidth - body.clientWidth")
        assert spill == 0, ready

    await audit(".tv-address b")
    await party.choose("Mei")
    await audit(".grant")
    await party.tab("Game")
    await mei.button("Close the table").click()
    await audit(".confirm")
    await mei.page.goto(on_lan(f"{own_table.server.url}/"))
    await mei.button("Start a table").click()
    await audit(".edges")
