"""Running a table from its panel, and what everyone else then sees."""

import pytest
from playwright.async_api import expect

from tests.web.party import Party, audit_dialog
from tests.web.tables import house
from tests.web.visitor import LAN_SITE, PHONE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()


def switch(visitor, name):
    return visitor.page.get_by_role("switch", name=name)


async def lose_the_first_grants_reply(visitor):
    """Returns the list of the grants that the page sends, once it has been loaded again."""
    grants = []

    def stand_between(page_side):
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

    await visitor.page.route_web_socket("**/ws", stand_between)
    await visitor.page.reload()
    return grants


async def test_chips_settings_a_new_game_and_closing_are_announced(own_table, visit, raw):
    party = await Party.start(visit, own_table.server, "W" * 60, **PHONE)
    mei, tv = party.host, await party.tv(visit, locale="zh-CN")
    await audit_dialog(mei)
    await party.wait_for_deal(await raw(own_table.server))
    ada = await (await visit(party.link)).sit()

    grants = await lose_the_first_grants_reply(mei)
    await party.choose("Ada")
    await mei.page.get_by_label("Amount").fill("250")
    await mei.button("Give").click()
    await expect(tv(".news")).to_contain_text("\u2068Ada\u2069获得了 $250。")
    await expect(mei(".owner.panel")).to_have_attribute("aria-busy", "false")
    assert len(grants) > 1
    await mei.page.get_by_label("Amount").fill("9999")
    await mei.button("Take back").click()
    await expect(mei("dialog .warning")).to_contain_text("more than they have")
    await audit_dialog(mei)
    await mei.page.get_by_label("Amount").fill("50")
    await mei.button("Take back").click()
    await expect(ada(".news")).to_contain_text("$50 of your chips were taken back.")
    await ada.has_balance("$1,200")
    await expect(mei(".people .open > button")).to_contain_text("$1,200")

    await mei.button("Add a bot").click()
    await expect(ada(".rail")).to_contain_text("Bot")
    await mei.button("Remove a bot").click()
    await expect(ada(".news")).to_contain_text("Bots at this table: 0.")

    await party.tab("Settings")
    await mei.page.get_by_label("Title").fill("Round two")
    await mei.page.get_by_label("Starting chips").fill("300")
    await mei.button("Save").click()
    await expect(ada(".news")).to_contain_text("settings change")
    await expect(tv("h1")).to_have_text("Round two")
    await expect(mei("dialog")).to_have_count(0)

    await ada.bet("banker")
    await ada.has_stakes(banker=5)
    await party.tab("Game")
    await mei.button("Start a new game").click()
    await mei(".danger").click()
    await expect(ada(".news")).to_contain_text("New game")
    await ada.has_balance("$300")
    await expect(mei("dialog")).to_have_count(0)
    assert "The server" not in await ada(".news").inner_text()

    await party.tab("Game")
    await switch(mei, "Pause").click()
    await expect(tv(".news")).to_contain_text("本桌已暂停。")
    await expect(switch(mei, "Pause")).to_be_checked()
    await mei.button("Close the table").click()
    await mei(".danger").click()
    await expect(ada(".doorway")).to_contain_text("This table is closed.")
    await ada.page.reload()
    await ada.page.get_by_role("link", name="History").click()
    await expect(ada(".heading .title")).to_have_text("Round two")
    await expect(ada(".hand-list")).to_contain_text("Round void: a new game began")

    await mei.page.goto(on_lan(own_table.server.url))
    await expect(mei(".my-tables li")).to_contain_text("You host · Closed")
    await mei.button("Reopen").click()
    await expect(mei(".tool.host")).to_be_visible()


async def test_a_new_game_that_was_missed_is_told_and_chat_stays_on(own_table, visit, raw, relay):
    line, mei = await relay(own_table.server), await raw(own_table.server)
    await mei.ask("login", name="Mei")
    made = await mei.ask("create_table", title="Late", settings={"betting_seconds": 300})
    link = f"{line.url}/table/{made['table']}?invite={made['invite']}"
    ada = await (await visit(link)).sit()
    await ada.button("Table talk").click()
    line.to_browser.clear()
    await mei.ask("new_game", table=made["table"])
    line.cut()
    line.to_browser.set()
    await expect(ada(".news")).to_contain_text("A new game has begun")
    await ada.sees_phase("betting")

    await ada(".talk input").press_sequentially("good ")
    await mei.ask("update_table", table=made["table"], settings={"chat": False})
    await expect(ada(".talk input")).to_have_count(0)
    await ada.page.keyboard.type("bet")
    await expect(ada(".stake")).to_have_count(0)


async def test_the_host_decides_who_stays_who_comes_in_and_who_is_next(own_table, visit):
    party = await Party.start(visit, own_table.server)
    mei, tv = party.host, await party.tv(visit)
    watcher = await visit(party.link.replace("/table/", "/board/"))
    await expect(watcher(".join-code a")).to_have_attribute("href", party.link)
    bo = await (await visit(party.link)).sit("Bo")

    await party.choose("Bo")
    await mei.button("Remove").click()
    await mei(".danger").click()
    await expect(bo(".doorway")).to_contain_text("You were removed from this table.")
    await expect(watcher(".doorway")).to_contain_text("This table's invite has changed.")
    await party.tab("Invite")
    await expect(mei(".copy-link input")).not_to_have_value(party.link)
    new_link = await mei(".copy-link input").input_value()
    await expect(tv(".join-code a")).to_have_attribute("href", new_link)
    await party.choose("Bo")
    await mei.button("Let back in").click()
    await expect(bo(".felt")).to_be_visible()
    assert "removed" not in await bo(".news").inner_text()
    # The old link still takes a guest to the table, but is not passed on.
    await bo.page.goto(party.link)
    await bo.button("Invite").click()
    await expect(bo(".join-code")).to_have_text("Ask the host for the current invite.")

    await party.tab("Invite")
    await switch(mei, "Lock the table").click()
    await expect(tv(".facts")).to_contain_text("Locked")
    await mei.button("Close").click()
    namesake = watcher
    await namesake.page.goto(new_link)
    await namesake("dialog input").fill("Mei")
    await namesake.button("Play").click()
    await namesake.button("Ask to be let in").click()
    await expect(mei(".knock p")).to_contain_text("#")
    await mei.button("Decline").click()
    await expect(namesake(".problem")).to_have_text("The host did not let you in.")
    await namesake.button("Ask to be let in").click()
    await expect(namesake(".doorway")).to_contain_text("The host has been asked.")
    await mei.page.reload()
    await mei.button("Let in").click()
    await expect(namesake(".felt")).to_be_visible()

    await party.choose("Bo")
    await mei.button("Make host").click()
    await mei(".danger").click()
    await expect(mei(".tool.host, dialog")).to_have_count(0)
    await bo.button("Close").click()
    await bo(".tool.host").click()
    await expect(switch(bo, "Lock the table")).to_be_checked()
