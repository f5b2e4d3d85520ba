import gzip
import json
import socket
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from tests.harness.raw import RawClient


def request(server, path, method="GET", body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def test_routes(serve):
    server = serve()
    found = ["/", "/table/main", "/board/main/", "/round/main/41", "/history/main?invite=x"]
    missing = ["/table/none", "/round/main", "/static/../../__init__.py", "/static/", "/admin"]
    for path in [*found, "/healthz", "/readyz", "/metrics"]:
        assert request(server, path)[0] == 200, path
    for path in missing:
        assert request(server, path)[0] == 404, path
    assert request(server, "/ws")[0] == 426
    assert request(server, "/", "DELETE")[0] == 405
    assert request(server, "/", "POST", b"x" * 100_000)[0] == 400
    assert request(server, "/", Cookie="x" * 40_000)[0] == 431
    heads = [b"", b"GET /\xff HTTP/1.1", b"GET / HTTP/1.1\n", b"GET / HTTP/1.1" + b"\r\na: b" * 200]
    for head in [*heads, b"GET / HTTP/1.1\r\nTransfer-Encoding: chunked", b"GET /" + b"x" * 9000]:
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.sendall(head + b"\r\n\r\n")
            assert client.makefile("rb").readline().startswith(b"HTTP/1.1 400"), head


def test_pages_are_compressed_revalidated_and_locked_down(serve):
    server = serve()
    _, headers, page = request(server, "/table/main")
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    assert gzip.decompress(request(server, "/table/main", Accept_Encoding="gzip")[2]) == page
    assert request(server, "/table/main", If_None_Match=headers["ETag"])[0] == 304
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"HEAD /table/main HTTP/1.0\r\n\r\n")
        head = client.makefile("rb").read()
    assert head.endswith(b"\r\n\r\n")
    assert b"Content-Length: %d" % len(page) in head


def test_a_host_header_cannot_add_to_the_policy(serve):
    _, headers, _ = request(serve(), "/", Host="x; script-src *")
    assert "*" not in headers["Content-Security-Policy"]


def test_the_join_link_carries_the_invite(serve):
    _, _, body = request(serve(), "/join/main?scheme=https&invite=a%26b", Host="cards.example")
    link = json.loads(body)
    assert link["url"] == "https://cards.example/table/main?invite=a%26b"
    assert link["qr"][0].startswith("1111111")
    assert {len(row) for row in link["qr"]} == {len(link["qr"])}


def test_a_flood_of_new_qr_codes_is_refused_and_known_ones_are_still_served(serve):
    server = serve()
    paths = (f"/join/main?invite={number}{'%F0%9F%82%A1' * 60}" for number in range(3000))
    for path in paths:
        if request(server, path)[0] == 429:
            break
        known = path
    assert path != known
    assert request(server, known)[0] == 200


async def test_only_our_own_pages_bots_and_named_sites_may_connect(serve, raw):
    server = serve("allowed_origins = ['https://Friend.example/']")
    for origin in (None, server.url, "https://friend.example"):
        assert (await (await raw(server, origin=origin)).ask("get_time"))["type"] == "time"
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            await raw(server, origin=origin)


async def test_an_unknown_subprotocol_is_told_the_known_ones(serve):
    with pytest.raises(InvalidStatus) as refusal:
        await RawClient.connect(serve().ws_url, "xml")
    assert b"baccarat.v1.json" in refusal.value.response.body
