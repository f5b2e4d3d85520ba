"""Remembered agreements answer as the library would have answered each request."""

from itertools import product

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.utils import generate_key

from baccarat_server.gateway.upgrade import _LIBRARY, negotiate

CHOICES = {
    "Connection": [["Upgrade"], ["keep-alive, Upgrade"], ["keep-alive", "upgrade"], []],
    "Upgrade": [["WebSocket"], ["h2c"]],
    "Sec-WebSocket-Version": [["13"], ["8"], ["13", "13"]],
    "Origin": [[], ["http://a", "http://b"]],
    "Sec-WebSocket-Protocol": [[], ["chat", "baccarat.v1.msgpack"], ["chat"]],
    "Sec-WebSocket-Extensions": [
        [],
        ["permessage-deflate; client_max_window_bits"],
        ["permessage-deflate; server_max_window_bits=10"],
    ],
}


def request_with(keys, choice, method="GET", protocol="HTTP/1.1"):
    pairs = [(name, each) for name, values in zip(CHOICES, choice, strict=True) for each in values]
    headers = Headers([*pairs, *(("Sec-WebSocket-Key", key) for key in keys)])
    return Request("/ws", headers, method, protocol)


def lines(response):
    return sorted(line for line in response.split(b"\r\n") if not line.startswith(b"Date: "))


def status_once_compared(request):
    ours, theirs = negotiate(request), _LIBRARY.accept(request)
    sent = ours.serialize() if isinstance(ours, Response) else ours.response_to(request)
    assert lines(sent) == lines(theirs.serialize())
    assert isinstance(ours, Response) == (theirs.status_code != 101)
    return theirs.status_code


def test_every_offer_is_answered_alike_the_first_time_and_the_next():
    statuses = {
        status_once_compared(request_with([generate_key()], choice))
        for choice in product(*CHOICES.values())
        for _ in range(2)
    }
    assert statuses == {101, 400, 426}


def test_a_remembered_offer_does_not_excuse_a_bad_key_or_method():
    good, key = [values[0] for values in CHOICES.values()], generate_key()
    assert status_once_compared(request_with([key], good)) == 101
    for keys in ([], [key, key], [key[:-2]], ["AAAA"], ["é" + key[1:]], [key[:-2] + "AA"]):
        assert status_once_compared(request_with(keys, good)) == 400
    assert status_once_compared(request_with([key], good, method="HEAD")) == 405
    assert status_once_compared(request_with([key], good, protocol="HTTP/1.0")) == 505
