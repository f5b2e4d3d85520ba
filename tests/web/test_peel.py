"""The peeled card: its shape, what is drawn of it, and a line that goes silent under it."""

import math

import pytest
from playwright.async_api import expect

from tests.web.modules import run_module
from tests.web.tables import house
from tests.web.test_squeeze import hold
from tests.web.visitor import PHONE

HOUSE = house()

# Where the point of the card that the pull began at is seen, and how far the roll reaches.
SHAPES = """({ bend, endsOfRoll, seenAs }, folds) => folds.map(([dx, dy, x, y]) => {
  const shape = bend({ dx, dy });
  const [a, b, c, d, centre] = seenAs(shape, { turned: Math.PI, at: 0, slope: 1, isFace: true });
  const [along, across] = [shape.axis - a * x + c * y + centre, d * y - b * x];
  const [cos, sin] = [Math.cos(shape.angle), Math.sin(shape.angle)];
  const [from, to] = endsOfRoll(shape);
  return [along * cos - across * sin, along * sin + across * cos, to - from];
})"""

# Whether a line down the canvas, this far across from its middle, crosses this many red pips.
SHOWS_PIPS = """([across, count]) => {
  const card = document.querySelector(".peeling canvas");
  const { width, height } = card;
  const line = Object.assign(document.createElement("canvas"), { width: 1, height });
  const pen = line.getContext("2d");
  pen.drawImage(card, -Math.round(width * (0.5 + across / 230)), 0);
  const { data } = pen.getImageData(0, 0, 1, height);
  const isRed = (row) => data[4 * row] > 150 && data[4 * row + 1] < 100;
  return [...Array(height).keys()].filter((row) => isRed(row) && !isRed(row - 1)).length === count;
}"""


def test_an_edge_follows_the_finger_and_its_roll_is_as_long_as_the_card():
    folds = [(-90, 0, 50, 0), (90, 0, -50, 0), (0, -90, 0, 70), (0, 90, 0, -70), (-70, -70, 50, 70)]
    shapes = run_module("squeeze/bend.js", SHAPES, folds)
    for (dx, dy, x, y), (*seen, _) in zip(folds, shapes, strict=True):
        assert math.dist(seen, (x + dx, y + dy)) < 1
    assert [round(length) for *_, length in shapes[:4]] == [140, 140, 100, 100]


@pytest.mark.asyncio(loop_scope="session")
@pytest.mark.table(cards="9H TS KD 4C", squeeze=True, squeeze_seconds=120)
async def test_a_squeeze_is_announced_loaded_ahead_and_outlasts_a_silent_line(
    own_table, visit, relay
):
    line = await relay(own_table.server)
    old_tv = await visit("about:blank", viewport={"width": 960, "height": 540})
    await old_tv.page.add_init_script("delete window.OffscreenCanvas")
    await old_tv.page.goto(own_table.url("board"))
    ada = await visit(line.url, **PHONE)
    await ada(".finder input").fill("squeeze")
    await expect(ada(".listing .squeezed")).to_have_text(["Squeeze"])
    await ada.page.clock.install()
    async with ada.page.expect_response("**/table-scene-*.js"):
        await ada(".listing h2 a").click()
    await ada.sit()
    await expect(ada(".receipt")).to_contain_text("The largest bet on each side")

    async def go_silent(act, told):
        line.to_server.clear()
        await act
        await ada.page.clock.fast_forward(2000)
        await expect(told).to_be_visible()
        line.to_server.set()

    await go_silent(ada.bet("player"), ada(".receipt .no-answer"))
    await ada.bet("banker")
    await ada.has_stakes(player=5, banker=5)
    await expect(ada(".no-answer")).to_have_count(0)
    await ada.deal()

    await hold(ada, -0.8, 0)
    for screen in (ada, old_tv):
        await expect(screen(".peeling")).to_have_attribute("data-pull", "80")
        # The edge has come from 50 to -30, and the pips are 23 from it.
        await screen.page.wait_for_function(SHOWS_PIPS, arg=[-7, 4], polling=100)
    assert [len(screen.page.workers) for screen in (ada, old_tv)] == [1, 0]
    await ada.page.mouse.up()
    await expect(old_tv(".peeling")).to_have_attribute("data-pull", "0")
    assert await ada(".time-left").evaluate("bar => bar.getAnimations().length") == 1
    assert (await ada(".room").bounding_box())["height"] > 270

    await go_silent(ada.page.keyboard.press("Space"), ada(".squeeze .no-answer"))
    await expect(ada(".squeeze header p")).to_have_text("Player's second card")
    await ada.page.keyboard.press("Space")
    await expect(ada(".squeeze header p")).to_have_text("Banker's first card")
    await expect(ada(".lying.player .score")).to_have_css("flex-direction", "row")
    await expect(ada(".hands .back").first).to_have_css("display", "none")
