"""What the release stored opens whole today: its data folder, backup, archive and exports."""

import gzip
import json

import pytest

from baccarat_server.redis_link.house import FORMAT
from tests.harness import stranger
from tests.harness.server import Server
from tests.release.left_behind import (
    BETTING,
    CONFIG,
    INVITE,
    LAST_ROUND,
    STAKES,
    STALLED,
    as_released,
    by_name,
    export_flags,
    read_lines,
    read_records,
    run_and_kill,
)
from tests.server.houses import listed, succeeds

# Of a snapshot, these change with time and company. The rest is the table and the player's own.
PASSING = ("id", "now", "pool", "ready")
MONEY = ("balance", "balance_version")


@pytest.fixture(scope="module")
def left(release, tmp_path_factory):
    return run_and_kill(release, tmp_path_factory.mktemp("release"))


@pytest.fixture
def unstarted(tmp_path):
    server = Server(tmp_path / "today", CONFIG)
    yield server
    server.close()
    assert "Traceback" not in server.log, server.log


def assert_kept(new, old):
    assert as_released(new, old) == old


def without(fields, record):
    return {key: value for key, value in record.items() if key not in fields}


async def come_back(raw, server, left):
    """Ada and Bo, logged in with their old tokens. The kicked player's is still refused."""
    clients = [await raw(server) for _ in left.tokens]
    ada, bo, kicked = [
        await client.ask("login", token=token)
        for client, token in zip(clients, left.tokens.values(), strict=True)
    ]
    assert [ada["player_id"], bo["player_id"]] == [each["player_id"] for each in left.players[:2]]
    assert kicked["code"] == "bad_token"
    return clients[:2]


async def reach_betting(client, name, after):
    """Sit until the table takes bets on a later round than `after`, and return the snapshot."""
    while True:
        view = await client.ask("join", table=name, invite=INVITE)
        if view["phase"] == "betting" and view["round"] > after:
            return view
        await client.expect(table=name)


async def assert_past_is_kept(ada, left):
    for name, old in left.records.items():
        new = await read_records(ada, name)
        assert new["archived"] == old["archived"] == "no_such_round"
        assert_kept(without(["shoe_ended"], new["round"]), without(["shoe_ended"], old["round"]))
        assert_kept(new["history"][: len(old["history"])], old["history"])


async def assert_paid_once(clients, server, left):
    """Each balance is the old one, and what came back from each stake that was still out."""
    unpaid = {"Ada": ("main", "club", "dealing", "unpaid")}
    unpaid["Bo"] = (*unpaid["Ada"], "half-paid")
    players = by_name(listed("players", *server.store_flags))
    for client, old, new in zip(clients, left.players, players, strict=False):
        stakes, returned = STAKES[old["name"]], 0
        for name in unpaid[old["name"]]:
            record = await client.ask("get_round", table=name, round=LAST_ROUND, invite=INVITE)
            assert record["settled"]["stakes"] == stakes
            returned += record["settled"]["returned"]
        assert old["staked"] == sum(stakes.values()) * len(unpaid[old["name"]])
        assert (new["balance"], new["staked"]) == (old["balance"] + returned, 0)
    assert "in play: 0" in succeeds("audit", *server.store_flags)


def test_the_kill_found_a_table_in_each_phase(left):
    phases = {each["table"]: each["phase"] for each in left.tables}
    assert phases == {
        **dict.fromkeys(BETTING, "betting"),
        **dict.fromkeys(STALLED, "result"),
        **{name: name for name in ("dealing", "paused", "waiting")},
    }
    assert "archived" in left.audit
    assert "in play: 11" in left.audit


def test_commands_read_its_data_folder_before_any_server_has_started(left, tmp_path):
    where = ("--data", left.copy_data(tmp_path / "data"))
    assert succeeds("audit", *where) == left.audit
    offline = [{**player, "online": False} for player in left.players]
    players = by_name(listed("players", *where))
    assert_kept([{**player, "online": False} for player in players], offline)
    succeeds("admin", "backup", tmp_path / "backup", *where)
    succeeds("admin", "restore", tmp_path / "backup", "--data", tmp_path / "restored")
    assert succeeds("audit", "--data", tmp_path / "restored") == left.audit


async def test_its_killed_data_folder_plays_on_from_every_phase(left, unstarted, raw, tmp_path):
    left.copy_data(unstarted.data)
    server = unstarted.start()
    clients = ada, bo = await come_back(raw, server, left)
    assert (await ada.ask("join", table="club"))["code"] == "bad_invite"
    for name in (*BETTING, "paused"):
        view = await ada.ask("join", table=name, invite=INVITE)
        # The stalled tables are paying into the house's balance meanwhile.
        passing = PASSING if name == "lesson" else PASSING + MONEY
        assert_kept(without(passing, view), without(passing, left.views[name]))
    await assert_past_is_kept(ada, left)

    for name in BETTING:
        resent = await ada.bet(LAST_ROUND, 1, name, **STAKES["Ada"])
        assert resent["type"] == "bet_ok"
        # Bo's seat is kept for a while after the kill, and Deal would wait for it.
        await bo.ask("join", table=name, invite=INVITE)
        await bo.ask("leave", table=name)
        await ada.deal(LAST_ROUND, name)
    for name in BETTING + STALLED:
        view, old = await reach_betting(ada, name, after=LAST_ROUND), left.views[name]
        assert (view["round"], view["result"]["shoe"]) == (LAST_ROUND + 1, old["shoe"])
    dealt = (await ada.ask("join", table="dealing"))["result"]
    shown = [card["card"] for card in left.views["dealing"]["cards"]]
    assert [dealt["player_cards"][0], dealt["banker_cards"][0]] == shown
    assert (await bo.ask("join", table="lesson"))["balance"] == 100_000 - 4 * 2000
    assert await ada.watch("waiting") == LAST_ROUND
    await assert_paid_once(clients, server, left)

    # Its seed shows that the shoe that went on is the one that the release committed to.
    succeeds("admin", "end-shoe", "main", *server.store_flags)
    await ada.deal(LAST_ROUND + 1)
    await ada.expect("shoe_ended", table="main", shoe=left.views["main"]["shoe"])
    export = tmp_path / "export"
    export.write_text(succeeds("export", *export_flags(server, "main")))
    succeeds("verify", export, "--commitment", left.views["main"]["commitment"])
    assert stranger.verify(export.read_text().splitlines()) == LAST_ROUND

    succeeds("admin", "archive", tmp_path / "next", "--keep-days", 0, *server.store_flags)
    entries = [line["entry"] for line in unzip(left.archive, tmp_path / "next") if "entry" in line]
    assert entries == list(range(1, len(entries) + 1))
    assert f"({len(entries)} archived)" in succeeds("audit", *server.store_flags)
    succeeds("admin", "backup", tmp_path / "backup", *server.store_flags)
    with gzip.open(tmp_path / "backup") as backup:
        assert backup.readline() == b"baccarat backup, format %d\n" % FORMAT


async def test_its_backup_restores_and_refunds_only_rounds_with_no_result(left, unstarted, raw):
    succeeds("admin", "restore", left.backup, *unstarted.store_flags)
    assert succeeds("audit", *unstarted.store_flags) == left.audit
    server = unstarted.start()
    clients = ada, bo = await come_back(raw, server, left)
    assert (await ada.ask("join", table="club"))["code"] == "bad_invite"
    for name in BETTING + STALLED:
        await reach_betting(ada, name, after=LAST_ROUND)
        record = await ada.ask("get_round", table=name, round=LAST_ROUND)
        had_result = left.views[name]["phase"] == "result"
        assert record["outcome"]["type"] == ("result" if had_result else "round_void")
        assert had_result or record["settled"]["returned"] == sum(STAKES["Ada"].values())
    assert (await bo.ask("join", table="lesson"))["balance"] == 100_000 - 3 * 2000
    assert (await bo.ask("join", table="paused"))["phase"] == "paused"
    await assert_past_is_kept(ada, left)
    await assert_paid_once(clients, server, left)


def unzip(*archives):
    return [line for path in archives for line in read_lines(gzip.decompress(path.read_bytes()))]


@pytest.mark.parametrize("name", ["main", "lesson", "club"])
def test_its_archived_shoes_and_its_export_verify_as_one_history(left, tmp_path, name):
    archived = [line for line in unzip(left.archive) if line.get("table") == name and "seq" in line]
    assert archived
    path = tmp_path / "history"
    path.write_text("".join(f"{json.dumps(line)}\n" for line in archived) + left.exports[name])
    commitments = (archived[0]["commitment"], left.views[name]["commitment"])
    report = succeeds("verify", path, *(f"--commitment={each}" for each in commitments))
    assert f"{LAST_ROUND - 1} hands" in report
