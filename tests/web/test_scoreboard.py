"""What the scoreboard and the lobby say when something happens to a table, or to the server."""

import asyncio
import json
import re
import shutil
import signal

import pytest
from playwright.async_api import expect

from tests.web.tables import admin, house, play_hands, table
from tests.web.visitor import LAN_SITE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()

# Reads the drawn QR code back into rows of modules.
MODULES = """(path, size) => Array.from({ length: size }, (_, y) =>
  Array.from({ length: size }, (_, x) => +path.isPointInFill({ x: x + 0.5, y: y + 0.5 })).join(""))
"""


async def test_no_code_is_drawn_for_an_address_that_phones_cannot_reach(own_table, visit):
    board = await visit("about:blank")
    for host in ("127.0.0.1", "localhost"):
        await board.page.goto(f"http://{host}:{own_table.server.port}/board/{own_table.name}")
        await expect(board(".join-code")).to_contain_text("start the server with --lan")
        await expect(board(".join-code svg")).to_have_count(0)


async def test_a_code_that_failed_to_load_is_asked_for_again(own_table, visit):
    board = await visit("about:blank")
    requests = asyncio.Queue()
    await board.page.route("**/join/*", requests.put)
    await board.page.clock.install()
    await board.page.goto(on_lan(own_table.url("board")))

    await (await requests.get()).fulfill(status=429, body="{}")
    await (await requests.get()).abort()
    await expect(board(".join-code")).to_have_text("Loading the QR code…")
    await board.page.clock.fast_forward(6000)
    async with board.page.expect_response("**/join/*") as response:
        await (await requests.get()).continue_()
    code = json.loads(await (await response.value).text())
    assert await board(".join-code path").evaluate(MODULES, len(code["qr"])) == code["qr"]
    assert code["url"] == board.page.url.replace("/board/", "/table/")
    board.forgive("Failed to load resource")


@pytest.mark.table(decks=1)
async def test_a_new_shoe_is_announced_and_so_is_one_that_the_host_ended(own_table, visit, raw):
    board = await visit(own_table.url("board"))
    await board.sees_phase("betting")
    dealer = await raw(own_table.server)
    round = await dealer.sit(own_table.name)
    while not any(message["type"] == "shoe_started" for message in dealer.seen):
        round = await play_hands(dealer, round, 1, own_table.name)
    await expect(board(".news")).to_contain_text("New shoe.")
    await expect(board(".news")).not_to_contain_text("host")
    round = await play_hands(dealer, round, 1, own_table.name)
    await expect(board(".news")).to_be_empty()

    await admin(own_table.server, "pause", own_table.name)
    await admin(own_table.server, "end-shoe", own_table.name)
    await dealer.deal(round, own_table.name)
    await expect(board(".call")).to_have_text("Table paused")
    await expect(board(".news")).to_contain_text("ended early")
    await expect(board(".facts")).to_contain_text("Shoe 3")
    await expect(board(".live-odds")).to_have_count(0)
    await admin(own_table.server, "resume", own_table.name)
    await board.sees_phase("betting")
    fresh = (await dealer.ask("get_odds", table=own_table.name))["live"]["banker"]["probability"]
    await expect(board(".live-odds td").nth(2)).to_have_text(f"{fresh:.2%}")

    await board.page.get_by_role("link", name="History").click()
    await expect(board(".hand-list .aside")).to_contain_text("ended early")


async def test_nothing_looks_live_while_redis_is_frozen(start_redis, serve, visit):
    redis = start_redis()
    server = serve(house(table(deal_when_empty=True)), redis=redis.url)
    lobby = await visit(server.url)
    board = await lobby.new_tab(f"{server.url}/board/main")
    calls = (lobby(".phase"), board(".call"))
    for call in calls:
        await expect(call).to_have_text("Place your bets")

    redis.process.send_signal(signal.SIGSTOP)
    for screen, call in zip((lobby, board), calls, strict=True):
        await expect(call).to_have_text("Not live")
        await expect(screen(".banner.offline")).to_be_visible()
    await expect(board(".countdown")).to_have_count(0)
    await expect(lobby(".listing .heads")).to_have_count(0)

    redis.process.send_signal(signal.SIGCONT)
    for screen, call in zip((lobby, board), calls, strict=True):
        await expect(call).to_have_text("Place your bets")
        await expect(screen(".banner.offline")).to_have_count(0)


async def test_after_a_restore_the_numbers_make_sense_and_lead_on(serve, visit, raw, tmp_path):
    server = serve(house(table()))
    board = await visit(f"{server.url}/board/main")
    history = await board.new_tab(f"{server.url}/history/main")
    dealer = await raw(server)
    round = await play_hands(dealer, await dealer.sit(), 1)
    await admin(server, "backup", tmp_path / "backup")
    await board.sees_phase("betting", await play_hands(dealer, round, 2))
    await expect(history(".hand-list a")).to_have_count(3)
    await asyncio.to_thread(server.stop)
    shutil.rmtree(server.data)
    await admin(server, "restore", tmp_path / "backup")
    await asyncio.to_thread(server.start)

    await expect(board(".news")).to_contain_text("undone")
    await expect(board(".facts span").nth(1)).to_have_text("Shoe 2")
    dealer = await raw(server)
    jumped = await dealer.sit()
    await play_hands(dealer, jumped, 1)
    await expect(history(".hand-list a small:first-of-type")).to_have_text(
        [f"Round {jumped}", "Round 2", "Round 1"]
    )
    await expect(history(".hand-list .group").first).to_contain_text("Shoe 2 ·")
    board.forgive("WebSocket conn")

    await history.page.get_by_role("link", name="Round void").click()
    await history.page.get_by_role("link", name="Next round").click()
    await expect(history("h1")).to_have_text("Shoe 2 · Hand 1")
    await history.page.get_by_role("link", name="Previous round").click()
    await expect(history(".call")).to_have_text("Round void: all stakes returned")


@pytest.mark.table(betting_seconds=5400)
async def test_a_long_countdown_is_given_in_minutes(own_table, visit):
    board = await visit(own_table.url("board"))
    await expect(board(".countdown")).to_have_text(re.compile(r"^(8\d|90)m$"))
