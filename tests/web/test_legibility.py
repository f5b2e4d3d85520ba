"""The lobby, scoreboard, history and round pages on real screens, late in a long shoe."""

from itertools import pairwise
from random import Random

import pytest
from playwright.async_api import expect

from tests.web.legibility import small_text, text_sizes
from tests.web.tables import (
    BANKER_7_TO_4,
    DRAGON_SEVEN,
    PLAYER_NATURAL,
    TIE_AT_6,
    house,
    play_hands,
)
from tests.web.visitor import LAN_SITE, PHONE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()
TELEVISIONS = [(960, 540), (1280, 720), (1920, 1080), (3840, 2160)]
# Chinese phrases are the shorter, so they are tried where each layout is tightest.
SCREENS = {
    "en-US": [(360, 560), (667, 375), (844, 390), (768, 1024), (1366, 650), *TELEVISIONS],
    "zh-CN": [(360, 560), (667, 375), (960, 540)],
}

ON_THE_BAIZE = """cards => cards.every((card) => {
  const [inner, outer] = [card, card.closest(".baize")].map((one) => one.getBoundingClientRect());
  return inner.left >= outer.left && inner.right <= outer.right;
})"""

# For each road, the marks that are out of sight on each side, and the counts that it shows.
HIDDEN_MARKS = """frames => frames.map((frame) => {
  const { left, right } = frame.getBoundingClientRect();
  const centres = [...frame.querySelectorAll(".mark")].map((mark) => mark.getScreenCTM().e);
  const said = (side) => Number(frame.querySelector(`.more.${side}`)?.textContent ?? 0);
  return {
    hidden: [centres.filter((x) => x < left).length, centres.filter((x) => x > right).length],
    said: [said("earlier"), said("later")],
  };
})"""


async def hidden_marks(visitor):
    roads = await visitor(".road-frame").evaluate_all(HIDDEN_MARKS)
    assert [road["said"] for road in roads] == [road["hidden"] for road in roads]
    return [road["hidden"] for road in roads]


@pytest.mark.parametrize("locale", SCREENS)
@pytest.mark.table(
    hands=[DRAGON_SEVEN, TIE_AT_6, TIE_AT_6, *[PLAYER_NATURAL, DRAGON_SEVEN] * 7],
    rules="ties-lose",
    min_bet=100,
    max_bet=1_000_000,
    betting_seconds=900,
)
async def test_no_text_is_under_12_px_and_nothing_overflows(own_table, visit, raw, locale):
    dealer, name = await raw(own_table.server), own_table.name
    await dealer.bet(await dealer.sit(name), table=name, banker=10_000, tie=10_000)
    await play_hands(dealer, 1, 22, name)
    ada = await visit("about:blank", locale=locale)
    pages = {
        f"/round/{name}/1#token={dealer.welcome['token']}": ".payouts",
        f"/history/{name}": ".own",
        f"/history/{name}?shoe=1": ".own",
        f"/board/{name}": ".join-code svg",
        "/": ".listing",
    }
    for path, ready in pages.items():
        await ada.page.goto(on_lan(own_table.server.url + path))
        await expect(ada(ready).first).to_be_visible()
        for size in SCREENS[locale]:
            await ada.resize(*size)
            assert await small_text(ada.page) == [], (path, size)
            assert await ada(".baize .card").evaluate_all(ON_THE_BAIZE), (path, size)
            extent = await ada("html").evaluate("page => [page.scrollWidth, page.scrollHeight]")
            assert extent[0] == size[0], (path, size)
            if path.startswith("/board") and size in TELEVISIONS:
                assert extent[1] == size[1], size


async def test_zoom_enlarges_the_text(own_table, visit, raw):
    """To a page, zoom is a smaller window whose pixels are larger."""
    dealer = await raw(own_table.server)
    await play_hands(dealer, await dealer.sit(own_table.name), 1, own_table.name)
    ada = await visit("about:blank")
    pages = {
        own_table.server.url: "Place your bets",
        own_table.url("board"): "Chance",
        own_table.url("history"): "Round 1",
        own_table.url("round", "/1"): "First card to Player",
    }
    for url, text in pages.items():
        await ada.page.goto(url)
        await expect(ada("main")).to_contain_text(text)
        for width, height in [(1920, 1080), (3840, 2160)]:
            sizes = []
            for zoom in (1, 1.25, 1.5, 2, 3):
                await ada.resize(round(width / zoom), round(height / zoom))
                sizes.append(dict(await text_sizes(ada.page))[text] * zoom)
            assert all(after > 1.02 * before for before, after in pairwise(sizes)), (url, sizes)


@pytest.mark.table(hands=[BANKER_7_TO_4, PLAYER_NATURAL] * 42)
async def test_a_whole_shoe_fits_where_there_is_room_and_is_counted_elsewhere(
    own_table, visit, raw
):
    """A shoe in which the winner always changes has the longest roads there are."""
    dealer = await raw(own_table.server)
    round = await play_hands(dealer, await dealer.sit(own_table.name), 83, own_table.name)
    board = await visit(own_table.url("board"))
    await board.sees_phase("betting", round)
    await board.resize(1920, 1080)
    assert await hidden_marks(board) == [[0, 0]] * 5

    await board.resize(**PHONE["viewport"])
    earlier, later = (await hidden_marks(board))[1]
    assert earlier > 0 == later
    await board(".big .more.earlier").click()
    await expect(board(".big .more.later")).to_be_visible()
    assert (await hidden_marks(board))[1][0] == 0


@pytest.mark.table(
    hands=Random(1).choices([BANKER_7_TO_4, PLAYER_NATURAL, TIE_AT_6], [46, 45, 9], k=80)
)
async def test_a_past_shoe_of_80_hands_fits_on_a_phone(own_table, visit, raw):
    dealer = await raw(own_table.server)
    await play_hands(dealer, await dealer.sit(own_table.name), 80, own_table.name)
    ada = await visit(own_table.url("history", "?show=shoes"), **PHONE)
    await expect(ada(".bead .mark")).to_have_count(80)
    assert await hidden_marks(ada) == [[0, 0]] * 5
