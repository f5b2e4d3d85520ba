"""What later and earlier releases leave in the store."""

import asyncio

import msgpack
import pytest

from baccarat_server.maintenance.migrations import migrate
from baccarat_server.redis_link.house import FORMAT
from tests.faults.books import PREFIX
from tests.faults.proxy import RedisProxy
from tests.harness.server import CONFIG
from tests.server.houses import contents, succeeds
from tests.server.test_backup_fixture import FIXTURES

# One step, since the server may add an entry of its own at any moment.
APPEND = """
local count, epoch = redis.call('HINCRBY', KEYS[1], 'feed', 1), redis.call('HGET', KEYS[1], 'epoch')
redis.call('XADD', KEYS[2], epoch .. '-' .. count, ARGV[1], ARGV[2])
"""


def append_to_feed(redis, kind, entry):
    redis.eval(APPEND, 2, f"{PREFIX}house", f"{PREFIX}feed", kind, msgpack.packb(entry))


async def test_unknown_entries_events_and_fields_are_skipped_and_counted(serve, start_redis, raw):
    redis = start_redis()
    # With the table paused, only this test adds events.
    server = serve(redis=redis.url)
    await asyncio.to_thread(succeeds, "admin", "pause", "main", "--redis", redis.url)
    watchers = [await raw(server, encoding) for encoding in ("json", "msgpack")]
    for watcher in watchers:
        await watcher.ask("join", table="main")
    await watchers[0].expect("pool", spectators=2)
    seq = (await watchers[0].ask("join", table="main"))["seq"]
    unknown = {"type": "fireworks", "table": "main", "seq": seq + 1, "colours": ["red"]}
    known = {"type": "table_idle", "table": "main", "seq": seq + 2, "phase": "waiting"}

    append_to_feed(redis.client, "horoscope", {"sign": "Leo"})
    append_to_feed(redis.client, "nudge", {"table": "main", "urgency": 3})
    append_to_feed(redis.client, "nudge", ["not", "what", "we", "expect"])
    append_to_feed(redis.client, "events", [unknown, known | {"mood": "calm"}])

    for watcher in watchers:
        assert await watcher.expect("fireworks") == unknown
        assert await watcher.expect("table_idle", seq=seq + 2) == known
        assert (await watcher.ask("join", table="main"))["seq"] == seq + 2


def test_a_running_server_stops_at_a_newer_format_and_says_why(serve, start_redis):
    redis = start_redis()
    server = serve(CONFIG, redis=redis.url)
    redis.client.hset(f"{PREFIX}house", "format", FORMAT + 1)
    assert server.process.wait(30) == 2
    assert "upgrade baccarat" in server.log


def format_1_house(start_redis):
    redis = start_redis()
    succeeds("admin", "restore", FIXTURES / "format-1.backup", "--redis", redis.url)
    assert redis.client.hget(f"{PREFIX}house", "format") == b"1"
    return redis


def house_data(redis):
    data = {key: held for key, held in contents(redis.client).items() if "lane" not in key}
    return data | {"house": data["house"][b"format"], "feed": None}


@pytest.mark.parametrize("after_it_ran", [False, True])
async def test_a_migration_may_be_interrupted_repeated_and_raced(start_redis, after_it_ran):
    plain, troubled = format_1_house(start_redis), format_1_house(start_redis)
    await migrate(plain.url)

    proxy = RedisProxy(troubled.port)
    try:
        trap = proxy.trap("migrate_to_2", after_it_ran=after_it_ran)
        interrupted = asyncio.create_task(migrate(proxy.door(0)))
        await trap.sprung()
        interrupted.cancel()
        await asyncio.gather(migrate(troubled.url), migrate(troubled.url))
        await trap.release()
    finally:
        proxy.close()
    assert house_data(troubled) == house_data(plain)
    assert house_data(plain)["house"] == b"%d" % FORMAT


@pytest.mark.parametrize("migrated", [False, True])
def test_an_audit_or_a_backup_writes_nothing(start_redis, tmp_path, migrated):
    redis = format_1_house(start_redis)
    if migrated:
        asyncio.run(migrate(redis.url))
    # After a restart, a server or a command would note the new run, and ask for a rewrite.
    redis.kill()
    redis.start()
    writes = ("rdb_changes_since_last_save", "aof_current_size", "aof_rewrites")
    before = [redis.client.info()[each] for each in writes]
    succeeds("audit", "--redis", redis.url)
    succeeds("admin", "backup", tmp_path / "backup", "--redis", redis.url)
    assert [redis.client.info()[each] for each in writes] == before
