"""The release's clients work with today's server, at its default tables and their own pace."""

import asyncio
import json
import re

import pytest

from tests.harness.server import CONFIG
from tests.release.installed import PROGRAMS
from tests.release.left_behind import read_lines
from tests.server.houses import listed, succeeds


@pytest.fixture(scope="module")
def server(serve_module):
    return serve_module("")


@pytest.fixture(scope="module")
def tables(server):
    names = [each["table"] for each in listed("tables", *server.store_flags)]
    assert {"main", "ties-lose", "six-deck", "squeeze"} <= set(names)
    return names


@pytest.fixture(scope="module")
def tour(release, server, tables):
    return read_lines(release.run_script(PROGRAMS / "sdk_tour.py", server.url))


def test_its_sdk_plays_verifies_and_reads_at_every_table(tour, tables):
    assert sorted(told.pop("table") for told in tour) == sorted(tables * 2)
    for told in tour:
        assert told.pop("history")[:2] == ["ShoeStarted", "Result"]
        assert told == {
            "refusal": "bad_stake",
            "verified": [1],
            "reconnected": False,
            "staked": {"banker": 500, "tie": 100},
            "before": 100_000,
            "on_record": True,
            "has_odds": True,
        }


def test_its_load_bots_find_every_event_and_balance_right(release, serve, tables, tmp_path):
    players = 2 * len(tables)
    crowd = ("--players", players, "--spectators", len(tables), "--all-tables", "--deal")
    release.succeeds("load", serve("").url, *crowd, "--duration", 4, "--json", tmp_path / "report")
    report = json.loads((tmp_path / "report").read_text())
    assert (report["passed"], report["refusals"]) == (True, {})
    assert report["settings"]["tables"] == tables
    counts = report["counts"]
    assert counts["bets"] == counts["settlements"] >= counts["balances_checked"] == players
    assert counts["disconnects"] == counts["resyncs"] == counts["bad_messages"] == 0


@pytest.mark.parametrize("exporter", ["today", "release"])
def test_its_verify_accepts_what_todays_server_dealt(release, server, tour, tmp_path, exporter):
    """The six-deck table shuffles after every hand, so its export has a seed and a new shoe."""
    export = succeeds if exporter == "today" else release.succeeds
    for name in ("main", "six-deck"):
        (tmp_path / "export").write_text(export("export", server.url, "--table", name))
        report = release.succeeds("verify", tmp_path / "export")
        assert re.match(rf"Verified [1-9]\d* hands? in \d+ shoes? at table '{name}'", report)
        assert ("the whole shuffle of" in report) == (name == "six-deck")


async def test_its_sdk_and_verify_accept_shoes_that_another_player_cuts(
    release, serve, raw, tmp_path
):
    """It joins while the first cut is awaited, unless the machine is very slow to start it."""
    server = serve(CONFIG)
    ada = await raw(server)
    await ada.ask("login", name="Ada")
    snapshot = await ada.ask("join", table="main", can_cut=True)
    program = PROGRAMS / "beside_a_cutter.py"
    playing = asyncio.create_task(asyncio.to_thread(release.run_script, program, server.url))
    wanted = snapshot.get("cut_wanted") or await ada.expect("cut_wanted")
    await ada.expect("pool", players=2)
    for round in (1, 2, 3):
        await ada.ask("cut", table="main", shoe=wanted["shoe"], entropy=f"{round:064}")
        await ada.expect("betting_open", round=round)
        await asyncio.to_thread(succeeds, "admin", "end-shoe", "main", *server.store_flags)
        await ada.deal(round)
        wanted = await ada.expect("cut_wanted")
    assert (await playing).split() == ["3", "False"]
    export = await asyncio.to_thread(release.succeeds, "export", server.url)
    (tmp_path / "export").write_text(export)
    assert "the whole shuffle of 4 shoes" in release.succeeds("verify", tmp_path / "export")
