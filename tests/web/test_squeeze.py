"""The squeeze and table talk, on a phone and a TV."""

import pytest
from playwright.async_api import expect

from tests.web.tables import house
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = house()


async def hold(visitor, dx, dy):
    """Pull the card by this many of its widths, and keep hold of it."""
    box = await visitor(".peeling").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await visitor.page.mouse.move(x - dx * box["width"] / 2, y - dy * box["width"] / 2)
    await visitor.page.mouse.down()
    await visitor.page.mouse.move(x + dx * box["width"] / 2, y + dy * box["width"] / 2, steps=3)


@pytest.mark.table(
    cards="2H TS 3D 4C 4S 9H", squeeze=True, squeeze_seconds=120, result_seconds=120, chat=True
)
async def test_a_squeeze_and_its_talk_are_seen_on_the_tv(own_table, visit, raw):
    tv = await visit(own_table.url("board"), locale="zh-CN")
    ada = await (await visit(own_table.url(), **PHONE)).sit("Ada")

    await ada.button("Table talk").click()
    await ada(".talk input").press_sequentially("<b>pbt</b>\n")
    await expect(tv(".bubbles .said")).to_have_text("<b>pbt</b>")
    await ada.button("Monkey!").click()
    await expect(tv('[data-emote="monkey"]')).to_contain_text("Ada")
    await ada.has_stakes()
    bo = await raw(own_table.server)
    await bo.sit(own_table.name, "Bo")
    await bo.ask("say", table=own_table.name, text="Hello")
    await expect(ada(".talk .said")).to_have_count(2)
    await ada(".talk li button").click()
    await expect(ada(".talk .said")).to_have_text(["<b>pbt</b>"])
    await ada.button("Mute chat").click()
    await expect(ada(".talk .said")).to_have_count(0)
    await ada.page.keyboard.press("Escape")

    await ada.bet("player")
    await ada.has_stakes(player=5)
    await ada.deal()
    await ada.button("Rules").click()
    await expect(ada("dialog")).to_be_visible()
    await bo.ask("leave", table=own_table.name)
    await expect(ada(".squeeze h2")).to_have_text("Your squeeze")
    await expect(ada("dialog")).to_have_count(0)
    await expect(tv(".squeeze h2")).to_contain_text("正在咪牌")
    await hold(ada, -0.6, 0)
    await expect(tv(".peeling")).to_have_attribute("data-pull", "60")
    await expect(tv(".peeling .card").last.locator("path")).to_have_count(2)
    await expect(tv("[data-card], .peeling text")).to_have_count(0)
    await ada.page.mouse.up()
    await expect(tv(".peeling")).to_have_attribute("data-pull", "0")

    await ada.slide(ada(".peeling"), 1.4 * (await ada(".peeling").bounding_box())["width"])
    await expect(tv(".lying.player .total")).to_have_text("2")
    await expect(ada(".squeeze header p")).to_have_text("Player's second card")
    await ada.tap(ada(".spotlight.mine"))
    await expect(ada(".squeeze header p")).to_have_text("Player's third card")
    await ada.has_balance("$995")
    await expect(ada(".marks")).not_to_contain_text("Verified")
    await ada.page.keyboard.press("Space")
    await ada.has_balance("$1,005")
    await expect(ada(".marks")).to_contain_text("Verified")
    await expect(tv(".squeeze")).to_have_count(0)
