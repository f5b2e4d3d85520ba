import pytest

from baccarat_client.sdk import Address
from baccarat_protocol.errors import UsageError


@pytest.mark.parametrize(
    ("typed", "ws_url"),
    [
        ("http://host:8765", "ws://host:8765/ws"),
        ("ws://host:8765/ws", "ws://host:8765/ws"),
        (" HTTP://Host:8765/ \n", "ws://host:8765/ws"),
        ("host", "ws://host:8765/ws"),
        ("host:9000", "ws://host:9000/ws"),
        ("http://host", "ws://host/ws"),
        ("https://host/casino/table/main", "wss://host/casino/ws"),
        ("wss://host:444/ws/", "wss://host:444/ws"),
        ("http://[::1]:8765/round/main/7", "ws://[::1]:8765/ws"),
        ("http://host/table/ws", "ws://host/ws"),
    ],
)
def test_any_link_leads_to_the_websocket(typed, ws_url):
    assert Address.parse(typed).ws_url == ws_url


def test_a_link_gives_its_table_and_secrets_but_does_not_print_them():
    address = Address.parse("http://host:1/table/den?invite=a%20b#token=hush")
    assert (address.table, address.invite, address.token) == ("den", "a b", "hush")
    assert "hush" not in repr(address) and "a b" not in repr(address)
    assert address.http_url == "http://host:1"


@pytest.mark.parametrize(
    "typed", ["", "redis://host", "http://", "http://host:port", "host:70000", "a b", "http://[::1"]
)
def test_what_is_not_a_link_is_refused(typed):
    with pytest.raises(UsageError, match="is not a URL like"):
        Address.parse(typed)
