import gzip
import json
import re
import socket
from base64 import b64encode
from hashlib import sha256
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from tests.harness.raw import RawClient


def request(server, path, method="GET", body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def status_of(server, head):
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(head + b"\r\n\r\n")
        return int(client.makefile("rb").readline().split()[1])


@pytest.fixture(scope="module")
def server(serve_module):
    return serve_module(
        "allowed_origins = ['https://Friend.example/']\ntrusted_proxies = ['127.0.0.1']"
    )


def test_routes(server):
    found = ["/", "/table/main", "/board/main/", "/round/main/41", "/history/main?invite=x"]
    missing = ["/table/none", "/round/main", "/static/../../__init__.py", "/static/", "/admin"]
    for path in [*found, "/healthz", "/readyz", "/metrics"]:
        assert request(server, path)[0] == 200, path
    for path in missing:
        assert request(server, path)[0] == 404, path
    assert request(server, "/ws")[0] == 426
    assert request(server, "/", "DELETE")[0] == 405
    assert request(server, "/", "POST", b"x" * 100_000)[0] == 400
    heads = [b"", b"GET /\xff HTTP/1.1", b"GET / HTTP/1.1\n", b"GET /" + b"x" * 9000]
    for head in [*heads, b"GET / HTTP/1.1\r\nTransfer-Encoding: chunked"]:
        assert status_of(server, head) == 400, head


async def test_headers_may_fill_their_32_kib_and_no_more(server, raw):
    fullest = b"GET / HTTP/1.1\r\nCookie: ".ljust(32_768 - 4, b"x")
    assert status_of(server, fullest) == 200
    assert status_of(server, fullest + b"x") == 431
    assert status_of(server, b"GET / HTTP/1.1" + b"\r\na: b" * 128) == 200
    assert status_of(server, b"GET / HTTP/1.1" + b"\r\na: b" * 129) == 431
    client = await raw(server, additional_headers={"Cookie": "x" * 30_000})
    assert (await client.ask("get_time"))["type"] == "time"


@pytest.mark.parametrize(
    ("header", "status"),
    [
        *(('"old", W/{}', 304), ('W/{},W/"old"', 304), ('"a,b" , {}', 304), ("*", 304)),
        *(('"old", W/"older"', 200), ('"*"', 200), ("", 200)),
    ],
)
def test_any_tag_of_a_list_revalidates_a_file(server, header, status):
    tag = request(server, "/")[1]["ETag"].removeprefix("W/")
    assert request(server, "/", If_None_Match=header.format(tag))[0] == status


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        *((each, "gzip") for each in ("br, GZip", "gzip;q=0.001", "*", "*;q=0, gzip ; q=1.0")),
        *((each, None) for each in ("gzip;q=0", "br, gzip ; Q=0.000", "*, gzip;q=0", "nogzip", "")),
    ],
)
def test_gzip_is_sent_only_to_a_client_that_accepts_it(server, header, encoding):
    assert request(server, "/", Accept_Encoding=header)[1]["Content-Encoding"] == encoding


def test_pages_are_compressed_revalidated_and_locked_down(server):
    _, headers, page = request(server, "/table/main")
    inline = re.findall(rb"<script>(.*?)</script>", page, re.DOTALL)
    hashes = [f"'sha256-{b64encode(sha256(script).digest()).decode()}'" for script in inline]
    default, scripts, *_ = headers["Content-Security-Policy"].split("; ")
    assert default == "default-src 'none'"
    assert sorted(scripts.split()) == sorted(["script-src", "'self'", *hashes])
    assert gzip.decompress(request(server, "/table/main", Accept_Encoding="gzip")[2]) == page
    assert request(server, "/table/main", If_None_Match=headers["ETag"])[0] == 304
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"HEAD /table/main HTTP/1.0\r\n\r\n")
        head = client.makefile("rb").read()
    assert head.endswith(b"\r\n\r\n")
    assert b"Content-Length: %d" % len(page) in head


def test_only_files_named_by_their_content_are_cached_for_good(server):
    page = request(server, "/table/main")[2]
    files = re.findall(r'"(/static/[^"]+\.(?:js|css))"', page.decode())
    kept = {request(server, file)[1]["Cache-Control"] for file in files}
    assert kept == {"public, max-age=31536000, immutable"}
    for path in ("/table/main", "/static/icon.svg", "/static/table-AAAAAAAA.js"):
        assert request(server, path)[1]["Cache-Control"] == "no-cache", path


def test_one_connection_carries_several_files_and_each_request_is_judged_afresh(server):
    connection = HTTPConnection("127.0.0.1", server.port)

    def ask(path, **headers):
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            response.read()
            return response.status, connection.sock

    status, first = ask("/")
    assert status == 200 and first
    assert ask("/static/icon.svg") == (200, first)
    assert ask("/", **{"If-None-Match": "*"}) == (304, first)
    assert ask("/", Host="unknown.example") == (403, None)
    assert ask("/", Connection="Close") == (200, None)
    assert ask("/healthz") == (200, None)


def test_requests_sent_without_waiting_get_one_answer_and_the_end(server):
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"HEAD / HTTP/1.1\r\n\r\n" * 2)
        answer = client.makefile("rb").read()
    assert answer.count(b"HTTP/1.1 200") == 1
    assert b"Connection: close" in answer


def test_a_host_header_cannot_add_to_the_policy(server):
    _, headers, _ = request(server, "/", Host="x; script-src *", X_Forwarded_For="192.0.2.1")
    assert "*" not in headers["Content-Security-Policy"]


def test_the_join_link_carries_the_invite(server):
    _, _, body = request(server, "/join/main?scheme=https&invite=a%26b", Host="friend.example")
    link = json.loads(body)
    assert link["url"] == "https://friend.example/table/main?invite=a%26b"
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


async def test_only_our_own_pages_bots_and_named_sites_may_connect(server, raw):
    for origin in (None, server.url, "https://friend.example"):
        assert (await (await raw(server, origin=origin)).ask("get_time"))["type"] == "time"
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            await raw(server, origin=origin)


async def test_an_unknown_subprotocol_is_told_the_known_ones(server):
    with pytest.raises(InvalidStatus) as refusal:
        await RawClient.connect(server.ws_url, "xml")
    assert b"baccarat.v1.json" in refusal.value.response.body
