"""The page's own check of the shoe, against an honest server and one that cheats."""

import pytest
from playwright.async_api import expect

from baccarat_protocol.game.fairness import hand_pin
from tests.protocol.vectors import other_suit
from tests.web.tables import house, play_hands, table
from tests.web.visitor import LAN_HOST

pytestmark = pytest.mark.asyncio(loop_scope="session")

FALSE_CARDS = "The cards are not those committed to before betting."


def within(message, type):
    """The messages of one type: this one, or those that a snapshot or a record holds."""
    parts = [message, *message.values(), *message.get("cards", ())]
    return [part for part in parts if isinstance(part, dict) and part.get("type") == type]


def swap_on_show(message):
    for card in within(message, "card"):
        if card["side"] == "banker":
            card["card"] = other_suit(card["card"])


def swap_everywhere(message):
    """Change Banker's cards consistently, as a server that dealt other cards would."""
    swap_on_show(message)
    for result in within(message, "result"):
        result["banker_cards"] = [other_suit(card) for card in result["banker_cards"]]


def swap_winner(message):
    for result in within(message, "result"):
        result["winner"] = "player" if result["winner"] == "banker" else "banker"
        result.update(player_total=result["banker_total"], banker_total=result["player_total"])


def zero_seed(message):
    for ended in within(message, "shoe_ended"):
        ended["seed"] = "00" * 32


def swap_burn(message):
    for started in within(message, "shoe_started"):
        started["link"] = started["link"][::-1]


def change_rules(message):
    for started in within(message, "shoe_started"):
        started["rules"]["tie_pays"] += 1


async def fails(visitor, round, reason):
    await expect(visitor(".failure[role=alert]")).to_contain_text(f"Round {round} failed")
    await expect(visitor(".failure")).to_contain_text(reason)
    await expect(visitor(".verdict")).to_have_text("Check failed")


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


@pytest.mark.table(rules="six-deck")
async def test_each_way_of_cheating_fails_for_good(own_table, visit, relay, raw):
    cheats = {
        swap_everywhere: FALSE_CARDS,
        swap_winner: "The draws, totals, winner or pairs announced are not what the cards make.",
        zero_seed: "The seed does not give the shoe that was committed to.",
        swap_burn: "The burned cards are not those committed to.",
        change_rules: "The commitment does not match the shoe and its rules.",
        swap_on_show: "The cards shown are not the cards proved.",
    }
    line, bob = await relay(own_table.server), await raw(own_table.server)
    await bob.sit(own_table.name)
    ada = await visit("about:blank")
    board = await ada.new_tab("about:blank")
    for round, (cheat, reason) in enumerate(cheats.items(), 1):
        on_every_page = cheat in (swap_winner, zero_seed)
        tabs = {"table": ada, "board": board} if on_every_page else {"table": ada}
        line.alter = lambda message: None
        for page, tab in tabs.items():
            await tab.page.goto(own_table.url(page, via=line))
            await tab.sees_phase("betting", round)
            await expect(tab(".verdict")).to_have_text("Shoe sealed")
        line.alter = cheat
        await bob.deal(round, own_table.name)
        for tab in tabs.values():
            await tab.sees_phase("betting", round + 1)
            await fails(tab, round, reason)
        if on_every_page or cheat is swap_everywhere:
            await board.page.goto(own_table.url("round", f"/{round}", via=line))
            await fails(board, round, reason)

    line.alter = lambda message: None
    await bob.deal(round + 1, own_table.name)
    await ada.sees_phase("betting", round + 2)
    await fails(ada, round, reason)


async def test_a_false_card_does_not_stand_when_the_line_drops_before_the_result(
    own_table, visit, relay, raw
):
    line, bob = await relay(own_table.server), await raw(own_table.server)
    await bob.sit(own_table.name)
    board = await visit(own_table.url("board", via=line))
    await board.sees_phase("betting", 1)
    await bob.deal(1, own_table.name)
    await board.sees_phase("betting", 2)
    await expect(board(".verdict")).to_have_text("Verified")

    def stop_after_two_cards(message):
        swap_on_show(message)
        if message["type"] == "card" and message["side"] == "banker":
            line.to_browser.clear()

    line.alter = stop_after_two_cards
    await bob.deal(2, own_table.name)
    await expect(board(".hand.banker .dealt")).to_have_count(1)
    await expect(board(".verdict")).to_have_text("Checking…")
    line.alter = swap_everywhere
    line.cut()
    line.to_browser.set()
    await fails(board, 2, FALSE_CARDS)


@pytest.mark.parametrize("cheat", [None, swap_everywhere])
async def test_a_round_that_ended_out_of_sight_is_fetched_and_checked(
    own_table, visit, relay, raw, cheat
):
    def in_the_record(message):
        if cheat and message["type"] == "round":
            cheat(message)

    line, bob = await relay(own_table.server), await raw(own_table.server)
    await bob.sit(own_table.name)
    ada = await visit(own_table.url(via=line))
    await ada.button("Just watch").click()
    await ada.sees_phase("betting", 1)
    line.to_browser.clear()
    await play_hands(bob, 1, 2, own_table.name)
    line.alter = in_the_record
    line.cut()
    line.to_browser.set()
    await ada.sees_phase("betting", 3)
    if cheat:
        await fails(ada, 1, FALSE_CARDS)
    else:
        # The latest hand, which is the one on show, opened and ended unseen.
        await ada.button("Shoe sealed").click()
        await expect(ada(".hashes dd").first).to_have_text("1")


async def test_a_newer_servers_events_and_fields_are_skipped_and_the_pin_is_shown(
    own_table, visit, relay, raw
):
    def newer(message):
        for part in (message, *within(message, "result"), *within(message, "card")):
            part["added_later"] = {"by": ["a newer server"]}
        if message["type"] == "betting_closed":
            message["type"] = "squeeze_started"
        if message["type"] == "history":
            message["events"].insert(1, {"type": "cut", "table": own_table.name, "seq": 2})

    line, bob = await relay(own_table.server), await raw(own_table.server)
    line.alter = newer
    await bob.sit(own_table.name)
    ada = await visit(own_table.url(via=line))
    await ada.button("Just watch").click()
    await ada.sees_phase("betting", 1)
    await play_hands(bob, 1, 1, own_table.name)
    result = await bob.deal(2, own_table.name)
    pin = hand_pin(bob.snapshot["commitment"], 2, result["proof"]["position"])
    await ada.sees_phase("betting", 3)
    await ada.button("Verified").click()
    await expect(ada(".hand-pin")).to_contain_text(f"--pin {pin}")
    await ada.page.goto(own_table.url("round", "/2", via=line))
    await expect(ada(".verdict")).to_have_text("Verified")
    await expect(ada(".hand-pin")).to_contain_text(f"--pin {pin}")
