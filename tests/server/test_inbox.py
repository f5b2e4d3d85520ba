"""Reads that are held to the end of a turn keep their order, and their faults to themselves."""

import asyncio

from websockets.frames import Opcode

from baccarat_server.gateway.inbox import Inbox
from tests.server.test_websocket import Recorder, sent


async def test_a_long_read_is_taken_at_once_but_after_the_short_ones_before_it():
    inbox, recorder = Inbox(), Recorder(binary=True)
    inbox.add(recorder, sent(Opcode.BINARY, b"first"))
    assert recorder.received == []
    inbox.add(recorder, sent(Opcode.BINARY, b"x" * 600))
    inbox.add(recorder, sent(Opcode.BINARY, b"last"))
    assert recorder.received == [b"first", b"x" * 600]
    await asyncio.sleep(0)
    assert recorder.received == [b"first", b"x" * 600, b"last"]


async def test_a_fault_in_one_request_ends_only_its_own_connection(caplog):
    inbox, broken, other = Inbox(), Recorder(binary=True), Recorder(binary=True)
    broken.received = None
    for recorder in (broken, other):
        inbox.add(recorder, sent(Opcode.BINARY, b"bet"))
    await asyncio.sleep(0)
    assert other.received == [b"bet"] and other.is_open
    assert broken.transport.ended and not broken.is_open
    assert "AttributeError" in caplog.text
