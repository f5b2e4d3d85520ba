"""What a player is told when the host or the server changes something."""

import asyncio
import re
import shutil
import signal

import pytest
from playwright.async_api import expect

from tests.web.tables import BANKER_7_TO_4, admin, house, table

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_grant_is_announced_and_is_soon_no_news(own_table, visit):
    ada = await (await visit(own_table.url())).sit("Gwen")
    await admin(own_table.server, "grant", "Gwen", "12.50")
    await expect(ada(".news")).to_have_text("You were given $12.50.")
    await ada.has_balance("$1,012.50")
    for round in (2, 3):
        await ada.deal()
        await ada.sees_phase("betting", round)
    await expect(ada(".notice")).to_have_count(0)


async def test_a_grant_made_while_the_line_was_down_is_told(own_table, visit, relay):
    line = await relay(own_table.server)
    ada = await (await visit(own_table.url(via=line))).sit("Gus")
    line.to_browser.clear()
    await admin(own_table.server, "grant", "Gus", "20")
    line.cut()
    line.to_browser.set()
    await expect(ada(".news")).to_contain_text("Reconnected. Your balance changed by +$20")


async def test_a_paused_table_drops_its_pool_and_an_ended_shoe_its_odds(own_table, visit):
    ada = await (await visit(own_table.url())).sit()
    await ada.bet("banker")
    await expect(ada(".banker .pool")).to_contain_text("$5")
    await expect(ada(".live-odds")).to_be_visible()
    for order in ("end-shoe", "pause"):
        await admin(own_table.server, order, own_table.name)
    await ada.deal()
    await expect(ada(".call")).to_have_text("Table paused")
    await expect(ada(".banker .pool")).to_be_empty()
    await expect(ada(".live-odds, .chance")).to_have_count(0)

    await admin(own_table.server, "resume", own_table.name)
    await ada.sees_phase("betting", round=2)
    await expect(ada(".news")).to_contain_text("The shoe was ended early. New shoe. The ")
    await expect(ada(".live-odds")).to_be_visible()
    await ada.deal()
    await expect(ada(".notice")).to_have_count(0)


async def test_a_kicked_player_leaves_no_notice_to_the_next(own_table, visit, relay):
    line = await relay(own_table.server)
    ada = await (await visit(own_table.url(via=line))).sit("Kit")
    await ada.bet("banker")
    await ada.has_stakes(banker=5)
    line.cut()
    await expect(ada(".news")).to_contain_text("Your bets stand")

    await admin(own_table.server, "kick", "Kit")
    await expect(ada("dialog .warning")).to_contain_text("The operator signed you out")
    await ada.button("Just watch").click()
    await ada.sees_phase("betting")
    await expect(ada(".plate")).to_have_text("You are watching")
    assert await ada.token() is None
    await ada.deal()
    await ada.sit("Bo")
    await expect(ada(".notice, .stake")).to_have_count(0)


async def test_a_tap_does_not_make_a_frozen_table_look_live(start_redis, serve, visit):
    redis = start_redis()
    server = serve(house(table()), redis=redis.url)
    ada = await (await visit(f"{server.url}/table/main")).sit()
    redis.process.send_signal(signal.SIGSTOP)
    await expect(ada(".banner.offline")).to_contain_text("Not live")
    await ada.bet("banker")
    await expect(ada(".banner.offline")).to_contain_text("Not live")
    await expect(ada(".countdown, .stake")).to_have_count(0)

    redis.process.send_signal(signal.SIGCONT)
    await ada.sees_phase("betting")
    await ada.bet("banker")
    await ada.has_stakes(banker=5)
    await expect(ada(".banner")).to_have_count(0)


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
    await expect(ada(".doorway")).to_contain_text("This table is closed.")
    await expect(ada(".doorway")).to_contain_text("You lost $5")


async def test_a_restored_house_refunds_the_bet_and_raises_no_false_alarm(serve, visit, tmp_path):
    server = serve(house(table()))
    ada = await (await visit(f"{server.url}/table/main")).sit()
    await ada.bet("banker", chip=100)
    await ada.has_stakes(banker=100)
    await admin(server, "backup", tmp_path / "backup")
    await ada.deal()
    await ada.sees_phase("betting", round=2)
    server.stop()
    shutil.rmtree(server.data)
    await admin(server, "restore", tmp_path / "backup")
    await asyncio.to_thread(server.start)

    await expect(ada(".receipt")).to_contain_text("Your $100 was refunded")
    ada.forgive("WebSocket conn")
    await ada.has_balance("$1,000")
    await ada.sees_phase("betting")
    await expect(ada(".news")).to_contain_text("Later rounds were undone")
    # If shoe 2 started before she was back, it was set aside for her cut.
    await expect(ada(".progress span").first).to_have_text(re.compile("^Shoe [23]$"))
    await ada.deal()
    await expect(ada(".verdict")).to_have_text("Verified")
    await ada.page.goto(f"{server.url}/round/main/1")
    await expect(ada(".call")).to_have_text("Round void: all stakes returned")


async def test_a_new_data_folder_offers_a_seat_rather_than_a_link(serve, visit):
    server = serve(house(table()))
    ada = await (await visit(f"{server.url}/table/main")).sit()
    await ada.page.goto("about:blank")
    server.stop()
    shutil.rmtree(server.data)
    await asyncio.to_thread(server.start)
    await ada.page.goto(f"{server.url}/table/main")
    await expect(ada("dialog .warning")).to_contain_text("This server has no record of your player")
    await ada.sit()
