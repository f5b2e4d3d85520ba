"""The table page on real screens: the size of its text, zoom, and the player's own row."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.web.legibility import small_text, text_sizes
from tests.web.tables import BANKER_7_TO_4, LINGERING

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCREENS = [(320, 560), (390, 844), (568, 320), (667, 375), (844, 340), (1000, 580), (1366, 650)]


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
@pytest.mark.table(hands=[BANKER_7_TO_4], max_bet=1_000_000, **LINGERING)
async def test_no_text_is_under_12_px(own_table, visit, raw, locale):
    bo, name = await raw(own_table.server), own_table.name
    await bo.bet(await bo.sit(name, "Bo"), table=name, banker=500, player_pair=500)
    ada = await (await visit(own_table.url(), locale=locale)).sit()
    await ada.bet("either_pair")
    await ada.page.keyboard.type("pbtd")
    await bo.deal(1, name)
    await expect(ada(".winnings")).to_be_visible()
    for size in SCREENS:
        await ada.resize(*size)
        assert await small_text(ada.page) == [], size

    await ada.resize(568, 320)
    for panel in await ada(".top-bar button:has(.tool-name), .marks button").all():
        await panel.click()
        await expect(ada("dialog :is(p, li)").first).to_be_visible()
        assert await small_text(ada.page) == []
        await ada.page.keyboard.press("Escape")


async def test_zoom_enlarges_the_text_and_leaves_the_game_playable(own_table, visit):
    """To a page, zoom is a smaller window whose pixels are larger."""
    ada = await (await visit(own_table.url())).sit()
    for width, height in [(1366, 650), (1920, 1080)]:
        sizes = []
        for zoom in (1, 1.5, 2, 3):
            await ada.resize(round(width / zoom), round(height / zoom))
            drawn = dict(await text_sizes(ada.page))
            sizes.append([drawn[text] * zoom for text in ("Place your bets", "Undo", "8:1")])
        for text in zip(*sizes, strict=True):
            assert all(after > before for before, after in pairwise(text)), sizes
    await ada.resize(455, 217)
    await ada.spot("banker").click()
    await ada(".deal").click()
    await ada.sees_phase("betting", round=2)


@pytest.mark.table(hands=[BANKER_7_TO_4], **LINGERING)
async def test_the_player_in_last_place_sees_their_own_row(own_table, visit, raw):
    name = own_table.name
    ada = await (await visit(own_table.url(), viewport={"width": 1366, "height": 650})).sit()
    others = [await raw(own_table.server) for _ in range(25)]
    for other in others:
        await other.bet(await other.sit(name, "Bo"), table=name, banker=500)
    await ada.page.keyboard.type("pd")
    for other in others:
        await other.ask("ready", table=name, round=1)
    await expect(ada(".side .standings li").first).to_contain_text("+$4.75")
    await expect(ada(".side .standings .rank").nth(2)).to_have_text("1")
    await expect(ada(".side .mine")).to_contain_text("Ada−$5")
    await expect(ada(".side .mine")).to_be_in_viewport(ratio=0.9)

    await ada.resize(667, 375)
    await ada.button("Players").click()
    await expect(ada("dialog .mine")).to_be_in_viewport(ratio=0.9)
