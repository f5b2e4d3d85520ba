"""`baccarat admin` on tables and players."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from baccarat_server.maintenance import roster
from baccarat_server.maintenance.access import open_existing
from tests.harness.programs import wait_until
from tests.harness.server import CONFIG, ON_DEAL, baccarat
from tests.server.houses import TWO_TABLES, fails, listed, succeeds

KICKED = 4001


async def closing_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        await client.expect("nothing")
    return closed.value.rcvd.code


async def test_tables_are_listed_in_the_order_of_the_config(serve, raw):
    server = serve(f'{TWO_TABLES}[tables.den]\ninvite = "sesame"\nrules = "ez"\n')
    await (await raw(server)).sit()
    lines = succeeds("admin", *server.store_flags, "tables").splitlines()
    assert [line.split() for line in lines[1:]] == [
        ["main", "standard", "betting", "1", "1", "1", "1", "0", "-", "main"],
        ["lesson", "standard", "waiting", "0", "1", "0", "0", "0", "scripted", "lesson"],
        ["den", "ez", "waiting", "0", "1", "0", "0", "0", "private", "den"],
    ]
    assert "the house has main, lesson, den" in fails(
        "admin", "pause", "mian", *server.store_flags, status=2
    )


async def test_players_are_listed_with_their_money_and_no_secret(serve, raw):
    server = serve()
    ada, bo = await raw(server), await raw(server)
    await ada.bet(await ada.sit(), banker=2500)
    await bo.sit(name="Bo")
    await bo.socket.close()
    wait_until(lambda: len(listed("players", "--online", *server.store_flags)) == 1, "Bo to go")
    everyone = listed("players", *server.store_flags)
    assert [(p["name"], p["balance"], p["staked"]) for p in everyone] == [
        ("Ada", 97_500, 2500),
        ("Bo", 100_000, 0),
    ]
    assert not any("token" in player for player in everyone)
    assert [p["name"] for p in listed("players", "--name", "AD", *server.store_flags)] == ["Ada"]
    [_, line] = succeeds("admin", "players", "--online", *server.store_flags).splitlines()
    assert re.fullmatch(rf"{ada.welcome['player_id']} +\$975 +\$25 .* online +Ada", line)


async def test_a_name_stays_text_and_cannot_stand_in_for_another_player(serve, raw):
    server = serve()
    ids = {}
    for name in ("Ada", "ada", "[red]A\u200fda\u200b", "小明"):
        ids[name] = (await (await raw(server)).ask("login", name=name))["player_id"]
    await (await raw(server)).ask("login", name=ids["Ada"])

    listing = succeeds("admin", "players", *server.store_flags)
    assert r"[red]A\u200fda\u200b" in listing
    assert "小明" in listing
    assert succeeds("admin", "players", "--json", *server.store_flags).isascii()
    refusal = fails("admin", "kick", "Ada", *server.store_flags, status=2)
    assert ids["Ada"] in refusal
    assert ids["ada"] in refusal
    assert "no player has" in fails("admin", "kick", "Ad", *server.store_flags, status=2)
    assert '("Ada")' in succeeds("admin", "kick", ids["Ada"], *server.store_flags)
    kicked = [p["player_id"] for p in listed("players", *server.store_flags) if p["kicked"]]
    assert kicked == [ids["Ada"]]


async def test_a_pause_waits_for_the_round_in_play_and_outlasts_a_restart(serve, raw):
    server = serve()
    ada = await raw(server)
    await ada.sit()
    succeeds("admin", "pause", "main", *server.store_flags)
    assert "pausing" in succeeds("admin", "tables", *server.store_flags)
    assert (await ada.bet(1, banker=100))["type"] == "bet_ok"
    await ada.deal(1)
    await ada.expect("table_idle", phase="paused")
    assert "settled" in [message["type"] for message in ada.seen]

    server.stop()
    watcher = await raw(server.start())
    assert (await watcher.ask("join", table="main"))["phase"] == "paused"
    succeeds("admin", "resume", "main", *server.store_flags)
    await watcher.expect("betting_open", round=2)


async def test_ending_a_shoe_waits_for_the_round_and_ends_only_that_shoe(serve, raw):
    server = serve()
    ada = await raw(server)
    await ada.sit()
    assert "Shoe 1 at main" in succeeds("admin", "end-shoe", "main", *server.store_flags)
    assert (await ada.deal(1))["shoe"] == 1
    await ada.expect("shoe_ended", shoe=1, hands=1, reason="ended_by_host")
    for number in (2, 3):
        await ada.expect("betting_open", round=number)
        assert (await ada.deal(number))["shoe"] == 2


async def test_a_grant_reaches_the_player_and_the_ledger(serve, raw):
    server = serve(TWO_TABLES)
    ada = await raw(server)
    await ada.sit()
    grant = ("admin", *server.store_flags, "grant", "ada")
    assert "now has $2,250.50" in succeeds(*grant, "$1,250.50")
    news = await ada.expect("balance", balance=225_050)
    assert news["balance_version"] > ada.welcome["balance_version"]

    assert "has not sat at this table" in fails(*grant, "5", "--purse", "lesson")
    assert "no chips of its own" in fails(*grant, "5", "--purse", "main", status=2)
    await ada.watch("lesson")
    succeeds(*grant, "5", "--purse", "lesson")
    await ada.expect("balance", balance=100_500, purse="lesson")

    server.stop()
    assert "now has $2,250.51" in succeeds(*grant, "0.01")
    assert "Ledger entries: 5;" in succeeds("audit", *server.store_flags)


@pytest.mark.parametrize("amount", ["0", "-5", "1.005", "1,5", "1e3", "nan", "", "1000000001"])
def test_a_grant_takes_only_a_plain_positive_amount(amount):
    done = baccarat("admin", "grant", "Ada", amount)
    assert done.returncode == 2
    assert "is not an amount of dollars" in done.stderr


async def test_scripts_that_are_sent_twice_act_once(serve, raw, monkeypatch):
    server = serve()
    ada = (await (await raw(server)).ask("login", name="Ada"))["player_id"]
    async with open_existing(server.data) as store:
        script = store.players.script

        def twice(*call, **named):
            script(*call, **named)
            return script(*call, **named)

        monkeypatch.setattr(store.players, "script", twice)
        assert await roster.grant(store, ada, 700) == 100_700
        await roster.rekey(store, ada, "digest")
        assert await store.reads.command("HKEYS", store.key("tokens")) == [b"digest"]
        with pytest.raises(roster.BaccaratError, match="cannot take a balance above"):
            await roster.grant(store, ada, roster.MOST_AFTER_GRANT)


async def test_a_kick_closes_every_tab_and_leaves_accepted_stakes_to_be_settled(serve, raw):
    server = serve()
    ada, other_tab, bo = [await raw(server) for _ in range(3)]
    await ada.bet(await ada.sit(), banker=1000)
    await other_tab.ask("login", token=ada.welcome["token"])
    await bo.sit(name="Bo")
    for _ in range(2):
        succeeds("admin", "kick", "Ada", *server.store_flags)
    assert [await closing_code(ada), await closing_code(other_tab)] == [KICKED, KICKED]
    again = await (await raw(server)).ask("login", token=ada.welcome["token"])
    assert again["code"] == "bad_token"
    await bo.deal(1)
    await bo.expect("betting_open", round=2)
    assert "positions settled: 1; in play: 0" in succeeds("audit", *server.store_flags)


async def test_recovery_prints_a_link_with_the_only_token_that_works(serve, raw):
    server = serve(f'[tables.den]\ninvite = "sesame"\n{ON_DEAL}{CONFIG}')
    lost = await raw(server)
    await lost.bet(await lost.sit(), banker=1000)
    recover = ("admin", "recover", "Ada", *server.store_flags)
    first = re.fullmatch(rf"{server.url}/table/main#token=([\w-]+)\n", succeeds(*recover))[1]
    assert await closing_code(lost) == KICKED

    fails(*recover, "--table", "nowhere", status=2)
    found = await raw(server)
    await found.sit(token=first)
    assert found.welcome["player_id"] == lost.welcome["player_id"]
    assert found.snapshot["stakes"] == {"banker": 1000}

    succeeds("admin", "kick", "Ada", *server.store_flags)
    done = baccarat(*recover, "--table", "den", "--url", server.url + "/")
    link, _, second = done.stdout.strip().partition("#token=")
    assert link == f"{server.url}/table/den"
    for token, reply in ((lost.welcome["token"], "error"), (first, "error"), (second, "welcome")):
        assert (await (await raw(server)).ask("login", token=token))["type"] == reply
    assert await (await raw(server)).sit("den", token=second) == 1
