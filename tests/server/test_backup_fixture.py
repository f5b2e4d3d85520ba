"""Data that a release stored must open in every later one.

`python -m tests.server.test_backup_fixture` writes the fixture of the current format. Once that
format is released its fixture never changes: a new layout gets a new number, and a new fixture.
"""

import asyncio
import json
import tempfile
from pathlib import Path

import pytest

from baccarat_server.admin.archiving import archive
from baccarat_server.maintenance import audit_reads
from baccarat_server.maintenance.access import open_existing
from baccarat_server.redis_link.house import FORMAT
from baccarat_server.store.ledger import Settlement
from tests.harness.server import Server
from tests.server.houses import TWO_TABLES, listed, play_an_evening, sit_after_restore, succeeds

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
async def test_a_backup_of_each_format_restores_audits_and_serves(
    serve, start_redis, raw, tmp_path, number
):
    stem = FIXTURES / f"format-{number}"
    ada = json.loads(stem.with_suffix(".json").read_text())
    redis = start_redis()
    where = ("--redis", redis.url)
    succeeds("admin", "restore", stem.with_suffix(".backup"), *where)
    assert "bets: 18; positions settled: 10; in play: 1" in succeeds("audit", *where)
    assert [(p["name"], p["kicked"]) for p in listed("players", *where)] == [
        ("Ada", False),
        ("Bo", True),
    ]

    server = serve(TWO_TABLES, redis=redis.url)
    client = await raw(server)
    view = await sit_after_restore(client, ada["token"])
    open_round = view["round"]
    assert view["balance"] == ada["balance"] + ada["staked"]
    record = await client.ask("get_round", table="lesson", round=3)
    assert record["outcome"]["banker_cards"] == ["4S", "5C"]
    assert [bet["stakes"] for bet in record["bets"]] == [
        {"player": 500},
        {"banker": 1000, "tie": 100},
    ]
    assert record["settled"]["returned"] == 1950
    lesson = await client.ask("join", table="lesson")
    assert (lesson["balance"], lesson["net"]) == (102_550, 2550)
    assert (await client.ask("get_shoes", table="lesson"))["shoes"][-1]["counts"]["banker"] == 2

    await client.bet(open_round, banker=100)
    await client.deal(open_round)
    await client.expect("settled", round=open_round)
    rounds, start = [], {}
    while start is not None:
        page = await client.ask("get_results", table="main", **start)
        rounds += [each["settled"]["round"] for each in page["played"]]
        start = page["next_round"] and {"round": page["next_round"]}
    assert rounds == [open_round, 4, 3, 2, 1]
    assert "positions settled: 12; in play: 0" in succeeds("audit", *where)
    (tmp_path / "history").write_text(succeeds("export", server.url, "--table", "main"))
    succeeds("verify", tmp_path / "history")


async def archive_the_first_bets(data, path):
    """This leaves a checkpoint with open positions in it."""
    async with open_existing(data) as store:
        entries = [entry async for _, entry in audit_reads.read_ledger(store, 100)]
        await archive(store, path, next(e.at for e in entries if isinstance(e, Settlement)))


def write_fixture():
    stem = FIXTURES / f"format-{FORMAT}"
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), TWO_TABLES)
        try:
            welcome, _ = asyncio.run(play_an_evening(server.start()))
            asyncio.run(archive_the_first_bets(server.data, Path(folder) / "archive"))
            succeeds("admin", "grant", "Ada", "50", *server.store_flags)
            succeeds("admin", "kick", "Bo", *server.store_flags)
            succeeds(
                "admin", "backup", stem.with_suffix(".backup"), "--replace", *server.store_flags
            )
            ada, _ = listed("players", *server.store_flags)
        finally:
            server.close()
    known = {"token": welcome["token"], "balance": ada["balance"], "staked": ada["staked"]}
    stem.with_suffix(".json").write_text(json.dumps(known) + "\n")


if __name__ == "__main__":
    write_fixture()
