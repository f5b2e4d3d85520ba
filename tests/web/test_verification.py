"""The page's own check of the shoe, against an honest server and one that cheats."""

import pytest
from playwright.async_api import expect

from tests.web.tables import house, table
from tests.web.visitor import LAN_HOST

pytestmark = pytest.mark.asyncio(loop_scope="session")


def other_suit(card):
    return card[0] + ("S" if card[1] != "S" else "H")


def swap_everywhere(message):
    """Change Banker's cards consistently, as a server that dealt other cards would."""
    if message["type"] == "card" and message["side"] == "banker":
        message["card"] = other_suit(message["card"])
    for result in (message, message.get("outcome") or {}, message.get("result") or {}):
        if result.get("type") == "result":
            result["banker_cards"] = [other_suit(card) for card in result["banker_cards"]]


def swap_on_show(message):
    if message["type"] == "card":
        message["card"] = other_suit(message["card"])


def swap_burn(message):
    if message["type"] == "shoe_started":
        message["link"] = message["link"][::-1]


def change_rules(message):
    if message["type"] == "shoe_started":
        message["rules"]["tie_pays"] += 1


def spoil_salt(message):
    if message["type"] == "result":
        message["proof"]["salts"][0] = "not hexadecimal"


async def test_an_honest_table_is_verified_on_a_plain_http_origin(serve, visit):
    server = serve(f"allowed_origins = ['http://{LAN_HOST}']\n{house(table(decks=1))}")
    ada = await (await visit(f"http://{LAN_HOST}:{server.port}/table/main")).sit()
    assert await ada.page.evaluate("[isSecureContext, !!crypto.subtle]") == [False, False]
    await expect(ada(".verdict")).to_have_text("Shoe sealed")
    # One deck ends within eleven hands, so this crosses a shuffle and its burn.
    for round in range(2, 14):
        await ada.page.keyboard.type("bd")
        await ada.sees_phase("betting", round)
    await expect(ada(".marks")).not_to_contain_text("Shoe 1")
    await ada.button("Verified").click()
    await expect(ada(".hashes dd").first).to_have_text("12")


async def test_each_way_of_cheating_fails_loudly(serve, visit, relay):
    cheats = {
        swap_everywhere: "The cards are not those committed to before betting.",
        spoil_salt: "The cards are not those committed to before betting.",
        swap_on_show: "The cards shown are not the cards proved.",
        swap_burn: "The burned cards are not those committed to.",
        change_rules: "The commitment does not match the shoe and its rules.",
    }
    line = await relay(serve(house(*(table(cheat.__name__, rules="six-deck") for cheat in cheats))))
    ada = await (await visit(f"{line.url}/table/swap_everywhere")).sit()
    for cheat, reason in cheats.items():
        await ada.page.goto(f"{line.url}/table/{cheat.__name__}")
        await ada.sees_phase("betting")
        await expect(ada(".verdict")).to_have_text("Shoe sealed")
        line.alter = cheat
        await ada.deal()
        await expect(ada(".failure[role=alert]")).to_contain_text("Round 1 failed verification")
        await expect(ada(".failure")).to_contain_text(reason)
        await ada.sees_phase("betting", round=2)

        line.alter = lambda message: None
        await ada.deal()
        await ada.sees_phase("betting", round=3)
        await expect(ada(".verdict")).to_have_text("Check failed")


async def test_a_shoe_slipped_in_after_the_bets_fails(serve, visit, relay, raw):
    """Every message of the other shoe is genuine, so only the pin can tell."""
    honest, other = serve(house(table())), await raw(serve(house(table())))
    await other.deal(await other.sit())
    started, result = (await other.ask("get_history", table="main"))["events"]
    cards = iter([message for message in other.seen if message["type"] == "card"] * 2)

    def slip_in(message):
        match message["type"]:
            case "betting_closed":
                message.update(started)
            case "card":
                message.update(next(cards))
            case "result":
                message.update(result)

    line = await relay(honest)
    ada = await (await visit(f"{line.url}/table/main")).sit()
    line.alter = slip_in
    await ada.deal()
    await expect(ada(".failure")).to_contain_text("not those committed to before betting")


async def test_dropping_the_line_does_not_release_the_pinned_link(serve, visit, relay):
    line = await relay(serve(house(table())))
    ada = await (await visit(f"{line.url}/table/main")).sit()
    board = await visit(f"{line.server.url}/board/main")
    await board.sees_phase("betting")
    line.to_browser.clear()
    await ada.deal()
    await board.sees_phase("betting", round=2)
    line.alter = swap_everywhere
    line.cut()
    line.to_browser.set()
    await expect(ada(".failure")).to_contain_text("Round 1 failed verification")

    await ada.page.goto(f"{line.url}/round/main/1")
    await expect(ada(".failure")).to_contain_text("Round 1 failed verification")
