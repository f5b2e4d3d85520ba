"""Prometheus metrics. The hot path updates them once a batch or a fan-out, never once a bet.

No label holds anything that a client chose, or a table's name.
"""

import asyncio
import contextlib
import os
import time
from collections.abc import Callable, Mapping

import psutil
from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.exposition import generate_latest
from prometheus_client.metrics import disable_created_metrics
from prometheus_client.multiprocess import MultiProcessCollector

# Set for workers, whose figures are kept in files there and added up at each scrape.
SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

_VITALS_SECONDS = 0.5

disable_created_metrics()  # type: ignore[no-untyped-call]

# The library's own process_* figures cannot be added up over workers.
PROCESSES = Gauge("baccarat_processes", "Serving processes", multiprocess_mode="livesum")
MEMORY = Gauge("baccarat_memory_bytes", "Their resident memory", multiprocess_mode="livesum")
CPU = Counter("baccarat_cpu_seconds", "Their processor time")
CONNECTIONS = Gauge("baccarat_connections", "Open websockets", multiprocess_mode="livesum")
STORE_UP = Gauge("baccarat_store_up", "1 while Redis takes bets", multiprocess_mode="livemin")
STORE_MEMORY = Gauge("baccarat_store_memory_bytes", "Redis's memory", multiprocess_mode="livemax")
STORE_LIMIT = Gauge(
    "baccarat_store_limit_bytes", "Redis's maxmemory, or 0 for none", multiprocess_mode="livemax"
)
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
HANDS = Counter("baccarat_hands", "Hands dealt to a result")
TABLES_LED = Gauge("baccarat_tables_led", "Tables led here", multiprocess_mode="livesum")
TABLES_STALLED = Gauge(
    "baccarat_tables_stalled", "Those whose next step is overdue", multiprocess_mode="livesum"
)
TAKEOVERS = Counter("baccarat_takeovers", "Tables taken over from a process that stopped")
EVICTIONS = Counter("baccarat_evictions", "Connections cut off", ["reason"])
MQTT_DROPS = Counter("baccarat_mqtt_dropped", "Table events given up on, waiting for the broker")
MQTT_DOWN = Gauge(
    "baccarat_mqtt_down", "1 while the publisher has no broker", multiprocess_mode="livemax"
)

# A series that is there from the start shows its first rise to rate() and to alerts.
for _outcome in (
    *("accepted", "betting_closed", "bad_stake", "insufficient_funds", "stale_bet", "unavailable"),
    *("bad_message", "rate_limited", "not_logged_in", "not_joined", "no_such_table"),
):
    BETS.labels(_outcome)
for _reason in ("slow_reader", "silent", "flooding", "full"):
    EVICTIONS.labels(_reason)


async def take_vitals(readings: Mapping[Gauge, Callable[[], float]]) -> None:
    """Keep this process's figures current, since another worker may answer the scrape."""
    process, counted = psutil.Process(), 0.0
    while True:
        used = time.process_time()
        CPU.inc(used - counted)
        counted = used
        # Reading it takes an open file, and the machine may have none left.
        with contextlib.suppress(OSError, psutil.Error):
            MEMORY.set(process.memory_info().rss)
        for gauge, read in readings.items():
            gauge.set(read())
        await asyncio.sleep(_VITALS_SECONDS)


def exposition() -> bytes:
    registry = REGISTRY
    if SHARED_FOLDER_VARIABLE in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
