"""Prometheus metrics. The hot path updates them once a batch or a fan-out, never once a bet.

No label holds anything that a client chose, or a table's name.
"""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.exposition import generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

# Set for workers, whose figures are kept in files there and added up at each scrape.
SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

CONNECTIONS = Gauge("baccarat_connections", "Open websockets", multiprocess_mode="livesum")
STORE_UP = Gauge("baccarat_store_up", "1 while Redis takes bets", multiprocess_mode="livemin")
BETS = Counter("baccarat_bets", "Bets, by accepted or the error code", ["outcome"])
ACK_LATENCY = Histogram(
    "baccarat_ack_seconds", "From a batch's oldest bet arriving to its ack", buckets=_SECONDS
)
BATCH_SIZE = Histogram(
    "baccarat_batch_size", "Bets in one call to Redis", buckets=(1, 3, 10, 30, 100, 300, 1000)
)
FAN_OUT = Histogram(
    "baccarat_fan_out_seconds", "Time to write an event to a table's audience", buckets=_SECONDS
)
LOOP_LAG = Histogram("baccarat_loop_lag_seconds", "How late a timer fires", buckets=_SECONDS)
WINDOW_LATENESS = Histogram(
    "baccarat_window_lateness_seconds", "From a deadline to betting_closed", buckets=_SECONDS
)
TAKEOVERS = Counter("baccarat_takeovers", "Tables taken over from a process that stopped")
EVICTIONS = Counter("baccarat_evictions", "Connections cut off", ["reason"])
MQTT_DROPS = Counter("baccarat_mqtt_dropped", "Table events that never reached the broker")

# A series that is there from the start shows its first rise to rate() and to alerts.
for _outcome in ("accepted", "unavailable"):
    BETS.labels(_outcome)
for _reason in ("slow_reader", "silent", "flooding"):
    EVICTIONS.labels(_reason)


def exposition() -> bytes:
    registry = REGISTRY
    if SHARED_FOLDER_VARIABLE in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
