"""Bad input gets its documented error and changes nothing. The fixture fails on any traceback."""

import json

import msgpack
import pytest
from websockets.exceptions import ConnectionClosedError

from tests.harness.server import NO_RATE_LIMIT, ON_DEAL

CONFIG = f"starting_balance = 600\n{NO_RATE_LIMIT}[tables.main]\n{ON_DEAL}[tables.side]\n"

BAD_BETS = [
    ({"stakes": {"dragon": 100}}, "bad_stake"),
    ({"stakes": {"lucky_six": 100}}, "bad_stake"),
    ({"stakes": {"\x1b[2J" * 200: 100}}, "bad_stake"),
    ({"stakes": {"player": 150}}, "bad_stake"),
    ({"stakes": {"player": 0}}, "bad_stake"),
    ({"stakes": {"player": -100, "banker": 200}}, "bad_stake"),
    ({"stakes": {"player": 50_100}}, "bad_stake"),
    ({"stakes": {"player": 10**19}}, "bad_stake"),
    ({"stakes": {"player": 50_000, "banker": 10_100}}, "insufficient_funds"),
    ({"stakes": {"player": 100.0}}, "bad_message"),
    ({"stakes": {"player": True}}, "bad_message"),
    ({"stakes": {"player": "100"}}, "bad_message"),
    ({"stakes": None}, "bad_message"),
    ({"rev": 0}, "bad_message"),
    ({"rev": 2**31}, "bad_message"),
    ({"round": 0}, "betting_closed"),
    ({"round": -1}, "betting_closed"),
    ({"round": 2}, "betting_closed"),
    ({"round": 2**53}, "betting_closed"),
    ({"round": 2**60}, "bad_message"),
    ({"table": "side"}, "not_joined"),
    ({"table": "main\n" * 100}, "no_such_table"),
]


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_a_refused_bet_uses_no_money_and_no_rev(serve, raw, encoding):
    ada = await raw(serve(CONFIG), encoding)
    round = await ada.sit()
    first = await ada.bet(round, tie=100)
    good = {"table": "main", "round": round, "rev": 2, "stakes": {"player": 100}}
    codes = [(await ada.ask("bet", **{**good, **change})).get("code") for change, _ in BAD_BETS]
    assert codes == [code for _, code in BAD_BETS]
    last = await ada.bet(round, 2, player=50_000, banker=10_000)
    assert (last["balance"], last["balance_version"]) == (0, first["balance_version"] + 1)
    record = await ada.ask("get_round", table="main", round=round)
    assert [bet["refused"] for bet in record["bets"]].count("bad_stake") == 8


async def test_requests_out_of_turn(serve, raw):
    visitor = await raw(serve(CONFIG))

    async def code(type, **fields):
        return (await visitor.ask(type, **fields)).get("code")

    round = await visitor.watch()
    bet = {"table": "main", "round": round, "rev": 1, "stakes": {}}
    assert await code("bet", **bet) == await code("rebuy") == "not_logged_in"
    assert await code("ready", table="main", round=round) == "not_logged_in"
    assert await code("join", table="nowhere") == "no_such_table"
    assert await code("leave", table="side") == "not_joined"
    assert await code("login", token="guess") == await code("login", token="") == "bad_token"
    for fields in ({}, {"name": "A", "token": "b"}, {"name": " "}, {"name": "x" * 33}):
        assert await code("login", **fields) == "bad_message"
    assert await code("login", name="Ada") is None
    assert await code("login", name="Bo") == "bad_message"
    assert await code("bet", **bet) == "not_joined"
    assert await code("join", table="main") is None
    assert await code("ready", table="main", round=round + 1) == "betting_closed"
    assert await code("get_round", table="main", round=0) == "no_such_round"
    assert await code("get_round", table="main", round=round + 1) == "no_such_round"
    assert await code("get_history", table="main", limit=501) == "bad_message"
    assert await code("get_history", table="main", cursor="1-1\n") == "bad_message"
    assert await code("shuffle") == "bad_message"
    assert await code("bet", **bet, colour="unknown fields are ignored") is None


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("encoding", "frames"),
    [
        (
            "json",
            [
                *("", "{", "[]", "null", '{"type": 5}', '{"type": "join", "id": "x"}', b"{}"),
                *("[" * 4000, '{"type": "login", "name": "\\ud800"}', '{"id": 1e999}'),
                '{"type": "get_time", "x": ' + "[" * 2000 + "]" * 2000 + "}",
                json.dumps({"type": "get_time", "x": nested(128)}),
                '{"type": "get_time", "x": ' + "9" * 4000 + "e9999}",
            ],
        ),
        (
            "msgpack",
            [
                *(b"", b"\xc1", b"\x91" * 4000, b"\xdd\xff\xff\xff\xff" * 500, "{}"),
                b"\x81\xa4type\xa2\xff\xfe",
                b"\x82\xa4type\xa5login\xa4name\xa1\xff",
                msgpack.packb({"type": "get_time", "x": nested(128)}),
                msgpack.packb({"type": "get_time", "x": {(1, 2): 3}, "y": "z" * 200})[:-1],
            ],
        ),
    ],
)
async def test_malformed_frames_get_bad_message_and_the_socket_lives(serve, raw, encoding, frames):
    client = await raw(serve(), encoding)
    for frame in frames:
        await client.socket.send(frame)
        assert (await client.expect())["code"] == "bad_message", frame
    assert (await client.ask("get_time", x=nested(127)))["type"] == "time"


async def test_an_oversized_frame_closes_only_its_own_socket(serve, raw):
    server = serve()
    ada, vandal = await raw(server), await raw(server)
    round = await ada.sit()
    with pytest.raises(ConnectionClosedError, match=r"1009.*4096"):
        await vandal.ask("login", name="x" * 1_000_000)
    assert (await ada.bet(round, tie=100))["type"] == "bet_ok"
