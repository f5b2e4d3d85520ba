"""Placing bets by mouse, finger and keyboard."""

import pytest
from playwright.async_api import expect

from tests.web.tables import BANKER_7_TO_4, PLAYER_NATURAL
from tests.web.visitor import LAPTOP, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["mouse", "touch"])
@pytest.mark.table(hands=[PLAYER_NATURAL])
async def test_every_gesture(own_table, visit, device):
    ada = await (await visit(own_table.url(), **device)).sit()

    await ada.drag(ada.chip(25), ada.spot("player"))
    await ada.has_stakes(player=25)
    await ada.tap(ada.spot("player"))
    await ada.has_stakes(player=50)
    await ada.bet("tie", chip=1)
    await ada.bet("banker_pair", chip=5)
    await ada.has_stakes(player=50, tie=1, banker_pair=5)
    await ada.has_balance("$944")

    await ada.drag(ada.spot("player"), ada.spot("banker"))
    await ada.has_stakes(banker=50, tie=1, banker_pair=5)
    await ada.drag(ada.spot("tie"), ada.spot("banker"))
    await ada.has_stakes(banker=51, banker_pair=5)
    await ada.drag(ada.spot("banker"), ada(".hands"))
    await ada.drag(ada.chip(100), ada(".hands"))
    await ada.drag(ada.spot("banker_pair"), ada(".rack"))
    await ada.has_stakes(banker=51)
    await ada.right_click(ada.spot("banker"))
    await ada.has_stakes()
    await ada.has_balance("$1,000")

    for button, stakes in [("Undo", {"banker": 51}), ("Double", {"banker": 102}), ("Clear", {})]:
        await ada.tap(ada.button(button))
        await ada.has_stakes(**stakes)
    await ada.bet("player", chip=100)
    await ada.deal()
    await ada.sees_phase("betting", round=2)
    await ada.has_balance("$1,100")
    await ada.tap(ada.button("Rebet"))
    await ada.has_stakes(player=100)


@pytest.mark.table(hands=[BANKER_7_TO_4])
async def test_a_whole_round_by_keyboard(own_table, visit):
    ada = await (await visit(own_table.url())).sit()

    async def press(*keys):
        for key in keys:
            await ada.page.keyboard.press(key)

    await press("3", "b", "1", "p", "t", "t")
    await ada.has_stakes(banker=25, player=1, tie=2)
    await press("Shift+P", "x")
    await ada.has_stakes(banker=50, tie=4)
    await press("c", "u")
    await ada.has_stakes(banker=50, tie=4)

    await ada.spot("tie").focus()
    await press("m", "Tab", "Tab", "Enter")
    await ada.has_stakes(banker=50, player_bonus=4)
    await press("Delete", "Tab", "Enter")
    await ada.has_stakes(banker=50, player_pair=1)

    await press("d")
    await ada.has_balance("$1,046.50")
    await ada.sees_phase("betting", round=2)
    await press("r")
    await ada.has_stakes(banker=50, player_pair=1)

    await expect(ada.button("Sound")).to_have_attribute("aria-pressed", "false")
    await press("s", "?", "c")
    await expect(ada("dialog")).to_contain_text("How to bet")
    await press("Escape")
    await expect(ada("dialog")).to_have_count(0)
    await expect(ada.button("Sound")).to_have_attribute("aria-pressed", "true")
    await press("b")
    await ada.has_stakes(banker=51, player_pair=1)


@pytest.mark.table(max_bet=600)
async def test_chips_wait_for_their_acknowledgement_and_go_back_if_refused(own_table, visit, relay):
    line = await relay(own_table.server)
    ada = await (await visit(own_table.url(via=line))).sit()

    line.to_server.clear()
    await ada.bet("banker", chip=500)
    await expect(ada(".banker.pending .amount")).to_have_text("$500")
    await ada.has_balance("$1,000")
    line.to_server.set()
    await ada.has_stakes(banker=500)

    await ada.tap(ada.spot("banker"))
    await expect(ada(".refusal")).to_have_text("Each spot takes $1–$600.")
    await ada.tap(ada.spot("player"))
    await ada.tap(ada.spot("tie"))
    await expect(ada(".refusal")).to_have_text("You do not have enough chips.")
    await ada.has_stakes(banker=500, player=500)

    await ada.tap(ada.button("Undo"))
    await ada.has_stakes(banker=500)


@pytest.mark.table(side_bets_until_hand=1)
async def test_side_bets_close_and_leave_the_main_spots_dominant(own_table, visit):
    ada = await (await visit(own_table.url(), **PHONE)).sit()
    main, side = [await ada.spot(spot).bounding_box() for spot in ("tie", "either_pair")]
    assert main["width"] * main["height"] > 3 * side["width"] * side["height"]
    assert min(side["width"], side["height"]) >= 40

    await ada.bet("either_pair")
    await ada.bet("player")
    await ada.deal()
    await ada.sees_phase("betting", round=2)
    await expect(ada.spot("either_pair")).to_contain_text("Closed")
    await ada.bet("either_pair")
    await expect(ada(".notice")).to_contain_text("Side bets are closed")
    await ada.tap(ada.button("Rebet"))
    await ada.has_stakes(player=5)


@pytest.mark.table(hands=[PLAYER_NATURAL], min_bet=10, max_bet=1000)
async def test_a_player_with_less_than_the_chosen_chip_can_still_bet(own_table, visit):
    ada = await (await visit(own_table.url())).sit()
    await ada.tap(ada.spot("banker"))
    await ada.has_stakes(banker=10)
    await expect(ada(".stake .chip text")).to_have_text("10")
    for chip in (500, *[100] * 4, *[25] * 3):
        await ada.bet("banker", chip)
    await ada.deal()
    await ada.sees_phase("betting", round=2)
    await ada.has_balance("$15")

    await ada.tap(ada.spot("banker"))
    await ada.has_stakes(banker=10)
    await ada.deal()
    await expect(ada(".deal")).to_have_text("RebuyUnder the minimum")
    await ada.deal()
    await ada.has_balance("$1,000")


@pytest.mark.table(hands=[PLAYER_NATURAL], min_bet=1000, max_bet=50_000)
async def test_a_double_click_on_rebuy_does_not_deal(own_table, visit, relay):
    line = await relay(own_table.server)
    ada = await (await visit(own_table.url(via=line))).sit()
    await ada.tap(ada.spot("banker"))
    await ada.has_stakes(banker=1000)
    await ada.has_balance("$0")
    await expect(ada(".deal b")).to_have_text("Deal")
    await ada.deal()
    await ada.sees_phase("betting", round=2)
    await expect(ada(".deal")).to_have_text("RebuyOut of chips")

    line.requests.clear()
    await ada.deal()
    await ada.has_balance("$1,000")
    await ada.page.mouse.down(click_count=2)
    await ada.page.mouse.up(click_count=2)
    await ada.tap(ada.spot("player"))
    await ada.has_stakes(player=1000)
    assert "ready" not in [request["type"] for request in line.requests]


async def test_escape_ends_a_drag_or_a_move_and_bets_nothing(own_table, visit):
    ada = await (await visit(own_table.url())).sit()
    keys, mouse = ada.page.keyboard, ada.page.mouse
    await ada.bet("banker")
    await ada.has_stakes(banker=5)
    await ada.spot("banker").hover()
    await mouse.down()
    await ada.spot("tie").hover()
    await expect(ada(".dragged")).to_be_visible()
    await keys.press("Escape")
    await ada.spot("banker").hover()
    await mouse.up()
    await ada.has_stakes(banker=5)

    await keys.press("m")
    await expect(ada(".feedback")).to_contain_text("Moving your bet on Banker")
    await keys.press("Escape")
    await keys.press("p")
    await ada.has_stakes(banker=5, player=5)

    await keys.type("md")
    await ada.sees_phase("betting", round=2)
    await keys.type("rt")
    await ada.has_stakes(banker=5, player=5, tie=5)


@pytest.mark.table(hands=[BANKER_7_TO_4])
async def test_a_thumb_may_slide_or_miss(own_table, visit):
    ada = await (await visit(own_table.url(), **PHONE)).sit()
    await ada.slide(ada.chip(25), pixels=10)
    await ada.slide(ada.spot("banker"), pixels=10)
    await ada.slide(ada.spot("banker"), pixels=18)
    await ada.has_stakes(banker=50)
    await ada.deal()
    await expect(ada(".receipt")).to_contain_text("Last bet: You won $47.50")
    await expect(ada(".felt a")).to_have_count(0)


async def test_on_a_slow_line_a_refused_chip_takes_no_other_with_it(own_table, visit, relay):
    """The page is told of more money than there is, so that only the server can refuse."""
    line = await relay(own_table.server)
    line.alter = lambda message: "balance" in message and message.update(balance=900_000)
    ada = await (await visit(own_table.url(via=line))).sit()
    line.to_server.clear()
    for spot, chip in [("tie", 1), ("banker", 500), ("player", 500), ("player_pair", 5)]:
        await ada.bet(spot, chip)
    line.to_server.set()
    await ada.has_stakes(tie=1, banker=500, player_pair=5)


async def test_the_name_prompt_closes_only_when_it_is_meant_to(own_table, visit):
    ada = await visit(own_table.url())
    mouse = ada.page.mouse
    await ada("dialog input").fill("Ada")
    await ada("dialog input").hover()
    await mouse.down()
    await mouse.move(5, 5)
    await mouse.up()
    await expect(ada("dialog input")).to_have_value("Ada")
    await mouse.click(5, 5)
    await expect(ada("dialog")).to_have_count(0)
    await ada(".deal").dblclick()
    await ada.sit()
