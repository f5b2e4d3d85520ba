"""More visitors than a process has files for."""

import asyncio
import contextlib
import os
import signal
import socket

import psutil
import pytest
from prometheus_client import REGISTRY

from baccarat_server import metrics
from tests.faults.casino import eventually
from tests.faults.crowding import FILES, crowded, files_limited
from tests.harness.metrics import reads, scrape, workers_of
from tests.harness.server import CONFIG


async def answers(server, path, status):
    """The body, once the path gives this status. A process with no file to spare resets."""

    def body():
        with contextlib.suppress(OSError):
            answer = server.get(path)
            return answer[0] == status and answer[1]

    return await eventually(body, f"{path} to give {status}")


async def once_available(ask):
    async with asyncio.timeout(60):
        while (reply := await ask()).get("code") == "unavailable":
            await asyncio.sleep(0.1)
    return reply


@pytest.mark.parametrize("workers", [1, 2])
async def test_a_full_server_turns_visitors_away_and_can_still_reach_a_new_redis(
    serve, raw, workers
):
    server = serve(CONFIG, "--workers", workers)
    reads(server, processes=workers)
    ada = await raw(server)
    round = await ada.sit()
    processes = workers_of(server) or [psutil.Process(server.process.pid)]
    async with crowded(server, processes):
        assert "full" in await answers(server, "/", 503)
        await answers(server, "/readyz", 503)
        await answers(server, "/healthz", 200)
        await answers(server, "/metrics", 200)

        os.kill(int((server.data / "redis.pid").read_text()), signal.SIGKILL)
        bet = await once_available(lambda: ada.bet(round, tie=100))
        deal = await once_available(lambda: ada.ask("ready", table="main", round=round))
        assert (bet["type"], deal["type"]) == ("bet_ok", "ok")
        assert (await ada.expect("settled"))["stakes"] == {"tie": 100}
    assert all(process.is_running() for process in processes)
    assert (await (await raw(server)).ask("get_time"))["type"] == "time"
    assert scrape(server)["baccarat_evictions_total{reason=full}"] >= FILES // 4
    assert server.log.count(f"may open only {FILES} files") == workers


async def test_sockets_that_send_nothing_cannot_use_up_the_reserve(serve):
    server = serve("[limits]\nhandshake_seconds = 120")
    process = psutil.Process(server.process.pid)
    with files_limited(process, FILES), contextlib.ExitStack() as sockets:
        for _ in range(2 * FILES):
            last = sockets.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
        assert last.recv(12) in (b"HTTP/1.1 503", b"")
        assert process.num_fds() <= FILES - 25
        await answers(server, "/healthz", 200)


async def test_vitals_are_taken_with_no_file_to_spare():
    beats = asyncio.Queue()
    readings = {metrics.STORE_UP: lambda: beats.put_nowait(None) or True}
    vitals = asyncio.create_task(metrics.take_vitals(readings))
    await beats.get()
    process, beat = psutil.Process(), asyncio.create_task(beats.get())
    with files_limited(process, 3):
        await asyncio.wait([vitals, beat], return_when=asyncio.FIRST_COMPLETED)
    assert not vitals.done()
    assert REGISTRY.get_sample_value("baccarat_memory_bytes") > 0
    vitals.cancel()
