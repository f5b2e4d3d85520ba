"""A player starts a table and runs it."""

import asyncio
from functools import partial

import pytest

from tests.harness.tables import NO_RATE_LIMITS, table
from tests.server.houses import succeeds
from tests.server.parties import Party, id_of, newcomer


@pytest.fixture(scope="module")
def server(serve_module):
    server = serve_module(NO_RATE_LIMITS + table(title="大厅"), "--workers", 2)
    yield server
    assert "The books agree" in succeeds("audit", *server.store_flags)


@pytest.fixture
def start(server, raw):
    return partial(Party.start, server, raw)


async def test_a_table_is_private_titled_and_plays_for_its_own_chips(server, raw, start):
    title = "<b>美的生日</b> 🎂"
    party = await start(title, rules="six-deck", min_bet=1000, starting_balance=5050)
    view = party.owner.snapshot
    assert (view["title"], view["owner"]) == (title, id_of(party.owner))
    assert (view["balance"], view["purse"]) == (5050, party.table)
    assert (view["rules"]["min_bet"], view["rules"]["max_bet"]) == (1000, 25_000)

    stranger = await newcomer(server, raw)
    lobby = await stranger.ask("get_lobby")
    assert ([each["title"] for each in lobby["tables"]], lobby["player_tables"]) == (["大厅"], True)
    for request in ("join", "get_history", "get_standings", "get_odds", "knock", "get_invite"):
        assert (await stranger.ask(request, table=party.table))["code"] == "bad_invite"

    bo = await party.guest()
    [settled] = await party.play((party.owner, {}), (bo, {"tie": 5000}))
    assert settled["purse"] == party.table
    assert (await bo.ask("login", token=bo.welcome["token"]))["balance"] == 100_000
    [listed] = (await bo.ask("get_my_tables"))["tables"]
    assert (listed["title"], listed["owned"], listed["players"]) == (title, False, 2)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"cards": "9H KS 9D KC"}, "no setting 'cards'"),
        ({"deal_when_empty": True}, "no setting"),
        ({"rules": "craps"}, "one of standard"),
        ({"rules": ["ez"]}, "rules must be"),
        ({"betting_seconds": 4.9}, "from 5 to 300"),
        ({"betting_seconds": 301}, "from 5 to 300"),
        ({"card_seconds": -1}, "from 0"),
        ({"min_bet": 150}, "whole dollars"),
        ({"min_bet": True}, "whole dollars"),
        ({"max_bet": 2**53}, "whole dollars"),
        ({"min_bet": 60_000}, "above max_bet"),
        ({"min_bet": 500, "starting_balance": 499}, "above starting_balance"),
    ],
)
async def test_bad_settings_are_named(server, raw, settings, words):
    reply = await (await newcomer(server, raw)).ask("create_table", title="T", settings=settings)
    assert reply["code"] == "bad_settings"
    assert words in reply["message"]


@pytest.mark.parametrize("title", ["", " \u200b", "x" * 61, "a\nb", "\u202eevil"])
async def test_a_title_is_one_visible_line(server, raw, title):
    reply = await (await newcomer(server, raw)).ask("create_table", title=title)
    assert "a title" in reply["message"]


async def test_every_owners_request_is_refused_to_everyone_else(server, raw, start):
    party, other = await start(), await start()
    former, guest, spectator = party.owner, await party.guest(), await raw(server)
    await spectator.watch(party.table, invite=party.invite)
    party.owner = await party.guest("Heir")
    await former.ask("update_table", table=party.table, owner=id_of(party.owner))
    before = await party.ask("get_table")
    assert before["owner"] == id_of(party.owner)

    who = {"player_id": id_of(guest)}
    for request, fields in [
        *(
            ("update_table", {key: True})
            for key in ("locked", "paused", "closed", "new_invite", "drop_tvs")
        ),
        ("update_table", {"title": "Mine"}),
        ("update_table", {"settings": {"min_bet": 1}}),
        ("update_table", {"owner": id_of(guest)}),
        ("update_table", {"bots": 1}),
        ("grant", who | {"amount": 100}),
        ("ban", who),
        ("admit", who),
        *((request, {}) for request in ("new_game", "get_table", "create_tv_code")),
    ]:
        for client in (guest, former, other.owner, spectator):
            anonymous = client is spectator
            reply = await client.ask(request, table=party.table, **fields)
            assert reply["code"] == ("not_logged_in" if anonymous else "not_owner"), request
        assert (await party.owner.ask(request, table="main", **fields))["code"] == "not_owner"
    for client in (guest, former):
        for invite in (None, "out-of-date"):
            reply = await client.ask("get_invite", table=party.table, invite=invite)
            assert reply["code"] == "not_owner"
    for client in (other.owner, spectator):
        assert (await client.ask("get_invite", table=party.table))["code"] == "bad_invite"
    assert await party.ask("get_table") == before | {"id": party.owner.seen[-1]["id"]}


async def test_chips_are_given_and_taken_back_and_told_to_the_table(server, raw, start):
    party = await start(starting_balance=1000)
    bo = await party.guest()
    grant = partial(party.ask, "grant", player_id=id_of(bo))
    await bo.bet(1, table=party.table, banker=300)
    assert (await grant(amount=-701))["code"] == "insufficient_funds"
    assert (await grant(amount=0))["code"] == "bad_message"
    for amount, balance in ((250, 950), (-950, 0)):
        await grant(amount=amount)
        await bo.expect("balance", balance=balance, purse=party.table, amount=amount)
        await party.owner.expect("announcement", what="grant", name="Bo", amount=amount)
    assert (await party.people())["Bo"]["chips"] == 300

    await bo.bet(1, rev=2, table=party.table)
    await grant(amount=-300)
    assert (await bo.ask("rebuy", table=party.table))["balance"] == 1000
    assert (await party.people())["Bo"]["rebuys"] == 1
    outsider = id_of(await newcomer(server, raw))
    assert (await party.ask("grant", player_id=outsider, amount=1))["code"] == "no_such_player"


@pytest.mark.parametrize(
    "marks", [({"id": 70}, {"id": 70}), ({"id": 1, "key": "k"}, {"id": 2, "key": "k"})]
)
async def test_a_request_sent_again_on_a_new_connection_acts_once(server, raw, start, marks):
    party = await start()
    bo, at = await party.guest(), {"table": party.table}
    for request, fields in [
        ("create_table", {"title": "Second"}),
        ("new_game", at),
        ("grant", at | {"player_id": id_of(bo), "amount": 700}),
        ("update_table", at | {"new_invite": True, "owner": id_of(bo)}),
    ]:
        replies = []
        for mark in marks:
            client = await raw(server)
            await client.send("login", token=party.owner.welcome["token"])
            await client.send(request, **fields, **mark)
            replies.append(await client.expect(id=mark["id"]) | {"id": None})
        assert replies[0] == replies[1]
        assert replies[0]["type"] != "error"
    view = await bo.ask("join", **at)
    assert (view["balance"], view["wallet"]) == (100_700, f"{party.table}:2")
    assert [each["what"] for each in bo.seen if "what" in each] == [
        "new_game",
        "grant",
        "invite",
        "owner",
    ]


async def test_a_removed_player_stops_seeing_the_table_but_is_still_paid(server, raw, start):
    party = await start()
    troll, tab = await party.guest("Troll"), await raw(server)
    await tab.sit(party.table, token=troll.welcome["token"])
    await troll.bet(1, table=party.table, tie=500)
    await party.order("ban", player_id=id_of(troll))
    for client in (troll, tab):
        await client.expect("removed", reason="banned")
        client.forget()
    await party.owner.deal(1, party.table)
    await party.owner.expect("betting_open", round=2)

    for request in ("join", "get_history", "get_standings", "knock"):
        assert (await troll.ask(request, table=party.table, invite=party.invite))[
            "code"
        ] == "banned"
    assert not (await tab.ask("get_my_tables"))["tables"]
    assert {each["type"] for each in troll.seen + tab.seen} == {"error", "my_tables"}
    assert (await party.people())["Troll"]["net"] in (-500, 4000)
    assert (await party.ask("ban", player_id=id_of(party.owner)))["code"] == "not_allowed"

    await party.order("admit", player_id=id_of(troll))
    assert await troll.watch(party.table) == 2


async def test_a_new_invite_keeps_the_guests_and_the_tv_and_nobody_else(server, raw, start):
    party = await start()
    bo, lurker, tv = await party.guest(), await raw(server), await raw(server)
    await lurker.watch(party.table, invite=party.invite)
    code = (await party.ask("create_tv_code"))["code"]
    assert (await tv.ask("open_tv", code="AAAAAA"))["code"] == "bad_invite"
    opened = await tv.ask("open_tv", code=f" {code[:3].lower()}-{code[3:]}")
    await tv.watch(opened["table"], invite=opened["invite"])

    await party.order("update_table", new_invite=True)
    await lurker.expect("removed", reason="invite")
    assert (await lurker.ask("join", table=party.table, invite=party.invite))[
        "code"
    ] == "bad_invite"
    await tv.expect("announcement", what="invite")
    party.invite = (await tv.ask("get_invite", table=party.table, invite=opened["invite"]))[
        "invite"
    ]
    await party.guest("Cy")
    await (await raw(server)).sit(party.table, token=bo.welcome["token"])
    forged = id_of(bo) + opened["invite"][16:]
    assert (await lurker.ask("join", table=party.table, invite=forged))["code"] == "bad_invite"

    # A pass is only as welcome as whoever made it.
    await party.order("update_table", owner=id_of(bo))
    await bo.ask("ban", table=party.table, player_id=id_of(party.owner))
    await tv.expect("removed")
    assert (await tv.ask("join", table=party.table, invite=opened["invite"]))[
        "code"
    ] == "bad_invite"


async def test_a_locked_table_seats_its_guests_and_those_who_are_let_in(server, raw, start):
    party = await start()
    bo, at = await party.guest(), {"table": party.table, "invite": party.invite}
    await bo.ask("leave", table=party.table)
    await party.order("update_table", locked=True)
    await bo.watch(party.table)
    assert bo.snapshot["locked"]

    cy = await raw(server)
    await cy.watch(**at)
    cy.welcome = await cy.ask("login", name="Cy")
    for allow in (False, True):
        assert (await cy.ask("join", **at))["code"] == "table_locked"
        await cy.ask("knock", **at)
        await party.owner.expect("knocked", name="Cy")
        assert (await party.people())["Cy"]["knocking"]
        await party.order("admit", player_id=id_of(cy), allow=allow)
        await cy.expect("knock_answered", allowed=allow)
    await cy.expect("announcement", what="admitted")
    assert (await cy.ask("join", **at))["balance"] == 100_000


async def test_settings_wait_for_the_round_and_rounds_keep_two_seconds_apart(start):
    party = await start()
    first = party.owner.snapshot["opened_at"] or party.owner.seen[-1]["opened_at"]
    await party.order("update_table", title="Later", settings={"rules": "ez", "min_bet": 2500})
    await party.owner.expect("announcement", what="title", title="Later")
    await party.play((party.owner, {"banker": 100}))
    opened = await party.owner.expect("betting_open", round=2)
    assert opened["opened_at"] >= first + 2000
    assert "dragon_seven" in opened["spots"]
    assert (await party.owner.bet(2, table=party.table, banker=100))["code"] == "bad_stake"

    await party.order("update_table", paused=True)
    await party.owner.deal(2, party.table)
    await party.owner.expect("table_idle", phase="paused")
    await party.order("update_table", paused=False)
    await party.owner.expect("betting_open", round=3)


async def test_standings_share_ranks_and_a_new_game_empties_them(start):
    party = await start()
    others = [await party.guest(name) for name in ("Bo", "Cy", "Di")]
    stakes = [{"tie": 100}, {"tie": 200}, {"tie": 200}, {"tie": 300}]
    settled = await party.play(*zip([party.owner, *others], stakes, strict=True))
    rows = (await party.ask("get_standings"))["rows"]
    assert [row["rank"] for row in rows] == [1, 2, 2, 4]
    assert [row["net"] for row in rows] == sorted((each["net"] for each in settled), reverse=True)
    page = await party.ask("get_standings", offset=2, limit=5)
    assert (page["total"], page["rows"]) == (4, rows[2:])

    bo = others[0]
    await bo.expect("betting_open", round=2)
    version = (await bo.bet(2, table=party.table, banker=5000))["balance_version"]
    await party.order("new_game")
    assert (await party.ask("get_standings"))["rows"] == []
    await bo.expect("round_void", reason="new_game")
    fresh = await bo.expect("snapshot", wallet=f"{party.table}:2")
    assert (fresh["balance"], fresh["net"], fresh["purse"]) == (100_000, 0, party.table)
    assert fresh["balance_version"] > version + 1


async def test_a_closed_table_keeps_its_history_and_may_be_reopened(server, raw, start, tmp_path):
    party = await start()
    await party.play((party.owner, {"player": 100}))
    await party.order("update_table", closed=True)
    await party.owner.expect("table_closed")
    assert (await party.ask("join"))["code"] == "no_such_table"
    assert (await party.ask("get_round", round=1))["settled"]["stakes"] == {"player": 100}
    assert (await party.owner.ask("get_my_tables"))["tables"][0]["closed"]
    export = "export", server.url, "--table", party.table, "--invite", party.invite
    (tmp_path / "history").write_text(await asyncio.to_thread(succeeds, *export))
    succeeds("verify", tmp_path / "history")

    await party.order("update_table", closed=False)
    party.owner.forget()
    assert await party.owner.watch(party.table) > 1


async def test_bots_come_as_ordered_even_to_a_locked_table(start):
    party = await start()
    await party.order("update_table", locked=True, bots=2)
    await party.owner.expect("pool", players=3)
    assert sum(each["bot"] for each in (await party.people()).values()) == 2
    party.owner.forget()
    await party.order("update_table", bots=0)
    await party.owner.expect("pool", players=1)


async def test_a_repeat_does_not_tell_a_former_owner_the_new_invite(server, raw):
    mei = await newcomer(server, raw)
    made = await mei.ask("create_table", title="T", key="once")
    party = Party(server, raw, mei, made["table"], made["invite"])
    heir = await party.guest()
    await party.order("update_table", owner=id_of(heir))
    party.owner = heir
    await party.order("ban", player_id=id_of(mei))
    await party.order("update_table", new_invite=True)
    assert await mei.ask("create_table", title="T", key="once") | {"id": 0} == made | {"id": 0}


async def test_undoing_a_ban_does_not_make_a_guest_of_a_stranger(server, raw, start):
    party, stranger = await start(), await newcomer(server, raw)
    for request in ("ban", "admit"):
        await party.order(request, player_id=id_of(stranger))
    assert (await party.ask("update_table", owner=id_of(stranger)))["code"] == "no_such_player"
    assert (await stranger.ask("get_my_tables"))["tables"] == []
    assert "knock_answered" not in {message["type"] for message in stranger.seen}
    await stranger.watch(party.table, invite=party.invite)


async def test_new_games_are_limited_since_each_is_kept(start):
    party = await start()
    await party.order("leave")
    await party.order("update_table", closed=True)  # So that no shoe is shuffled.
    for _ in range(30):
        await party.order("new_game")
    assert (await party.ask("new_game"))["code"] == "rate_limited"
    await party.order("update_table", closed=False)
    assert (await party.ask("start_contest", hands=5, chips=10_000))["code"] == "rate_limited"


async def test_dropping_the_tvs_ends_their_passes_and_codes(server, raw, start):
    party, tv = await start(), await raw(server)
    code = (await party.ask("create_tv_code"))["code"]
    await tv.watch(party.table, invite=(await tv.ask("open_tv", code=code))["invite"])
    await party.order("update_table", drop_tvs=True)
    await tv.expect("removed")
    fresh = (await party.ask("create_tv_code"))["code"]
    for typed, reply in ((code, "error"), (fresh, "snapshot")):
        its_pass = (await tv.ask("open_tv", code=typed))["invite"]
        assert (await tv.ask("join", table=party.table, invite=its_pass))["type"] == reply
