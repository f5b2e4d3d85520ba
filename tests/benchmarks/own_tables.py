"""What players' tables cost to start, and to keep: `python -m tests.benchmarks.own_tables`."""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from tests.harness.raw import RawClient
from tests.harness.server import NO_RATE_LIMIT, Server, baccarat

TABLES_PER_PLAYER = 5
IDLE_SECONDS = 20
TIMED_STARTS = 50


async def start_tables(server, count):
    """The seconds from each request until its table is ready and has been read."""
    seconds = []
    for _ in range(count // TABLES_PER_PLAYER):
        owner = await RawClient.connect(server.ws_url)
        await owner.ask("login", name="Mei")
        for _ in range(TABLES_PER_PLAYER):
            started = time.perf_counter()
            table = (await owner.ask("create_table", title="Party"))["table"]
            assert (await owner.ask("get_table", table=table))["owner"]
            seconds.append(time.perf_counter() - started)
        await owner.socket.close()
    return seconds


async def start_many(server, count):
    await asyncio.gather(*(start_tables(server, count // 20) for _ in range(20)))


def processes(server):
    return psutil.Process(server.process.pid), psutil.Process(
        int((server.data / "redis.pid").read_text())
    )


def measure(server):
    seconds = asyncio.run(start_tables(server, TIMED_STARTS))
    server.stop()
    started = time.perf_counter()
    server.start()
    restart = time.perf_counter() - started
    time.sleep(2)
    before = sum(sum(each.cpu_times()[:2]) for each in processes(server))
    time.sleep(IDLE_SECONDS)
    cpu = sum(sum(each.cpu_times()[:2]) for each in processes(server)) - before
    memory = sum(each.memory_info().rss for each in processes(server))
    started = time.perf_counter()
    backup = baccarat("admin", "backup", server.data / "backup", "--replace", *server.store_flags)
    assert backup.returncode == 0, backup.stderr
    return (
        f"{statistics.median(seconds) * 1000:.0f}, {max(seconds) * 1000:.0f} "
        f"| {cpu / IDLE_SECONDS:.1%} | {memory / 10**6:.0f} | {restart:.2f} "
        f"| {time.perf_counter() - started:.1f} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=10_000)
    count = parser.parse_args().tables
    print(
        "| idle tables | a table is ready, ms: median, worst | CPU | MB | restart, s | backup, s |"
    )
    print("|---:|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), NO_RATE_LIMIT) as server:
        print(f"| {TIMED_STARTS} | {measure(server)}", flush=True)
        asyncio.run(start_many(server, count))
        print(f"| {count + 2 * TIMED_STARTS:,} | {measure(server)}")


if __name__ == "__main__":
    main()
