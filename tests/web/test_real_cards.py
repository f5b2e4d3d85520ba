"""The dealer's screen, and what everyone else is shown of real cards."""

from itertools import product

import pytest
from playwright.async_api import expect

from baccarat_protocol.game.hand import deal, next_side
from tests.web.legibility import small_text
from tests.web.modules import run_module
from tests.web.party import Party
from tests.web.tables import house
from tests.web.visitor import LAN_SITE, PHONE, on_lan

HOUSE = LAN_SITE + house()
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
in_browser = pytest.mark.asyncio(loop_scope="session")


async def start(visit, server, **device):
    mei = await visit(on_lan(f"{server.url}/"), **device)
    await mei.button("Start a table").click()
    await mei.page.get_by_label("Title").fill("Club night")
    await mei.page.get_by_label("Your name").fill("Mei")
    await mei.button("Real cards").click()
    await mei(".pills button", has_text="Relaxed").click()
    await mei.button("Start and invite friends").click()
    party = Party(mei, await mei.page.get_by_label("Invite link").input_value())
    await mei.button("Close").click()
    return party


async def at_stage(dealer, stage):
    await expect(dealer(f'.card-entry[data-stage="{stage}"][aria-busy="false"]')).to_be_visible()


async def press(dealer, name):
    """A gold button ignores the moment after it appears, as the second half of a double tap."""
    await expect(dealer.button(name)).to_be_enabled()
    await dealer.page.wait_for_timeout(400)
    await dealer.button(name).click()


async def tap_cards(dealer, *cards):
    for rank, suit in cards:
        await dealer.button(rank).tap()
        await dealer.button(SUITS[suit]).tap()


@in_browser
async def test_a_beginner_deals_on_a_phone_while_a_player_bets(own_table, visit):
    party = await start(visit, own_table.server, **PHONE)
    mei, told = party.host, party.host(".instruction")
    ada = await visit(party.link, **PHONE)
    await expect(ada(".call")).to_have_text("Waiting for the dealer")
    await press(mei, "Open betting")
    await ada.sit()
    await ada.bet("banker")
    await ada.has_stakes(banker=5)
    await expect(told).to_contain_text("$5 is staked")
    await press(mei, "Close betting")
    await tap_cards(mei, "AH", "2S", "9D")
    await mei.button("diamonds").tap(force=True)
    await expect(told).to_contain_text("Second card to Banker")
    await mei.button("Correct the 9 of diamonds").tap()
    await tap_cards(mei, "2D", "3C")
    await expect(ada(".news")).to_contain_text("corrected the 9 of diamonds to the 2 of diamonds")
    await at_stage(mei, "card")

    await mei.page.reload()
    await expect(told).to_contain_text("Player draws: 3")
    await tap_cards(mei, "4H")
    await expect(told).to_contain_text("Banker draws: 5 against a 4")
    for size in ((360, 560), (844, 390), (768, 1024), (1024, 768), (360, 640)):
        await mei.resize(*size)
        for key in ("A", "spades", "diamonds", "Misdeal"):
            await expect(mei.button(key)).to_be_in_viewport(ratio=0.99)
        assert not await small_text(mei.page)
    await tap_cards(mei, "4S")
    await press(mei, "Confirm and pay")
    await ada.has_balance("$1,004.75")
    await expect(ada(".verdict")).to_have_text("Entered by a person")

    await press(mei, "Open betting")
    await mei.button("Misdeal").tap()
    await mei.button("Void and refund").tap()
    await expect(ada(".call")).to_contain_text("Round void")
    for page, text in (
        (f"round/{party.table}/1", "card 3 was corrected"),
        (f"round/{party.table}/2", "a misdeal"),
        (f"history/{party.table}", "Hand 1"),
        (f"board/{party.table}", "Scan to play"),
    ):
        await ada.page.goto(on_lan(f"{own_table.server.url}/{page}"))
        await expect(ada("body")).to_contain_text(text)
        await expect(ada("body")).to_contain_text("entered by a person", ignore_case=True)
        await expect(ada("body")).not_to_contain_text("Verified")

    await party.tab("Settings")
    await mei.button("Shuffled here").click()
    await mei.button("Save").click()
    await expect(ada(".verdict")).to_have_text("Shoe sealed")
    await expect(ada(".last-hand")).to_contain_text("Entered by a person")


@in_browser
async def test_a_barcode_reader_deals_and_the_dealing_is_passed_on(own_table, visit, raw):
    party = await start(visit, own_table.server)
    mei, keys = party.host, party.host.page.keyboard
    bo = await raw(own_table.server)
    await party.seat(bo, "Bo")
    await mei.button("New shoe").click()
    await mei.scan("10d")
    assert (await bo.expect("shoe_started"))["burn"]["card"] == "TD"
    await press(mei, "Open betting")
    await at_stage(mei, "betting")
    await keys.type("9h")
    await expect(mei(".instruction")).to_contain_text("Close the betting first")
    await press(mei, "Close betting")
    await at_stage(mei, "card")
    await mei.scan("9h", "2S", "kd", "4c")
    await keys.press("Backspace")
    await mei.scan("3c")
    await at_stage(mei, "confirm")
    await mei.page.wait_for_timeout(400)
    assert (await bo.ask("join", table=party.table))["phase"] == "dealing"
    await keys.press("Enter")
    result = await bo.expect("result")
    assert (result["player_cards"], result["banker_cards"]) == (["9H", "KD"], ["2S", "3C"])

    await party.tab("Contest")
    await mei.button("Start the contest").click()
    await press(mei, "Open betting")
    await at_stage(mei, "betting")
    await party.tab("Contest")
    await mei.button("Abandon").click()
    await mei(".confirm .danger").click()
    await mei.button("Ordinary play").click()
    await expect(mei(".instruction")).to_contain_text("Every card should be back in it")

    await party.choose("Bo")
    await mei.button("Make dealer").click()
    await expect(mei(".felt")).to_be_visible()
    assert (await bo.ask("open_betting", table=party.table))["type"] == "ok"
    await mei.sees_phase("betting")
    await mei.bet("tie")
    await mei.has_stakes(tie=5)


def test_the_screen_asks_for_the_cards_that_the_server_takes():
    values = [rank + "S" for rank in "A23456789K"]
    hands = [
        ["KH", "QH", player, banker, third, "5D"]
        for player, banker, third in product(*[values] * 3)
    ]
    starts = [cards[:count] for cards in hands for count in range(len(deal(cards).dealt) + 1)]
    script = "({ nextStep }, starts) => starts.map((cards) => nextStep(cards).next ?? null)"
    assert run_module("dealing/next-step.js", script, starts) == list(map(next_side, starts))
