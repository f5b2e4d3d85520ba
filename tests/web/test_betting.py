"""Placing bets by mouse, finger and keyboard."""

import pytest
from playwright.async_api import expect

from tests.web.tables import BANKER_7_TO_4, PLAYER_NATURAL, house, table
from tests.web.visitor import LAPTOP, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["mouse", "touch"])
async def test_every_gesture(serve, visit, device):
    server = serve(house(table(hands=[PLAYER_NATURAL])))
    ada = await (await visit(f"{server.url}/table/main", **device)).sit()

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


async def test_a_whole_round_by_keyboard(serve, visit):
    server = serve(house(table(hands=[BANKER_7_TO_4])))
    ada = await (await visit(f"{server.url}/table/main")).sit()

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


async def test_chips_wait_for_their_acknowledgement_and_go_back_if_refused(serve, visit, relay):
    line = await relay(serve(house(table(max_bet=100), starting_balance=150)))
    ada = await (await visit(f"{line.url}/table/main")).sit()
    await expect(ada("[data-chip]")).to_have_count(4)

    line.to_server.clear()
    await ada.bet("banker", chip=100)
    await expect(ada(".banker.pending .amount")).to_have_text("$100")
    await ada.has_balance("$150")
    line.to_server.set()
    await ada.has_stakes(banker=100)

    await ada.bet("banker", chip=1)
    await expect(ada(".notice")).to_have_text("Each spot takes $1–$100.")
    await ada.has_stakes(banker=100)
    await ada.bet("player", chip=100)
    await expect(ada(".notice")).to_have_text("You do not have enough chips.")
    await ada.has_stakes(banker=100)

    await ada.tap(ada.button("Undo"))
    await ada.has_stakes()


async def test_a_broke_player_rebuys_with_one_tap(serve, visit):
    server = serve(house(table(hands=[PLAYER_NATURAL]), starting_balance=100))
    ada = await (await visit(f"{server.url}/table/main")).sit()
    await ada.bet("banker", chip=100)
    await ada.has_balance("$0")
    await expect(ada(".deal")).to_contain_text("Deal")
    await ada.deal()
    await ada.page.get_by_role("button", name="Rebuy").click()
    await ada.has_balance("$100")


async def test_side_bets_close_and_leave_the_main_spots_dominant(serve, visit):
    server = serve(house(table(side_bets_until_hand=1)))
    ada = await (await visit(f"{server.url}/table/main", **PHONE)).sit()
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
