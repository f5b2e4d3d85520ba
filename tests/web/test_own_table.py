"""Starting a table in the lobby, and bringing friends and a TV to it."""

import re

import pytest
from playwright.async_api import expect

from tests.web.party import Party, audit_dialog
from tests.web.tables import house, table
from tests.web.visitor import LAN_SITE, PHONE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()
TITLE = "José's 生日 <b>ß</b>"


async def test_from_the_lobby_to_eight_friends_betting_and_a_tv_showing(own_table, visit, raw):
    site = on_lan(own_table.server.url)
    mei = await visit(site, **PHONE)
    await mei.button("Start a table").click()
    await expect(mei(".edges .banker dd")).to_have_text("1.06%")
    await audit_dialog(mei)
    await mei.button("Ties lose").click()
    await expect(mei(".edges .player dd")).to_have_text("10.75%")
    await mei.button("Six decks").click()
    await mei.page.get_by_label("Minimum bet").fill("5")
    await mei.page.get_by_label("Starting chips").fill("5000")
    await mei.page.get_by_role("button", name="Relaxed").click()
    await mei.page.get_by_label("Your name").fill("Mei")
    await mei.page.get_by_label("Title").fill("\u200b")
    await mei.button("Start and invite friends").click()
    await expect(mei("dialog .warning")).to_contain_text("a title needs at least one visible")
    await mei.page.get_by_label("Title").fill(TITLE)
    await mei.button("Start and invite friends").click()
    party = Party(mei, await mei.page.get_by_label("Invite link").input_value())
    await expect(mei(".heading")).to_have_text(f"{TITLE}$5–$250")
    await expect(mei(".tv-address")).to_have_count(0)
    code = await party.tv_code()
    await party.tab("Settings")
    chosen = mei(".pills [aria-pressed=true]")
    await expect(chosen).to_contain_text(["Six decks", "Relaxed"])

    tv = await visit(f"{site}/tv/000000")
    await expect(tv(".problem")).to_have_text("That code is wrong, or has run out.")
    row, column = divmod((await tv(".keypad button").all_inner_texts()).index(code[-1]), 8)
    await tv.page.keyboard.type(code[:-1].lower())
    for key in ["ArrowDown"] * (1 + row) + ["ArrowRight"] * column + ["Enter"]:
        await tv.page.keyboard.press(key)
    await expect(tv.page).to_have_url(re.compile(f"/board/{party.table}$"))
    await expect(tv("h1")).to_have_text(TITLE, use_inner_text=True)
    await expect(tv(".join-code a")).to_have_attribute("href", party.link)
    await expect(tv("a[href^='/history']")).to_have_attribute("href", f"/history/{party.table}")

    # The first friend scans the TV. The others do the same over the wire, which is cheaper.
    await party.wait_for_deal(await raw(own_table.server))
    ada = await (await visit(party.link, **PHONE)).sit()
    await expect(ada(".plate .figures")).to_contain_text(re.compile(r"Table chips\s*\$5,000"))
    await expect(ada(".tool.host")).to_have_count(0)
    await ada.bet("player")
    await ada.has_stakes(player=5)
    friends = [await raw(own_table.server) for _ in range(7)]
    for number, friend in enumerate(friends):
        round = (await party.seat(friend, f"Friend {number}"))["round"]
        assert (await friend.bet(round, table=party.table, banker=500))["type"] == "bet_ok"
    await party.tab("Players")
    await expect(mei(".guest.here")).to_have_count(9)
    await mei.button("Close").click()
    for friend in friends:
        await friend.ask("ready", table=party.table, round=round)
    await ada.deal()
    await mei.deal()
    await expect(tv(".call.announced, .last-hand:not(:empty)")).to_be_visible()
    await expect(ada(".receipt")).to_contain_text("$")

    await ada.page.goto(site)
    await expect(ada(".my-tables h3")).to_have_text(TITLE)
    await ada(".my-tables a").click()
    await expect(ada("h1")).to_have_text(TITLE, use_inner_text=True)
    await ada.page.goto(f"{site}/round/{party.table}/{round}")
    await expect(ada(".heading .title")).to_have_text(TITLE)


async def test_the_podium_makes_way_for_the_next_games_cut(own_table, visit, raw):
    mei, bo = await raw(own_table.server), await raw(own_table.server)
    await mei.ask("login", name="Mei")
    made = await mei.ask("create_table", title="Again", settings={"betting_seconds": 300})
    table, invite = made["table"], made["invite"]
    await mei.sit(table, token=mei.seen[0]["token"])
    await mei.ask("start_contest", table=table, hands=5, chips=10000)
    await mei.expect("contest_started")
    await mei.ask("end_contest", table=table)
    tv = await visit(f"{own_table.server.url}/board/{table}?invite={invite}")
    await expect(tv(".podium")).to_be_visible()
    await bo.ask("login", name="Bo")
    await bo.ask("join", table=table, invite=invite, can_cut=True)
    await mei.ask("new_game", table=table)
    await expect(tv("[data-contest=play] .ceremony")).to_be_visible()


async def test_the_lobby_offers_no_table_where_the_house_allows_none(serve, visit):
    server = serve("player_tables = false\n" + house(table("main", title="Le salon privé")))
    ada = await visit(f"{server.url}/")
    await expect(ada(".listing .title")).to_have_text("Le salon privé", use_inner_text=True)
    await expect(ada.button("Start a table")).to_have_count(0)


async def test_the_squeeze_is_offered_when_starting_a_table(own_table, visit, raw):
    mei = await visit(own_table.server.url, **PHONE)
    await mei.button("Start a table").click()
    await mei.page.get_by_role("switch", name="The squeeze").click()
    await mei.page.get_by_label("Your name").fill("Mei")
    await mei.page.get_by_label("Title").fill("Friday")
    await mei.button("Start and invite friends").click()
    party = Party(mei, await mei.page.get_by_label("Invite link").input_value())
    assert (await party.seat(await raw(own_table.server), "Ada"))["squeezes"]
