"""The menu under a player's name."""

import csv
import io

import pytest
from playwright.async_api import expect

from baccarat_protocol.wire.names import name_tag
from tests.server.parties import ON_DEAL
from tests.web.legibility import small_text
from tests.web.modules import run_module
from tests.web.tables import BANKER_7_TO_4, house
from tests.web.visitor import LAN_SITE, PHONE, on_lan

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUSE = LAN_SITE + house()


async def choose(visitor, item):
    await visitor("button.name").click()
    await visitor(".menu button").filter(has_text=item).click()


async def downloaded(visitor, button):
    async with visitor.page.expect_download() as started:
        await visitor.button(button).click()
    return (await (await started.value).path()).read_text("utf-8-sig")


async def test_a_new_name_shows_in_every_tab_and_namesakes_get_tags(own_table, visit, raw):
    ada = await (await visit(own_table.url())).sit()
    lobby = await ada.new_tab(own_table.server.url)
    bo = await raw(own_table.server)
    await bo.sit(own_table.name, "<b>Bo")
    await expect(ada(".rail .person")).to_have_text("<b>Bo")

    await choose(ada, "Change your name")
    await ada("dialog input").fill("x" * 33)
    await ada.button("Save").click()
    await expect(ada(".problem")).to_contain_text("at most 32 characters")
    await ada("dialog input").fill("<b>bo")
    await ada.button("Save").click()
    await expect(lobby("button.name")).to_have_text("<b>bo")
    tag = f"#{bo.welcome['player_id'][:4]}"
    await expect(ada(".rail .tag")).to_contain_text(tag)
    await expect(ada(".deal")).to_contain_text(tag)
    await expect(ada("button.name .tag")).to_be_visible()


async def test_a_second_device_joins_by_a_link_that_no_server_sees(own_table, visit):
    ada = await (await visit(on_lan(own_table.url()))).sit()
    await choose(ada, "Use another device")
    await expect(ada("dialog .join-code svg")).to_be_visible()
    link = await ada("dialog input").input_value()
    assert link.startswith(f"{on_lan(own_table.url())}#code=")
    await ada.button("Copy link").click()
    await expect(ada.button("Copied")).to_be_visible()

    phone = await visit(link, **PHONE)
    await expect(phone("button.name")).to_have_text("Ada")
    assert (phone.page.url, await phone.token()) == (on_lan(own_table.url()), await ada.token())
    await phone.page.goto(f"{on_lan(own_table.server.url)}/#code={'0' * 48}")
    await expect(phone(".warning")).to_contain_text("That link has expired")
    await expect(phone("button.name")).to_have_text("Ada")


async def test_signing_out_offers_a_way_back_first_and_reaches_every_tab(own_table, visit):
    ada = await (await visit(own_table.url())).sit()
    lobby = await ada.new_tab(own_table.server.url)
    await choose(lobby, "Sign out")
    await expect(lobby.button("Sign out")).to_be_disabled()
    _, link, warning = (await downloaded(lobby, "Save as a file")).split("\n\n")
    assert warning.startswith("Keep it private")
    await lobby(".sign-out input").check()
    await lobby.button("Sign out").click()
    await expect(ada(".plate")).to_have_text("You are watching")
    assert await ada.token() is None

    await ada.page.goto(link)
    await expect(ada("button.name")).to_have_text("Ada")


@pytest.mark.table(hands=[BANKER_7_TO_4] * 4)
async def test_results_have_totals_a_plot_and_every_bet(own_table, visit, raw):
    name, bettor = own_table.name, await raw(own_table.server)
    await bettor.sit(name)
    await bettor.bet(1, table=name, banker=2000, tie=500)
    await bettor.deal(1, name)
    await bettor.expect("betting_open", round=2)
    ada = await visit(own_table.url(rest=f"#token={bettor.welcome['token']}"), **PHONE)
    await choose(ada, "Your results")
    await expect(ada(".totals dd")).to_have_text(["1", "+$14", "+$14"])
    await bettor.bet(2, table=name, player=3000)
    await bettor.deal(2, name)
    await expect(ada(".totals dd")).to_have_text(["2", "−$16", "+$14"])
    await expect(ada(".plot svg")).to_have_accessible_name(
        "From $1,000 to $984. Lowest $984, highest $1,014."
    )
    assert await small_text(ada.page) == []
    _, *rows = csv.reader(io.StringIO(await downloaded(ada, "Download your bets (CSV)")))
    assert [row[1:] for row in rows] == [
        [name, "1", "Banker", "20.00", "39.00", "1.00", "19.00", "1014.00", ""],
        [name, "1", "Tie", "5.00", "0.00", "0.00", "-5.00", "1014.00", ""],
        [name, "2", "Player", "30.00", "0.00", "0.00", "-30.00", "984.00", ""],
    ]

    made = await bettor.ask("create_table", title="<i>美", settings=ON_DEAL)
    await bettor.bet(await bettor.watch(made["table"]), table=made["table"], tie=100)
    await bettor.deal(1, made["table"])
    await bettor.expect("settled", table=made["table"])
    await ada.page.goto(own_table.server.url)
    await choose(ada, "Your results")
    await expect(ada(".menu bdi")).to_have_text(["<i>美", name])
    await ada(".menu button").last.click()
    await expect(ada(".totals dd")).to_have_text(["2", "−$16", "+$14"])


async def test_a_spreadsheet_takes_any_title_as_text():
    payout = {"spot": "tie", "stake": 100, "returned": 0, "commission": 0}
    played = [{"at": 0, "settled": {"round": 1, "balance": 5, "payouts": [payout]}}]
    formulas = ['=SUM(1,"2")', "+1", "-1", "@a", "\t=1", "\uff1d1"]
    files = run_module(
        "menu/csv.js",
        "({ betsAsCsv }, [played, tables]) =>"
        " tables.map((table) => betsAsCsv(played, { table, columns: 'head', spots: {} }))",
        [played, [*formulas, '美, "美"']],
    )
    titles = [list(csv.reader(io.StringIO(each)))[1][1] for each in files]
    assert titles == [*(f"'{each}" for each in formulas), '美, "美"']


async def test_the_browser_and_the_terminal_give_the_same_tags():
    names = ["Ada", "ADA", "\uff21da", "A da\u200d", "Ada\ufe0f\u3164\uffa0\u2800", "Adam", "美"]
    among = {f"3fa{number % 3}{number}000": name for number, name in enumerate(names)}
    tags = run_module(
        "parts/name-tags.js",
        "({ nameTag }, among) => among.map((one) => nameTag(one, among))",
        [{"player_id": who, "name": name} for who, name in among.items()],
    )
    assert tags == [name_tag(who, name, among) for who, name in among.items()]
