"""Whether this machine can open the sockets that a run needs."""

import math
import os
import resource
from pathlib import Path

from baccarat_protocol.errors import UsageError

SPARE_FILES = 32
BOTS_FOR_ONE_PROCESS = 2500

_LINUX_PORT_RANGE = Path("/proc/sys/net/ipv4/ip_local_port_range")
_IANA_EPHEMERAL_PORTS = 16_384


def choose_processes(bots: int, asked: int | None) -> int:
    """How many processes to run. Raises the open-file limit, which they inherit."""
    room = _raise_file_limit(bots + SPARE_FILES) - SPARE_FILES
    if room < 1:
        raise UsageError("the open-file limit leaves no room for bots: raise `ulimit -n`")
    fewest = math.ceil(bots / room)
    if asked is None:
        return max(fewest, min(math.ceil(bots / BOTS_FOR_ONE_PROCESS), os.cpu_count() or 1))
    if asked < fewest:
        raise UsageError(
            f"the open-file limit allows {room:,} bots in a process, so {bots:,} need "
            f"--processes {fewest}, or a higher `ulimit -n`"
        )
    return min(asked, bots)


def check_ports(sockets: int) -> None:
    """Each connection to one server takes a local port."""
    try:
        first, last = map(int, _LINUX_PORT_RANGE.read_text().split())
        ports = last - first + 1
    except OSError:
        ports = _IANA_EPHEMERAL_PORTS
    if sockets > ports:
        raise UsageError(
            f"this run needs {sockets:,} local ports and the machine has {ports:,}: use fewer "
            "bots or several machines, or widen net.ipv4.ip_local_port_range"
        )


def _raise_file_limit(wanted: int) -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    except (OSError, ValueError):
        return soft
    return raised
