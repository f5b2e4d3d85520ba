"""A contest on a phone, on the TV and on its result page."""

import csv
import io

import pytest
from playwright.async_api import expect

from tests.harness.tables import NO_RATE_LIMITS, table
from tests.server.houses import succeeds
from tests.web.legibility import small_text
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

TV = {"viewport": {"width": 1920, "height": 1080}}
PLAYER_WINS = ["9H", "2S", "KD", "3C"]


async def test_an_owner_runs_a_contest_to_its_podium_and_plays_again(serve, visit, raw):
    server = serve(NO_RATE_LIMITS + table(cards=PLAYER_WINS * 8))
    mei = await visit(f"{server.url}/table/main", **PHONE)
    await mei.sit("Mei")
    succeeds("admin", *server.store_flags, "hand-over", "main", "Mei")
    bo, late = await raw(server), await raw(server)
    await bo.bet(await bo.sit(name="=Bo<b>"), banker=700)
    tv = await visit(f"{server.url}/board/main", **TV)
    await expect(tv(".backing.banker li")).to_have_text("=Bo<b>$7")

    async def open_contest_tab():
        await mei(".tool.host").click()
        await mei(".owner nav").get_by_role("button", name="Contest").click()

    await open_contest_tab()
    for label, typed in [("Hands", "2"), ("Chips each", "100"), ("Hidden hands", "1")]:
        await mei.page.get_by_label(label, exact=label == "Hands").fill(typed)
    await mei.button("Start the contest").click()
    await expect(mei(".place-bar")).to_contain_text("Tied 1stof 2Everyone is level2 hands left")
    watcher = await visit(f"{server.url}/table/main")
    await expect(watcher(".place-bar")).to_contain_text("The lead is shared, at $100")
    await watcher.page.close()
    await late.sit(name="Late")
    await open_contest_tab()
    await mei.button("Let in").click()
    await late.expect("balance", balance=10000)
    await mei.page.keyboard.press("Escape")

    async def deal(round):
        for client in (bo, late):
            await client.ask("ready", table="main", round=round)
        await mei.deal()

    round = await bo.watch()
    await bo.bet(round, player=2000)
    await late.bet(round, banker=10000)
    await deal(round)
    await expect(mei(".place-bar")).to_have_text(
        "2ndof 3▲ $20 behind 1st▼ $100 ahead of 3rdLast handStakes hidden"
    )
    await expect(tv(".leaderboard ol li")).to_have_text(
        ["1=Bo<b>+$20$120", "2Mei$100", "3LateOut$0"]
    )
    assert await small_text(mei.page) == await small_text(tv.page) == []

    await bo.bet(round + 1, banker=3000)
    await expect(tv(".backers")).to_have_text("Stakes are hidden until betting closes")
    await deal(round + 1)
    for screen in (mei, tv):
        await expect(screen(".podium h2")).to_have_text("\u2068Mei\u2069 wins")

    await mei.button("Play again").click()
    await expect(mei(".place-bar")).to_contain_text("Tied 1stof 3")
    await open_contest_tab()
    await mei.button("Abandon").click()
    await mei(".confirm .danger").click()
    await tv(".finish a").click()
    await expect(tv(".podium")).to_have_text("No winnerAbandoned after 0 of 2 hands")

    await tv.page.get_by_role("link", name="Previous contest").click()
    await expect(tv(".entrants tbody tr")).to_have_count(3)
    await expect(tv(".plot .line")).to_have_count(3)
    async with tv.page.expect_download() as saving:
        await tv.button("Download CSV").click()
    text = (await (await saving.value).path()).read_text("utf-8-sig")
    heading, _, second, _ = csv.reader(io.StringIO(text))
    assert heading[-2:] == ["Hand 1", "Hand 2"]
    assert second[:2] + second[3:] == [
        "2",
        "'=Bo<b>",
        "90.00",
        "-10.00",
        "100.00",
        "120.00",
        "90.00",
    ]
    await tv.page.get_by_role("link", name="Hand 2").click()
    await expect(tv(".replay .call")).to_have_text("Player wins 9 to 5")
