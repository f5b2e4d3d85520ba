"""A server's /metrics, as Prometheus would read it, and the workers that it adds up."""

import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.harness.programs import wait_until


def scrape(server):
    """Each sample's value, by a name such as `baccarat_bets_total{outcome=accepted}`."""
    status, text = server.get("/metrics")
    assert status == 200
    values = {}
    for family in text_string_to_metric_families(text):
        for sample in family.samples:
            labels = ",".join(f"{name}={value}" for name, value in sorted(sample.labels.items()))
            values[f"{sample.name}{{{labels}}}" if labels else sample.name] = sample.value
    return values


def reads(server, **expected):
    """Wait until the metrics have these values, named without `baccarat_`."""

    def agrees():
        values = scrape(server)
        return all(values[f"baccarat_{name}"] == value for name, value in expected.items())

    wait_until(agrees, expected)


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]
