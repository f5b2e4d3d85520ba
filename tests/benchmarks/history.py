"""Times `baccarat export` and `baccarat verify` on a history of so many shoes.

    python -m tests.benchmarks.history 1000 10000

The server's own dealer plays the shoes on a made-up clock. They are put in a real Redis, and a
real server is asked for them, under its default rate limit.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.codecs import MSGPACK
from baccarat_protocol.wire.events import Result, ShoeEnded, ShoeStarted
from baccarat_server.redis_link.address import Address
from baccarat_server.table.dealer import Dealer
from baccarat_server.table.settings import Pace, TableSettings
from baccarat_server.table.state import Facts
from tests.harness.redis import RedisServer
from tests.harness.server import BACCARAT, Server

ENTRIES_PER_WRITE = 2000

# A child's peak memory starts at its parent's, so a small parent starts the command.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""


def play(rules, shoes):
    """Each history event of that many whole shoes, with the latest round at the time."""
    seeds, latest = count(), 0
    dealer = Dealer("main", None, lambda: next(seeds).to_bytes(32))
    settings = TableSettings(rules, Pace(card_ms=0), deal_when_empty=True)
    for now in count(0, 30_000):
        for event in dealer.advance(Facts(settings, now, epoch=0, founded=0)).events:
            if isinstance(event, ShoeStarted | Result | ShoeEnded):
                latest = getattr(event, "round", latest)
                yield latest, event
            if isinstance(event, ShoeEnded) and event.shoe == shoes:
                return


def store_history(redis, rules, shoes):
    """Replace the history of the waiting table `main`, and return the number of hands."""
    key = Address.parse(redis.url).prefix + "history:main"
    with redis.client.pipeline(transaction=False) as writes:
        writes.delete(key)
        for latest, event in play(rules, shoes):
            writes.xadd(key, {"event": MSGPACK.encode(event)}, id=f"{latest}-{event.seq}")
            if len(writes) == ENTRIES_PER_WRITE:
                writes.execute()
        writes.execute()
    return latest


def timed(output, *arguments):
    """A command's wall seconds, CPU seconds and peak MiB."""
    started = time.perf_counter()
    with output.open("wb") as file:
        command = [sys.executable, "-c", MEASURE, BACCARAT, *map(str, arguments)]
        done = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    cpu, peak = map(float, done.stderr.split())
    return time.perf_counter() - started, cpu, peak / 1024


def measure(rules, shoes, folder):
    history, report = folder / "main.jsonl", folder / "report.txt"
    with ExitStack() as stack:
        redis = RedisServer(folder / "redis").start()
        stack.callback(redis.kill)
        server = Server(folder / "server", "[tables.main]\n", redis=redis.url)
        stack.callback(server.close)
        server.start()
        hands = store_history(redis, rules, shoes)
        figures = {
            "export": timed(history, "export", server.url, "--table", "main"),
            "export --csv": timed(folder / "main.csv", "export", server.url, "--csv"),
        }
    figures["verify"] = timed(report, "verify", history)
    assert report.read_text().startswith(f"Verified {hands:,} hand"), report.read_text()
    size = history.stat().st_size / 2**20
    for command, (wall, cpu, peak) in figures.items():
        print(
            f"| {shoes:,} | {hands:,} | {size:,.0f} | `{command}` "
            f"| {wall:.1f} | {cpu:.1f} | {peak:.0f} |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shoes", type=int, nargs="+")
    parser.add_argument("--rules", choices=RULE_SETS, default="standard")
    options = parser.parse_args()
    if min(options.shoes) < 1:
        parser.error("a history has at least one shoe")
    print("| shoes | hands | history, MiB | command | seconds | CPU seconds | peak MiB |")
    print("|---:|---:|---:|---|---:|---:|---:|")
    for shoes in options.shoes:
        with tempfile.TemporaryDirectory() as folder:
            measure(RULE_SETS[options.rules], shoes, Path(folder))


if __name__ == "__main__":
    main()
