"""Starting a table in the lobby, and bringing friends and a TV to it."""

import re

import pytest
from playwright.async_api import expect

from tests.web.party import Party
from tests.web.tables import house, table
from tests.web.visitor import LAN_SITE, PHONE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()
TITLE = "José's 生日 <b>ß</b>"


async def test_from_the_lobby_to_eight_friends_betting_and_a_tv_showing(own_table, visit, raw):
    party = await Party.start(visit, own_table.server, TITLE, **PHONE)
    tv = await party.tv(visit)
    await expect(tv("h1")).to_have_text(TITLE, use_inner_text=True)
    await expect(tv(".join-code a")).to_have_attribute("href", party.link)
    assert "invite" not in tv.page.url + await tv("a[href^='/history']").get_attribute("href")

    # The first friend scans the TV. The others do the same over the wire, which is cheaper.
    ada = await (await visit(party.link, **PHONE)).sit()
    await expect(ada(".plate .caption").first).to_have_text("Table chips")
    await expect(ada(".tool.host")).to_have_count(0)
    await ada.bet("player")
    await ada.has_stakes(player=5)
    friends = [await raw(own_table.server) for _ in range(7)]
    for number, friend in enumerate(friends):
        round = (await party.seat(friend, f"Friend {number}"))["round"]
        assert (await friend.bet(round, table=party.table, banker=500))["type"] == "bet_ok"
    await party.tab("Players")
    await expect(party.host(".guest.here")).to_have_count(9)
    await party.host.button("Close").click()
    for friend in friends:
        await friend.ask("ready", table=party.table, round=round)
    await ada.deal()
    await party.host.deal()
    await expect(tv(".road-frame svg").first).to_be_visible()
    await expect(tv(".call.announced")).to_be_visible()
    await expect(ada(".receipt")).to_contain_text("$")

    await ada.page.goto(on_lan(f"{own_table.server.url}/"))
    await expect(ada(".my-tables h3")).to_have_text(TITLE)
    await ada(".my-tables a").click()
    await expect(ada("h1")).to_have_text(TITLE, use_inner_text=True)
    for page in (f"history/{party.table}", f"round/{party.table}/{round}"):
        await ada.page.goto(on_lan(f"{own_table.server.url}/{page}"))
        await expect(ada(".heading .title")).to_have_text(TITLE)


async def test_the_form_shows_the_edge_and_starts_the_table_as_chosen(own_table, visit):
    mei = await visit(f"{own_table.server.url}/")
    await mei.button("Start a table").click()
    await expect(mei(".edges .banker dd")).to_have_text("1.06%")
    await mei.button("Ties lose").click()
    await expect(mei(".edges .player dd")).to_have_text("10.75%")
    await mei.button("Six decks").click()
    await mei.page.get_by_label("Minimum bet").fill("25")
    await mei.page.get_by_label("Starting chips").fill("5000")
    await mei.page.get_by_role("button", name="Relaxed").click()
    await mei.page.get_by_label("Your name").fill("Mei")
    await mei.page.get_by_label("Title").fill("\u200b")
    await mei.button("Start and invite friends").click()
    await expect(mei("dialog .warning")).to_contain_text("a title needs at least one visible")

    await mei.page.get_by_label("Title").fill("Fridays")
    await mei.button("Start and invite friends").click()
    await expect(mei(".heading")).to_have_text("Fridays$25–$250")
    await mei.has_balance("$5,000")
    await mei.button("Settings").click()
    await expect(mei(".pills [aria-pressed=true]")).to_have_text(
        ["Six decks", "Relaxed45 s to bet"]
    )


async def test_a_tv_code_is_typed_with_a_remote(own_table, visit):
    party = await Party.start(visit, own_table.server)
    code = await party.host(".tv-address b").inner_text()
    tv = await visit(on_lan(f"{own_table.server.url}/tv/000000"))
    await expect(tv(".problem")).to_have_text("That code is wrong, or has run out.")

    keys = await tv(".keypad button").all_inner_texts()
    await tv.page.keyboard.type(code[:-1].lower())
    row, column = divmod(keys.index(code[-1]), 8)
    for key in ["ArrowDown"] * (1 + row) + ["ArrowRight"] * column + ["Enter"]:
        await tv.page.keyboard.press(key)
    await expect(tv.page).to_have_url(re.compile(f"/board/{party.table}$"))
    await expect(tv("h1")).to_have_text("Mei's birthday")


async def test_the_lobby_offers_no_table_where_the_house_allows_none(serve, visit):
    server = serve("player_tables = false\n" + house(table("main", title="Le salon privé")))
    ada = await visit(f"{server.url}/")
    await expect(ada(".listing h2")).to_have_text("Le salon privé", use_inner_text=True)
    await expect(ada.button("Start a table")).to_have_count(0)
