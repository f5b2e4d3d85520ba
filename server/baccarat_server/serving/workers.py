"""Runs several serving processes on one listening socket, and replaces any that dies."""

import asyncio
import contextlib
import logging
import multiprocessing
import os
import shutil
import socket
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

import uvloop
from prometheus_client.multiprocess import mark_process_dead

from baccarat_protocol.errors import BaccaratError
from baccarat_server.metrics import SHARED_FOLDER_VARIABLE
from baccarat_server.redis_link.errors import NewerFormat
from baccarat_server.serving.logs import start_logging
from baccarat_server.serving.metrics_folder import metrics_folder
from baccarat_server.serving.worker import WorkerSettings, stop_on_signals, work
from baccarat_server.tasks import pause_before_restart, running

log = logging.getLogger(__name__)

_STOP_SECONDS = 10


async def supervise(
    count: int,
    settings: WorkerSettings,
    listener: socket.socket,
    stop: asyncio.Event,
    on_ready: Callable[[], None],
) -> None:
    context = multiprocessing.get_context("spawn")
    readiness, ready = context.Pipe(duplex=False)
    refusals, refusal = context.Pipe(duplex=False)
    workers: dict[int, BaseProcess] = {}

    async def keep_one(number: int) -> None:
        while True:
            worker = context.Process(target=_main, args=(settings, listener, ready, refusal))
            workers[number] = worker
            worker.start()
            started = time.monotonic()
            await _readable(worker.sentinel)
            worker.join()
            mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
            if refusals.poll():
                raise NewerFormat(refusals.recv())
            # A terminal signals the workers too. If that is why this one ended, the pause is
            # cancelled before anything is logged.
            await pause_before_restart(started)
            log.warning(
                "Worker %s exited with status %s; replacing it", worker.pid, worker.exitcode
            )

    async def announce() -> None:
        await _readable(readiness.fileno())
        on_ready()

    with metrics_folder() as folder:
        os.environ[SHARED_FOLDER_VARIABLE] = folder
        try:
            async with running(announce(), *map(keep_one, range(count))):
                await stop.wait()
        finally:
            listener.close()
            for worker in workers.values():
                worker.terminate()
            for worker in workers.values():
                await asyncio.to_thread(worker.join, _STOP_SECONDS)
                worker.kill()


async def _readable(descriptor: int) -> None:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(descriptor)


def _main(
    settings: WorkerSettings, listener: socket.socket, ready: Connection, refusal: Connection
) -> None:
    async def serve() -> None:
        stop, parent = stop_on_signals(), multiprocessing.parent_process()
        assert parent

        def announce() -> None:
            with contextlib.suppress(BrokenPipeError):
                ready.send_bytes(b"")

        async def leave_with_parent() -> None:
            await _readable(parent.sentinel)
            stop.set()

        async with running(leave_with_parent()):
            await work(settings, listener, stop, announce)
        if not parent.is_alive():
            shutil.rmtree(os.environ[SHARED_FOLDER_VARIABLE], ignore_errors=True)

    start_logging(settings.log_format)
    try:
        uvloop.run(serve())
    except NewerFormat as error:
        # A replacement would meet the same data, so the supervisor must stop too.
        with contextlib.suppress(BrokenPipeError):
            refusal.send(str(error))
        raise SystemExit(2) from None
    except BaccaratError as error:
        log.error("%s", error)
        raise SystemExit(1) from None
