"""The MQTT feed as a sign sees it, through a real mosquitto."""

import asyncio
import json
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import psutil
import pytest
import trustme

from tests.harness.metrics import reads, scrape
from tests.harness.mosquitto import Mosquitto
from tests.harness.programs import wait_until
from tests.harness.server import CONFIG, NO_RATE_LIMIT, ON_DEAL

SIGN = Path(__file__).parents[2] / "client" / "examples" / "table_sign.py"
STATUS = "baccarat/status"
STATE, ROADS, EVENTS = (f"baccarat/tables/main/{kind}" for kind in ("state", "roads", "events"))
SCRIPTED = f'{CONFIG}cards = ["9H", "2S", "KD", "3C", "2S", "9H", "3C", "KD", "9H 9S KD KC"]\n'
BRISK = "betting_seconds = 0.05\ncard_seconds = 0\nresult_seconds = 0\ndeal_when_empty = true\n"


@pytest.fixture
def mosquitto(tmp_path):
    """Brokers that are not started yet: `mosquitto(*settings, login=, tls=)`."""
    numbers = count()
    with ExitStack() as brokers:
        yield lambda *settings, **access: brokers.enter_context(
            Mosquitto(tmp_path / f"broker{next(numbers)}", *settings, **access)
        )


async def play(client, round, hands=1):
    """Bet on some hands, and return the round that is open after them."""
    for number in range(round, round + hands):
        assert (await client.bet(number, player=500))["type"] == "bet_ok"
        await client.deal(number)
        await client.expect("betting_open", round=number + 1)
    return round + hands


def table_events(client):
    return [each for each in client.seen if "seq" in each and each["type"] != "snapshot"]


def caught_up(sign, client):
    """Wait until the sign has the state that follows the last event that the client saw."""
    return sign.expect(STATE, seq=table_events(client)[-1]["seq"])


def seqs(sign):
    return [event["seq"] for event in sign.documents(EVENTS)]


def has_no_gap(numbers):
    return list(dict.fromkeys(numbers)) == list(range(numbers[0], numbers[-1] + 1))


def connections_to(broker, server):
    sockets = psutil.Process(server.process.pid).net_connections("tcp")
    return [each for each in sockets if each.raddr and each.raddr.port == broker.port]


async def test_events_are_as_on_the_websocket_and_nothing_is_private(serve, raw, mosquitto):
    broker = mosquitto().start()
    sign = broker.subscribe()
    server = serve(CONFIG, "--mqtt", broker.url)
    ada = await raw(server)
    await play(ada, await ada.sit(name="Ada Lovelace"), 3)
    caught_up(sign, ada)

    heard = [event for event in sign.documents(EVENTS) if event["seq"] > ada.snapshot["seq"]]
    assert heard == table_events(ada)
    assert {message.topic for message in sign.heard} == {STATUS, STATE, ROADS, EVENTS}
    assert {message.qos for message in sign.heard} == {1}
    everything = b"".join(message.payload for message in sign.heard).decode()
    for private in (ada.welcome["token"], ada.welcome["player_id"], "Lovelace"):
        assert private not in everything
    for field in ("balance", "stakes", "settled", "seed"):
        assert f'"{field}"' not in everything


async def test_a_late_sign_has_the_whole_board(serve, raw, mosquitto):
    broker = mosquitto().start()
    server = serve(CONFIG, "--mqtt", broker.url)
    ada, late = await raw(server), await raw(server)
    await play(ada, await ada.sit(), 5)
    await late.watch()
    sign = broker.subscribe()
    caught_up(sign, ada)
    sign.expect(ROADS, **late.snapshot["roads"])

    board = broker.retained()
    assert board.keys() == {STATUS, STATE, ROADS}
    assert board[STATUS] == b"online"
    assert json.loads(board[ROADS]) == late.snapshot["roads"]
    view = {k: v for k, v in late.snapshot.items() if k not in ("id", "now", "pool", "roads")}
    assert json.loads(board[STATE]) == {**view, "scripted": False}


async def test_the_example_sign_shows_a_scripted_table_as_such(serve, raw, mosquitto):
    broker = mosquitto(login=("sign", "p@ss/word")).start()
    server = serve(SCRIPTED, "--mqtt", broker.url)
    ada = await raw(server)
    await play(ada, await ada.sit(), 2)
    assert broker.subscribe().expect(ROADS)["scripted"] is True
    sign = await asyncio.create_subprocess_exec(
        sys.executable, SIGN, broker.url, "main", stdout=subprocess.PIPE
    )
    try:
        async with asyncio.timeout(60):
            await sign.stdout.readuntil(b"main (scripted) | betting | PB\n")
            server.stop()
            await sign.stdout.readuntil(b"Closed\n")
    finally:
        sign.kill()
        await sign.wait()


async def test_a_good_road_is_named_from_the_hand_that_makes_it(serve, raw, mosquitto):
    broker = mosquitto().start()
    sign = broker.subscribe()
    server = serve(f"{CONFIG}cards = {['2S 9H 3C KD'] * 5}\n", "--mqtt", broker.url)
    ada = await raw(server)
    round = await play(ada, await ada.sit(), 3)
    caught_up(sign, ada)
    assert not any(roads.get("good") for roads in sign.documents(ROADS))
    await play(ada, round)
    assert len(sign.expect(ROADS, good=["dragon"])["bead"]) == 4


async def test_a_private_table_never_appears(serve, raw, mosquitto):
    broker = mosquitto().start()
    sign = broker.subscribe()
    server = serve(
        f'{CONFIG}[tables.backroom]\n{BRISK}invite = "swordfish"\n', "--mqtt", broker.url
    )
    ada = await raw(server)
    await ada.watch("backroom", invite="swordfish")
    await ada.expect("result", table="backroom")
    server.stop()
    server.config.write_text(CONFIG)
    server.start()
    bob = await raw(server)
    await play(bob, await bob.sit())
    caught_up(sign, bob)
    assert not [each for each in sign.heard if b"backroom" in each.topic.encode() + each.payload]


@pytest.mark.parametrize("by", ["the publisher restarting", "another server"])
def test_a_table_that_goes_or_turns_private_is_erased(serve, start_redis, mosquitto, by):
    broker, redis = mosquitto().start(), start_redis().url
    sign = broker.subscribe()
    before = f"{CONFIG}[tables.gone]\n{ON_DEAL}[tables.club]\n{BRISK}"
    after = f'{CONFIG}[tables.club]\n{BRISK}invite = "swordfish"\n'
    server = serve(before, "--mqtt", broker.url, redis=redis)
    for table in ("main", "gone", "club"):
        sign.expect(f"baccarat/tables/{table}/roads")
    if by == "another server":
        serve(after, redis=redis)
        sign.expect("baccarat/tables/gone/events", type="table_closed")
    else:
        server.kill()
        serve(after, "--mqtt", broker.url, redis=redis)
    for table in ("gone", "club"):
        sign.expect_latest(f"baccarat/tables/{table}/state", b"")
    assert broker.retained().keys() == {STATUS, STATE, ROADS}
    assert [each for each in sign.heard if "/club/" in each.topic][-1].payload == b""


def test_the_prefix_is_the_hosts_choice_and_other_topics_are_left_alone(serve, mosquitto):
    broker = mosquitto().start()
    sign = broker.subscribe()
    for topic in (STATE, "pit/7/tables/old/state"):
        sign.client.publish(topic, b"\xff not JSON", qos=1, retain=True).wait_for_publish()
    serve(CONFIG, "--mqtt", f"{broker.url}?prefix=pit/7/")
    sign.expect("pit/7/tables/main/roads")
    sign.expect_latest("pit/7/tables/old/state", b"")
    ours = {"pit/7/status", "pit/7/tables/main/state", "pit/7/tables/main/roads"}
    assert broker.retained().keys() == {STATE, *ours}


def test_a_wrong_password_is_reported_and_never_logged(serve, mosquitto):
    broker = mosquitto(login=("house", "right")).start()
    server = serve(CONFIG, "--mqtt", broker.url.replace("right", "hunter2"))
    wait_until(lambda: broker.log.count("not authorised") >= 2, "two attempts")
    assert server.log.count("Not authorized") == 1
    assert "hunter2" not in server.log
    assert scrape(server)["baccarat_mqtt_down"] == 1
    assert broker.retained() == {}


def test_a_publisher_that_may_not_read_still_publishes(serve, mosquitto, tmp_path):
    (tmp_path / "acl").write_text("topic read #\nuser house\ntopic write #\n")
    broker = mosquitto(f"acl_file {tmp_path / 'acl'}").start()
    serve(CONFIG, "--mqtt", broker.url.replace("//", "//house@"))
    assert broker.subscribe().expect(STATE)["phase"] == "waiting"


@pytest.mark.parametrize("allowed", ["elsewhere/#", STATUS])
def test_an_acl_that_discards_is_reported_until_it_is_mended(serve, mosquitto, tmp_path, allowed):
    (acl := tmp_path / "acl").write_text(f"topic readwrite {allowed}\n")
    broker = mosquitto(f"acl_file {acl}").start()
    server = serve(CONFIG, "--mqtt", broker.url)
    wait_until(lambda: "ACL must let this user write and read baccarat/#" in server.log, "the log")
    reads(server, mqtt_down=1)
    assert ("Publishing to" in server.log) == (allowed == STATUS)

    acl.write_text("topic readwrite #\n")
    broker.process.send_signal(signal.SIGHUP)
    reads(server, mqtt_down=0)
    wait_until(lambda: broker.retained().keys() == {STATUS, STATE, ROADS}, "the whole board")


def test_a_stop_during_the_login_is_clean_and_leaves_no_files(serve, monkeypatch):
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as mute:
        monkeypatch.setenv("TMPDIR", folder)
        server = serve(CONFIG, "--mqtt", f"mqtt://127.0.0.1:{mute.getsockname()[1]}")
        with mute.accept()[0] as connection:
            assert b"MQTT" in connection.recv(100)
            assert server.stop() == 0
        assert not list(Path(folder).iterdir())


@pytest.fixture
def tls_broker(mosquitto, tmp_path):
    """A broker that demands a certificate, and the URL query that presents one."""
    authority, context = trustme.CA(), ssl.create_default_context()
    ours = authority.issue_cert("house.example")
    authority.configure_trust(context)
    ours.configure_cert(context)
    files = {
        "ca": authority.cert_pem,
        "broker": authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem,
        "cert": ours.cert_chain_pems[0],
        "key": ours.private_key_pem,
    }
    for name, pem in files.items():
        pem.write_to_path(tmp_path / name)
    settings = [f"{kind}file {tmp_path}/broker" for kind in ("cert", "key")]
    settings += [f"cafile {tmp_path}/ca", "require_certificate true"]
    broker = mosquitto(*settings, login=("house", "p@ss:w/rd?#%é"), tls=context).start()
    return broker, f"ssl_certfile={tmp_path}/cert&ssl_keyfile={tmp_path}/key"


async def test_tls_with_a_password_and_a_certificate(serve, raw, tls_broker, tmp_path):
    broker, identity = tls_broker
    server = serve(CONFIG, "--mqtt", f"{broker.url}?ssl_ca_certs={tmp_path}/ca&{identity}")
    ada = await raw(server)
    round = await play(ada, await ada.sit())
    caught_up(broker.subscribe(), ada)
    broker.kill()
    await play(ada, round)
    caught_up(broker.start().subscribe(), ada)
    assert server.stop() == 0


@pytest.mark.parametrize("fault", ["unknown authority", "another name"])
def test_a_broker_that_cannot_prove_itself_is_told_nothing(serve, tls_broker, tmp_path, fault):
    broker, identity = tls_broker
    url = f"{broker.url}?{identity}"
    if fault == "another name":
        url = f"{url.replace('127.0.0.1', 'localhost')}&ssl_ca_certs={tmp_path}/ca"
    server = serve(CONFIG, "--mqtt", url)
    wait_until(lambda: "certificate verify failed" in server.log, "the complaint")
    assert broker.retained() == {}


async def test_play_goes_on_without_the_broker_and_the_feed_catches_up(serve, raw, mosquitto):
    broker = mosquitto()
    server = serve(CONFIG, "--mqtt", broker.url)
    ada = await raw(server)
    round = await ada.sit()
    for _ in ("absent at the start", "killed"):
        wait_until(lambda: scrape(server)["baccarat_mqtt_down"], "the outage to show")
        missed_from = len(table_events(ada))
        round = await play(ada, round, 3)
        # Held still, so that the sign is there before the publisher.
        server.process.send_signal(signal.SIGSTOP)
        sign = broker.start().subscribe()
        server.process.send_signal(signal.SIGCONT)
        caught_up(sign, ada)
        missed = table_events(ada)[missed_from:]
        assert sign.documents(EVENTS)[-len(missed) :] == missed
        assert sign.payloads(STATUS) == [b"online"]
        assert scrape(server)["baccarat_mqtt_down"] == 0
        broker.kill()
    assert scrape(server)["baccarat_mqtt_dropped_total"] == 0


async def test_play_goes_on_while_the_broker_is_stalled(serve, raw, mosquitto):
    broker = mosquitto().start()
    sign = broker.subscribe()
    server = serve(CONFIG, "--mqtt", broker.url)
    ada = await raw(server)
    round = await play(ada, await ada.sit())
    caught_up(sign, ada)
    broker.process.send_signal(signal.SIGSTOP)
    round = await play(ada, round, 5)
    await asyncio.to_thread(wait_until, lambda: "no reply" in server.log, "the stall to show")
    await play(ada, round, 5)
    broker.process.send_signal(signal.SIGCONT)
    caught_up(sign, ada)
    assert has_no_gap(seqs(sign))
    sign.expect_latest(STATUS, b"online")
    assert len(connections_to(broker, server)) == 1

    broker.process.send_signal(signal.SIGSTOP)
    await play(ada, round + 5)
    assert server.stop() == 0


async def test_a_long_outage_keeps_the_newest_events_and_counts_the_rest(serve, raw, mosquitto):
    broker, tables = mosquitto(), [f"t{number}" for number in range(30)]
    watched = BRISK.replace("deal_when_empty = true\n", "")
    config = NO_RATE_LIMIT + "".join(f"[tables.{table}]\n{watched}" for table in tables)
    server = serve(config, "--mqtt", broker.url)
    spectator = await raw(server)
    for table in tables:
        await spectator.send("join", table=table)
    await asyncio.to_thread(
        wait_until, lambda: scrape(server)["baccarat_mqtt_dropped_total"] > 1000, "drops", 150
    )
    await spectator.socket.close()
    onlooker = await raw(server)
    while {each["phase"] for each in (await onlooker.ask("get_lobby"))["tables"]} != {"waiting"}:
        await asyncio.sleep(0.05)

    server.process.send_signal(signal.SIGSTOP)
    sign = broker.start().subscribe()
    server.process.send_signal(signal.SIGCONT)
    wait_until(lambda: sum(each.topic.endswith("roads") for each in sign.heard) == 30, "the boards")
    assert sum(each.topic.endswith("events") for each in sign.heard) == 10_000
    lost = 0
    for table in tables:
        numbers = [event["seq"] for event in sign.documents(f"baccarat/tables/{table}/events")]
        assert has_no_gap(numbers)
        assert numbers[-1] == sign.expect(f"baccarat/tables/{table}/state")["seq"]
        lost += numbers[0] - 1
    # A table's first event may come before the server has started to follow it.
    assert lost - len(tables) <= scrape(server)["baccarat_mqtt_dropped_total"] <= lost


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=lambda how: how.name)
def test_the_status_is_offline_once_the_last_publisher_has_gone(serve, mosquitto, how):
    broker = mosquitto().start()
    sign = broker.subscribe()
    server = serve(CONFIG, "--mqtt", broker.url)
    sign.expect_latest(STATUS, b"online")
    server.stop(how)
    sign.expect_latest(STATUS, b"offline")
    assert broker.retained()[STATUS] == b"offline"


def test_a_will_that_comes_late_does_not_stand(serve, mosquitto):
    broker = mosquitto().start()
    sign = broker.subscribe()
    serve(CONFIG, "--mqtt", broker.url)
    sign.expect(STATE)
    sign.client.publish(STATUS, "offline", qos=1, retain=True)
    wait_until(lambda: sign.payloads(STATUS) == [b"online", b"offline", b"online"], "the answer")


async def test_workers_publish_each_event_once(serve, raw, mosquitto):
    broker = mosquitto().start()
    sign = broker.subscribe()
    server = serve(CONFIG, "--mqtt", broker.url, "--workers", 2)
    reads(server, processes=2)
    ada = await raw(server)
    await play(ada, await ada.sit(), 5)
    caught_up(sign, ada)
    assert seqs(sign) == list(range(seqs(sign)[0], seqs(sign)[-1] + 1))


@pytest.mark.parametrize(
    "how", [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP], ids=lambda how: how.name
)
async def test_a_standby_takes_over_with_no_gap(serve, raw, start_redis, mosquitto, how):
    broker, redis = mosquitto().start(), start_redis().url
    sign = broker.subscribe()
    # This one deals, and has no --mqtt, so hands go on while there is no publisher.
    ada = await raw(serve(CONFIG, redis=redis))
    first = serve(CONFIG, "--mqtt", broker.url, redis=redis)
    sign.expect(STATE)
    second = serve(CONFIG, "--mqtt", broker.url, redis=redis)
    round = await play(ada, await ada.sit(), 2)
    caught_up(sign, ada)

    first.process.send_signal(how)
    round = await play(ada, round, 2)
    wait_until(lambda: "Publishing to" in second.log, "the takeover")
    if how == signal.SIGSTOP:
        first.process.send_signal(signal.SIGCONT)
        wait_until(lambda: "Another process publishes" in first.log, "the first to stand down")
        wait_until(lambda: not connections_to(broker, first), "the first to hang up")
    await play(ada, round, 2)
    caught_up(sign, ada)
    assert has_no_gap(seqs(sign))
    assert seqs(sign).count(table_events(ada)[0]["seq"]) == 1
    assert broker.retained()[STATUS] == b"online"
