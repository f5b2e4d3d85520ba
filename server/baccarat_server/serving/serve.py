"""Starts a server: the port, Redis, the serving processes and the house's bots."""

import argparse
import asyncio
import contextlib
import ipaddress
import logging
import os
import sys
from itertools import islice
from pathlib import Path
from urllib.parse import quote

import segno
from msgspec.structs import replace

from baccarat_server.config import Config
from baccarat_server.embedded.redis_process import redis_at
from baccarat_server.maintenance.migrations import migrate
from baccarat_server.mqtt.broker import Broker
from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.link import open_store
from baccarat_server.serving import memory_budget, network
from baccarat_server.serving.house_bots import SeatBots, keep_seated
from baccarat_server.serving.worker import WorkerSettings, stop_on_signals, work
from baccarat_server.serving.workers import supervise
from baccarat_server.store import tables
from baccarat_server.tasks import running

log = logging.getLogger(__name__)

_MOST_LISTED = 8

_SLOW_SECONDS = 5


async def serve(
    flags: argparse.Namespace,
    config: Config,
    location: str | Path,
    web_folder: Path,
    seat_bots: SeatBots,
) -> None:
    broker = None if flags.mqtt is None else Broker.parse(flags.mqtt)
    host = flags.host or ("0.0.0.0" if flags.lan else "127.0.0.1")
    everywhere = host in ("0.0.0.0", "::")
    lan_address = (network.lan_address() if everywhere else host) if flags.lan else None
    files = network.raise_file_limit()
    async with contextlib.AsyncExitStack() as stack:
        listener = stack.enter_context(network.listen(host, flags.port))
        bound_to, port = listener.getsockname()[:2]
        if ipaddress.ip_address(bound_to).is_loopback:
            config = replace(config, loopback_host=host)
        local_url = f"http://{_authority('127.0.0.1' if everywhere else host, port)}"
        lan_host = lan_address and _authority(lan_address, port)
        shared_url = f"http://{lan_host}" if lan_host else local_url
        url = await stack.enter_async_context(redis_at(location))
        risks = flags.accept_data_loss
        where = location if isinstance(location, Path) else Address.parse(url).shown
        async with running(_say_while_slow(f"opening the house in {where}")):
            await migrate(url, risks)
            async with open_store(url, "server", risks) as store:
                await tables.publish(store, config.tables)
                await tables.note_server(store, shared_url, config.starting_balance)
        reader = await stack.enter_async_context(open_store(url, "reader", quiet=True))
        settings = WorkerSettings(
            config, url, broker, risks, web_folder, lan_host, flags.log_format
        )
        stop, ready = stop_on_signals(), asyncio.Event()

        async def once_ready() -> None:
            async with running(_say_while_slow("loading the tables")):
                await ready.wait()
            log.info("Data is in %s, and each process may open %s files", where, f"{files:,}")
            _announce(config, local_url, shared_url)
            if lan_host:
                _announce_on_lan(shared_url, with_code=flags.log_format == "text")
            await keep_seated(reader, config, flags.bots, local_url, seat_bots)

        jobs = [once_ready()]
        if flags.memory_budget and isinstance(location, Path):
            jobs.append(memory_budget.keep_within(flags.memory_budget, url, location))
        async with running(*jobs):
            if flags.workers == 1:
                await work(settings, listener, stop, ready.set)
            else:
                await supervise(flags.workers, settings, listener, stop, ready.set)
    log.info("Stopped")


async def _say_while_slow(doing: str) -> None:
    while True:
        await asyncio.sleep(_SLOW_SECONDS)
        log.info("Still starting: %s", doing)


def _announce(config: Config, local_url: str, shared_url: str) -> None:
    names = list(config.tables)
    listed = ", ".join(names) if len(names) <= _MOST_LISTED else f"{len(names):,} tables"
    log.info("Serving %s at %s", listed, local_url)
    if config.invites.keys() == config.tables.keys():
        _show_private_tables(config, shared_url)


def _announce_on_lan(url: str, with_code: bool) -> None:
    log.info("Others on this network can join at %s", url)
    if with_code:
        segno.make_qr(f"{url}/").terminal(sys.stdout, compact=True)
        sys.stdout.flush()


def _show_private_tables(config: Config, site: str) -> None:
    """The lobby lists none of them. A log that is kept is no place for their codes."""
    log.info("Every table is private, so the lobby lists none. Share these links:")
    for name, code in islice(config.invites.items(), _MOST_LISTED):
        shown = quote(code, safe="") if os.isatty(2) else "CODE, its `invite` in the config"
        log.info("  %s/table/%s?invite=%s", site, name, shown)


def _authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
