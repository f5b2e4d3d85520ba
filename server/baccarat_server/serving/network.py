"""The listening socket, this machine's address on the LAN, and the open-file limit."""

import contextlib
import errno
import resource
import socket

import psutil

from baccarat_protocol.errors import BaccaratError
from baccarat_server.gateway.accepting import BACKLOG

# macOS reports an unlimited hard limit, and refuses it.
_FILE_LIMITS = (1_048_576, 65_536, 10_240)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BaccaratError(f"port {port} on {host} is taken; choose another --port") from None
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise BaccaratError(f"cannot listen on {host} port {port}: {reason}") from None


def lan_address() -> str:
    """The likeliest address for a phone to reach: a home network before a bridge or a tunnel."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        (name.startswith(("docker", "br-", "veth", "virbr", "tun", "utun")), each.address)
        for name, interface in psutil.net_if_addrs().items()
        for each in interface
        if name in up and each.family == socket.AF_INET and not each.address.startswith("127.")
    ]
    if not addresses:
        raise BaccaratError("--lan needs a network, and this machine has no address but loopback")
    return min(addresses, key=lambda each: (each[0], not each[1].startswith("192.168.")))[1]


def raise_file_limit() -> int:
    """Each connection is a file. Returns the limit now in force."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _FILE_LIMITS:
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            break
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
