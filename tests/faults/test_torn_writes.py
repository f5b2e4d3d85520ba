"""Redis dies halfway through appending a script's writes to its log.

It starts again without them, but leaves their beginning in the file, where the start after that
would take it for part of the next script.
"""

import subprocess
from pathlib import Path

import hiredis
import psutil
import pytest

from tests.faults.books import PREFIX, Books
from tests.faults.casino import eventually, has_ended
from tests.harness.server import CONFIG, baccarat


def tear(folder, player):
    """Leave a bet that got as far as listing its player, who would then be paid twice."""
    commands = [("MULTI",), ("RPUSH", f"{PREFIX}bettors:main", player), ("HSET", "a", "b", "c")]
    [log] = folder.glob("appendonlydir/*.incr.aof")
    with log.open("ab") as file:
        file.write(b"".join(map(hiredis.pack_command, commands))[:-3])


@pytest.mark.parametrize("kind", ["embedded", "outside"])
async def test_half_a_script_never_takes_effect(casino, start_redis, raw, kind):
    redis = start_redis() if kind == "outside" else None
    server = await casino.add_server(CONFIG, redis=redis and redis.url)
    store = redis.client if redis else casino.store
    ada = await raw(server)
    round = await ada.sit()
    await ada.bet(round, banker=500)

    for torn in (True, False):
        pid = store.info()["process_id"]
        server.kill()
        if redis:
            redis.kill()
        else:
            orphan = psutil.Process(pid)
            orphan.kill()
            await eventually(lambda: has_ended(orphan), "Redis to die")  # noqa: B023
        if torn:
            tear(redis.folder if redis else server.data, ada.welcome["player_id"])
        if redis:
            redis.start()
        server.start()
        await eventually(lambda: not store.info()["aof_rewrite_in_progress"], "any rewrite to end")

    assert store.llen(f"{PREFIX}bettors:main") == 1
    again = await raw(server)
    await again.sit(token=ada.welcome["token"])
    await again.deal(round)
    await again.expect("settled")
    assert len(Books(store).paid) == 1


def test_a_second_crash_during_the_rewrite_stops_redis_until_the_log_is_mended(serve, start_redis):
    redis = start_redis("--rdb-key-save-delay", "60000000")
    server = serve(redis=redis.url)
    server.kill()
    redis.kill()
    [log] = redis.folder.glob("appendonlydir/*.incr.aof")
    tear(redis.folder, "ada")
    redis.start()
    server.start()
    server.kill()
    [rewriter] = psutil.Process(redis.process.pid).children()
    redis.kill()
    rewriter.kill()

    with pytest.raises(AssertionError, match="the truncated file is not the last file"):
        redis.start()
    checker = Path(redis.process.args[0]).with_name("redis-check-aof")
    subprocess.run([checker, "--fix", log], input=b"y\n", check=True, capture_output=True)
    assert not redis.start().client.exists(f"{PREFIX}bettors:main")


def test_damage_inside_the_log_is_left_for_the_host_to_see(serve):
    server = serve()
    server.stop()
    [log] = server.data.glob("appendonlydir/*.incr.aof")
    log.write_bytes(
        damaged := log.read_bytes().replace(b"*1\r\n$4\r\nEXEC", b"?1\r\n$4\r\nEXEC", 1)
    )

    run = baccarat("serve", "--port", 0, "--data", server.data)
    assert (run.returncode, "redis.log" in run.stderr) == (1, True)
    assert log.read_bytes() == damaged
