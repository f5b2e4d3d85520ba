"""What holds for every page: accessibility, fit and weight."""

import pytest
from playwright.async_api import expect

from tests.web.node import node_modules
from tests.web.tables import LINGERING, house, table
from tests.web.visitor import LAPTOP, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

PAGES = {
    "/": ".listing",
    "/table/main": ".spot",
    "/board/main": ".join-code",
    "/history/main": ".hand-list",
    "/round/main/1": ".verdict",
}

SERIOUS_FINDINGS = """async () => (await axe.run({ preload: false })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))
"""

# The controls that are off the screen, or under something else.
OUT_OF_REACH = """() => [...document.querySelectorAll("button, a")].filter((control) => {
  const { left, top, right, bottom } = control.getBoundingClientRect();
  const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const offScreen = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  return offScreen || !control.contains(onTop);
}).map((control) => control.outerHTML.slice(0, 60))
"""


@pytest.mark.parametrize("device", [LAPTOP, {**PHONE, "locale": "zh-CN"}], ids=["laptop", "phone"])
async def test_no_page_has_a_serious_accessibility_finding(serve, visit, raw, device):
    axe = (node_modules() / "axe-core" / "axe.min.js").read_text()
    server = serve(house(table(**LINGERING)))
    ada = await visit(f"{server.url}/table/main", **device)

    async def audit(ready):
        await expect(ada(ready).first).to_be_visible()
        if not await ada.page.evaluate("'axe' in window"):
            await ada.page.evaluate(axe)
        assert await ada.page.evaluate(SERIOUS_FINDINGS) == [], ada.page.url
        width = await ada.page.evaluate("document.documentElement.scrollWidth")
        assert width == device["viewport"]["width"], ada.page.url

    await audit("dialog")
    await ada.sit()
    bo = await raw(server)
    await bo.bet(await bo.sit(name="Bo"), banker=500)
    await ada.page.keyboard.type("pbd")
    await audit(".their-chips .stack")
    await bo.deal(1)
    await audit(".receipt span")
    for panel in await ada(".top-bar button:has(.tool-name), .marks button").all():
        await panel.click()
        await audit("dialog :is(table, ol, svg, dl)")
        await ada.page.keyboard.press("Escape")
    for path, ready in PAGES.items():
        await ada.page.goto(server.url + path)
        await audit(ready)


async def test_every_control_is_in_reach_at_every_size(serve, visit):
    ada = await (await visit(f"{serve(house(table())).url}/table/main")).sit("W" * 32)
    sizes = [(360, 560), (360, 640), (390, 844), (667, 375), (844, 390), (768, 1024), (1024, 768)]
    for width, height in [*sizes, (1366, 650), (3840, 2160)]:
        await ada.page.set_viewport_size({"width": width, "height": height})
        assert await ada.page.evaluate(OUT_OF_REACH) == [], (width, height)


async def test_a_first_load_is_under_150_kb_and_all_from_the_server(serve, visit, raw):
    server = serve(house(table()))
    dealer = await raw(server)
    await dealer.deal(await dealer.sit())
    for path, ready in PAGES.items():
        ada = await visit(server.url + path)
        await expect(ada(ready).first).to_be_visible()
        await ada.page.evaluate("document.fonts.ready")
        loaded = await ada.page.evaluate(
            "performance.getEntries().filter((one) => one.transferSize !== undefined)"
            ".map((one) => [one.name, one.transferSize])"
        )
        assert all(url.startswith(server.url) for url, _ in loaded)
        assert 50_000 < sum(size for _, size in loaded) < 150_000, path
