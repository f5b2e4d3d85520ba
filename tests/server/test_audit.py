"""`baccarat audit` as a command, on sound houses."""

import subprocess

import pytest

from baccarat_server.audit import spilling_dict
from baccarat_server.audit.examination import audit
from baccarat_server.maintenance import audit_reads
from baccarat_server.maintenance.access import open_existing
from baccarat_server.redis_link.errors import StoreError
from tests.harness.programs import free_port
from tests.harness.server import BACCARAT, CONFIG
from tests.server.houses import (
    PREFIX,
    TWO_TABLES,
    crowd,
    fails,
    play_an_evening,
    quick_tables,
    succeeds,
)

EVENING = "accounts: 4; rounds with bets: 7; bets: 21; positions settled: 10; in play: 1"


async def test_a_data_folder_is_audited_with_its_server_running_killed_or_gone(serve):
    server = serve(TWO_TABLES)
    await play_an_evening(server)
    assert EVENING in succeeds("audit", *server.store_flags)
    server.kill()
    assert EVENING in succeeds("audit", *server.store_flags)
    assert not (server.data / "redis.sock").exists()
    command = [BACCARAT, "audit", *server.store_flags]
    together = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert all(EVENING in each.communicate()[0] for each in together)


async def test_a_command_takes_over_the_folder_when_its_server_stops(serve):
    server = serve(TWO_TABLES)
    await play_an_evening(server)
    async with open_existing(server.data) as store:
        server.stop()
        assert (await audit(store)).settled == 10


async def test_a_house_where_nobody_has_played_is_sound(serve):
    assert "Ledger entries: 0; accounts: 0" in succeeds("audit", *serve().store_flags)


async def test_each_round_is_judged_by_the_rules_of_its_own_shoe(serve, raw):
    server = serve(TWO_TABLES)
    ada, _ = await play_an_evening(server)
    server.stop()
    server.config.write_text(TWO_TABLES + "commission_percent = 50\nmax_bet = 2\n")
    client = await raw(server.start())
    await client.deal(await client.sit("lesson", token=ada["token"]), "lesson")
    await client.expect("betting_open", round=5)
    await client.bet(5, table="lesson", banker=200)
    await client.deal(5, "lesson")
    assert (await client.expect("settled", round=5))["returned"] == 300
    assert "positions settled: 11" in succeeds("audit", *server.store_flags)


@pytest.mark.parametrize("most_in_memory", [spilling_dict.MOST_IN_MEMORY, 100])
async def test_live_play_raises_no_false_alarm(serve, start_redis, monkeypatch, most_in_memory):
    monkeypatch.setattr(spilling_dict, "MOST_IN_MEMORY", most_in_memory)
    monkeypatch.setattr(audit_reads, "FIELDS_PER_PAGE", 20)
    redis = start_redis()
    serve(quick_tables(0.1), redis=redis.url)
    audited = set()
    with crowd(redis.url, 600):
        async with open_existing(redis.url) as store:
            while len(audited) < 4 or max(audited) < 5000:
                audited.add((await audit(store)).settled)
            assert (await audit(store)).accounts > 600


async def test_an_audit_starts_again_if_the_store_goes_back_under_it(
    serve, start_redis, monkeypatch, tmp_path
):
    redis = start_redis()
    server = serve(TWO_TABLES, redis=redis.url)
    succeeds("admin", "backup", tmp_path / "empty", "--redis", redis.url)
    await play_an_evening(server)
    server.stop()
    read_ledger = audit_reads.read_ledger

    def restore_first(store, last, after):
        if last:
            succeeds("admin", "restore", tmp_path / "empty", "--redis", redis.url, "--replace")
        return read_ledger(store, last, after)

    monkeypatch.setattr(audit_reads, "read_ledger", restore_first)
    async with open_existing(redis.url) as store:
        assert (await audit(store)).entries == 0


def test_a_redis_with_no_house_is_an_error_and_stays_empty(start_redis):
    redis = start_redis()
    assert "there is no house at" in fails("audit", "--redis", redis.url)
    assert redis.client.dbsize() == 0


@pytest.mark.parametrize("command", [["audit"], ["admin", "tables"]])
def test_a_place_that_is_no_data_folder_is_left_as_it_was(tmp_path, command):
    (tmp_path / "empty").mkdir()
    (tmp_path / "file").touch()
    before = set(tmp_path.rglob("*"))
    for flags in (*(["--data", tmp_path / name] for name in ("empty", "file", "absent")), []):
        assert "is not a data folder" in fails(*command, *flags)
    assert set(tmp_path.rglob("*")) == before


def test_an_absent_redis_is_named_without_its_password():
    line = fails("audit", "--redis", f"redis://:hunter2@127.0.0.1:{free_port()}")
    assert "cannot use the Redis at redis://127.0.0.1" in line
    assert "hunter2" not in line


async def test_a_command_gives_up_when_redis_stays_away(serve, start_redis):
    redis = start_redis()
    serve(CONFIG, redis=redis.url).stop()
    with pytest.raises(StoreError, match="has not come back"):
        async with open_existing(redis.url) as store:
            redis.kill()
            await audit(store)


async def test_a_discrepancy_is_one_line_and_status_1(serve, start_redis):
    redis = start_redis()
    server = serve(TWO_TABLES, redis=redis.url)
    ada, _ = await play_an_evening(server)
    account = redis.client.hget(PREFIX + "accounts", ada["player_id"])
    redis.client.hset(PREFIX + "accounts", "\x1b[2J\n", account)
    line = fails("audit", "--redis", redis.url)
    assert line.startswith(r"baccarat: discrepancy: player \x1b[2J\n has an account")
