"""The history page, and the ways between it and the rounds' pages."""

import re

import pytest
from playwright.async_api import expect

from tests.web.tables import BANKER_7_TO_4, PLAYER_NATURAL, admin, play_hands
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

DATE = r"\w{3} \d{1,2}, \d{4}"
ROUNDS = "links => links.map((link) => Number(link.pathname.split('/').pop()))"


@pytest.fixture
def play(own_table, raw):
    """`await play(hands)` deals that many more, and returns the client that pressed Deal."""
    dealer = round = None

    async def play_more(hands):
        nonlocal dealer, round
        if dealer is None:
            dealer = await raw(own_table.server)
            round = await dealer.sit(own_table.name)
        round = await play_hands(dealer, round, hands, own_table.name)
        return dealer

    return play_more


async def rounds_listed(visitor):
    return await visitor(".hand-list a").evaluate_all(ROUNDS)


@pytest.mark.table(decks=1)
async def test_the_latest_hands_and_the_past_shoes_keep_up(own_table, visit, play):
    ada = await visit("about:blank")
    await ada.page.clock.install()
    await ada.page.goto(own_table.url("history"))
    await expect(ada(".hands-sheet")).to_contain_text("No hands have been dealt yet.")
    # The last run is longer than a page, which is what a tab in the background misses.
    for newest, hands in [(1, 1), (3, 2), (73, 70)]:
        dealer = await play(hands)
        await ada.page.clock.fast_forward(2000)
        await expect(ada(".hand-list a").first).to_contain_text(f"Round {newest}")
        assert await rounds_listed(ada) == list(range(newest, 0, -1))

    shoes = (await dealer.ask("get_shoes", table=own_table.name, limit=1))["shoes"]
    await expect(ada(".past-shoe h3").first).to_have_text(f"Shoe {shoes[0]['shoe']}")
    await expect(ada(".hand-list .group").last).to_have_text(
        re.compile(f"^Shoe 1 · Uncut · {DATE}$")
    )
    await expect(ada(".hands-sheet > .button")).to_have_count(0)
    assert (await dealer.ask("join", table=own_table.name))["pool"]["spectators"] == 0


@pytest.mark.table(decks=1)
async def test_a_shoes_list_has_its_own_hands_and_back_keeps_your_place(own_table, visit, play):
    dealer = await play(70)
    fifth = (await dealer.ask("get_shoes", table=own_table.name, limit=5))["shoes"][4]
    ada = await visit(own_table.url("history"), **PHONE)

    async def follow(link, heading):
        """Returns the check that the link is back where it was on the screen."""
        await link.evaluate("link => link.scrollIntoView({ block: 'center' })")
        top = (await link.bounding_box())["y"]
        await link.tap()
        await expect(ada("h1")).to_contain_text(heading)

        async def is_back():
            await expect(link).to_be_focused()
            assert (await link.bounding_box())["y"] == pytest.approx(top, abs=2)

        return is_back

    await ada(".hands-sheet > .button").tap()
    at_round = await follow(ada("#round-12"), "Hand")
    await play(3)
    await ada.page.go_back()
    await at_round()

    await ada.button("Past shoes").tap()
    await expect(ada(".past-shoe")).to_have_count(4)
    await ada(".shoes-sheet > .button").tap()
    at_shoe = await follow(ada(f"#shoe-{fifth['shoe']}"), f"Shoe {fifth['shoe']}")
    await expect(ada(".bead .mark")).to_have_count(len(fifth["roads"]["bead"]))
    await expect(ada(".hand-list a")).to_have_count(len(fifth["roads"]["bead"]))
    assert await rounds_listed(ada) == list(
        range(fifth["last_round"], fifth["first_round"] - 1, -1)
    )
    await expect(ada.button("Show older")).to_have_count(0)

    at_hand = await follow(ada(".hand-list a").last, f"Shoe {fifth['shoe']} · Hand 1")
    await expect(ada(".verdict")).to_have_text("Verified")
    await expect(ada("dt:text-is('Seed') + dd")).to_have_text(re.compile("^[0-9a-f]{64}$"))
    await ada.page.get_by_role("link", name="Next round").tap()
    await expect(ada("h1")).to_contain_text("Hand 2")
    for is_back in (at_hand, at_shoe):
        await ada.page.get_by_role("link", name="Back to the history").tap()
        await is_back()


@pytest.mark.table(hands=[BANKER_7_TO_4, PLAYER_NATURAL, PLAYER_NATURAL])
async def test_each_row_has_your_own_stake_and_result_and_nobody_elses(own_table, visit, play):
    for round, stakes in [(1, {"banker": 500, "tie": 100}), (2, {}), (3, {"banker": 2500})]:
        dealer = await play(0)
        await dealer.bet(round, table=own_table.name, **stakes)
        await play(1)
    ada = await visit(own_table.url("history"))
    await expect(ada(".hand-list a")).to_have_count(3)
    await expect(ada(".own")).to_have_count(0)

    await ada.page.goto(own_table.url("history", f"?show=hands#token={dealer.welcome['token']}"))
    await expect(ada("#round-1 .own")).to_have_text("You: Banker $5, Tie $1+$3.75")
    await expect(ada("#round-3 .own")).to_have_text("You: Banker $25−$25")
    await expect(ada(".own")).to_have_count(2)
    await expect(ada(".banner.scripted")).to_be_visible()


@pytest.mark.table(rules="six-deck")
async def test_a_board_of_many_shoes_is_named_for_its_rounds(own_table, visit, play):
    await play(74)
    ada = await visit(own_table.url("history"))
    await expect(ada(".past-shoe h3")).to_have_text(["Rounds 1–72"])
    await expect(ada(".hand-list .group").first).to_have_text(re.compile(f"^{DATE}$"))
    await ada.page.get_by_role("link", name="Show its hands").click()
    for oldest in (40, 7):
        await expect(ada(f"#round-{oldest}")).to_be_attached()
        await ada.button("Show older").click()
    await expect(ada("#round-1")).to_be_attached()
    assert await rounds_listed(ada) == list(range(72, 0, -1))


async def test_a_round_is_found_by_its_number(own_table, visit, play):
    await play(2)
    ada = await visit(own_table.url("history", "?shoe=7"))
    await expect(ada("main")).to_contain_text("There is no record of such a shoe.")
    await ada.page.get_by_role("link", name="History").click()
    for typed, problem in [("1,204", "no record of such a round"), ("-1", "Type a round's number")]:
        await ada("input").fill(typed)
        await ada.button("Go").click()
        await expect(ada(".problem")).to_contain_text(problem)
    await ada("input").fill(" Round ２ ")
    await ada.button("Go").click()
    await expect(ada("h1")).to_have_text("Shoe 1 · Hand 2")

    await ada.page.goto(own_table.url("round", "/99"))
    await ada("input").fill("#1")
    await ada.button("Go").click()
    await expect(ada("h1")).to_have_text("Shoe 1 · Hand 1")


async def test_next_round_is_offered_only_once_there_is_one(own_table, visit, play):
    await play(0)
    await admin(own_table.server, "pause", own_table.name)
    dealer = await play(0)
    await dealer.deal(1, own_table.name)
    ada = await visit("about:blank")
    await ada.page.clock.install()
    await ada.page.goto(own_table.url("round", "/1"))
    await expect(ada(".replay nav")).to_have_text("No later hand yet")

    await admin(own_table.server, "resume", own_table.name)
    await dealer.expect("betting_open", round=2)
    await dealer.deal(2, own_table.name)
    await ada.page.clock.fast_forward(2000)
    await ada.page.get_by_role("link", name="Next round").click()
    await expect(ada("h1")).to_have_text("Shoe 1 · Hand 2")
    await ada.page.get_by_role("link", name="Previous round").click()
    await expect(ada("h1")).to_have_text("Shoe 1 · Hand 1")


@pytest.mark.table(side_bets_until_hand=1)
async def test_a_bet_on_a_closed_side_spot_is_recorded_as_that(own_table, visit, play):
    dealer = await play(1)
    await dealer.bet(2, table=own_table.name, player_pair=500)
    await dealer.bet(2, rev=2, table=own_table.name, player=60_000)
    ada = await visit(own_table.url("round", f"/2#token={dealer.welcome['token']}"))
    await expect(ada(".bets small")).to_have_text(
        ["Refused · Player Pair had closed for this shoe.", "Refused · Each spot takes $1–$500."]
    )


async def test_hands_whose_bets_were_archived_are_still_listed(own_table, visit, play, tmp_path):
    await (await play(54)).bet(55, table=own_table.name, banker=500)
    await play(1)
    await admin(own_table.server, "archive", tmp_path / "old.jsonl.gz", "--keep-days", 0)
    ada = await visit(own_table.url("history"))
    await expect(ada(".hand-list .group").first).to_contain_text("Shoe 1 ·")
    await ada("#round-55").click()
    await expect(ada("main")).to_contain_text("Old rounds may have been archived.")


async def test_the_lobby_and_the_scoreboard_lead_to_the_history(own_table, visit):
    ada = await visit(own_table.server.url)
    listing = ada.page.get_by_role("article", name=own_table.name, exact=True)
    await listing.get_by_role("link", name="History").click()
    await expect(ada.page).to_have_url(own_table.url("history"))
    await ada.page.goto(own_table.url("board"))
    await ada.page.get_by_role("link", name="History").click()
    await expect(ada.page).to_have_url(own_table.url("history"))
