"""A round as players and spectators see it."""

import re

import pytest
from playwright.async_api import expect

from tests.web.tables import (
    BANKER_7_TO_4,
    DRAGON_SEVEN,
    LINGERING,
    PLAYER_NATURAL,
    TIE_AT_6,
)
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOSTILE_NAME = "<img src=x onerror=alert(1)>"

# Notes what is on show each time that it changes.
WATCH_THE_TABLE = """() => {
  window.scenes = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => all(selector).map((one) => one.textContent).join("/");
  new MutationObserver(() => {
    const scene = [all(".card").length, text(".total"), all(".bead .mark").length,
      text(".winnings .amount"), text(".balance"), text(".side .mine b")].join(" ");
    if (scene !== scenes.at(-1)) scenes.push(scene);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


@pytest.mark.table(hands=[BANKER_7_TO_4], **LINGERING)
async def test_three_players_and_a_spectator_share_a_round(own_table, visit):
    url = own_table.url()
    ada = await (await visit(url)).sit("Ada")
    mei = await (await visit(url, locale="zh-CN", **PHONE)).sit("美玲")
    eve = await (await visit(url)).sit(HOSTILE_NAME)
    board = await visit(own_table.url("board"))

    await ada.bet("banker", chip=25)
    await mei.bet("player", chip=100)
    await eve.bet("banker", chip=5)
    await expect(ada(".banker .pool")).to_contain_text("$30")
    await expect(
        ada(
            ".rail li",
        ).filter(has_text="美玲")
    ).to_contain_text("$100")
    await expect(ada(".rail bdi").filter(has_text=HOSTILE_NAME)).to_have_count(1)
    await expect(ada("img")).to_have_count(0)

    await ada.deal()
    await eve.deal()
    await expect(ada(".deal")).to_have_text(re.compile("^ReadyWaiting for .美玲.$"))
    await expect(mei(".deal")).to_contain_text("就等你了")
    await mei.deal()

    for one in (ada, eve, board):
        await expect(one(".call[role=status]")).to_have_text("Banker wins 7 to 4")
    await expect(mei(".call")).to_have_text("庄赢，7 点对 4 点")
    for one in (ada, mei, eve, board):
        cards = await one(".card").evaluate_all("cards => cards.map(card => card.dataset.card)")
        assert cards == ["2H", "3C", "9D", "KS", "7D"]
        await expect(one(".total")).to_have_text(["4", "7"])
        await expect(one(".bead .mark.banker")).to_have_count(1)
        await expect(one(".banner.scripted")).to_be_visible()

    await expect(ada(".winnings")).to_contain_text("+$23.75")
    await expect(ada(".receipt")).to_have_text("You won $23.75 · $1.25 commission")
    await expect(ada(".plate")).to_contain_text("Practice chips")
    await ada.has_balance("$1,023.75")
    await expect(mei(".player .swept")).to_contain_text("−$100")
    await mei.has_balance("$900")
    await expect(ada(".standings li b")).to_have_text(["+$23.75", "+$4.75", "−$100"])


@pytest.mark.table(hands=[BANKER_7_TO_4], **LINGERING)
async def test_nothing_gives_the_result_away_before_the_cards(own_table, visit):
    """The server sends the whole round at once, and the page still shows it in order."""
    ada = await (await visit(own_table.url(), reduced_motion="no-preference")).sit()
    await ada.bet("banker")
    await ada.has_balance("$995")
    await ada.page.evaluate(WATCH_THE_TABLE)
    await ada.deal()
    await ada.has_balance("$1,004.75")

    scenes = [scene.split(" ") for scene in await ada.page.evaluate("scenes")]
    dealing = [scene for scene in scenes if scene[2] == "0"]
    assert [scene[:2] for scene in dealing if scene[0] != "0"] == [
        ["1", "/"],
        ["2", "2/"],
        ["3", "2/0"],
        ["4", "5/0"],
        ["5", "5/7"],
    ]
    assert {tuple(scene[3:]) for scene in dealing} == {("", "$995", "$0")}
    assert [scene[1:5] for scene in scenes[len(dealing) :]][:3] == [
        ["4/7", "1", "", "$995"],
        ["4/7", "1", "+$4.75", "$995"],
        ["4/7", "1", "+$4.75", "$1,004.75"],
    ]


@pytest.mark.table(hands=[DRAGON_SEVEN], rules="ez", **LINGERING)
async def test_a_dragon_seven_pushes_banker(own_table, visit):
    ada = await (await visit(own_table.url())).sit()
    for spot in ("banker", "dragon_seven", "panda_eight"):
        await ada.bet(spot)
    await ada.deal()
    await expect(ada(".banker .kept .amount")).to_have_text("Push")
    await expect(ada(".dragon_seven .winnings .amount")).to_have_text("+$200")
    await ada.has_balance("$1,195")


@pytest.mark.table(hands=[TIE_AT_6], rules="ties-lose", **LINGERING)
async def test_a_tie_loses_where_the_rules_say_so(own_table, visit):
    ada = await (await visit(own_table.url())).sit()
    await expect(ada.spot("player")).to_contain_text("Ties lose")
    await ada.bet("player")
    await ada.bet("tie")
    await ada.deal()
    await expect(ada(".receipt")).to_have_text("You won $40")
    await expect(ada(".big .slash")).to_have_count(1)


@pytest.mark.table(rules="ties-lose")
async def test_the_rules_card_and_the_odds_are_this_tables(own_table, visit, relay):
    line = await relay(own_table.server)
    ada = await (await visit(own_table.url(via=line))).sit()
    await expect(ada(".side .live-odds")).to_contain_text(
        re.compile(r"Chance44\.\d\d%45\.\d\d%9\.")
    )
    await ada.tap(ada.button("Rules"))
    await expect(ada(".rules-card .warning")).to_have_text("On a tie, Player and Banker bets LOSE.")
    rows = ada(".rules-card tr")
    await expect(rows.nth(1)).to_have_text("Player1:110.75%")
    await expect(rows.nth(2)).to_contain_text("5% commission, rounded up to a multiple of $0.25")
    await expect(rows.nth(3)).to_have_text("Tie9:14.84%")
    await ada.page.keyboard.press("Escape")

    line.requests.clear()
    fresh = await ada(".side .live-odds").text_content()
    for round in (2, 3):
        await ada.deal()
        await ada.sees_phase("betting", round)
    await expect(ada(".side .live-odds")).not_to_have_text(fresh)
    assert "get_odds" not in [request["type"] for request in line.requests]


@pytest.mark.table(betting_seconds=900)
async def test_the_countdown_ignores_a_wrong_device_clock(own_table, visit):
    ada = await visit("about:blank")
    await ada.page.add_init_script("const real = Date.now; Date.now = () => real() + 3_600_000")
    await ada.page.goto(own_table.url())
    await expect(ada(".countdown")).to_have_text(re.compile(r"^8\d\d$"))


async def test_the_rail_labels_bots_and_keeps_side_bets_apart(own_table, visit, raw):
    bot = await raw(own_table.server)
    await bot.ask("login", name="Robo", bot=True)
    await bot.bet(
        await bot.watch(own_table.name), table=own_table.name, banker=500, player_pair=500
    )
    ada = await (await visit(own_table.url())).sit()
    await expect(ada(".rail .who")).to_have_text("RoboBot")
    await expect(ada(".their-stakes > span")).to_have_text(["B$5", "Side $5"])


@pytest.mark.table(hands=[PLAYER_NATURAL], **LINGERING)
async def test_a_win_that_a_loss_cancels_is_no_refund_and_unbacked_spots_light(own_table, visit):
    ada = await (await visit(own_table.url())).sit()
    await ada.bet("player")
    await ada.bet("player_pair")
    await ada.deal()
    await expect(ada(".receipt")).to_have_text("You broke even: $5 won, $5 lost")
    await expect(ada(".spot.won .spot-name")).to_have_text(["Player", "Player Bonus"])
