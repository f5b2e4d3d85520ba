"""Every Redis set-up that is shipped or documented keeps the books across a restart, on each build.

Servers and commands are the real ones. Only ports, addresses and delays are changed.
"""

import asyncio
import contextlib
import os
import re
import shlex

import pytest
import redis
import yaml

from tests.deploy.files import DEPLOY, ROOT
from tests.faults.books import PREFIX
from tests.harness.programs import free_port, wait_until
from tests.harness.raw import play_a_hand
from tests.harness.redis_builds import SUPPORTED, redis_build
from tests.harness.server import baccarat

PAGE = (ROOT / "docs" / "redis.md").read_text()
SHIPPED = (DEPLOY / "redis.conf").read_text()
RELEASED = re.sub(r"(?m)^user default .*", "user default off", SHIPPED)
USER = "user baccarat on >PASSWORD allkeys allchannels allcommands\n"
# Both replay their log with the default user's rights.
AFFECTED = ("redis-7.0", "valkey")


def recipe(first_words):
    """The fenced block of the Redis page that starts with these words."""
    return re.search(rf"```\w*\n({first_words}.*?)```", PAGE, re.S)[1]


def shipped_arguments():
    """What Compose and Kubernetes each put after `redis-server redis.conf`."""
    compose = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]["redis"]
    stateful_set = next(yaml.safe_load_all((DEPLOY / "kubernetes" / "redis.yaml").read_text()))
    [container] = stateful_set["spec"]["template"]["spec"]["containers"]
    return [
        [re.sub(r"\$[({].*", "PASSWORD", word) for word in each["command"][2:]]
        for each in (compose, container)
    ]


class Node:
    """A Redis or a Sentinel that runs on a config file."""

    def __init__(self, launch, folder, build, config, *arguments, login="baccarat:PASSWORD"):
        folder.mkdir()
        self.port, self.config = free_port(), folder / "redis.conf"
        self.url = f"redis://{login}@127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url)
        self.configure(config)
        command = [redis_build(build), self.config, *arguments]
        self._launch = lambda: launch(folder.name, command, cwd=folder)
        self.start()

    def configure(self, config):
        self.config.write_text(f"{config}\nbind 127.0.0.1\nport {self.port}\n")

    def start(self):
        self.process = self._launch()
        wait_until(self._answers, "Redis to start")

    def stop(self):
        self.client.close()
        self.process.terminate()
        assert self.process.wait(60) == 0

    def restart(self):
        self.stop()
        self.start()

    def ledger(self):
        return self.client.xrange(f"{PREFIX}ledger")

    def add_to_ledger(self):
        """Two writes in one script, which the log holds as a transaction."""
        script = "redis.call('XADD', KEYS[1], '*', 'entry', 1) redis.call('INCR', 'entries')"
        self.client.eval(script, 1, f"{PREFIX}ledger")

    def wait_for_rewrite(self):
        wait_until(lambda: not self.client.info()["aof_rewrite_in_progress"], "the rewrite")

    def _answers(self):
        assert self.process.poll() is None
        with contextlib.suppress(redis.ConnectionError):
            return self.client.ping()


@pytest.fixture
def node(launch, tmp_path):
    nodes = []

    def start(*arguments, **options):
        nodes.append(Node(launch, tmp_path / f"node{len(nodes)}", *arguments, **options))
        return nodes[-1]

    yield start
    for each in nodes:
        each.client.close()
        each.process.kill()


async def ledger_after_play(server, raw, store):
    await play_a_hand(await raw(server))
    assert server.stop() == 0
    assert store.ledger()
    return store.ledger()


@pytest.mark.parametrize("build", SUPPORTED)
async def test_the_shipped_config_keeps_every_write(node, serve, raw, build):
    in_compose, in_kubernetes = shipped_arguments()
    assert in_compose == in_kubernetes
    store = node(build, SHIPPED, *in_compose)
    ledger = await ledger_after_play(serve(redis=store.url), raw, store)
    store.restart()
    assert store.ledger() == ledger
    for login in ("", "default:any@"):
        stranger = redis.Redis.from_url(f"redis://{login}127.0.0.1:{store.port}")
        with pytest.raises(redis.AuthenticationError), stranger:
            stranger.ping()


@pytest.mark.parametrize("build", SUPPORTED)
async def test_the_embedded_redis_keeps_every_write(serve, raw, monkeypatch, build):
    monkeypatch.setenv("PATH", str(redis_build(build).parent))
    server = serve()
    await play_a_hand(await raw(server))
    assert server.stop() == 0
    assert "positions settled: 1;" in baccarat("audit", *server.store_flags).stdout


@pytest.mark.parametrize("build", SUPPORTED)
async def test_the_sentinel_recipe_keeps_every_write(node, serve, raw, build):
    """A failover has each Redis rewrite its config file, which must stay safe."""
    prompt = f"{SHIPPED}repl-diskless-sync-delay 0\n"
    *shared, replicaof = recipe(f"{USER}masteruser").splitlines(keepends=True)
    first = node(build, prompt + "".join(shared))

    def localised(text):
        return text.replace("10.0.0.1 6379", f"127.0.0.1 {first.port}")

    replicas = [node(build, prompt + "".join(shared) + localised(replicaof)) for _ in range(2)]
    stores = [first, *replicas]

    def all_follow(primary):
        states = (each.client.info("replication") for each in stores if each is not primary)
        links = {(each.get("master_port"), each.get("master_link_status")) for each in states}
        return links == {(primary.port, "up")}

    wait_until(lambda: all_follow(first), "the replicas")
    watching = localised(recipe("requirepass SENTINEL_PASSWORD"))
    sentinel = node(build, watching, "--sentinel", login=":SENTINEL_PASSWORD")
    url = re.search(r"'(.*)'", recipe("export BACCARAT_REDIS"))[1]
    server = serve(redis=re.sub(r"@[\d.,]+", f"@127.0.0.1:{sentinel.port}", url))
    await play_a_hand(ada := await raw(server))
    old_shoe = ada.snapshot["commitment"]

    def fails_over():
        with contextlib.suppress(redis.ResponseError):
            return sentinel.client.execute_command("SENTINEL", "FAILOVER", "house")

    wait_until(fails_over, "Sentinel to know a replica")
    wait_until(lambda: "starts a new shoe" in server.log, "the server to follow")
    _, port = sentinel.client.execute_command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "house")
    [second] = [each for each in replicas if each.port == int(port)]
    second.client.close()  # Sentinel has cut its connections.
    while ada.snapshot["commitment"] == old_shoe:
        await asyncio.sleep(0.05)
        await ada.send("join", table="main")
        ada.snapshot = await ada.expect("snapshot")
    await ada.ask("leave", table="main")
    ledger = await ledger_after_play(server, raw, second)
    assert "CONFIG REWRITE" in second.config.read_text()
    for each in (sentinel, first, *replicas):
        each.process.kill()
        each.process.wait()
    second.start()
    assert second.ledger() == ledger


@pytest.mark.parametrize("build", AFFECTED)
async def test_the_released_config_is_refused_and_the_upgrade_loses_nothing(
    node, serve, raw, build
):
    store = node(build, SHIPPED + USER)
    await ledger_after_play(serve(redis=store.url), raw, store)
    # After a rewrite the house survives a restart, and only the later writes are dropped.
    store.client.bgrewriteaof()
    store.wait_for_rewrite()
    store.add_to_ledger()
    ledger = store.ledger()

    store.configure(RELEASED + USER)
    store.restart()
    assert store.ledger() == ledger[:-1]
    log = {path: path.read_bytes() for path in store.config.parent.glob("appendonlydir/*")}
    for command in ("serve --port 0 --accept-data-loss appendonly,default-user", "admin tables"):
        run = baccarat(*command.split(), env=os.environ | {"BACCARAT_REDIS": store.url})
        assert run.returncode == 2
        assert "user default off allkeys allchannels allcommands" in run.stderr
    assert log == {path: path.read_bytes() for path in store.config.parent.glob("appendonlydir/*")}
    store.configure(SHIPPED + USER)
    store.restart()
    assert store.ledger() == ledger

    # The documented step, on a Redis that is running with the released file and has played on.
    store.configure(RELEASED + USER)
    store.restart()
    store.add_to_ledger()
    ledger = store.ledger()
    for line in recipe("ACL SETUSER default").splitlines():
        store.client.execute_command(*shlex.split(line))
    store.wait_for_rewrite()
    store.configure(SHIPPED + USER)
    store.restart()
    assert store.ledger() == ledger


async def test_the_latest_redis_is_safe_with_the_released_config(node, serve, raw):
    store = node("redis-latest", RELEASED + USER)
    ledger = await ledger_after_play(serve(redis=store.url), raw, store)
    store.restart()
    assert store.ledger() == ledger


@pytest.mark.parametrize("build", SUPPORTED)
async def test_the_documented_rights_are_enough(node, serve, raw, build, tmp_path):
    least = recipe("user baccarat on >PASSWORD ~")
    store = node(
        build,
        f"{SHIPPED}repl-diskless-sync-delay 0\n{least}user root on >root ~* &* +@all",
        login="root:root",
    )
    node(
        build, f"{SHIPPED}{USER}masteruser root\nmasterauth root\nreplicaof 127.0.0.1 {store.port}"
    )
    wait_until(lambda: "online" in str(store.client.info("replication")), "the replica")
    url = store.url.replace("root:root", "baccarat:PASSWORD") + "/1"
    await play_a_hand(await raw(serve(redis=url)))
    run = baccarat("admin", "--redis", url, "backup", tmp_path / "backup")
    assert run.returncode == 0, run.stderr
    assert store.client.acl_log() == []
