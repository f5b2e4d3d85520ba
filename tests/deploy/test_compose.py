"""compose.yaml as Compose reads it, and its services as real processes on loopback."""

import asyncio
import contextlib
import getpass
import ipaddress
import json
import os
import secrets
import shutil
import signal
import ssl
import subprocess
from pathlib import Path

import pytest
import redis
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from baccarat_client.sdk import Client
from baccarat_server.config import load_config
from tests.deploy.files import DEPLOY, copy_with, fetch
from tests.harness.mosquitto import Subscriber, password_tool
from tests.harness.programs import free_port, program, wait_until
from tests.harness.server import BACCARAT, baccarat

PASSWORDS = ("REDIS_PASSWORD", "MQTT_PASSWORD", "SIGN_PASSWORD")
SETTINGS = {"SITE": "baccarat.example.org"} | {name: secrets.token_hex(24) for name in PASSWORDS}


def compose_config(settings):
    command = [program("docker-compose"), "--env-file", os.devnull, "-f", DEPLOY / "compose.yaml"]
    command += ["config", "--format", "json"]
    return subprocess.run(command, env=settings, capture_output=True, text=True)


@pytest.fixture(scope="module")
def compose():
    run = compose_config(SETTINGS)
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)


def test_only_the_proxy_is_exposed(compose):
    services = compose["services"]
    assert services.keys() == {"proxy", "server1", "server2", "redis", "mosquitto"}
    assert compose["networks"]["house"]["internal"]
    for name, service in services.items():
        assert ("ports" in service) == ("outside" in service["networks"]) == (name == "proxy")
        for mount in service["volumes"]:
            assert mount["type"] == "volume" or Path(mount["source"]).exists()


def test_the_annotated_config_loads_and_trusts_the_proxy(compose):
    config = load_config(DEPLOY / "baccarat.toml")
    (network,) = compose["networks"]["house"]["ipam"]["config"]
    assert ipaddress.ip_network(network["subnet"]) in config.trusted_proxies
    assert config.limits == load_config(None).limits
    assert not config.invites


@pytest.mark.parametrize("name", SETTINGS)
def test_compose_refuses_a_missing_setting(name):
    run = compose_config({**SETTINGS, name: ""})
    assert run.returncode != 0
    assert name in run.stderr


class Stack:
    """The commands, variables and configs of the services, with loopback ports for their names."""

    def __init__(self, compose, launch, folder):
        self._services, self._launch, self.folder = compose["services"], launch, folder
        names = ("redis:6379", "mosquitto:1883", "mosquitto:9001", "server1:8765", "server2:8765")
        self.ports = {name: free_port() for name in names}
        self.url = f"https://127.0.0.1:{free_port()}"
        self.authority = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"
        self.servers = {}

    def variables(self, service):
        text = json.dumps(self._services[service]["environment"])
        for name, port in self.ports.items():
            text = text.replace(name, f"127.0.0.1:{port}")
        return os.environ | json.loads(text)

    def start_redis(self):
        port = self.ports["redis:6379"]
        changes = {"port 6379": f"port {port}\nbind 127.0.0.1"}
        config = copy_with(DEPLOY / "redis.conf", self.folder / "redis.conf", changes)
        _, _, *arguments = self._services["redis"]["command"]
        server = Path(program("redis-server", "redis-server>=7"))
        self.redis = self._launch("redis", [server, config, *arguments], cwd=self.folder)
        _, check = self._services["redis"]["healthcheck"]["test"]
        check = check.replace("redis-cli", f"{server.with_name('redis-cli')} -p {port}")
        options = {"shell": True, "env": self.variables("redis"), "capture_output": True}
        wait_until(lambda: subprocess.run(check, **options).returncode == 0, "Redis's health")

    def start_mosquitto(self):
        folder = shutil.copytree(DEPLOY / "mosquitto", self.folder / "mosquitto")
        # conda-forge's build has no websockets.
        (folder / "listeners" / "websockets.conf").unlink()
        listener = f"user {getpass.getuser()}\nlistener {self.ports['mosquitto:1883']} 127.0.0.1"
        copy_with(folder / "mosquitto.conf", folder / "mosquitto.conf", {"listener 1883": listener})
        tools = [str(Path(tool).parent) for tool in (program("mosquitto"), password_tool())]
        variables = {"PATH": ":".join([*tools, os.defpath]), "TMPDIR": str(self.folder)}
        self._launch(
            "mqtt", ["sh", folder / "start.sh"], env=self.variables("mosquitto") | variables
        )
        wait_until(lambda: " running" in (self.folder / "mqtt.log").read_text(), "mosquitto")

    def start_server(self, name):
        pace = {"card_seconds = 0.8": "card_seconds = 0.02", "seconds = 4 ": "seconds = 0.02 "}
        config = copy_with(DEPLOY / "baccarat.toml", self.folder / f"{name}.toml", pace)
        port = self.ports[f"{name}:8765"]
        variables = self.variables(name) | {"BACCARAT_CONFIG": str(config)}
        self.servers[name] = self._launch(name, [BACCARAT, "serve", "--port", port], env=variables)
        wait_until(lambda: self.get(name, "/readyz")[0] == 200, name)

    def start_proxy(self):
        local = f"admin off\nlocal_certs\ndefault_bind 127.0.0.1\nhttp_port {free_port()}"
        changes = {"admin off": local, "lb_try_duration {args[1]}": "lb_try_duration 2s"}
        config = copy_with(DEPLOY / "Caddyfile", self.folder / "Caddyfile", changes)
        variables = self.variables("proxy") | {"SITE": self.url, "XDG_DATA_HOME": str(self.folder)}
        self._launch("proxy", [program("caddy"), "run", "--config", config], env=variables)
        wait_until(lambda: self.authority.exists() and self.authority.read_text(), "a certificate")
        self.tls = ssl.create_default_context(cafile=self.authority)
        wait_until(lambda: fetch(f"{self.url}/readyz", self.tls)[0] == 200, "the proxy")

    def get(self, server, path):
        return fetch(f"http://127.0.0.1:{self.ports[f'{server}:8765']}{path}")

    def server_with_the_player(self):
        for name in self.servers:
            if "\nbaccarat_connections 1.0" in self.get(name, "/metrics")[1]:
                return name
        return None

    def subscriber(self, *login):
        return contextlib.closing(Subscriber(self.ports["mosquitto:1883"], login=login))


@pytest.fixture
def stack(compose, launch, tmp_path):
    stack = Stack(compose, launch, tmp_path)
    stack.start_redis()
    stack.start_mosquitto()
    stack.start_server("server1")
    stack.start_server("server2")
    stack.start_proxy()
    return stack


async def test_a_player_plays_through_the_proxy_while_servers_restart(stack, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(stack.authority))

    async def restart(name):
        await asyncio.to_thread(stack.servers[name].wait)
        await asyncio.to_thread(stack.start_server, name)

    async with Client(stack.url, name="Ada") as client:
        table = await client.join("main")
        settlements = []
        for how in (signal.SIGTERM, signal.SIGKILL, signal.SIGTERM):
            round = await table.next_round(settlements[-1].round if settlements else 0)
            await round.bet(banker=2500)
            name = wait_until(stack.server_with_the_player, "the player's server")
            stack.servers[name].send_signal(how)
            async with asyncio.TaskGroup() as meanwhile:
                meanwhile.create_task(restart(name))
                await round.deal()
                settlements.append(await round.settlement())
        assert [each.stakes for each in settlements] == [{"banker": 2500}] * 3
        assert client.balance == 100_000 + sum(each.returned - 2500 for each in settlements)
        assert table.proof_error is None
        round = await table.next_round(settlements[-1].round)

    with stack.subscriber("sign", SETTINGS["SIGN_PASSWORD"]) as sign:
        sign.expect("baccarat/tables/main/state", round=round.number)
        sign.expect_latest("baccarat/status", b"online")
    stack.redis.kill()
    stack.redis.wait()
    stack.start_redis()
    audit = baccarat("audit", env=stack.variables("server1"))
    assert audit.returncode == 0, audit.stderr
    assert "positions settled: 3" in audit.stdout
    for name in stack.servers:
        assert "Traceback" not in (stack.folder / f"{name}.log").read_text()


async def test_the_stack_lets_in_only_what_it_should(stack):
    assert fetch(f"{stack.url}/table/main", stack.tls)[0] == 200
    for path in ("/metrics", "/metrics?x=1", "//metrics", "/%6detrics", "/static/../metrics"):
        assert fetch(stack.url + path, stack.tls)[0] == 404

    ws_url = stack.url.replace("https", "wss") + "/ws"
    async with connect(ws_url, ssl=stack.tls, origin=stack.url, proxy=None) as socket:
        await socket.send('{"type": "get_lobby"}')
        assert json.loads(await socket.recv())["total"] == 2
    with pytest.raises(InvalidStatus, match="403"):
        await connect(ws_url, ssl=stack.tls, origin="https://elsewhere.example", proxy=None)

    for login in ("", "default:x@", "baccarat:baccarat@"):
        url = f"redis://{login}127.0.0.1:{stack.ports['redis:6379']}"
        with pytest.raises(redis.AuthenticationError), redis.Redis.from_url(url) as stranger:
            stranger.ping()
    for login in ((), ("sign", ""), ("baccarat", SETTINGS["SIGN_PASSWORD"])):
        with pytest.raises(PermissionError):
            stack.subscriber(*login)
    with stack.subscriber("sign", SETTINGS["SIGN_PASSWORD"]) as sign:
        sign.client.publish("baccarat/forged", "x", qos=1, retain=True).wait_for_publish()
    with stack.subscriber("baccarat", SETTINGS["MQTT_PASSWORD"]) as house:
        house.client.publish("casino/pit-2/status", "x")
        house.expect_latest("casino/pit-2/status", b"x")
        assert not house.payloads("baccarat/forged")


async def test_pages_and_sockets_outlast_redis_and_no_error_is_blank(stack):
    stack.redis.kill()
    log = stack.folder / "proxy.log"
    for name in stack.servers:
        unready = f'"status_code":503,"host":"127.0.0.1:{stack.ports[f"{name}:8765"]}"'
        wait_until(lambda unready=unready: unready in log.read_text(), "the proxy to notice")
    for path in ("/", "/table/main", "/static/icon.svg"):
        assert fetch(stack.url + path, stack.tls)[0] == 200
    ws_url = stack.url.replace("https", "wss") + "/ws"
    async with connect(ws_url, ssl=stack.tls, proxy=None) as socket:
        await socket.send('{"type": "login", "name": "Ada"}')
        assert json.loads(await socket.recv())["code"] == "unavailable"

    for server in stack.servers.values():
        server.kill()
    status, text = fetch(f"{stack.url}/table/main", stack.tls)
    assert status in (502, 503)
    assert "Try again" in text
    assert fetch(f"{stack.url}/ws?invite=swordfish", stack.tls)[0] in (502, 503)
    wait_until(lambda: '"uri":"/ws' in log.read_text(), "the proxy's complaint")
    assert "swordfish" not in log.read_text()
