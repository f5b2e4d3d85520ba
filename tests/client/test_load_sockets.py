"""The load bots' framing, against the `websockets` library's, with no socket."""

from types import SimpleNamespace

import pytest
from websockets.frames import Opcode
from websockets.server import ServerProtocol
from websockets.uri import parse_uri

from baccarat_client.load import sockets
from baccarat_client.sdk import Kicked
from baccarat_protocol.wire.codecs import JSON, MSGPACK

MESSAGES = [b"x" * size for size in (0, 1, 125, 126, 127, 65_535, 65_536)]


def opened(codec=MSGPACK):
    server, received = ServerProtocol(subprotocols=[codec.subprotocol]), []
    socket = sockets.BotSocket(parse_uri("ws://localhost/ws"), codec, id, received.append)
    socket.connection_made(
        SimpleNamespace(write=server.receive_data, is_closing=lambda: False, abort=lambda: None)
    )
    server.send_response(server.accept(*server.events_received()))
    socket.data_received(b"".join(server.data_to_send()))
    return socket, server, received


@pytest.mark.parametrize(("codec", "opcode"), [(JSON, Opcode.TEXT), (MSGPACK, Opcode.BINARY)])
async def test_messages_of_every_length_are_sent(codec, opcode):
    socket, server, _ = opened(codec)
    for message in MESSAGES:
        socket.send(message)
    frames = [(frame.opcode, frame.data) for frame in server.events_received()]
    assert frames == [(opcode, message) for message in MESSAGES]


@pytest.mark.parametrize("chunk", [3, 128, 10**6])
async def test_frames_are_read_wherever_the_stream_is_cut(chunk):
    socket, server, received = opened()
    for message in MESSAGES:
        server.send_binary(message)
    server.send_binary(b"in ", fin=False)
    server.send_ping(b"there?")
    server.send_continuation(b"parts", fin=True)
    server.send_close(4001)
    stream = b"".join(server.data_to_send())
    for start in range(0, len(stream), chunk):
        socket.data_received(stream[start : start + chunk])
    assert received == [*MESSAGES, b"in parts"]
    assert [frame.opcode for frame in server.events_received()] == [Opcode.PONG, Opcode.CLOSE]
    assert isinstance(socket.closed.result(), Kicked)


async def test_an_endless_frame_ends_the_connection(monkeypatch):
    socket, server, _ = opened()
    monkeypatch.setattr(sockets, "MAX_MESSAGE_BYTES", 1000)
    server.send_binary(bytes(5000))
    socket.data_received(b"".join(server.data_to_send())[:2000])
    assert "over 1000 bytes" in str(socket.closed.result())
