"""The server's log, and the BACCARAT_* variables, as a host meets them."""

import asyncio
import json
import re
import subprocess
import sys
from datetime import datetime
from hashlib import sha256

import pytest

from tests.harness.metrics import reads, workers_of
from tests.harness.mosquitto import Mosquitto
from tests.harness.programs import free_port, wait_until
from tests.harness.server import CONFIG, ON_DEAL, baccarat


def json_lines(text):
    lines = [json.loads(line) for line in text.splitlines()]
    for line in lines:
        assert line.keys() == {"time", "level", "process", "logger", "message"}
        assert datetime.fromisoformat(line["time"]).tzinfo
    return lines


@pytest.mark.parametrize("log_format", ["text", "json"])
async def test_a_bad_night_is_logged_in_one_format_and_with_no_secret(
    serve, start_redis, raw, tmp_path, log_format
):
    redis = start_redis(password="redis-secret")
    config = f'{CONFIG}rules = "six-deck"\n[tables.club]\n{ON_DEAL}invite = "invite-secret"\n'
    with Mosquitto(tmp_path / "broker", login=("house", "mqtt-secret")) as broker:
        flags = ("--log-format", log_format, "--mqtt", broker.start().url, "--workers", 2)
        server = serve(config, *flags, redis=redis.url)
        reads(server, processes=2)
        ada = await raw(server)
        round = await ada.sit(name="Ada\u00a0ERROR")
        await ada.bet(round, player=100)
        await ada.deal(round)
        seed = (await ada.expect("shoe_ended"))["seed"]
        await ada.watch("club", invite="invite-secret")
        stranger = await raw(server)
        await stranger.ask("login", token="token-secret")
        await stranger.ask("join", table="club", invite="wrong-secret")
        server.get("/table/club?invite=invite-secret")
        wait_until(lambda: "Publishing to" in server.log, "the publisher")
    wait_until(lambda: "Cannot publish" in server.log, "the broker to be missed")
    redis.kill()
    wait_until(lambda: "Lost Redis" in server.log, "Redis to be missed")
    redis.start()
    wait_until(lambda: "Redis is back" in server.log, "Redis to be found")
    workers_of(server)[0].kill()
    wait_until(lambda: "replacing it" in server.log, "the worker to be missed")
    assert server.stop() == 0

    token = ada.welcome["token"]
    for secret in ("-secret", "Ada", seed, token, sha256(token.encode()).hexdigest()):
        assert secret not in server.log
    if log_format == "json":
        assert {line["level"] for line in json_lines(server.log)} == {"info", "warning"}
    else:
        for line in server.log.splitlines():
            assert re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d (INFO   |WARNING) \S", line)


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_failed_start_is_one_line_with_no_password(start_redis, tmp_path, log_format):
    redis = start_redis(password="right")
    (tmp_path / "bad.toml").write_text("[tables.main]\nrule = 1\n")
    for flags, status, complaint in (
        (("--redis", redis.url.replace("right", "hunter2")), 1, "cannot use the Redis"),
        (("--redis", f"redis://:hunter2@127.0.0.1:{free_port()}"), 1, "cannot use the Redis"),
        (("--redis", "redis://:hunter2/x@127.0.0.1"), 2, "%-encoded"),
        (("--mqtt", "mqtt://u:hunter2"), 2, "MQTT URL"),
        (("--config", tmp_path / "bad.toml"), 2, "did you mean 'rules'"),
    ):
        run = baccarat("serve", "--port", 0, "--log-format", log_format, *flags)
        assert (run.returncode, run.stdout, run.stderr.count("\n")) == (status, "", 1)
        assert complaint in run.stderr
        assert "hunter2" not in run.stderr
        if log_format == "json":
            assert json_lines(run.stderr)[0]["level"] == "error"


def test_warnings_and_crashes_are_json_too():
    program = """
import threading, warnings
from baccarat_server.serving.logs import start_logging
start_logging("json")
warnings.warn("two\\nlines")
thread = threading.Thread(target=lambda: {}["in a thread"])
thread.start(), thread.join()
1 / 0
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    warning, *between, crash = json_lines(run.stderr)
    assert "two\nlines" in warning["message"]
    assert any("in a thread" in line["message"] for line in between)
    assert re.fullmatch(r"Crashed\nTraceback.*ZeroDivisionError.*", crash["message"], re.DOTALL)


async def test_variables_set_flags_and_flags_win(serve, raw, monkeypatch, tmp_path):
    with Mosquitto(tmp_path / "broker") as broker:
        for name, value in {
            "LOG_FORMAT": "JSON",
            "WORKERS": "2",
            "BOTS": "1",
            "MQTT": broker.start().url,
            "LAN": "no",
            "HOST": "",
            # The harness passes --port, --config and --data.
            "PORT": "not a port",
            "CONFIG": "missing.toml",
            "REDIS": "not a URL",
        }.items():
            monkeypatch.setenv(f"BACCARAT_{name}", value)
        server = serve()
        await (await raw(server)).watch()
        reads(server, processes=2, connections=2)
        broker.subscribe().expect("baccarat/tables/main/state")
        server.stop()
    assert f"Serving main at {server.url}" in [line["message"] for line in json_lines(server.log)]


@pytest.mark.parametrize(
    ("name", "value"),
    [("PORT", "tcp://10.0.0.1:8765"), ("WORKERS", "0"), ("LAN", "maybe"), ("LOG_FORMAT", "xml")],
)
def test_a_bad_variable_is_refused_like_a_bad_flag(monkeypatch, name, value):
    monkeypatch.setenv(f"BACCARAT_{name}", value)
    run = baccarat("serve")
    assert run.returncode == 2
    assert f"{value!r} is not" in run.stderr


async def test_an_outage_is_logged_once(serve, start_redis, raw):
    redis = start_redis()
    server = serve(CONFIG, "--bots", 1, redis=redis.url)
    redis.kill()
    wait_until(lambda: "Lost Redis" in server.log, "Redis to be missed")
    await asyncio.sleep(0.6)  # The bots' link to Redis is used twice a second.
    redis.start()
    wait_until(lambda: "Redis is back" in server.log, "Redis to be found")
    watcher = await raw(server)
    await watcher.watch()
    await watcher.expect("pool", players=1)
    assert server.log.count("Redis is back") == 1
