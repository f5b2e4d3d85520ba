"""A lobby of 150 tables, good roads, and moving between tables."""

import pytest
from playwright.async_api import expect

from tests.web.legibility import small_text
from tests.web.tables import BANKER_7_TO_4, PLAYER_NATURAL, house, play_hands, table
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

DRAGON = [BANKER_7_TO_4] * 9
HOUSE = house(
    *(table(f"n{number}", title=f"Salón {number}") for number in range(150)),
    *(table(name, DRAGON) for name in ("north", "south", "east", "west")),
    table("hop", [BANKER_7_TO_4, PLAYER_NATURAL] * 5, title="<b>Hop</b>"),
    table("vip", DRAGON, invite="open-sesame"),
)

IN_SIGHT = """tiles => tiles.filter((tile) => {
  const { top, bottom } = tile.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}).map((tile) => [tile.dataset.table, Math.round(tile.getBoundingClientRect().top)])"""


async def deal(raw, server, name, hands):
    dealer = await raw(server)
    await play_hands(dealer, await dealer.sit(name), hands, name)
    await dealer.ask("leave", table=name)
    return dealer


def tile(visitor, name):
    return visitor(f'.listing[data-table="{name}"]')


async def test_the_lobby_is_dense_finds_tables_and_keeps_its_place(own_table, visit, raw):
    ada = await visit(own_table.server.url, **PHONE)
    await expect(tile(ada, "n149")).to_be_attached()
    assert len(await ada(".listing").evaluate_all(IN_SIGHT)) >= 6
    assert await small_text(ada.page) == []

    search = ada.page.get_by_role("searchbox")
    await search.fill("SALON １４９")
    await expect(ada(".listing h2")).to_have_text(["Salón 149"])
    await search.fill("vip")
    await ada.button("Show all tables").tap()
    await expect(search).to_have_value("")

    await ada.button("Ping-pong 0").tap()
    await expect(ada(".listing")).to_have_count(0)
    await deal(raw, own_table.server, "hop", 4)
    await expect(ada(".listing h2")).to_have_text(["<b>Hop</b>"])
    await expect(ada(".listing .good")).to_have_text(["Ping-pong"])
    await ada(".language").tap()
    await expect(ada(".listing .good")).to_have_text(["单跳"])
    await ada(".language").tap()
    await ada.button("Ping-pong 1").tap()

    await search.fill("salón 1")
    await tile(ada, "n120").scroll_into_view_if_needed()
    place = await ada(".listing").evaluate_all(IN_SIGHT)

    async def back_arrow():
        await ada.button("Just watch").tap()
        await ada.page.get_by_role("link", name="Lobby").tap()

    for go_back in (ada.page.go_back, back_arrow):
        await ada.tap(tile(ada, "n120"))
        await expect(ada(".heading h1")).to_have_text("Salón 120")
        await go_back()
        await expect(tile(ada, "n120")).to_be_in_viewport()
        await expect(ada.page.get_by_role("searchbox")).to_have_value("salón 1")
        # Tiles lie at fractions of a pixel, and a page scrolls only by whole ones.
        await ada.page.evaluate("document.fonts.ready")
        now = await ada(".listing").evaluate_all(IN_SIGHT)
        assert dict(now) == pytest.approx(dict(place), abs=1)


@pytest.mark.table(hands=[*DRAGON[:4], *[PLAYER_NATURAL] * 3])
async def test_a_good_road_is_labelled_while_it_holds_and_a_tap_enlarges_it(own_table, visit, raw):
    name, dealer = own_table.name, await raw(own_table.server)
    round = await play_hands(dealer, await dealer.sit(name), 3, name)
    board = await visit(own_table.url("board"), locale="zh-CN")
    await board.sees_phase("betting", round)
    round = await play_hands(dealer, round, 1, name)
    await expect(board(".good")).to_have_text(["长庄"])

    ada = await visit(own_table.url(), **PHONE)
    await ada.button("Just watch").tap()
    await expect(ada(".good:visible")).to_have_text(["Banker dragon"])
    small = await ada(".side .big .mark").first.bounding_box()
    await ada(".side .big").tap()
    await expect(ada("dialog .big .mark text")).to_have_count(4)
    assert (await ada("dialog .big .mark").first.bounding_box())["width"] > 1.5 * small["width"]

    await play_hands(dealer, round, 1, name)
    await expect(ada("dialog .big .mark")).to_have_count(5)
    for screen in (ada, board):
        await expect(screen(".good")).to_have_count(0)
    await ada("dialog .big").tap()
    await expect(ada("dialog")).to_have_count(0)


@pytest.mark.table(hands=DRAGON)
async def test_the_drawer_switches_in_one_tap_and_an_alert_names_a_good_road(own_table, visit, raw):
    server = own_table.server
    ada = await (await visit(f"{server.url}/table/vip?invite=open-sesame", **PHONE)).sit()
    await ada.button("Tables").tap()
    await ada.page.get_by_role("switch").tap()
    await ada.page.get_by_role("searchbox").fill("north")
    await deal(raw, server, "north", 3)
    await expect(ada(".listing .wins")).to_have_text(["P0", "B3", "T0"])
    await ada.tap(tile(ada, "north"))
    await expect(ada.page).to_have_url(f"{server.url}/table/north")

    await ada.button("Tables").tap()
    await ada.button("Show all tables").tap()
    await expect(tile(ada, "north")).to_have_count(0)
    await ada.page.keyboard.press("Escape")
    await deal(raw, server, own_table.name, 4)
    await expect(ada(".good-alert .good")).to_have_text("Banker dragon")
    await ada(".good-alert a").tap()
    await expect(ada.page).to_have_url(own_table.url())


async def test_four_tables_take_bets_side_by_side(own_table, visit, raw):
    server, names = own_table.server, ["south", "east", "west", own_table.name]
    ada = await visit(f"{server.url}/tables?t=south&t=east&t=south&t=../x&t=west")
    panes = [ada.page.frame_locator(f'iframe[title="{name}"]') for name in names]
    # One name does for all.
    for pane in panes[:3]:
        await expect(pane.locator("dialog input")).to_be_visible()
    await panes[0].locator("dialog input").fill("Ada")
    await panes[0].locator("dialog input").press("Enter")
    for pane, spot in zip(panes, ["banker", "player", "tie"], strict=False):
        await expect(pane.locator(".plate")).to_contain_text("Ada")
        await pane.locator('[data-chip="5"]').click()
        await pane.locator(f".spot.{spot}").click()
        await expect(pane.locator(f".spot.{spot}:not(.pending) .amount")).to_have_text("$5")

    await ada.button("Add a table").click()
    await tile(ada, own_table.name).get_by_role("link").click()
    await expect(panes[3].locator(".plate")).to_contain_text("Ada")
    await expect(ada.button("Add a table")).to_have_count(0)
    await expect(ada("iframe")).to_have_count(4)

    await panes[0].locator(".deal").click()
    await expect(panes[0].locator(".balance")).to_have_text("$1,004.75")
    await expect(panes[1].locator(".stake .amount")).to_have_text("$5")

    await panes[2].locator("html").evaluate("page => page.dataset.kept = 'yes'")
    await panes[1].get_by_role("link", name="Close").click()
    await expect(ada.page).to_have_url(f"{server.url}/tables?t=south&t=west&t={own_table.name}")
    await expect(panes[2].locator("html")).to_have_attribute("data-kept", "yes")
    onlooker = await raw(server)
    await onlooker.ask("join", table="east")
    await onlooker.expect("pool", players=0)
