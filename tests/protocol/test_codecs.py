import json
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat_protocol.wire.codecs import CODECS, JSON, MALFORMED, MAX_NESTING, MSGPACK
from baccarat_protocol.wire.replies import BetOk, Error, Ok
from baccarat_protocol.wire.requests import Bet
from baccarat_protocol.wire.view import first_view
from tests.protocol.dealer import Dealer

PACK = {MSGPACK: msgpack.packb, JSON: lambda message: json.dumps(message).encode()}
BET = {"type": "bet", "table": "main", "round": 7, "rev": 1, "stakes": {"banker": 500}}

both = pytest.mark.parametrize("codec", [MSGPACK, JSON], ids=["msgpack", "json"])


def test_the_subprotocols():
    assert {name: codec.binary for name, codec in CODECS.items()} == {
        "baccarat.v1.msgpack": True,
        "baccarat.v1.json": False,
    }


def test_other_libraries_read_the_same_map_from_both_encodings():
    events = Dealer().shoes(1).events
    replies = [
        first_view(events[0]),
        BetOk("main", 7, 1, {"tie": 100}, 0, 1, id=5),
        Error("a", "é"),
    ]
    for message in events + replies:
        plain = msgpack.unpackb(MSGPACK.encode(message))
        assert plain == json.loads(JSON.encode(message))
        for codec, pack in PACK.items():
            assert codec.decode_server_message(pack(plain | {"new_field": 1})) == message


def test_a_reply_has_an_id_only_if_its_request_did():
    assert json.loads(JSON.encode(Ok())) == {"type": "ok"}
    assert json.loads(JSON.encode(Ok(id=0))) == {"type": "ok", "id": 0}


@both
def test_a_request_packed_by_another_library_is_read(codec):
    request = codec.decode_request(PACK[codec](BET | {"id": 9, "unknown": [1]}))
    assert request == Bet("main", 7, 1, {"banker": 500}, id=9)


@both
@pytest.mark.parametrize(
    "change",
    [
        {"type": "wager"},
        {"rev": 0},
        {"rev": 2**31},
        {"rev": True},
        {"round": 2**53 + 1},
        {"round": "7"},
        {"stakes": {"tie": 1.5}},
        {"stakes": None},
        {"type": "get_history", "cursor": "1-0\n"},
        {"type": "get_history", "limit": 501},
    ],
    ids=str,
)
def test_a_bad_request_is_refused_but_its_id_can_be_read(codec, change):
    payload = PACK[codec](BET | change | {"id": 4})
    with pytest.raises(MALFORMED):
        codec.decode_request(payload)
    assert codec.decode_envelope(payload).id == 4


@both
@given(at=st.integers(0, 70), junk=st.binary(max_size=4))
def test_a_damaged_frame_is_a_request_or_malformed(codec, at, junk):
    whole = PACK[codec](BET)
    with suppress(*MALFORMED):
        assert isinstance(codec.decode_request(whole[:at] + junk + whole[at + len(junk) :]), Bet)


@both
def test_nesting_has_a_limit(codec):
    def nested(depth):
        return PACK[codec](BET | {"x": json.loads("[" * (depth - 1) + "]" * (depth - 1))})

    assert not codec.too_deep(nested(MAX_NESTING))
    assert codec.too_deep(nested(MAX_NESTING + 1))
