"""The peeled card: its shape, what is drawn of it, and a line that goes silent under it."""

import math
import re

import pytest
from playwright.async_api import expect

from tests.web.modules import run_module
from tests.web.tables import house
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

# The red stretches down a line of the face, this far across the card from its middle.
PIPS_DOWN = """(face, across) => {
  const { width, height } = face;
  const { data } = face.getContext("2d").getImageData(width * (0.5 + across / 120), 0, 1, height);
  const isRed = (row) => data[4 * row] > 150 && data[4 * row + 1] < 100;
  return [...Array(height).keys()].filter((row) => isRed(row) && !isRed(row - 1)).length;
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

    face = ada(".peeling .level canvas").last
    await expect(face).to_have_attribute("width", re.compile(r"\d"))
    assert [await face.evaluate(PIPS_DOWN, across) for across in (-27, 0, 44)] == [4, 1, 0]
    assert await ada(".time-left").evaluate("bar => bar.getAnimations().length") == 1
    assert (await ada(".room").bounding_box())["height"] > 270

    await go_silent(ada.page.keyboard.press("Space"), ada(".squeeze .no-answer"))
    await expect(ada(".squeeze header p")).to_have_text("Player's second card")
    await ada.page.keyboard.press("Space")
    await expect(ada(".squeeze header p")).to_have_text("Banker's first card")
    await expect(ada(".lying.player .score")).to_have_css("flex-direction", "row")
    await expect(ada(".hands .back").first).to_have_css("display", "none")
