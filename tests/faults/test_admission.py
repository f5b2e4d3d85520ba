"""Which Redis a server will use, and how it gets in."""

import pytest
import trustme

from baccarat_protocol.errors import UsageError
from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.house import FORMAT
from tests.faults.books import PREFIX
from tests.faults.casino import eventually
from tests.faults.sentinels import PROMPT, add_replica
from tests.harness.programs import free_port
from tests.harness.raw import play_a_hand
from tests.harness.server import baccarat


def refusal(url, status):
    run = baccarat("serve", "--port", 0, "--redis", url)
    assert (run.returncode, run.stderr.count("\n")) == (status, 1), run.stderr
    return run.stderr


async def test_a_password_is_used_and_never_shown(serve, start_redis, raw):
    redis = start_redis("--user", "host", "on", ">p@ss/word", "~*", "&*", "+@all", password="root")
    server = serve(redis=f"redis://host:p%40ss%2Fword@127.0.0.1:{redis.port}/2")
    await play_a_hand(await raw(server))
    assert redis.client.info("keyspace").keys() == {"db2"}

    wrong = refusal(f"redis://:sesame@127.0.0.1:{redis.port}", 1)
    unescaped = refusal(f"redis://host:p@127.0.0.1:{redis.port}/word@127.0.0.1:{redis.port}", 2)
    assert "password" in wrong
    assert "%-encoded" in unescaped
    assert not [word for word in ("sesame", "ss/word", "ss%2F") if word in server.log + wrong]
    assert "/word" not in unescaped


async def test_tls_needs_a_certificate_that_checks_out(serve, start_redis, raw, tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(roots := tmp_path / "ca.pem")
    for name in ("127.0.0.1", "client"):
        authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(tmp_path / name)
    start_redis(
        *("--tls-port", str(port), "--tls-ca-cert-file", roots),
        *("--tls-cert-file", tmp_path / "127.0.0.1", "--tls-key-file", tmp_path / "127.0.0.1"),
    )
    mine = f"ssl_certfile={tmp_path / 'client'}"
    server = serve(redis=f"rediss://127.0.0.1:{port}?{mine}&ssl_ca_certs={roots}")
    await play_a_hand(await raw(server))

    assert "certificate verify failed" in refusal(f"rediss://127.0.0.1:{port}?{mine}", 1)
    assert "mismatch" in refusal(f"rediss://localhost:{port}?{mine}&ssl_ca_certs={roots}", 1)
    assert "verify failed" in refusal(f"rediss://127.0.0.1:{port}?{mine}&ssl_cert_reqs=required", 1)
    unchecked = f"rediss://localhost:{port}?{mine}&ssl_cert_reqs=none"
    assert baccarat("audit", "--redis", unchecked).returncode == 0


async def test_houses_with_different_prefixes_share_a_redis(serve, start_redis, raw):
    redis = start_redis()
    ada = await raw(serve(redis=f"{redis.url}?prefix=one"))
    await play_a_hand(ada)
    elsewhere = await raw(serve(redis=f"{redis.url}?prefix=two"))
    assert (await elsewhere.ask("login", token=ada.welcome["token"]))["code"] == "bad_token"
    assert {key[:6] for key in redis.client.scan_iter()} == {b"{one}:", b"{two}:"}


def test_each_setting_that_could_lose_a_bet_is_named(start_redis):
    risky = {
        "appendonly": "no",
        "appendfsync": "everysec",
        "no-appendfsync-on-rewrite": "yes",
        "maxmemory-policy": "allkeys-lru",
    }
    redis = start_redis(*(part for name, value in risky.items() for part in (f"--{name}", value)))
    message = refusal(redis.url, 2)
    assert all(f"{name} is {value}" in message for name, value in risky.items())
    assert not redis.client.keys()


def test_settings_that_cannot_be_read_are_not_trusted(start_redis):
    redis = start_redis("--rename-command", "CONFIG", "")
    assert "appendfsync is hidden" in refusal(redis.url, 2)


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("localhost", "a Redis URL is like"),
        ("redis://127.0.0.1:1/zero", "number of a database"),
        ("redis://127.0.0.1:1?replicas=-1", "whole number"),
        ("redis://127.0.0.1:1?prefx=a", "no option 'prefx'"),
        ("redis://127.0.0.1:1?ssl_ca_certs=ca.pem", "should start with rediss"),
        ("rediss://127.0.0.1:1?ssl_cert_reqs=no", "required, optional or none"),
        ("redis+sentinel://127.0.0.1:1", "HOST:PORT,.../NAME"),
        ("redis://:se#same@127.0.0.1:1", "%-encoded"),
        ("unix://:se/same@/redis.sock", "%-encoded"),
    ],
)
def test_a_mistyped_url_is_explained_without_its_password(url, words):
    with pytest.raises(UsageError) as error:
        Address.parse(url)
    assert words in str(error.value)
    assert "same" not in str(error.value)


def test_a_sentinel_that_cannot_help_is_named(start_redis):
    redis = start_redis()
    message = refusal(f"redis+sentinel://127.0.0.1:{redis.port}/house", 1)
    assert f"no Sentinel names a primary: 127.0.0.1:{redis.port}: unknown command" in message


def test_a_replica_is_refused(start_redis):
    assert "not a primary" in refusal(add_replica(start_redis, start_redis(*PROMPT)).url, 1)


@pytest.mark.parametrize(
    ("house", "words"),
    [
        ({"format": FORMAT + 1}, "upgrade baccarat"),
        ({"format": 1, "restoring": 1}, "has not finished"),
    ],
)
def test_data_that_cannot_be_read_is_left_as_it_is(start_redis, house, words):
    redis = start_redis()
    redis.client.hset(f"{PREFIX}house", mapping=house)
    before = redis.client.dump(f"{PREFIX}house")
    assert words in refusal(redis.url, 2)
    assert [redis.client.dump(key) for key in redis.client.scan_iter()] == [before]


async def test_bets_stop_while_a_running_redis_is_made_unsafe(serve, start_redis, raw):
    redis = start_redis()
    server = serve(redis=redis.url)
    ada = await raw(server)
    round = await ada.sit()
    redis.client.config_set("appendfsync", "no")
    await eventually(lambda: "appendfsync is no" in server.log, "the server to notice")
    assert (await ada.bet(round, banker=500))["code"] == "unavailable"

    redis.client.config_set("appendfsync", "always")
    await eventually(lambda: server.get("/readyz")[0] == 200, "the server to be ready")
    assert (await ada.bet(round, banker=500))["type"] == "bet_ok"
