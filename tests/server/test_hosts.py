"""The names that a server answers to, and the addresses that it counts visitors by."""

import socket

import pytest
from websockets.exceptions import InvalidStatus

from baccarat_server.config import load_config
from baccarat_server.gateway.addresses import LOOPBACK, Addresses
from tests.harness.raw import RawClient
from tests.server.test_http import request

REBOUND = "rebound.example"


@pytest.fixture(scope="module")
def server(serve_module):
    return serve_module(
        "allowed_origins = ['https://Tunnel.example:8443']\ntrusted_proxies = ['127.0.0.1']"
    )


async def page_connects(server, host, **headers):
    """A websocket from a page at `host`, a name that leads to the server."""
    sock = socket.create_connection(("127.0.0.1", server.port))
    return await RawClient.connect(
        f"ws://{host}/ws", sock=sock, origin=f"http://{host}", additional_headers=headers
    )


async def is_served(server, host, **headers):
    client = await page_connects(server, host, **headers)
    async with client.socket:
        answered = (await client.ask("get_time"))["type"] == "time"
    return answered and request(server, "/", Host=host, **headers)[0] == 200


@pytest.mark.parametrize(
    "host",
    [
        *("localhost", "LocalHost:9000", "localhost.", "cards.localhost:1", "tunnel.example"),
        *("127.0.0.1:8765", "[::1]:8765", "192.0.2.7", socket.gethostname()),
        f"{socket.gethostname().partition('.')[0]}.local",
    ],
    ids=range(10),
)
async def test_a_loopback_server_answers_to_its_own_names_and_the_allowed_ones(server, host):
    assert await is_served(server, host)


@pytest.mark.parametrize(
    "host",
    [REBOUND, f"{REBOUND}:8765", f"localhost.{REBOUND}", f"127.0.0.1.{REBOUND}", "notlocalhost"],
)
async def test_any_other_name_is_refused_and_told_how_to_be_added(server, host):
    """Even from a trusted proxy's address, which a browser on this machine shares."""
    with pytest.raises(InvalidStatus, match="403") as refusal:
        await page_connects(server, host)
    assert b"allowed_origins" in refusal.value.response.body
    for path in ("/", "/metrics", "/join/main", "/static/icon.svg"):
        status, _, body = request(server, path, Host=host)
        assert (status, body) == (403, refusal.value.response.body)


@pytest.mark.parametrize("visitor", ["192.0.2.1", "127.0.0.1"])
async def test_a_trusted_proxy_may_pass_on_any_name(server, visitor):
    assert await is_served(server, "cards.example", **{"X-Forwarded-For": visitor})


def test_probes_may_use_any_name(server):
    for path in ("/healthz", "/readyz"):
        assert request(server, path, Host="probe.example")[0] == 200


def test_a_proxy_that_is_not_trusted_cannot_vouch_for_a_name():
    assert not Addresses(load_config(None)).knows_host(REBOUND, "127.0.0.1", ["192.0.2.1"])


async def test_a_server_on_the_network_takes_any_name_but_exempts_only_its_own(serve):
    server = serve("[limits]\nconnections_per_address = 1", "--host", "0.0.0.0")
    clients = [await page_connects(server, host) for host in ("localhost", "localhost", REBOUND)]
    with pytest.raises(InvalidStatus, match="429"):
        await page_connects(server, REBOUND)
    for client in clients:
        await client.socket.close()


@pytest.mark.parametrize(
    ("forwarded_for", "address"),
    [
        ("192.0.2.1:51234", "192.0.2.1"),
        ("192.0.2.1:51234, 10.0.0.3:80", "192.0.2.1"),
        ("[2001:db8::1]:51234", "2001:db8::/64"),
        ("[2001:db8::1]", "2001:db8::/64"),
        ("2001:db8::1:51234", "2001:db8::/64"),
        ("2001:db8:1:2:3:4:5:6:443", "2001:db8:1:2::/64"),
        ("[::ffff:192.0.2.1]:51234", "192.0.2.1"),
        ("[::1]:51234", LOOPBACK),
        ("192.0.2.1:http", "unknown"),
    ],
)
def test_a_forwarded_address_may_have_a_port(tmp_path, forwarded_for, address):
    (tmp_path / "config.toml").write_text("trusted_proxies = ['10.0.0.0/8']")
    addresses = Addresses(load_config(tmp_path / "config.toml"))
    assert addresses.address("10.0.0.2", [forwarded_for]) == address
