"""What holds for every page: accessibility, fit and weight."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.web.accessibility import serious_findings
from tests.web.tables import LINGERING, house
from tests.web.visitor import LAN_SITE, LAPTOP, PHONE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()

# The controls that are off the screen, or under something else.
OUT_OF_REACH = """() => [...document.querySelectorAll("button, a")].filter((control) => {
  const { left, top, right, bottom } = control.getBoundingClientRect();
  const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const offScreen = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  return offScreen || !control.contains(onTop);
}).map((control) => control.outerHTML.slice(0, 60))
"""


def pages(own_table):
    """Each page's address, with what it shows once it is ready."""
    site = on_lan(own_table.server.url)
    return {
        f"{site}/": ".listing",
        f"{site}/table/{own_table.name}": ".spot",
        f"{site}/tables": ".listing",
        f"{site}/board/{own_table.name}": ".join-code svg",
        f"{site}/history/{own_table.name}": ".hand-list",
        f"{site}/round/{own_table.name}/1": ".verdict",
    }


@pytest.mark.table(**LINGERING)
@pytest.mark.parametrize("device", [LAPTOP, {**PHONE, "locale": "zh-CN"}], ids=["laptop", "phone"])
async def test_no_page_has_a_serious_accessibility_finding(own_table, visit, raw, device):
    name = own_table.name
    ada = await visit(on_lan(own_table.url()), **device)

    async def audit(ready):
        await expect(ada(ready).first).to_be_visible()
        assert await serious_findings(ada.page) == [], ada.page.url
        width = await ada.page.evaluate("document.documentElement.scrollWidth")
        assert width == device["viewport"]["width"], ada.page.url

    await audit("dialog")
    await ada.sit()
    bo = await raw(own_table.server)
    await bo.bet(await bo.sit(name, "Bo"), table=name, banker=500)
    await ada.page.keyboard.type("pbd")
    await audit(".their-chips .stack")
    await bo.deal(1, name)
    await audit(".receipt span")
    for panel in await ada(".top-bar button:has(.tool-name), .marks button").all():
        await panel.click()
        await audit("dialog :is(table, ol, svg, dl)")
        await ada.page.keyboard.press("Escape")
    for url, ready in pages(own_table).items():
        await ada.page.goto(url)
        await audit(ready)


async def test_every_control_is_in_reach_at_every_size(own_table, visit):
    ada = await (await visit(own_table.url())).sit("W" * 32)
    sizes = [(360, 560), (360, 640), (390, 844), (667, 375), (844, 390), (768, 1024), (1024, 768)]
    for width, height in [*sizes, (1366, 650), (3840, 2160)]:
        await ada.page.set_viewport_size({"width": width, "height": height})
        assert await ada.page.evaluate(OUT_OF_REACH) == [], (width, height)

    await ada.page.set_viewport_size({"width": 360, "height": 640})
    await ada.button("More").click()
    assert (await ada(".heading").bounding_box())["width"] > 130
    await ada.button("Sound").click()
    await expect(ada.button("Sound")).to_have_attribute("aria-pressed", "true")
    await ada.button("History").click()
    await expect(ada("dialog h2").first).to_have_text("History")


async def test_a_first_load_is_under_150_kb_and_all_from_the_server(own_table, visit, raw):
    dealer = await raw(own_table.server)
    await dealer.deal(await dealer.sit(own_table.name), own_table.name)
    for address, ready in pages(own_table).items():
        ada = await visit(address, brand_new=True)
        await expect(ada(ready).first).to_be_visible()
        await ada.page.evaluate("document.fonts.ready")
        loaded = await ada.page.evaluate(
            "performance.getEntries().filter((one) => one.transferSize !== undefined)"
            ".map((one) => [one.name, one.transferSize])"
        )
        assert {urlsplit(url).netloc for url, _ in loaded} == {urlsplit(address).netloc}
        assert 30_000 < sum(size for _, size in loaded) < 150_000, address
        files = [url for url, _ in loaded if url.endswith((".js", ".css"))]
        assert len(files) == 3, "one script, one style sheet and one language"
