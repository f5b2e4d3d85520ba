"""Cutting the shoe at the page, on plain HTTP, and what the other pages show of it."""

import pytest
from playwright.async_api import expect

from tests.web.accessibility import load_axe, serious_findings
from tests.web.tables import admin, house
from tests.web.visitor import LAN_SITE, LAPTOP, PHONE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()
CUT_BY_ADA = "Cut by \u2068Ada\u2069"

every_hand = pytest.mark.table(rules="six-deck", decks=1)


@pytest.fixture
def returning(own_table, visit, raw):
    """A player who is logged in before the table wakes, and so cuts its first shoe."""

    async def arrive(via=None, **device):
        token = (await (await raw(own_table.server)).ask("login", name="Ada"))["token"]
        url = own_table.url(via=via) if via else on_lan(own_table.url())
        return await visit(f"{url}#token={token}", **device)

    return arrive


async def cut_of(own_table, raw):
    watcher = await raw(own_table.server)
    return (await watcher.ask("join", table=own_table.name))["cut"]


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["mouse", "finger"])
async def test_the_card_is_slid_into_the_shoe(own_table, returning, raw, device):
    ada = await returning(**device)
    await expect(ada(".ceremony h2")).to_have_text("Your cut")
    await ada.drag(ada(".cut-card > g"), ada(".rest > rect").last)
    await ada.sees_phase("betting")
    await expect(ada(".cut-mark")).to_have_text(CUT_BY_ADA)
    await expect(ada(".ceremony, .banner, .news .notice:has-text('host')")).to_have_count(0)
    assert 128 < int((await cut_of(own_table, raw))["entropy"][:2], 16) < 220


async def test_keys_cut_and_so_does_the_page_with_no_gesture(own_table, returning, raw):
    ada = await returning()
    await expect(ada.page.get_by_role("slider")).to_be_focused()
    for key in ["ArrowLeft"] * 2 + ["Enter"]:
        await ada.page.keyboard.press(key)
    await ada.sees_phase("betting")
    assert int((await cut_of(own_table, raw))["entropy"][:2], 16) == 102

    await load_axe(ada.page)
    await admin(own_table.server, "end-shoe", own_table.name)
    await ada.page.keyboard.type("bd")
    await expect(ada(".ceremony")).to_be_visible()
    assert await serious_findings(ada.page) == []
    await ada.sees_phase("betting", 2)
    await expect(ada(".cut-mark")).to_have_text(CUT_BY_ADA)


async def test_the_scoreboard_shows_who_cuts_and_the_round_page_proves_it(own_table, visit, raw):
    name, bo = own_table.name, await raw(own_table.server)
    board = await visit(own_table.url("board"))
    # A cutter who came before the table woke would be asked for this shoe.
    await board.sees_phase("betting")
    await expect(board(".cut-mark")).to_have_text("Uncut")
    await bo.sit(name, "<b>Bo", can_cut=True)
    for round, shoe in ((1, 2), (2, 3)):
        await admin(own_table.server, "end-shoe", name)
        await bo.deal(round, name)
        await expect(board(".ceremony h2")).to_have_text("\u2068<b>Bo\u2069 is cutting the shoe")
        await bo.ask("cut", table=name, shoe=shoe, entropy="ab" * 32)
        await expect(board(".cut-mark")).to_have_text("Cut by \u2068<b>Bo\u2069")
        await bo.expect("betting_open", round=round + 1)
    ended = await bo.expect("shoe_ended", shoe=2)
    await board.page.goto(own_table.url("round", "/2"))
    await expect(board("main")).to_contain_text("Your browser found that it holds.")
    await expect(board(".hashes").first).to_contain_text(ended["house_seed"])
    await board.page.goto(own_table.url("round", "/1"))
    await expect(board("main")).to_contain_text("Nobody cut this shoe")


@every_hand
async def test_two_tabs_cut_every_hand_with_no_ceremony_and_no_alarm(own_table, returning):
    ada = await returning()
    await ada.sees_phase("betting", 1)
    tab = await ada.new_tab(on_lan(own_table.url()))
    for round in (1, 2, 3):
        await tab.sees_phase("betting", round)
        await tab.page.keyboard.type("bd")
    for each in (ada, tab):
        await each.sees_phase("betting", 4)
        await expect(each(".cut-mark")).to_have_text(CUT_BY_ADA)
        await expect(each(".banner")).to_have_text([])
        await expect(each("link[href$='cut.css']")).to_have_count(0)


@every_hand
async def test_a_player_can_vouch_for_their_other_device(own_table, returning, relay):
    def cut_elsewhere(request):
        if request["type"] == "cut":
            request["entropy"] = "ab" * 32

    wire = await relay(own_table.server)
    wire.alter_request = cut_elsewhere
    ada = await returning(via=wire)
    await ada.button("I am here on another device").click()
    await ada.page.clock.install()
    await ada.page.keyboard.type("bd")
    await ada.sees_phase("betting", 2)
    await ada.page.clock.run_for(1500)
    await expect(ada(".banner")).to_have_count(0)
    await ada.page.goto(own_table.url("history"))
    await expect(ada(".cut-by")).to_have_text(CUT_BY_ADA)


@every_hand
async def test_a_swapped_cut_and_a_false_house_seed_raise_the_alarm(own_table, returning, relay):
    def forge(message):
        ended = message.get("shoe_ended") or message
        if "house_seed" in ended:
            ended["house_seed"] = "00" * 32

    def swap(request):
        if (request["type"], request.get("shoe")) == ("cut", 2):
            request["entropy"] = "00" * 32

    wire = await relay(own_table.server)
    wire.alter, wire.alter_request = forge, swap
    ada = await returning(via=wire)
    await expect(ada(".banner.failure")).to_contain_text("Your cut may not have been used.")
    await expect(ada(".banner.failure")).to_contain_text("cut in your name")
    await ada(".banner.failure .tool").click()
    await expect(ada(".banner.failure")).to_have_count(0)

    await ada.page.keyboard.type("bd")
    await expect(ada(".banner.failure")).to_contain_text("sealed seed")
    await ada.page.goto(own_table.url("round", "/1", via=wire))
    await expect(ada(".banner.failure")).to_contain_text("sealed seed")
