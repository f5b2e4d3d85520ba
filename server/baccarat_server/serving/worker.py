"""One serving process: a gateway, and a coordinator for each table that it comes to lead."""

import asyncio
import contextlib
import gc
import socket
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from baccarat_server import metrics
from baccarat_server.config import Config
from baccarat_server.gateway.gateway import Gateway
from baccarat_server.leadership.leader import Leader
from baccarat_server.mqtt.broker import Broker
from baccarat_server.mqtt.publisher import Publisher
from baccarat_server.redis_link.link import open_store
from baccarat_server.store import leases
from baccarat_server.tasks import at_most, on_stop_signal, running

_RESIGN_SECONDS = 2


@dataclass(frozen=True)
class WorkerSettings:
    """All that a serving process needs to know."""

    config: Config = field(repr=False)
    redis_url: str = field(repr=False)
    broker: Broker | None
    accepted_risks: tuple[str, ...]
    web_folder: Path
    lan_host: str | None
    log_format: str


async def work(
    settings: WorkerSettings,
    listener: socket.socket,
    stop: asyncio.Event,
    on_ready: Callable[[], None],
) -> None:
    """Serve until `stop` is set, and then hand our tables over."""
    async with open_store(settings.redis_url, "server", settings.accepted_risks) as store:
        gateway = Gateway(store, settings.config, settings.web_folder, settings.lan_host)
        leader = Leader(store, settings.config.tables, settings.config.limits.unused_table_days)
        gateway.rooms.listeners.append(leader.notice)
        publishing = (
            Publisher(store, gateway.rooms, settings.broker).publishing()
            if settings.broker
            else contextlib.nullcontext()
        )

        async def announce() -> None:
            await gateway.started.wait()
            metrics.PROCESSES.set(1)
            _tune_garbage_collector()
            on_ready()

        vitals = metrics.take_vitals(
            {
                metrics.STORE_UP: lambda: store.is_up,
                metrics.STORE_MEMORY: lambda: store.memory.used,
                metrics.STORE_LIMIT: lambda: store.memory.limit,
                metrics.TABLES_LED: leader.count_led,
                metrics.TABLES_STALLED: leader.count_stalled,
            }
        )
        async with publishing, running(leader.run(), vitals, announce()), gateway.serving(listener):
            await stop.wait()
        await at_most(_RESIGN_SECONDS, leases.resign(store))


def stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    on_stop_signal(stop.set)
    return stop


def _tune_garbage_collector() -> None:
    """Batches make thousands of short-lived objects and no cycles, and connections live long.

    A higher threshold makes fewer collections, but each then stops every table for longer.
    """
    gc.freeze()
    gc.set_threshold(10_000, 40, 20)
