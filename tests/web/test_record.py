"""The history panel, the round's page, and private tables."""

import re

import pytest
from playwright.async_api import expect

from tests.web.tables import BANKER_7_TO_4, house, table
from tests.web.visitor import LAN_SITE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house(table())


@pytest.mark.table(hands=[BANKER_7_TO_4], rules="ties-lose")
async def test_a_rounds_page_has_the_cards_the_proof_and_only_your_own_bets(own_table, visit, raw):
    ada = await (await visit(own_table.url())).sit()
    await ada.bet("banker", chip=5)
    await ada.has_stakes(banker=5)
    await ada.bet("banker", chip=1)
    await ada.has_stakes(banker=6)
    # The page itself would not send a bet over the limit.
    program = await raw(own_table.server)
    await program.sit(own_table.name, token=await ada.token())
    await program.bet(1, rev=100, table=own_table.name, banker=50_600)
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

    bo = await (await visit(own_table.url())).sit("Bo")
    await bo.page.goto(ada.page.url)
    await ada.page.go_back()
    await expect(ada("dialog #round-1")).to_be_focused()
    await expect(ada("dialog .own")).to_have_text("You: Banker $6+$5.50")
    await expect(bo("main")).to_contain_text("You made no bet on this round.")
    await bo.page.goto(own_table.url("round", "/99"))
    await expect(bo("main")).to_contain_text("There is no record of such a round.")


@pytest.mark.table(invite="open sesame&")
async def test_a_private_table_asks_for_its_code_and_its_links_carry_it(own_table, visit):
    site, den = on_lan(own_table.server.url), own_table.name
    ada = await visit(site)
    await expect(ada(".listing h2").first).to_have_text("main")
    assert den not in await ada(".listing h2").all_text_contents()
    for path in (f"board/{den}", f"history/{den}", f"round/{den}/1", f"table/{den}"):
        await ada.page.goto(f"{site}/{path}")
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
