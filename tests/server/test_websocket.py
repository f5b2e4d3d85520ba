"""The gateway's own protocol code, on a transport that only records."""

import asyncio
import json
import random
from itertools import pairwise

import aiohttp
import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.frames import Close, Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from baccarat_protocol.wire.codecs import JSON, MSGPACK
from baccarat_server.config import Limits
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.websocket import Websocket, frame


class Wire(asyncio.Transport):
    def __init__(self):
        self.peer = ClientProtocol(parse_uri("ws://x"), state=State.OPEN, max_size=None)
        self.ended = False

    def write(self, data):
        assert not self.ended
        self.peer.receive_data(data)

    def write_eof(self):
        self.ended = True

    abort = write_eof

    def is_closing(self):
        return False

    def set_write_buffer_limits(self, high):
        pass

    def pause_reading(self):
        pass

    resume_reading = pause_reading


class Recorder(Websocket):
    def __init__(self, binary):
        super().__init__(Wire(), binary, 2**20)
        self.received = []

    def message_received(self, payload):
        self.received.append(payload)

    def wrong_kind_received(self):
        self.received.append("text")

    def overhead_received(self):
        pass


def sent(opcode, data=b"", fin=True):
    """A client's frame, with a fixed mask so that every run sees the same bytes."""
    mask, plain = b"\x13\x57\x9b\xdf", Frame(opcode, data, fin).serialize(mask=False)
    header = bytes([plain[0], plain[1] | 0x80]) + plain[2 : len(plain) - len(data)]
    return header + mask + bytes(byte ^ mask[i % 4] for i, byte in enumerate(data))


def hear(*reads, binary=True):
    async def feed():
        for data in reads:
            recorder.feed(data)

    recorder = Recorder(binary)
    asyncio.run(feed())
    return recorder


def cut(stream, places):
    edges = sorted({0, len(stream), *(place % (len(stream) + 1) for place in places)})
    return [stream[start:end] for start, end in pairwise(edges)]


payloads = st.binary(max_size=300)
messages = st.tuples(st.lists(payloads, min_size=1, max_size=3), st.none() | st.binary(max_size=20))


@given(st.lists(messages, max_size=6), st.lists(st.integers(0, 5000)), st.booleans())
def test_any_split_of_the_stream_gives_the_same_messages(story, places, also_between_frames):
    frames, pings = [], []
    for parts, ping in story:
        for index, part in enumerate(parts):
            if ping is not None:
                pings.append(ping)
                frames.append(sent(Opcode.PING, ping))
            frames.append(
                sent(Opcode.CONT if index else Opcode.BINARY, part, index == len(parts) - 1)
            )
    if also_between_frames:
        places = places + [len(b"".join(frames[:count])) for count in range(len(frames))]
    recorder = hear(*cut(b"".join(frames), places))
    assert recorder.received == [b"".join(parts) for parts, _ in story]
    pongs = recorder.transport.peer.events_received()
    assert [(pong.opcode, pong.data) for pong in pongs] == [(Opcode.PONG, each) for each in pings]


@pytest.mark.parametrize(
    ("stream", "code"),
    [
        (sent(Opcode.CLOSE, Close(1001, "bye").serialize()), 1001),
        (Frame(Opcode.BINARY, b"unmasked").serialize(mask=False), 1002),
        (sent(Opcode.CLOSE), 1005),
        (sent(Opcode.CLOSE, b"\x03"), 1002),
        (sent(Opcode.CLOSE, b"\x03\xe8\xff"), 1007),
        (sent(Opcode.CONT), 1002),
        (sent(Opcode.BINARY, fin=False) + sent(Opcode.BINARY), 1002),
        (b"\xc2\x80\0\0\0\0", 1002),
        (b"\x09\x80\0\0\0\0", 1002),
        (b"\x82\xff" + (2**62).to_bytes(8), 1009),
        (sent(Opcode.BINARY, bytes(4096), fin=False) + sent(Opcode.CONT, b"x"), 1009),
        (sent(Opcode.BINARY, fin=False) + sent(Opcode.CONT, fin=False) * 5000, 1008),
    ],
    ids=range(12),
)
@given(places=st.lists(st.integers(0, 5000), max_size=4))
def test_a_close_or_a_violation_ends_the_stream_with_its_code(stream, code, places):
    before, after = sent(Opcode.BINARY, b"before"), sent(Opcode.BINARY, b"after")
    recorder = hear(*cut(before + stream, places), after)
    assert recorder.received == [b"before"]
    assert recorder.transport.peer.close_rcvd.code == code
    assert recorder.transport.ended
    recorder.write(b"dropped")


def text_in_fragments(data, places):
    parts = cut(data, places)
    return [
        sent(Opcode.CONT if index else Opcode.TEXT, part, index == len(parts) - 1)
        for index, part in enumerate(parts)
    ]


@given(st.text(min_size=1, max_size=20), st.lists(st.integers(0, 80), max_size=6))
def test_text_may_be_split_inside_a_character(text, places):
    recorder = hear(*text_in_fragments(text.encode(), places), binary=False)
    assert recorder.received == [text.encode()]


@pytest.mark.parametrize("binary", [False, True])
@given(
    bad=st.sampled_from([b"\xff", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe6\x9d"]),
    after=st.sampled_from([b"", b'"}']),
    places=st.lists(st.integers(0, 20), max_size=3),
)
def test_text_that_is_not_utf8_closes_with_1007(binary, bad, after, places):
    recorder = hear(*text_in_fragments(b'{"a":"' + bad + after, places), binary=binary)
    assert recorder.received == []
    assert recorder.transport.peer.close_rcvd.code == 1007


def test_a_fragment_that_is_not_utf8_closes_without_waiting_for_the_rest():
    recorder = hear(sent(Opcode.TEXT, b"\xff", fin=False), binary=False)
    assert recorder.transport.peer.close_rcvd.code == 1007


@given(st.sampled_from([0, 1, 125, 126, 127, 65_535, 65_536]), st.booleans())
def test_frames_are_what_the_library_would_write(size, binary):
    expected = Frame(Opcode.BINARY if binary else Opcode.TEXT, bytes(size)).serialize(mask=False)
    assert frame(bytes(size), binary) == expected


class Host:
    """Takes every request that a connection lets through."""

    limits = Limits(messages_per_second=0)

    def __init__(self):
        self.requests = []

    def take_bet(self, connection, bet):
        self.requests.append(bet)

    tell_time = take_read = take_bet

    async def carry_out(self, connection, request):
        self.requests.append(request)

    def spawn(self, job):
        with pytest.raises(StopIteration):
            job.send(None)


SAMPLES = [
    {"type": "bet", "id": 1, "table": "main", "round": 7, "rev": 1, "stakes": {"tie": 100}},
    {"type": "login", "name": "李", "extra": [{"a": [1.5, None]}, "x" * 150, {"b": 2**40}]},
    {"type": "get_history", "table": "main", "cursor": "1-2", "limit": 5},
]


def mutate(data, dice):
    data = bytearray(data)
    for _ in range(dice.randint(0, 3)):
        place = dice.randrange(len(data) + 1)
        data[place : place + dice.randint(0, 2)] = dice.randbytes(dice.randint(0, 2))
    return bytes(data)


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=["json", "msgpack"])
async def test_fuzzed_messages_each_become_one_request_or_one_error(codec):
    dice, host, wire = random.Random(1), Host(), Wire()
    connection = Connection(wire, codec, False, "loopback", host)
    opcode = Opcode.BINARY if codec.binary else Opcode.TEXT
    for _ in range(30_000):
        payload = mutate(codec.encode(dice.choice(SAMPLES)), dice)
        if not codec.binary:
            payload = payload.decode(errors="replace").encode()
        connection.feed(sent(opcode, payload))
    errors = [codec.decode_server_message(each.data) for each in wire.peer.events_received()]
    assert {error.code for error in errors} == {"bad_message"}
    assert len(errors) + len(host.requests) == 30_000
    assert min(len(errors), len(host.requests)) > 5000


async def test_fuzzed_frames_never_raise_and_any_close_has_a_reason():
    dice, codes = random.Random(2), set()
    stream = b"".join(sent(Opcode.TEXT, json.dumps(each).encode()) for each in SAMPLES)
    for _ in range(5000):
        connection = Connection(wire := Wire(), JSON, False, "loopback", Host())
        for data in cut(mutate(stream, dice), [dice.randrange(500)]):
            connection.feed(data)
        assert connection.is_open == (wire.peer.close_rcvd is None)
        codes.add(wire.peer.close_rcvd and wire.peer.close_rcvd.code)
    assert {None, 1002, 1009} <= codes <= {None, 1002, 1005, 1007, 1009}


async def test_a_second_client_library_plays_a_round(serve):
    server = serve("[tables.main]\ncard_seconds = 0\n[limits]\nheartbeat_seconds = 2")
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(
            server.ws_url, protocols=["baccarat.v1.msgpack"], compress=15, autoping=False
        ) as socket,
    ):

        async def until(wanted):
            async for received in socket:
                if received.type == aiohttp.WSMsgType.PING:
                    await socket.pong(received.data)
                if received.type == wanted:
                    return received.data
                if received.type == aiohttp.WSMsgType.BINARY:
                    message = msgpack.unpackb(received.data)
                    if message["type"] == wanted:
                        return message
            raise AssertionError(f"closed before {wanted}")

        async def send(**message):
            await socket.send_bytes(msgpack.packb(message))

        await send(type="login", name="Ada")
        await send(type="join", table="main")
        round = (await until("betting_open"))["round"]
        await send(type="bet", table="main", round=round, rev=1, stakes={"tie": 100})
        await send(type="ready", table="main", round=round)
        assert (await until("settled"))["stakes"] == {"tie": 100}
        await socket.ping(b"hello")
        assert await until(aiohttp.WSMsgType.PONG) == b"hello"
        await until(aiohttp.WSMsgType.PING)
        await socket.close()
        assert socket.close_code == 1000
