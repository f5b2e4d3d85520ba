import asyncio
import socket

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from baccarat_server.config import load_config
from baccarat_server.gateway.addresses import LOOPBACK, Addresses
from tests.harness.raw import UPGRADE
from tests.harness.server import ON_DEAL

BEHIND_PROXY = "trusted_proxies = ['127.0.0.1']\n"


def forwarded(address):
    return {"additional_headers": {"X-Forwarded-For": address}}


def masked(text):
    return bytes([0x81, 0x80 + len(text), 0, 0, 0, 0]) + text.encode()


async def evicted(server, reason):
    while f'evictions_total{{reason="{reason}"}} 1.0' not in server.get("/metrics")[1]:
        await asyncio.sleep(0.05)


async def test_messages_past_the_rate_are_refused_and_a_flood_is_closed(serve, raw):
    server = serve("[limits]\nmessages_per_second = 5")
    hasty, calm = await raw(server), await raw(server)
    hasty.socket.transport.write(
        b"".join(masked(f'{{"type":"get_time","id":{n}}}') for n in range(9))
    )
    replies = [await hasty.expect(id=number) for number in range(9)]
    assert [reply.get("code") for reply in replies] == [None] * 5 + ["rate_limited"] * 4

    hasty.socket.transport.write(masked("{}") * 5000)
    with pytest.raises(ConnectionClosedError, match="1008"):
        await hasty.expect("nothing")
    assert (await calm.ask("get_time"))["type"] == "time"


async def test_a_few_messages_in_many_fragments_are_a_flood(serve, raw):
    client = await raw(serve("[limits]\nmessages_per_second = 50"))
    first, middle, last = (bytes([head, 0x80, 0, 0, 0, 0]) for head in (0x01, 0x00, 0x80))
    client.socket.transport.write((first + middle * 4000 + last) * 20)
    with pytest.raises(ConnectionClosedError, match="1008"):
        await client.expect("nothing")


async def test_a_players_seventeenth_connection_displaces_the_oldest(serve, raw):
    server = serve()
    oldest, *others = [await raw(server) for _ in range(17)]
    token = (await oldest.ask("login", name="Ada"))["token"]
    assert {(await each.ask("login", token=token))["type"] for each in others} == {"welcome"}
    with pytest.raises(ConnectionClosedError, match="4002"):
        await oldest.expect("nothing")
    assert {(await each.ask("get_time"))["type"] for each in others} == {"time"}


async def test_joins_per_connection(serve, raw):
    visitor = await raw(serve("[limits]\njoins_per_connection = 2"))
    replies = [
        await visitor.ask("join", table=t) for t in ("main", "six-deck", "main", "ties-lose")
    ]
    assert [reply.get("code") for reply in replies] == [None, None, None, "too_many_tables"]


async def test_new_players_are_counted_by_address_across_servers(serve, raw, start_redis):
    config, url = f"{BEHIND_PROXY}[limits]\nnew_players_per_minute = 2", start_redis().url
    one, two = serve(config, redis=url), serve(config, redis=url)

    async def register(server, **options):
        return await (await raw(server, **options)).ask("login", name="Ada")

    replies = [await register(each, **forwarded("192.0.2.1")) for each in (one, two, one)]
    assert [reply.get("code") for reply in replies] == [None, None, "rate_limited"]
    returning = await raw(one, **forwarded("192.0.2.1"))
    assert (await returning.ask("login", token=replies[0]["token"]))["type"] == "welcome"
    assert (await register(one, **forwarded("192.0.2.2")))["type"] == "welcome"
    assert [(await register(one))["type"] for _ in range(3)] == ["welcome"] * 3


async def test_connections_per_address(serve, raw):
    server = serve(f"{BEHIND_PROXY}[limits]\nconnections_per_address = 2")
    first, _ = [await raw(server, **forwarded("192.0.2.1")) for _ in range(2)]
    with pytest.raises(InvalidStatus, match="429"):
        await raw(server, **forwarded("198.51.100.9, 192.0.2.1"))
    await first.socket.close()
    for options in (forwarded("192.0.2.1"), {}, {}, {}):
        assert (await (await raw(server, **options)).ask("get_time"))["type"] == "time"


@pytest.mark.parametrize(
    ("peer", "headers", "address"),
    [
        ("192.0.2.1", ["127.0.0.1"], "192.0.2.1"),
        ("127.0.0.1", ["192.0.2.1"], LOOPBACK),
        ("10.0.0.2", ["127.0.0.1, 192.0.2.1", "10.0.0.3"], "192.0.2.1"),
        ("10.0.0.2", ["{a key}\t"], "unknown"),
        ("::ffff:192.0.2.1", [], "192.0.2.1"),
        ("2001:db8::1:2", [], "2001:db8::/64"),
    ],
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(tmp_path, peer, headers, address):
    (tmp_path / "house.toml").write_text("trusted_proxies = ['10.0.0.0/8']")
    assert Addresses(load_config(tmp_path / "house.toml")).address(peer, headers) == address


async def test_a_reader_that_stalls_is_cut_off_while_others_play(serve, raw):
    server = serve(f"[limits]\nmessages_per_second = 0\n[tables.main]\n{ON_DEAL}")
    ada = await raw(server)
    round = await ada.sit()
    with socket.create_connection(("127.0.0.1", server.port)) as stalled:
        stalled.sendall(UPGRADE + masked('{"type":"join","table":"main"}') * 10_000)
        assert (await ada.deal(round))["round"] == round
        await evicted(server, "slow_reader")
    await ada.expect("betting_open", round=round + 1)


async def test_a_silent_socket_is_dropped_and_one_that_answers_pings_stays(serve, raw):
    server = serve(f"[limits]\nheartbeat_seconds = 1.5\n[tables.main]\n{ON_DEAL}")
    ada, gone = await raw(server, ping_interval=None), await raw(server, ping_interval=None)
    round = await ada.sit()
    await gone.sit(name="Gone")
    gone.socket.transport.pause_reading()
    await ada.deal(round)
    await evicted(server, "silent")


@pytest.mark.parametrize("sent", [b"", b"GET /ws HTTP/1.1\r\nHost: x\r\n"])
async def test_a_handshake_that_never_ends_is_dropped(serve, sent):
    server = serve("[limits]\nhandshake_seconds = 1")
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(sent)
    assert await reader.read() == b""
    writer.close()


async def test_a_private_table_shows_nothing_without_its_code(serve, raw):
    server = serve("[limits]\ninvite_guesses_per_minute = 6\n[tables.den]\ninvite = 'sesame'")
    guest, guesser = await raw(server), await raw(server)
    await guest.sit("den", invite="sesame")
    assert (await guest.ask("get_history", table="den"))["events"]
    assert (await guest.ask("get_lobby"))["total"] == 0

    for type in ("join", "get_history", "get_shoes", "get_round", "get_odds"):
        for invite in (None, "barley"):
            reply = await guesser.ask(type, table="den", round=1, invite=invite)
            assert reply["code"] == "bad_invite"
    assert (await guesser.ask("join", table="den", invite="wheat"))["code"] == "bad_invite"
    again = await raw(server)
    assert (await again.ask("join", table="den", invite="sesame"))["code"] == "rate_limited"
    assert "sesame" not in server.log
