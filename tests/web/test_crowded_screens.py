"""Screens with more to say than they have room for: long names, many notices, talk and contests."""

import pytest
from playwright.async_api import expect

from tests.web.accessibility import serious_findings
from tests.web.party import Party
from tests.web.tables import house
from tests.web.test_real_cards import start
from tests.web.visitor import LAN_SITE, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()
SHORT_PHONE = {**PHONE, "viewport": {"width": 360, "height": 560}}
ARABIC = "عبد الرحمن بن محمد الهاشمي الطوي"

# The names whose first letter is cut off, or that leave no room for marks above and below it.
CLIPPED_NAMES = """() => [...document.querySelectorAll("bdi")].filter((name) => {
  const letter = new Range();
  letter.setStart(name.firstChild, 0);
  letter.setEnd(name.firstChild, 1);
  const { left, right } = letter.getBoundingClientRect();
  const needed = 1.6 * parseFloat(getComputedStyle(name).fontSize);
  for (let box = name; !box.matches(".rail, .page"); box = box.parentElement) {
    if (getComputedStyle(box).overflowX !== "hidden" || !name.offsetWidth) continue;
    const room = box.getBoundingClientRect();
    if (left < room.left - 1 || right > room.right + 1 || room.height < needed) return true;
  }
}).map((name) => name.parentElement.outerHTML)
"""


async def audit(visitor):
    assert await serious_findings(visitor.page) == [], visitor.page.url


@pytest.mark.table(title=ARABIC, squeeze=True, squeeze_seconds=120)
async def test_a_long_name_keeps_its_beginning_and_its_marks(own_table, visit, raw):
    name, cutter = own_table.name, await raw(own_table.server)
    await cutter.ask("login", name=ARABIC)
    await cutter.ask("join", table=name, can_cut=True, can_squeeze=True)
    shoe = (await cutter.expect("cut_wanted"))["shoe"]
    await cutter.ask("cut", table=name, shoe=shoe, entropy="00" * 32)
    round = (await cutter.expect("betting_open"))["round"]
    await cutter.bet(round, table=name, player=500)
    await cutter.ask("ready", table=name, round=round)

    ada = await visit(own_table.url(), **PHONE)
    await expect(ada(".cut-mark bdi, .squeeze h2 bdi")).to_have_text([ARABIC] * 2)
    assert await ada.page.evaluate(CLIPPED_NAMES) == []
    await ada.page.goto(own_table.server.url)
    await expect(ada(".listing", has_text=ARABIC)).to_be_visible()
    assert await ada.page.evaluate(CLIPPED_NAMES) == []


async def test_a_dealer_on_a_short_phone_hears_the_talk_and_gets_whole_notices(
    own_table, visit, raw
):
    party = await start(visit, own_table.server, **SHORT_PHONE)
    mei, bo, host = party.host, await raw(own_table.server), await raw(own_table.server)
    await party.seat(bo, "Bo")
    await bo.ask("say", table=party.table, text="Slowly!")
    await expect(mei(".bubbles .said")).to_have_text("Slowly!")
    await mei.button("Table talk").click()
    await mei(".talk input").click()
    await mei.page.keyboard.type("9h\n")
    while (await bo.expect("talk"))["lines"][-1]["text"] != "9h":
        pass
    await mei.page.keyboard.press("Escape")

    await host.ask("login", token=await mei.token())
    for change in ({"locked": True}, {"title": "W" * 30}, {"settings": {"squeeze": True}}):
        await host.ask("update_table", table=party.table, **change)
    await expect(mei(".news .notice")).to_have_count(3)
    await expect(mei(".news .notice").last).to_be_hidden()
    await mei(".more-notices").click()
    for notice in await mei(".news .notice").all():
        await expect(notice).to_be_in_viewport(ratio=0.99)


async def test_a_contest_is_accessible_and_its_tv_can_be_sent_away(own_table, visit, raw):
    party = await Party.start(visit, own_table.server, **PHONE)
    mei, bo, host = party.host, await raw(own_table.server), await raw(own_table.server)
    tv = await party.tv(visit)
    await party.seat(bo, "Bo")
    await host.ask("login", token=await mei.token())

    async def order(type, **fields):
        assert (await host.ask(type, table=party.table, **fields))["type"] == "ok"

    pace = {"betting_seconds": 300, "card_seconds": 0, "result_seconds": 0}
    await order("update_table", settings={**pace, "squeeze": True})
    await expect(mei(".receipt")).to_contain_text("The largest bet on each side")
    await order("start_contest", hands=1, chips=10000)
    round = (await bo.expect("betting_open", hands_left=1))["round"]
    await mei.page.keyboard.press("Escape")
    await mei.sees_phase("betting", round)
    seat = tv(".leaderboard li", has_text="Bo")
    await expect(seat).to_be_visible()
    await audit(mei)

    await bo.ask("react", table=party.table, emote="clap")
    top = await tv('[data-emote="clap"]').evaluate("riser => parseFloat(riser.style.top)")
    assert top == pytest.approx((await seat.bounding_box())["y"], abs=1)

    await bo.ask("ready", table=party.table, round=round)
    await mei.deal()
    for screen in (mei, tv):
        await expect(screen(".podium")).to_be_visible()
        await audit(screen)
    await mei(".finish a").click()
    await expect(mei(".entrants tbody tr")).to_have_count(2)
    await audit(mei)

    await order("update_table", drop_tvs=True)
    await expect(tv(".doorway")).to_contain_text("This screen was disconnected")
    await expect(tv.page.get_by_role("link", name="Type a new TV code")).to_be_visible()
