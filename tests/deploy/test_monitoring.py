"""The dashboard and the alerts, in a real Prometheus that scrapes a real server."""

import json
import re
from urllib.parse import urlencode

import yaml

from tests.deploy.files import DEPLOY, ROOT, copy_with, fetch
from tests.faults.books import PREFIX
from tests.harness.mosquitto import Mosquitto
from tests.harness.programs import free_port, program, wait_until
from tests.harness.server import CONFIG

MONITORING = DEPLOY / "monitoring"
RULES = yaml.safe_load((MONITORING / "alerts.yml").read_text())["groups"][0]["rules"]
PANELS = json.loads((MONITORING / "dashboard.json").read_text())["panels"]


def test_the_manual_says_what_to_do_about_each_alert():
    manual = (ROOT / "docs" / "monitoring.md").read_text()
    assert set(re.findall(r"`(Baccarat\w+)`", manual)) == {rule["alert"] for rule in RULES}


def test_every_expression_has_data_and_outages_raise_their_alerts(
    serve, start_redis, launch, tmp_path
):
    redis, port = start_redis(), free_port()
    redis.client.config_set("maxmemory", "1gb")
    with Mosquitto(tmp_path / "broker") as broker:
        server = serve(CONFIG, "--mqtt", broker.start().url, "--workers", 2, redis=redis.url)
        changes = {
            f"{kind}_interval: 15s": f"{kind}_interval: 250ms" for kind in ("scrape", "tion")
        }
        changes['"server1:8765", "server2:8765"'] = f'"127.0.0.1:{server.port}"'
        changes["alerts.yml"] = str(MONITORING / "alerts.yml")
        config = copy_with(MONITORING / "prometheus.yml", tmp_path / "prometheus.yml", changes)
        flags = [f"--config.file={config}", f"--web.listen-address=127.0.0.1:{port}"]
        prometheus = launch("prometheus", [program("prometheus"), *flags], cwd=tmp_path)

        def query(expression):
            assert prometheus.poll() is None, (tmp_path / "prometheus.log").read_text()
            url = f"http://127.0.0.1:{port}/api/v1/query?{urlencode({'query': expression})}"
            status, body = fetch(url)
            assert status in (None, 503, 200), body
            return json.loads(body)["data"]["result"] if status == 200 else []

        def expect_alert(name):
            wait_until(lambda: query(f'ALERTS{{alertname="{name}"}}'), name)

        wait_until(lambda: query("count_over_time(baccarat_processes[1m]) > 2"), "three scrapes")
        shown = [target["expr"] for panel in PANELS for target in panel["targets"]]
        measured = [re.sub(r" (>|==) [\d.]+$", "", rule["expr"]) for rule in RULES]
        for expression in shown + measured:
            filled = re.sub(r"\$__\w+", "1m", expression).replace("$instance", ".*")
            assert query(filled), expression
        assert not query("ALERTS")

    redis.client.config_set("maxmemory", int(redis.client.info()["used_memory"] * 1.15))
    redis.client.hset(f"{PREFIX}secrets", "main", "damaged")
    server.stop()
    server.start()
    expect_alert("BaccaratStoreNearlyFull")
    expect_alert("BaccaratTableStalled")
    expect_alert("BaccaratMqttDown")
    redis.kill()
    expect_alert("BaccaratStoreDown")
    server.close()
    expect_alert("BaccaratServerDown")
