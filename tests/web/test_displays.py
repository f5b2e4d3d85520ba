"""The scoreboard and the lobby."""

import re

import pytest
from playwright.async_api import expect

from tests.web.tables import BANKER_7_TO_4, PLAYER_NATURAL, TIE_AT_6, house, play_hands, table

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = house(table(rules="six-deck"))
ROADS = ("bead", "big", "big_eye", "small", "cockroach")
PAIRS = "4H 4C / 3S 3D"

DRAWN = "marks => marks.map((mark) => `${mark.classList[1]} ${mark.getAttribute('transform')}`)"


@pytest.mark.table(
    hands=[*[BANKER_7_TO_4] * 8, TIE_AT_6, TIE_AT_6, PAIRS, *[BANKER_7_TO_4, PLAYER_NATURAL] * 25]
)
async def test_the_scoreboard_draws_the_servers_roads_and_follows_the_newest(own_table, visit, raw):
    board = await visit(own_table.url("board"))
    await board.sees_phase("betting")
    dealer, name = await raw(own_table.server), own_table.name
    await board.sees_phase("betting", await play_hands(dealer, await dealer.sit(name), 60, name))

    roads = (await dealer.ask("join", table=name))["roads"]
    for road in ROADS:
        assert await board(f".{road} .mark").evaluate_all(DRAWN) == [
            f"{cell['mark']} translate({20 * cell['col']} {20 * cell['row']})"
            for cell in roads[road]
        ]
        await expect(board(f".{road} .mark").last).to_be_in_viewport(ratio=0.99)
    await expect(board(".big .ties")).to_have_text("2")
    await expect(board(".bead .pair")).to_have_count(2)
    await expect(board(".counts li")).to_have_text(["P2542%", "B3355%", "T23%"])
    await expect(board(".ask-side").first).to_have_accessible_name(
        "If Player wins next: red, red, red"
    )
    await expect(board(".facts")).to_contain_text("Hand 61")
    await expect(board(".last-hand")).to_contain_text("Banker wins 7 to 4")


@pytest.mark.table(hands=[BANKER_7_TO_4, PLAYER_NATURAL, TIE_AT_6, PAIRS, PAIRS])
async def test_the_scoreboard_does_not_grow(own_table, visit, raw):
    board = await visit(own_table.url("board"), brand_new=True)
    await board.sees_phase("betting")
    inspector = await board.page.context.new_cdp_session(board.page)
    dealer = await raw(own_table.server)
    round, sizes = await dealer.sit(own_table.name), []
    for _ in range(2):
        round = await play_hands(dealer, round, 100, own_table.name)
        await board.sees_phase("betting", round)
        await inspector.send("HeapProfiler.collectGarbage")
        nodes = (await inspector.send("Memory.getDOMCounters"))["nodes"]
        sizes.append((nodes, (await inspector.send("Runtime.getHeapUsage"))["usedSize"]))
    (nodes, heap), (nodes_later, heap_later) = sizes
    assert nodes_later <= nodes + 50
    assert heap_later <= heap + 500_000


@pytest.mark.table(hands=[BANKER_7_TO_4] * 3, rules="ties-lose")
async def test_the_lobby_lists_each_table_and_keeps_up(own_table, visit, raw):
    name = own_table.name
    ada = await visit(own_table.server.url)
    main, drill = (ada.page.get_by_role("article", name=one) for one in ("main", name))
    for fact in ("$1–$250", "6-deck shoe, shuffled every hand", "Waiting for players"):
        await expect(main).to_contain_text(fact)

    dealer = await raw(own_table.server)
    await play_hands(dealer, await dealer.sit(name), 2, name)
    await expect(drill.locator(".end-of-road .banker")).to_have_attribute(
        "d", re.compile("M0 0.*M0 1")
    )
    await expect(drill.get_by_role("img", name="1 playing")).to_be_visible()
    for fact in ("Scripted", "Ties lose", "Tie pays 9 to 1", "Place your bets"):
        await expect(drill).to_contain_text(fact)

    await ada(".language").click()
    await main.get_by_role("link", name="入座").click()
    await expect(ada.spot("banker")).to_contain_text("庄")
    await expect(ada("html")).to_have_attribute("lang", "zh-Hans")


@pytest.mark.table(betting_seconds=0.05, decks=1)
async def test_the_scoreboard_keeps_up_with_a_table_too_fast_to_animate(own_table, visit):
    board = await visit(own_table.url("board"), reduced_motion="no-preference")
    # At the pace of the animations, these hands would take minutes.
    await board.page.wait_for_function(
        "() => document.querySelector('main')?.dataset.round > 40", polling=100
    )
    # The mark changes with each hand, far more often than `expect` looks.
    await board.page.wait_for_function(
        "() => document.querySelector('.verdict').textContent === 'Verified'", polling=5
    )
