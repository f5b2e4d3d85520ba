"""Tables where a person deals real cards and enters them."""

import asyncio
import json

import pytest

from baccarat_client.sdk import RealCards
from baccarat_client.session.public import PublicTable
from baccarat_server.mqtt.topics import Topics
from baccarat_server.table.real_cards import MOST_VOIDS
from tests.harness.server import CONFIG, baccarat
from tests.protocol.dealer import view_after
from tests.protocol.real_vectors import RealDealer
from tests.server.houses import succeeds
from tests.server.parties import Party, id_of
from tests.server.real_tables import PLAYER_NATURAL, SIX_CARDS, RealTable


@pytest.fixture(scope="module")
def server(serve_module):
    return serve_module(f'{CONFIG}[tables.club]\ndealer = "owner"\n')


def heard(client, type):
    return [message for message in client.seen if message["type"] == type]


async def run(*arguments):
    return await asyncio.to_thread(succeeds, *arguments)


async def test_a_hand_is_entered_corrected_confirmed_and_paid(server, raw):
    real = await RealTable.start(server, raw, squeeze=True)
    bo = await real.guest()
    assert (bo.snapshot["phase"], bo.snapshot["rules"]["dealer"]) == ("waiting", "owner")
    round = await real.open()
    assert (await bo.bet(round, table=real.table, banker=1000))["type"] == "bet_ok"
    refused = await real.owner.bet(round, table=real.table, banker=1000)
    assert (refused["code"], refused["message"]) == ("not_allowed", "whoever deals does not bet")
    assert await real.refusal("enter_card", round=round, index=0, card="9H") == "out_of_turn"

    await real.enter(round, ("AH", "2S", "9D", "3C"))
    assert (await bo.bet(round, 2, real.table, player=100))["code"] == "betting_closed"
    assert await real.refusal("confirm_hand", round=round) == "out_of_turn"
    for index, card in enumerate(SIX_CARDS):
        await real.order("enter_card", round=round, index=index, card=card)
    correction = (await bo.expect("card_corrected"))["correction"]
    assert (correction["index"], correction["withdrawn"]) == (2, ["9D", "3C"])
    assert tuple(each["card"] for each in (await real.view())["cards"]) == SIX_CARDS

    await real.order("confirm_hand", round=round)
    [result] = heard(real.owner, "result")
    assert (await real.people())["Bo"]["chips"] == 100_950
    assert (result["winner"], result["entered_by"]["name"]) == ("banker", "Mei")
    assert (await bo.expect("settled"))["returned"] == 1950
    record = await bo.ask("get_round", table=real.table, round=round)
    assert record["outcome"]["corrections"] == [correction]
    assert not record["shoe_started"]["commitment"]
    odds = await bo.ask("get_odds", table=real.table)
    assert odds["live"] != odds["fresh"]


async def test_a_step_sent_twice_acts_once_and_a_wrong_one_changes_nothing(server, raw):
    real = await RealTable.start(server, raw, rules="six-deck")
    for step in ("close_betting", "confirm_hand", "void_hand"):
        assert await real.refusal(step, round=0) == "out_of_turn"
    round = await real.open()
    assert await real.refusal("open_betting") is None
    assert await real.refusal("new_shoe") == "out_of_turn"
    await real.enter(round, ())
    taps = [real.owner.send("enter_card", table=real.table, round=round, index=0, card="9h")]
    taps += [real.owner.send("enter_card", table=real.table, round=round, index=0, card="9H")]
    await asyncio.gather(*taps)
    assert len((await real.view())["cards"]) == 1
    await real.enter(round, PLAYER_NATURAL)
    for fields, code in [
        ({"index": 4, "card": "5S"}, "out_of_turn"),
        ({"index": 5, "card": "5S"}, "out_of_turn"),
        ({"index": -1, "card": "5S"}, "out_of_turn"),
        ({"index": 1, "card": "1S"}, "bad_card"),
        ({"index": 1, "card": "5S", "round": round + 1}, "out_of_turn"),
    ]:
        assert await real.refusal("enter_card", **{"round": round} | fields) == code
    assert await real.refusal("open_betting") == "out_of_turn"

    await real.order("enter_card", round=round, index=3, card="4C", key="first")
    await real.order("enter_card", round=round, index=3, card="5C")
    assert await real.refusal("enter_card", round=round, index=3, card="4C", key="first") is None
    await real.order("confirm_hand", round=round)
    assert await real.refusal("confirm_hand", round=round) is None
    assert await real.refusal("void_hand", round=round) == "out_of_turn"
    assert await real.refusal("enter_card", round=round, index=3, card="6C") == "out_of_turn"
    view = await real.view()
    assert (view["shoe"], view["counts"]["player"], len(view["cards"])) == (2, 1, 4)


async def test_the_record_keeps_voids_and_corrections_and_nothing_calls_it_verified(
    server, raw, tmp_path
):
    real = await RealTable.start(server, raw)
    bo = await real.guest()
    await real.order("new_shoe", burn="AS")
    assert await real.refusal("new_shoe", burn="AS") is None
    await real.finish(await real.open(), ("AS",) * 6)
    round = await real.open()
    await bo.bet(round, table=real.table, tie=500)
    await real.enter(round, ("AS",))
    assert await real.refusal("enter_card", round=round, index=1, card="AS") == "bad_card"
    await real.order("enter_card", round=round, index=0, card="2S")
    await real.order("void_hand", round=round)
    assert await real.refusal("void_hand", round=round) is None
    assert (await bo.expect("settled", void=True))["balance"] == 100_000
    await real.finish(await real.open())
    assert (await real.ask("get_round", round=3))["outcome"]["hand"] == 2
    await real.order("new_shoe")
    assert not (await real.view())["roads"]["bead"]
    [past] = (await real.ask("get_shoes"))["shoes"]
    assert (past["first_round"], past["last_round"]) == (1, 3)

    link = f"{server.url}/table/{real.table}?invite={real.invite}"
    export = await run("export", link)
    [void] = (json.loads(line) for line in export.splitlines() if "round_void" in line)
    assert (void["reason"], void["cards"], len(void["corrections"])) == ("misdeal", ["2S"], 1)
    report = await asyncio.to_thread(baccarat, "verify", "-", input=export)
    assert (report.returncode, report.stdout) == (1, "")
    assert "a person entered the cards of 2 hands" in report.stderr
    assert "1 correction and 1 void round" in report.stderr
    without_void = "\n".join(line for line in export.splitlines() if "round_void" not in line)
    report = await asyncio.to_thread(baccarat, "verify", "-", input=without_void)
    assert "round 2 should come here" in report.stderr
    assert (await run("export", link, "--csv")).count("a person entered the cards") == 2
    (tmp_path / "export").write_text(export)
    replay = await run("simulate", "flat", "--replay", tmp_path / "export", "--workers", 1)
    assert "2 hands in 1 shoe" in replay
    assert "entered by a person" in replay
    await run("audit", *server.store_flags)


async def test_the_dealing_passes_only_to_a_guest_with_no_stakes(server, raw):
    real = await RealTable.start(server, raw)
    bo, cy = await real.guest(), await real.guest("Cy")
    assert (await bo.ask("open_betting", table=real.table))["code"] == "not_owner"
    round = await real.open()
    await bo.bet(round, table=real.table, player=100)
    assert await real.refusal("update_table", dealer_id=id_of(bo)) == "not_allowed"
    assert await real.refusal("update_table", owner=id_of(bo)) == "not_allowed"
    assert await real.refusal("update_table", dealer_id="nobody") == "no_such_player"
    await real.order("update_table", dealer_id=id_of(cy))
    assert (await bo.expect("announcement", what="dealer"))["dealer_id"] == id_of(cy)
    assert await real.refusal("close_betting", round=round) == "not_owner"
    assert (await cy.bet(round, table=real.table, player=100))["code"] == "not_allowed"
    assert (await real.owner.bet(round, table=real.table, player=100))["type"] == "bet_ok"
    for player in (bo, real.owner):
        await player.ask("ready", table=real.table, round=round)
    await cy.expect("betting_closed")

    await real.order("ban", player_id=id_of(cy))
    assert "dealer_id" not in await real.view()
    assert await real.refusal("void_hand", round=round) == "not_allowed"
    await real.order("new_game")
    assert (await bo.expect("round_void"))["reason"] == "new_game"


async def test_a_hand_that_is_left_is_refunded_and_so_is_one_at_a_closing_table(server, raw):
    real = await RealTable.start(server, raw, abandon_seconds=5)
    bo = await real.guest()
    round = await real.open()
    await bo.bet(round, table=real.table, player=700)
    await real.enter(round, ("9H",))
    await real.order("update_table", settings={"abandon_seconds": 3600})
    assert (await bo.expect("round_void"))["reason"] == "abandoned"
    assert (await bo.expect("settled"))["returned"] == 700

    await real.order("update_table", paused=True)
    await bo.expect("table_idle", phase="paused")
    assert await real.refusal("open_betting") == "out_of_turn"
    await real.order("update_table", paused=False)
    round = await real.open()
    await bo.bet(round, table=real.table, player=300)
    await real.enter(round, ())
    await real.order("update_table", closed=True)
    assert (await bo.expect("settled", round=round))["returned"] == 300
    await bo.expect("table_closed")
    assert (await real.ask("open_betting"))["code"] == "out_of_turn"


async def test_a_contest_counts_confirmed_hands_and_leaves_the_dealer_out(server, raw):
    real = await RealTable.start(server, raw)
    await real.order("start_contest", hands=1, chips=5000)
    assert await real.refusal("open_betting") == "out_of_turn"
    bo = await real.guest()
    await real.order("void_hand", round=await real.open())
    assert not any(each.get("balance") == 5000 for each in real.owner.seen)
    round = await real.open()
    await bo.bet(round, table=real.table, player=1000)
    await real.finish(round)
    assert (await bo.expect("contest_ended"))["outcome"] == "finished"
    rows = (await real.ask("get_standings"))["rows"]
    assert [(row["name"], row["chips"]) for row in rows] == [("Bo", 6000)]
    assert await real.refusal("open_betting") == "out_of_turn"
    await real.order("new_game")
    assert await real.open() == round + 1


async def test_a_table_changes_dealer_between_rounds_and_deals_with_nobody_there(server, raw):
    party = await Party.start(server, raw)
    assert "dealer" not in party.owner.snapshot["rules"]
    assert (await party.ask("open_betting"))["code"] == "out_of_turn"
    assert (await party.ask("update_table", settings={"dealer": "me"}))["code"] == "bad_settings"
    await party.order("update_table", settings={"dealer": "owner"})
    await party.play((party.owner, {"banker": 100}))
    await party.order("leave")
    await party.order("open_betting")
    real = RealTable(*vars(party).values())
    await real.finish(2)
    await real.order("update_table", settings={"dealer": "server"})
    assert await party.owner.watch(party.table) == 3
    export = await run("export", f"{server.url}/table/{real.table}?invite={real.invite}")
    report = await asyncio.to_thread(baccarat, "verify", "-", input=export)
    assert "The proofs hold for the 1 hand that the server dealt" in report.stderr


def test_void_rounds_cannot_make_a_shoe_too_long_to_archive():
    dealer = RealDealer()
    for round in range(4, 3 + MOST_VOIDS):
        dealer.misdeal(round)
    assert view_after(dealer.events).shoe == 2
    dealer.misdeal(3 + MOST_VOIDS)
    assert view_after(dealer.events).shoe == 3


async def test_a_restore_refunds_the_hand_in_play_and_the_dealer_goes_on(
    serve, start_redis, raw, tmp_path
):
    first, second, backup = start_redis(), start_redis(), tmp_path / "backup"
    real = await RealTable.start(serve(redis=first.url), raw)
    bo = await real.guest()
    await bo.bet(await real.open(), table=real.table, player=500)
    await real.enter(1, ("9H",))
    await run("admin", "backup", backup, "--redis", first.url)
    await run("admin", "restore", backup, "--redis", second.url)
    token, real.owner = real.owner.welcome["token"], await raw(serve(redis=second.url))
    await real.owner.ask("login", token=token)
    await real.finish(await real.open())
    assert (await real.people())["Bo"]["chips"] == 100_000
    await real.order("new_shoe")
    await run("admin", "archive", tmp_path / "old", "--keep-days", 0, "--redis", second.url)
    await run("audit", "--redis", second.url)


def test_a_sign_is_told_that_a_person_entered_the_cards():
    view, topics = view_after(RealDealer().events), Topics("baccarat")
    for message in (topics.state(view), topics.roads(view)):
        assert json.loads(message.payload)["real_cards"] is True


def test_the_sdk_says_once_that_the_cards_are_real_and_verifies_no_hand():
    first, *events = RealDealer().events
    table = PublicTable(view_after([first]))
    verdicts = [table.start_over(table.view), *map(table.advance, events)]
    assert list(filter(None, verdicts)) == [RealCards("main")]


async def test_the_operator_gives_a_configured_table_its_dealer_and_its_own_chips(server, raw):
    ada, bo = await raw(server), await raw(server)
    for client in (ada, bo):
        client.welcome = await client.ask("login", name="Ada")
        await client.ask("join", table="club")
    assert (await ada.ask("open_betting", table="club"))["code"] == "not_owner"
    await run("admin", "hand-over", "club", id_of(ada), *server.store_flags)
    await run("admin", "pass-dealing", "club", id_of(bo), *server.store_flags)
    assert (await bo.ask("open_betting", table="club"))["type"] == "ok"
    await ada.expect("betting_open")
    assert (await ada.bet(1, table="club", tie=100))["purse"] == "club"
    assert "real-cards" in await run("admin", "tables", *server.store_flags)
