"""A server's /metrics, as Prometheus would read it."""

from prometheus_client.parser import text_string_to_metric_families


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
