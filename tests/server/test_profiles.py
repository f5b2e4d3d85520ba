"""A new name, and a link for another device."""

import pytest
from websockets.exceptions import ConnectionClosed

from baccarat_client.sdk import Address, Client
from baccarat_server.maintenance import backup
from baccarat_server.maintenance.access import open_existing
from baccarat_server.redis_link.lane import pairs
from baccarat_server.store import players
from tests.harness.redis import RedisServer
from tests.harness.server import CONFIG, ON_DEAL
from tests.server.houses import PREFIX, contents, fails, succeeds

PAGE = "http://games.test:8765/table/main?invite=x"


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis")).start()
    yield server
    server.kill()


@pytest.fixture(scope="module")
def servers(redis, serve_module):
    return [serve_module(f"{CONFIG}[tables.side]\n{ON_DEAL}", redis=redis.url) for _ in range(2)]


async def sees_name(client, table, player, name):
    while True:
        pool = await client.expect("pool", table=table)
        if (player, name) in [(each["player_id"], each["name"]) for each in pool["rail"]]:
            return pool


async def link(client):
    return await client.ask("link_device", token=client.welcome["token"], page=PAGE)


async def test_a_new_name_shows_at_every_table_and_on_every_connection(servers, raw):
    ada, phone, watcher = await raw(servers[0]), await raw(servers[1]), await raw(servers[1])
    await ada.sit()
    await ada.watch("side")
    me, token = ada.welcome["player_id"], ada.welcome["token"]
    await phone.ask("login", token=token)
    for table in ("main", "side"):
        await watcher.watch(table)
        await sees_name(watcher, table, me, "Ada")

    name = '美 "</b>" \\ 🎲'
    assert (await ada.ask("rename", name=f" {name} "))["type"] == "ok"
    for client in (ada, phone):
        await client.expect("renamed", name=name)
    for table in ("main", "side"):
        pool = await sees_name(watcher, table, me, name)
        assert (me, name) in zip(pool["waiting_for_ids"], pool["waiting_for"], strict=True)
    assert (await (await raw(servers[0])).ask("login", token=token))["name"] == name


async def test_renaming_needs_a_login_and_a_good_name_and_is_bounded(servers, raw, redis):
    ada = await raw(servers[0])
    assert (await ada.ask("rename", name="Bo"))["code"] == "not_logged_in"
    me = (await ada.ask("login", name="Ada"))["player_id"]
    for bad in ("", " ", "x" * 33, "a\u202eb", "a\nb"):
        assert (await ada.ask("rename", name=bad))["code"] == "bad_message"
    # The repeats cost nothing, even once the allowance is gone.
    for name in "AABBCCDDEE":
        assert (await ada.ask("rename", name=name))["type"] == "ok"
    assert (await ada.ask("rename", name="F"))["code"] == "rate_limited"

    assert '("E") to Guest 7.' in succeeds("admin", "rename", me, "Guest 7", "--redis", redis.url)
    await ada.expect("renamed", name="Guest 7")
    assert "visible character" in fails("admin", "rename", me, " ", "--redis", redis.url)


async def test_a_backup_has_a_name_that_changed_after_it_read_the_players(
    servers, raw, redis, monkeypatch
):
    me = (await (await raw(servers[0])).ask("login", name="Before"))["player_id"]
    scan, records = backup._scan, []

    async def scan_then_rename(store, kinds, keep):
        await scan(store, kinds, keep)
        await players.rename(store, me, "After")

    monkeypatch.setattr(backup, "_scan", scan_then_rename)
    async with open_existing(redis.url) as store:
        await backup.copy_house(store, records.append)
    profiles = dict(pair for each in records if each.key == "players" for pair in pairs(each.flat))
    assert players.decode_profile(profiles[me.encode()]).name == "After"


async def test_a_device_link_logs_in_briefly_and_the_store_never_has_a_secret(servers, raw, redis):
    ada = await raw(servers[0])
    await ada.sit()
    older, made = await link(ada), await link(ada)
    assert made["url"] == f"{PAGE}#code={made['code']}"
    assert len(made["qr"]) == len(made["qr"][0]) > 20
    # The expiry is by Redis's clock, and `now` is the server's estimate of it.
    assert 240_000 < made["expires_at"] - (await ada.ask("get_time"))["now"] < 301_000
    stored, token = repr(contents(redis.client)), ada.welcome["token"]
    assert not any(each in stored for each in (token, token.encode().hex(), made["code"]))

    phone, key = await raw(servers[1]), f"{PREFIX}device_code:{ada.welcome['player_id']}"
    for wrong in (older["code"], made["code"][:16] + "0" * 32, "", "é" * 48):
        assert (await phone.ask("login", code=wrong))["code"] == "bad_token"
    assert redis.client.ttl(key) > 200
    for _ in range(2):
        assert (await phone.ask("login", code=made["code"]))["token"] == token
    assert 0 < redis.client.ttl(key) <= 20
    redis.client.pexpireat(key, 1)
    assert (await (await raw(servers[1])).ask("login", code=made["code"]))["code"] == "bad_token"


async def test_a_device_link_needs_your_own_token_and_a_web_page(servers, raw):
    ada, bo = await raw(servers[0]), await raw(servers[0])
    await bo.sit(name="Bo")
    asked = {"token": bo.welcome["token"], "page": PAGE}
    assert (await ada.ask("link_device", **asked))["code"] == "not_logged_in"
    assert (await ada.ask("login", name="Ada", code="x"))["code"] == "bad_message"
    await ada.sit()
    assert (await ada.ask("link_device", **asked))["code"] == "bad_token"
    for page in ("", "javascript:x", "http://a/#b", "http://a/ b", "http://" + "a" * 2000):
        assert (await bo.ask("link_device", **asked | {"page": page}))["code"] == "bad_message"
    longest = await bo.ask("link_device", **asked | {"page": "http://" + "a" * 1993})
    assert longest["type"] == "device_link"


@pytest.mark.parametrize("action", ["kick", "recover"])
async def test_revoking_a_token_ends_every_device_and_its_link(servers, raw, redis, action):
    ada, phone = await raw(servers[0]), await raw(servers[1])
    await ada.sit()
    await phone.ask("login", code=(await link(ada))["code"])
    unused = await link(ada)
    succeeds("admin", action, ada.welcome["player_id"], "--redis", redis.url)
    for client in (ada, phone):
        with pytest.raises(ConnectionClosed, match="4001"):
            await client.expect("never")
    assert (await (await raw(servers[0])).ask("login", code=unused["code"]))["code"] == "bad_token"


async def test_the_sdk_renames_and_passes_its_player_on(servers):
    async with Client(servers[0].url, name="Ada") as ada, Client(servers[1].url) as phone:
        await ada.rename(" Bo ")
        assert ada.welcome.name == "Bo"
        welcome = await phone.login(code=Address.parse((await ada.link_device()).url).code)
        assert (welcome.name, welcome.token) == ("Bo", ada.token)
