"""Lost connections, second tabs, and ways back to a player."""

import asyncio
import shutil

import pytest
from playwright.async_api import expect

from tests.web.tables import BANKER_7_TO_4, admin, house, table

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_bet_stands_through_a_killed_server(serve, visit):
    server = serve(house(table(hands=[BANKER_7_TO_4])))
    ada = await (await visit(f"{server.url}/table/main")).sit()
    await ada.bet("banker", chip=100)
    await ada.has_stakes(banker=100)

    server.kill()
    await expect(ada(".banner.offline")).to_be_visible()
    await asyncio.to_thread(server.start)
    await expect(ada(".notice")).to_have_text("Reconnected. Your bets stand: Banker $100.")
    ada.forgive("WebSocket conn")
    await ada.deal()
    await ada.has_balance("$1,095")


async def test_a_returning_player_is_told_what_became_of_their_bets(serve, visit, relay, raw):
    server = serve(house(table(hands=[BANKER_7_TO_4])))
    line = await relay(server)
    ada = await (await visit(f"{line.url}/table/main")).sit()
    await ada.bet("banker", chip=100)
    await ada.has_stakes(banker=100)

    line.to_server.clear()
    await ada.bet("tie")
    await expect(ada(".tie.pending")).to_be_visible()
    line.cut()
    elsewhere = await raw(server)
    await elsewhere.deal(await elsewhere.sit(token=await token_of(ada)))
    await elsewhere.expect("settled")
    line.to_server.set()

    await expect(ada(".news")).to_contain_text(
        "Reconnected. Your last change did not reach the table. "
        "Round 1 ended while you were away. You won $95 · $5 commission."
    )
    await ada.has_stakes()
    await ada.has_balance("$1,095")
    await expect(ada(".verdict")).to_have_text("Verified")


async def test_a_socket_that_went_silent_is_replaced_when_the_phone_wakes(serve, visit, relay):
    line = await relay(serve(house(table())))
    ada = await (await visit(f"{line.url}/table/main")).sit()
    line.to_browser.clear()
    await ada.bet("player")
    await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await ada.sees_phase("offline")
    line.to_browser.set()
    await expect(ada(".notice")).to_have_text("Reconnected. Your bets stand: Player $5.")
    await ada.has_stakes(player=5)


async def test_two_tabs_stay_in_step(serve, visit, raw):
    server = serve(house(table(hands=[BANKER_7_TO_4])))
    other = await raw(server)
    round = await other.sit(name="Bo")
    first = await visit(f"{server.url}/table/main")
    second = await first.new_tab(f"{server.url}/table/main")
    await expect(second("dialog input")).to_be_visible()
    await first.sit()
    await second.has_balance("$1,000")

    await first.bet("banker", chip=100)
    await second.has_stakes(banker=100)
    await second.bet("tie")
    await first.has_stakes(banker=100, tie=5)
    await second.deal()
    await expect(first(".deal b")).to_have_text("Ready")
    await other.deal(round)
    for tab in (first, second):
        await tab.has_balance("$1,090")


async def test_a_recovery_link_signs_in_and_leaves_the_address_bar(serve, visit, raw):
    server = serve(house(table()))
    url = f"{server.url}/table/main"
    token = (await (await raw(server)).ask("login", name="Ada"))["token"]
    fresh = await visit(f"{url}#token={token}")
    await expect(fresh(".plate .name")).to_have_text("Ada")
    assert fresh.page.url == url
    await fresh.page.reload()
    await expect(fresh(".plate .name")).to_have_text("Ada")

    bo = await (await visit(url)).sit("Bo")
    await bo.page.goto(f"{url}#token=mistyped")
    await expect(bo(".notice")).to_contain_text("no longer valid")
    await expect(bo(".plate .name")).to_have_text("Bo")
    for choice, name in [("Stay as Bo", "Bo"), ("Switch to Ada", "Ada")]:
        await bo.page.goto(f"{url}#token={token}")
        await bo.button(choice).click()
        await expect(bo("dialog")).to_have_count(0)
        await expect(bo(".plate .name")).to_have_text(name)
    assert await token_of(bo) == token


async def test_a_name_that_cannot_be_used_is_explained(serve, visit):
    ada = await visit(f"{serve(house(table())).url}/table/main")
    await ada("dialog input").fill("A" * 40)
    await ada.button("Play").click()
    await expect(ada(".problem")).to_contain_text("at most 32 characters")
    await ada.button("Just watch").click()
    await ada.tap(ada.spot("player"))
    await ada.sit("مريم")
    await expect(ada(".plate .name")).to_have_text("مريم")


async def test_the_host_pauses_the_table_and_kicks_a_player(serve, visit):
    server = serve(house(table()))
    ada = await (await visit(f"{server.url}/table/main")).sit()

    await admin(server, "pause", "main")
    await ada.deal()
    await expect(ada(".call")).to_have_text("Paused by the host")
    await admin(server, "resume", "main")
    await ada.sees_phase("betting", round=2)

    await admin(server, "kick", "Ada")
    await expect(ada("dialog .warning")).to_contain_text("The host signed you out")
    await ada.button("Just watch").click()
    await ada.sees_phase("betting")
    await expect(ada(".plate")).to_have_text("You are watching")
    assert await token_of(ada) is None


async def test_a_removed_table_settles_its_round_and_then_says_so(serve, visit):
    server = serve(house(table(), table("extra", [BANKER_7_TO_4])))
    ada = await (await visit(f"{server.url}/table/extra")).sit()
    await ada.bet("player")
    await ada.has_stakes(player=5)
    server.kill()
    server.config.write_text(house(table()))
    await asyncio.to_thread(server.start)
    await expect(ada(".notice")).to_contain_text("Reconnected.")
    ada.forgive("WebSocket conn")
    await ada.deal()
    await expect(ada(".doorway")).to_contain_text("The host closed this table.")
    await expect(ada(".doorway")).to_contain_text("You lost $5")


async def test_a_restored_house_refunds_the_bet_and_raises_no_false_alarm(serve, visit, tmp_path):
    server = serve(house(table()))
    ada = await (await visit(f"{server.url}/table/main")).sit()
    await ada.bet("banker", chip=100)
    await ada.has_stakes(banker=100)
    await admin(server, "backup", tmp_path / "backup")
    server.stop()
    shutil.rmtree(server.data)
    await admin(server, "restore", tmp_path / "backup")
    await asyncio.to_thread(server.start)

    await expect(ada(".receipt")).to_contain_text("Your $100 was refunded")
    ada.forgive("WebSocket conn")
    await ada.has_balance("$1,000")
    await ada.sees_phase("betting")
    await ada.deal()
    await expect(ada(".verdict")).to_have_text("Verified")
    await ada.page.goto(f"{server.url}/round/main/1")
    await expect(ada(".call")).to_have_text("Round void: all stakes returned")


async def token_of(visitor):
    return await visitor.page.evaluate("JSON.parse(localStorage['baccarat.player'] ?? null)?.token")
