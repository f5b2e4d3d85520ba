"""What a million spectators' pages at one table would need, by arithmetic on a run's figures."""

from math import ceil

from tests.benchmarks.report import number

SPECTATORS = 1_000_000
ROUND_SECONDS = 28
# Eight events, the odds, and a pool every 4 s.
BROADCASTS = 16
# A page asks the time every 3 s, and is pinged every 20.
EXCHANGES = 11
LONGEST_BROADCAST_SECONDS = 0.2
PROCESS_MIB = 60
PACKET_HEADER_BYTES = 66


def rows(median, crowd):
    """`median(scenario, figure)` is ours, and `crowd` is the size of the one that reconnected."""
    delivery, exchange = median("spectators", "server_us"), median("bets", "server_us")
    memory, back = median("spectators", "memory_kib"), median("reconnect", "all_back_seconds")
    sizes = [median("page-bytes", figure) for figure in ("spectator_bytes", "plain_bytes")]
    each = LONGEST_BROADCAST_SECONDS / delivery * 1e6
    processes = ceil(SPECTATORS / each)
    cores = (BROADCASTS * delivery + EXCHANGES * exchange) / 1e6 * SPECTATORS / ROUND_SECONDS
    headers = (BROADCASTS + EXCHANGES) * PACKET_HEADER_BYTES
    low, high = ((size + headers) * 8 * SPECTATORS / ROUND_SECONDS / 1e9 for size in sizes)
    return [
        (
            "processes, a core each",
            f"a million × {number(delivery)} µs a delivery ÷ {LONGEST_BROADCAST_SECONDS} s",
            f"**{processes}**, of {round(each, -2):,.0f} spectators",
        ),
        (
            "cores busy, on average",
            f"a million × ({BROADCASTS} × {number(delivery)} µs + {EXCHANGES} × "
            f"{number(exchange)} µs) ÷ {ROUND_SECONDS} s",
            f"{cores:.1f}",
        ),
        (
            "memory",
            f"a million × {number(memory)} KiB + {processes} × {PROCESS_MIB} MiB",
            f"{(SPECTATORS * memory / 1024 + processes * PROCESS_MIB) / 1024:.1f} GiB",
        ),
        (
            "traffic out",
            f"a million × ({number(sizes[0])} to {number(sizes[1])} bytes + {headers:,} of "
            f"headers) ÷ {ROUND_SECONDS} s",
            f"{low:.1f} Gbit/s, or {high:.1f} with no compression",
        ),
        (
            "a process's crowd is back after its restart",
            f"{round(each, -2):,.0f} × {number(back)} s ÷ {crowd:,}",
            f"at most {each * back / crowd:.1f} s",
        ),
    ]
