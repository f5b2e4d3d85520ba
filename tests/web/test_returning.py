"""Lost connections, second tabs, and ways back to a player."""

import pytest
from playwright.async_api import expect

from tests.web.tables import BANKER_7_TO_4

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.table(hands=[BANKER_7_TO_4] * 3)
async def test_a_returning_player_is_told_what_became_of_their_bets(own_table, visit, relay, raw):
    line = await relay(own_table.server)
    ada = await (await visit(own_table.url(via=line))).sit()
    await ada.bet("banker", chip=100)
    await ada.has_stakes(banker=100)

    line.to_server.clear()
    await ada.bet("tie")
    await expect(ada(".tie.pending")).to_be_visible()
    line.cut()
    elsewhere = await raw(own_table.server)
    await elsewhere.sit(own_table.name, token=await ada.token())
    await elsewhere.deal(1, own_table.name)
    await elsewhere.expect("settled")
    line.to_server.set()

    await expect(ada(".news")).to_have_text(
        "Reconnected. Your last change did not reach the table. "
        "Round 1 ended while you were away. You won $95 · $5 commission."
    )
    await ada.has_stakes()
    await ada.has_balance("$1,095")
    await expect(ada(".verdict")).to_have_text("Verified")
    await elsewhere.deal(2, own_table.name)
    await expect(ada(".notice")).to_have_count(0)


async def test_a_bet_that_an_old_socket_delivers_late_counts_once(own_table, visit, relay, raw):
    line = await relay(own_table.server)
    ada = await (await visit(own_table.url(via=line))).sit()
    late = await raw(own_table.server)
    await late.sit(own_table.name, token=await ada.token())
    line.to_server.clear()
    await ada.bet("tie")
    line.cut()
    await ada.sees_phase("offline")
    line.to_server.set()
    await expect(ada(".news")).to_have_text("Reconnected. Your bets stand: Tie $5.")
    assert (await late.bet(1, table=own_table.name, tie=500))["type"] == "bet_ok"
    await ada.has_stakes(tie=5)
    await ada.has_balance("$995")

    await ada.deal()
    await ada.sees_phase("betting", round=2)
    await expect(ada(".notice")).to_have_count(0)


async def test_a_socket_that_went_silent_is_replaced_when_the_phone_wakes(own_table, visit, relay):
    line = await relay(own_table.server)
    ada = await (await visit(own_table.url(via=line))).sit()
    line.to_browser.clear()
    await ada.bet("player")
    await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await ada.sees_phase("offline")
    line.to_browser.set()
    await expect(ada(".notice")).to_have_text("Reconnected. Your bets stand: Player $5.")
    await ada.has_stakes(player=5)


@pytest.mark.table(hands=[BANKER_7_TO_4])
async def test_two_tabs_stay_in_step_at_a_full_table(own_table, visit, raw):
    others = [await raw(own_table.server) for _ in range(13)]
    for other in others:
        await other.bet(await other.sit(own_table.name, "Bo"), table=own_table.name, tie=50_000)
    first = await visit(own_table.url())
    second = await first.new_tab(own_table.url())
    await expect(second("dialog input")).to_be_visible()
    await first.sit()
    await second.has_balance("$1,000")

    await first.bet("banker", chip=100)
    await second.has_stakes(banker=100)
    await second.bet("tie")
    await first.has_stakes(banker=100, tie=5)
    await first.tap(first.button("Undo"))
    await second.has_stakes(tie=5)
    await first.bet("banker", chip=100)
    await second.has_stakes(banker=100, tie=5)
    await second.deal()
    await expect(first(".deal b")).to_have_text("Ready")
    for other in others:
        await other.ask("ready", table=own_table.name, round=1)
    for tab in (first, second):
        await tab.has_balance("$1,090")


async def test_a_tab_that_newer_ones_displaced_says_so_and_waits(own_table, visit, raw):
    ada = await (await visit(own_table.url())).sit()
    token = await ada.token()
    for _ in range(16):
        await (await raw(own_table.server)).ask("login", token=token)
    await expect(ada(".banner.offline")).to_contain_text("too many tabs or devices")
    await ada.page.evaluate("dispatchEvent(new Event('online'))")
    await ada.button("Play here").click()
    await ada.sees_phase("betting")
    await expect(ada(".banner")).to_have_count(0)


@pytest.mark.table(invite="sesame")
async def test_a_private_table_keeps_its_invite_and_the_recovered_player(own_table, visit, raw):
    token = (await (await raw(own_table.server)).ask("login", name="Ada"))["token"]
    bo = await (await visit(own_table.url(rest="?invite=sesame"))).sit("Bo")
    await bo.page.goto(own_table.url())
    await expect(bo(".plate .name")).to_have_text("Bo")

    await bo.page.evaluate(f"localStorage.removeItem('baccarat.invite.{own_table.name}')")
    await bo.page.goto(own_table.url(rest="#token=mistyped"))
    await expect(bo(".doorway .warning")).to_contain_text("no longer valid")
    await bo.page.goto(own_table.url(rest=f"#token={token}"))
    await bo.button("Switch to Ada").click()
    await bo(".doorway input").fill("sesame")
    await bo.button("Enter").click()
    await expect(bo(".plate .name")).to_have_text("Ada")


async def test_a_recovery_link_signs_in_and_leaves_the_address_bar(own_table, visit, raw):
    url = own_table.url()
    token = (await (await raw(own_table.server)).ask("login", name="Ada"))["token"]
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
    assert await bo.token() == token


async def test_a_name_that_cannot_be_used_is_explained(own_table, visit):
    ada = await visit(own_table.url())
    await ada("dialog input").fill("A" * 40)
    await ada.button("Play").click()
    await expect(ada(".problem")).to_contain_text("at most 32 characters")
    await ada.button("Just watch").click()
    await ada.tap(ada.spot("player"))
    await ada.sit("مريم")
    await expect(ada(".plate .name")).to_have_text("مريم")


async def test_a_link_gives_up_the_seat_and_a_reload_does_not(own_table, visit, relay):
    line = await relay(own_table.server)
    ada = await (await visit(own_table.url(via=line))).sit()
    await ada.page.reload()
    await ada.sees_phase("betting")
    await ada(".top-bar a").click()
    await expect(ada(".listing").first).to_be_visible()
    kinds = [request["type"] for request in line.requests]
    assert [kind for kind in kinds if kind in ("join", "leave")][-3:] == ["join", "join", "leave"]
