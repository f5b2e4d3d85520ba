import pytest

from baccarat_protocol.errors import UsageError
from baccarat_server.mqtt.broker import Broker
from tests.harness.server import baccarat


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("mqtt://broker", ("broker", 1883, "baccarat", None, None)),
        (" MQTTS://Broker/ \n", ("broker", 8883, "baccarat", None, None)),
        ("mqtt://a%40b:p%2Fw+d@[::1]:99?prefix=leader/7/", ("::1", 99, "leader/7", "a@b", "p/w+d")),
        ("mqtt://house:p@ss@broker?prefix=澳門", ("broker", 1883, "澳門", "house", "p@ss")),
    ],
)
def test_a_url_is_read(url, expected):
    broker = Broker.parse(url)
    assert (broker.host, broker.port, broker.prefix, broker.username, broker.password) == expected
    assert "@" not in repr(broker)


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("", "is like mqtt://"),
        ("broker:1883", "is like mqtt://"),
        ("http://u:hunter2@broker", "is like mqtt://"),
        ("mqtt://u:hunter2", "is like mqtt://"),
        ("mqtt://u:hunter2@", "is like mqtt://"),
        ("mqtt://u:hunter2@a..b", "is like mqtt://"),
        ("mqtt://u:hunter2@a b", "is like mqtt://"),
        ("mqtt://u:hunter2@broker:0", "is like mqtt://"),
        ("mqtt://u:hunter2@broker:65536", "is like mqtt://"),
        ("mqtt://u:1?hunter2=x@broker", "%-encoded"),
        ("mqtt://u:1/hunter2@broker", "%-encoded"),
        ("mqtt://u:1#hunter2@broker", "%-encoded"),
        ("mqtt://u:hunter2%ff@broker", "%-encoded"),
        ("mqtt://broker/casino", "?prefix="),
        ("mqtt://broker?password=hunter2", "no option 'password'"),
        *((f"mqtt://broker?prefix={bad}", "prefix is") for bad in ("", "%2B", "%23", "$SYS")),
        *((f"mqtt://broker?prefix={bad}", "prefix is") for bad in ("a//b", "a%00", "a" * 201)),
        ("mqtt://broker?ssl_ca_certs=ca.pem", "start with mqtts"),
        ("mqtts://broker?ssl_keyfile=key.pem", "needs ssl_certfile"),
        ("mqtts://u:hunter2@broker?ssl_ca_certs=missing.pem", "missing.pem: No such file"),
        (f"mqtts://broker?ssl_ca_certs={__file__}", "PEM"),
        (f"mqtts://broker?ssl_certfile={__file__}", "PEM"),
    ],
)
def test_a_bad_url_is_refused_without_quoting_the_password(url, complaint):
    with pytest.raises(UsageError) as refusal:
        Broker.parse(url)
    assert complaint in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_a_bad_url_stops_the_start_before_anything_is_made(tmp_path):
    run = baccarat("serve", "--port", 0, "--data", tmp_path / "data", "--mqtt", "mqtt://u:hunter2")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert run.stderr.startswith("baccarat: an MQTT URL is like")
    assert not (tmp_path / "data").exists()
