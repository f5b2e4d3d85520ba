"""The history panel, past shoes, the round's page, and private tables."""

import re

import pytest
from playwright.async_api import expect

from tests.web.tables import BANKER_7_TO_4, house, play_hands, table

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_rounds_page_has_the_cards_the_proof_and_only_your_own_bets(serve, visit):
    server = serve(house(table(hands=[BANKER_7_TO_4], rules="ties-lose")))
    ada = await (await visit(f"{server.url}/table/main")).sit()
    await ada.bet("banker", chip=5)
    await ada.bet("banker", chip=1)
    await ada.bet("banker", chip=500)
    await expect(ada(".notice.refusal")).to_be_visible()
    await ada.deal()
    await ada.sees_phase("betting", round=2)
    await ada.button("History").click()
    await ada(".hand-list a").click()

    await expect(ada(".steps li")).to_have_text(
        [
            "2First card to Player",
            "KFirst card to Banker",
            "3Second card to Player",
            "7Second card to Banker",
            "9Player draws on 5",
            "Banker stands on 7 against a third card of 9",
        ]
    )
    time = r"\d\d:\d\d:\d\d\.\d\d\d"
    await expect(ada(".bets tr:has(td)")).to_have_text(
        [
            re.compile(rf"Banker \$5Accepted{time}\$995"),
            re.compile(rf"Banker \$6Accepted{time}\$994"),
            re.compile(rf"Banker \$506Refused · Each spot takes \$1–\$500.{time}\$994"),
        ]
    )
    await expect(ada(".payouts td")).to_have_text(["$6", "+$6", "−$0.50", "= $11.50"])
    await expect(ada(".bottom-line")).to_contain_text("$1,005.50")
    await expect(ada(".rules-card")).to_contain_text("bets LOSE")
    await expect(ada(".verdict")).to_have_text("Verified")
    await expect(ada(".banner.scripted")).to_be_visible()

    bo = await (await visit(f"{server.url}/table/main")).sit("Bo")
    await bo.page.goto(ada.page.url)
    await expect(bo("main")).to_contain_text("You made no bet on this round.")
    await bo.page.goto(f"{server.url}/round/main/99")
    await expect(bo("main")).to_contain_text("There is no record of such a round.")


async def test_past_shoes_are_browsed_with_their_roads(serve, visit, raw):
    server = serve(house(table(decks=1)))
    dealer = await raw(server)
    await play_hands(dealer, await dealer.sit(), 60)
    shoes = (await dealer.ask("get_shoes", table="main", limit=10))["shoes"]
    ada = await visit(f"{server.url}/history/main")

    await expect(ada(".hand-list a").first).to_contain_text("Round 60")
    await ada(".hands-sheet > .button").click()
    await expect(ada(".hand-list a").nth(45)).to_contain_text("Round 15")
    await expect(ada(".past-shoe")).to_have_count(4)
    await ada.button("Show older").first.click()
    fifth, last = ada(".past-shoe").nth(4), shoes[4]["last_round"]
    await expect(fifth.locator(".bead .mark")).to_have_count(len(shoes[4]["roads"]["bead"]))
    await fifth.get_by_role("button").click()
    await ada(".hand-list li:first-child").filter(has_text=f"Round {last}").click()
    await expect(ada(".verdict")).to_have_text("Verified")
    await expect(ada(".hashes dd").last).to_have_text(re.compile("^[0-9a-f]{64}$"))


async def test_a_private_table_asks_for_its_code_and_its_links_carry_it(serve, visit):
    server = serve(house(table(), table("den", invite="open sesame&")))
    ada = await visit(server.url)
    await expect(ada(".listing h2")).to_have_text(["main"])
    for path in ("board/den", "history/den", "round/den/1", "table/den"):
        await ada.page.goto(f"{server.url}/{path}")
        await expect(ada("h2")).to_have_text("This table is private")

    for code, outcome in [("guess", ".problem"), (" open sesame& ", "dialog")]:
        await ada("input").fill(code)
        await ada.button("Enter").click()
        await expect(ada(outcome)).to_be_visible()
    await ada.sit()
    await ada.deal()
    await ada.sees_phase("betting", round=2)
    await ada.button("Invite").click()
    friend = await visit(await ada(".join-code a").get_attribute("href"))
    await friend.sit("Bo")
    await friend.button("History").click()
    await friend(".hand-list a").click()
    await expect(friend(".verdict")).to_have_text("Verified")


async def test_a_visitor_locked_out_for_wrong_codes_is_told_to_wait(serve, visit):
    server = serve(f"[limits]\ninvite_guesses_per_minute = 1\n{table(invite='open sesame')}")
    ada = await visit(f"{server.url}/table/main?invite=guess")
    await expect(ada(".problem")).to_have_text("That code is not right.")
    await ada.page.reload()
    await expect(ada(".problem")).to_contain_text("Too many wrong codes")
