"""Contests, as their players, owner and operator meet them."""

import json
import re

import pytest

from tests.harness import stranger
from tests.harness.mosquitto import Mosquitto
from tests.harness.server import CONFIG
from tests.harness.tables import NO_RATE_LIMITS, table
from tests.server.houses import fails, succeeds
from tests.server.parties import Party, id_of, newcomer

PLAYER_WINS = ["9H", "2S", "KD", "3C"]
SCRIPTED = NO_RATE_LIMITS + table("main", cards=PLAYER_WINS * 8)


@pytest.fixture(scope="module")
def server(serve_module):
    return serve_module(NO_RATE_LIMITS + table())


def admin(server, *arguments):
    return succeeds("admin", *server.store_flags, *arguments)


async def seated(server, raw, *names):
    clients = [await raw(server) for _ in names]
    for client, name in zip(clients, names, strict=True):
        await client.sit(name=name)
    return clients


async def play(*bets):
    """One hand at `main`, with each (client, stakes). Returns its round."""
    round = await bets[0][0].watch()
    for client, stakes in bets:
        if stakes:
            assert (await client.bet(round, **stakes))["type"] == "bet_ok"
    for client, _ in bets:
        await client.ask("ready", table="main", round=round)
    await bets[0][0].expect("contest_hand", round=round)
    return round


async def ranking(client, name="main"):
    rows = (await client.ask("get_standings", table=name))["rows"]
    return sorted((row["rank"], row["name"], row["chips"]) for row in rows)


async def test_a_contest_from_its_start_to_its_permanent_result(serve, raw, tmp_path):
    server = serve(SCRIPTED)
    ada, bo, cy, di = await seated(server, raw, "Ada", "Bo", "Cy", "Di")
    admin(server, "start-contest", "main", 3, 100, "--hidden-hands", 1)
    started = await ada.expect("contest_started", hands=3, chips=10000, hidden_hands=1)
    await ada.expect("betting_open", seq=started["seq"] + 1, hands_left=3)
    await ada.expect("snapshot", balance=10000, net=0, rev=0)
    await ada.expect("place", played=0, rank=1, shared_with=3, behind=None, ahead=None)

    [late] = await seated(server, raw, "Late")
    assert (late.snapshot["balance"], late.snapshot.get("place")) == (0, None)
    assert (await late.bet(late.snapshot["round"], player=100))["code"] == "not_allowed"
    # Deal does not wait for someone who only watches.
    rounds = [
        await play(
            (ada, {"player": 2000}), (bo, {"player": 2000}), (cy, {"banker": 10000}), (di, {})
        )
    ]
    await ada.expect("place", played=1, rank=1, chips=12000, shared_with=1, ahead=2000)
    await di.expect("place", played=1, rank=3, behind=2000, ahead=10000, out=False)
    await cy.expect("place", played=1, rank=4, chips=0, out=True)
    for broke in (cy, late):
        assert (await broke.ask("rebuy", table="main"))["code"] == "contest_running"
    assert "contest" in fails("admin", *server.store_flags, "grant", "Cy", "5", "--purse", "main")

    for _ in range(2):
        admin(server, "add-entrant", "main", "Late")
    await late.expect("balance", balance=10000, purse="main")
    await late.expect("place", played=1, rank=3, shared_with=1)
    rounds.append(await play((ada, {}), (bo, {}), (di, {}), (late, {"player": 2000})))
    rounds.append(await play((ada, {"banker": 100}), (bo, {}), (di, {}), (late, {})))
    ended = await ada.expect("contest_ended", played=3, outcome="finished")
    assert ada.seen.index(await ada.expect("settled", round=rounds[2])) < ada.seen.index(ended)
    await ada.expect("table_idle", phase="paused")
    final = [
        (1, "Bo", 12000),
        (1, "Late", 12000),
        (3, "Ada", 11900),
        (4, "Di", 10000),
        (5, "Cy", 0),
    ]
    assert await ranking(ada) == final
    assert "result" in fails("admin", *server.store_flags, "reset-standings", "main", status=2)
    assert re.search(r"3 +\$119 +\w+ +Ada", admin(server, "contest", "main"))

    admin(server, "grant", "Cy", "5", "--purse", "main")
    admin(server, "new-game", "main")
    await ada.expect("snapshot", balance=100000, contest=None, wallet="main:2")
    result = await ada.ask("get_contest", table="main")
    by_hand = {row["name"]: row["by_hand"] for row in result["rows"]}
    assert (by_hand["Ada"], by_hand["Late"]) == ([12000, 12000, 11900], [10000, 12000, 12000])
    assert result["rounds"] == rounds

    export = tmp_path / "export.jsonl"
    export.write_text(succeeds("export", server.url, "--table", "main"))
    assert stranger.verify(export.read_text().splitlines()) == 3
    succeeds("verify", export)

    admin(server, "archive", tmp_path / "old.gz", "--keep-days", 0)
    admin(server, "backup", tmp_path / "backup")
    server.stop()
    admin(server, "restore", tmp_path / "backup", "--replace")
    assert "contests ranked: 1" in succeeds("audit", *server.store_flags)
    kept = await (await raw(server.start())).ask("get_contest", table="main", contest=1)
    assert kept | {"id": 0} == result | {"id": 0}


@pytest.mark.parametrize("outcome", ["ended_early", "abandoned"])
async def test_the_owner_stops_one_early_and_starts_another(server, raw, outcome):
    party = await Party.start(server, raw)
    mei, bo = party.owner, await party.guest()
    assert (await party.ask("end_contest"))["code"] == "no_such_contest"
    for _ in range(2):
        await party.order("start_contest", hands=5, chips=5000, key="once")
    first = (await bo.expect("contest_started", hidden_hands=3))["contest"]
    for type, fields in [
        ("start_contest", {"hands": 2, "chips": 5000}),
        ("grant", {"player_id": id_of(bo), "amount": 100}),
        ("new_game", {}),
        ("update_table", {"settings": {"max_bet": 90000}}),
    ]:
        assert (await party.ask(type, **fields))["code"] == "contest_running"
    for type, fields in [
        ("start_contest", {"hands": 0, "chips": 0}),
        ("end_contest", {}),
        ("add_entrant", {"player_id": id_of(bo)}),
    ]:
        assert (await bo.ask(type, table=party.table, **fields))["code"] == "not_owner"
    await party.order("update_table", settings={"betting_seconds": 200})

    await bo.bet(await bo.watch(party.table), table=party.table, tie=5000)
    await party.order("end_contest", abandon=outcome == "abandoned")
    await bo.expect("settled", void=True, balance=5000)
    await bo.expect("contest_ended", outcome=outcome, played=0)
    assert await ranking(mei, party.table) == [(1, "Bo", 5000), (1, "Mei", 5000)]

    await party.order("start_contest", hands=1, chips=700)
    await bo.expect("contest_started", hidden_hands=1, chips=700)
    assert (await party.ask("get_contest"))["previous"] == first
    assert (await party.ask("get_contest", contest=first))["contest"]["outcome"] == outcome
    assert (await party.ask("get_contest", contest=99))["code"] == "no_such_contest"
    outsider = await newcomer(server, raw)
    assert (await outsider.ask("get_contest", table=party.table))["code"] == "bad_invite"
    await party.order("update_table", closed=True)
    await bo.expect("contest_ended", outcome="abandoned", contest=first + 1)


async def test_the_entrants_are_those_seated_when_a_paused_table_resumes(server, raw):
    party = await Party.start(server, raw, min_bet=500)
    for terms, word in [
        ({"hands": 0, "chips": 500}, "hands"),
        ({"hands": 1001, "chips": 500}, "hands"),
        ({"hands": 1, "chips": 499}, "chips"),
        ({"hands": 1, "chips": 10**14}, "chips"),
        ({"hands": 1, "chips": 500, "hidden_hands": -1}, "hidden_hands"),
    ]:
        refusal = await party.ask("start_contest", **terms)
        assert refusal["code"] == "bad_settings" and refusal["message"].startswith(word)
    gone = await party.guest("Gone")
    await party.order("update_table", paused=True)
    await party.order("start_contest", hands=9, chips=800)
    await party.order("end_contest")
    await party.order("start_contest", hands=2, chips=900)
    await gone.expect("snapshot", balance=900)
    await gone.ask("leave", table=party.table)
    bo, phone = await newcomer(server, raw, "Bo"), await raw(server, "msgpack")
    await phone.ask("login", token=bo.welcome["token"])
    for device in (bo, phone):
        await device.ask("join", table=party.table, invite=party.invite)
    await party.order("update_table", paused=False)
    for device in (bo, phone):
        await device.expect("snapshot", phase="betting", balance=900)
    assert await ranking(bo, party.table) == [(1, "Bo", 900), (1, "Mei", 900)]


async def test_hidden_stakes_reach_nobody_else_until_betting_closes(serve, raw, tmp_path):
    with Mosquitto(tmp_path / "broker") as broker:
        broker.start()
        server = serve(CONFIG, "--mqtt", broker.url)
        mqtt = broker.subscribe()
        mei, rival, ada = await seated(server, raw, "Mei", "Rival", "Ada")
        admin(server, "hand-over", "main", "Mei")
        await mei.ask("start_contest", table="main", hands=1, chips=100000)
        round = (await ada.expect("betting_open", stakes_hidden=True))["round"]
        spectator = await raw(server)
        await spectator.watch()
        others = mei, rival, spectator
        for client in others:
            await client.expect("pool", hidden=True, spectators=1)

        async def all_that_can_be_asked():
            asked = [
                await client.ask(type, table="main", **fields)
                for client in others
                for type, fields in [
                    *((type, {}) for type in ("join", "get_standings", "get_table", "get_contest")),
                    *((type, {}) for type in ("get_results", "get_history", "get_odds", "rebuy")),
                    ("get_round", {"round": round}),
                    ("get_history", {"own": True}),
                    ("get_lobby", {}),
                    ("grant", {"player_id": id_of(ada), "amount": -99000}),
                ]
            ]
            listings = [("table", "main"), ("tables",), ("players",), ("contest", "main")]
            return [reply | {"id": 0, "now": 0} for reply in asked] + [
                sorted(admin(server, *listing, "--json").splitlines()) for listing in listings
            ]

        before = await all_that_can_be_asked()
        assert (await ada.bet(round, banker=37700, tie=4100))["balance"] == 58200
        await ada.ask("ready", table="main", round=round)
        # A new name makes every process read the pool again, so this one is from after the bet.
        for name in ("Ada2", "Ada"):
            await ada.ask("rename", name=name)
            for client in others:
                client.skip_unread()
                while name not in [p["name"] for p in (await client.expect("pool"))["rail"]]:
                    pass
                while name not in [
                    each["name"]
                    for each in (await client.ask("join", table="main"))["leaderboard"]["leaders"]
                ]:
                    await client.expect("leaderboard")
        assert await all_that_can_be_asked() == before
        mqtt.expect("baccarat/tables/main/events", type="betting_open", round=round)
        published = [
            mqtt.documents(f"baccarat/tables/main/{topic}") for topic in ("events", "state")
        ]
        heard = json.dumps([[client.seen for client in others], published])
        secret = r"(?<![\w.])(37700|4100|41800|58200)(\.0)?(?![\w.])"
        assert not re.search(secret, heard + server.get("/metrics")[1])

        for client in (mei, rival):
            await client.ask("ready", table="main", round=round)
        await spectator.expect("pool", totals={"banker": 37700, "tie": 4100})
        assert re.search(secret, json.dumps(spectator.seen))
