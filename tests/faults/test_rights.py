"""A Redis whose users lack rights, or whose INFO leaves things out."""

import asyncio
import contextlib
import re

import pytest

from baccarat_server.redis_link.errors import StoreError, UnfitStore
from baccarat_server.redis_link.link import open_store
from tests.faults.casino import eventually
from tests.faults.sentinels import PROMPT, add_replica

ALL = "~* &* +@all"


def set_user(redis, name, rights):
    redis.client.execute_command("ACL", "SETUSER", name, "reset", "on", "nopass", *rights.split())
    return f"redis://{name}:any@127.0.0.1:{redis.port}"


async def admit(url, *accepted):
    async with open_store(url, "server", accepted):
        pass


@pytest.mark.parametrize("build", ["redis-7.0", "valkey"])
async def test_any_write_that_the_default_user_lacks_is_refused(start_redis, build):
    redis = start_redis(build=build)
    url = set_user(redis, "house", ALL)
    for rights in (f"{ALL} -@write", f"{ALL} -hincrby", "~other:* +@all", "%R~* +@all"):
        set_user(redis, "default", rights)
        with pytest.raises(UnfitStore, match="replays its log as the user `default`"):
            await admit(url)
    assert not redis.client.dbsize()
    set_user(redis, "default", "~{baccarat}:* +@all -@dangerous")
    await admit(url)


@pytest.mark.parametrize("lacking", ["-acl", "-command"])
async def test_a_default_user_that_cannot_be_checked_is_a_named_risk(start_redis, lacking):
    url = set_user(start_redis(build="redis-7.0"), "house", f"{ALL} {lacking}")
    with pytest.raises(UnfitStore, match=r"--accept-data-loss default-user$"):
        await admit(url)
    await admit(url, "default-user")


async def test_channels_are_needed_only_to_wait_for_replicas(start_redis):
    redis = start_redis(*PROMPT)
    url = set_user(redis, "house", "~* +@all")
    await admit(url)
    add_replica(start_redis, redis)
    with pytest.raises(UnfitStore, match=re.escape("&{baccarat}:* +publish +wait")):
        await admit(url + "?replicas=1")


async def test_a_read_is_held_back_once_the_channels_are_taken_away(start_redis):
    redis = start_redis(*PROMPT)
    add_replica(start_redis, redis)
    async with open_store(set_user(redis, "house", ALL) + "?replicas=1") as store:
        await store.reads.command("TIME")
        redis.client.execute_command("ACL", "SETUSER", "house", "resetchannels")
        read = store.reads.command("TIME")
        await eventually(lambda: read.done() or not store.is_up, "the refusal")
        assert not read.done()
        set_user(redis, "house", ALL)
        assert await read


@contextlib.asynccontextmanager
async def hiding(redis, *fields):
    """The URL of a relay that renames these fields of INFO, as if Redis had left them out."""

    async def copy(reader, writer, hidden):
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while data := await reader.read(2**20):
                for field in hidden:
                    data = data.replace(f"\n{field}:".encode(), f"\n{field.upper()}:".encode())
                writer.write(data)

    async def relay(from_server, to_server):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", redis.port)
        await asyncio.gather(copy(from_server, to_redis, ()), copy(from_redis, to_server, fields))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as listener:
        yield f"redis://127.0.0.1:{listener.sockets[0].getsockname()[1]}"


@pytest.mark.parametrize(
    ("field", "new_shoes"),
    [("redis_version", False), ("role", False), ("run_id", True), ("master_replid", True)],
)
async def test_info_may_lack_any_one_field(start_redis, caplog, field, new_shoes):
    redis = start_redis()
    async with hiding(redis, field) as url:
        await admit(url)
        await admit(url)
        assert not caplog.text
        redis.kill()
        redis.start()
        await admit(url)
    assert ("starts a new shoe" in caplog.text) == new_shoes


async def test_a_redis_whose_restart_cannot_be_noticed_is_a_named_risk(start_redis):
    async with hiding(start_redis(), "run_id", "master_replid") as url:
        with pytest.raises(UnfitStore, match=r"--accept-data-loss run_id$"):
            await admit(url)
        await admit(url, "run_id")


async def test_a_replica_that_hides_its_role_is_still_refused(start_redis):
    async with hiding(add_replica(start_redis, start_redis(*PROMPT)), "role") as url:
        with pytest.raises(StoreError, match="not a primary"):
            await admit(url)
