"""Who may come in: addresses and their limits, host names and origins."""

import contextlib
import ipaddress
import re
import socket
from collections import Counter
from functools import lru_cache

from baccarat_server.config import Config

LOOPBACK = "loopback"
UNKNOWN = "unknown"

_PORT = re.compile(r":[0-9]{1,5}\Z")
_LONGEST_ADDRESS = 80
_LOCAL_NAMES = ("localhost", "localhost.localdomain", "host.docker.internal")

_Ip = ipaddress.IPv4Address | ipaddress.IPv6Address


class Addresses:
    """An address here is what limits count by: an IPv4 address, an IPv6 /64, or LOOPBACK."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._connections: Counter[str] = Counter()
        self.only_loopback = config.loopback_host is not None
        machine = socket.gethostname()
        short = machine.partition(".")[0]
        sites = (origin.partition("://")[2] for origin in config.allowed_origins)
        names = (*_LOCAL_NAMES, machine, short, f"{short}.local", config.loopback_host, *sites)
        self._names = {_bare_name(name) for name in names if name}

    def is_proxy(self, peer: str) -> bool:
        ip = _parse(peer)
        return ip is not None and any(ip in network for network in self._config.trusted_proxies)

    def address(self, peer: str, forwarded_for: list[str]) -> str:
        """The nearest hop that is not a trusted proxy. Anything before it is the client's word."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        while hops and self.is_proxy(peer):
            peer = hops.pop()
        return _group(peer)

    def knows_host(self, host: str, peer: str, forwarded_for: list[str]) -> bool:
        """False for a name that another site could have pointed at us, by DNS rebinding.

        A browser on this machine may share a trusted proxy's address, but it cannot put
        X-Forwarded-For on a websocket.
        """
        name = _bare_name(host)
        if not name or name in self._names or name.endswith(".localhost"):
            return True
        return _parse(name) is not None or (bool(forwarded_for) and self.is_proxy(peer))

    def enter(self, address: str) -> bool:
        """Count a connection in, unless this address has too many."""
        most = self._config.limits.connections_per_address
        if most and address != LOOPBACK and self._connections[address] >= most:
            return False
        self._connections[address] += 1
        return True

    def exit(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def allows_origin(self, origins: list[str], host: str) -> bool:
        """Bots send no Origin. A page must be one of ours, or from a site that the config names."""
        own = (f"http://{host}".removesuffix(":80"), f"https://{host}".removesuffix(":443"))
        return all(o.lower() in own or o.lower() in self._config.allowed_origins for o in origins)


def _bare_name(host: str) -> str:
    return _PORT.sub("", host).removesuffix(".").lower()


def _parse(text: str) -> _Ip | None:
    return _parse_short(text) if len(text) <= _LONGEST_ADDRESS else None


@lru_cache(maxsize=4096)
def _parse_short(text: str) -> _Ip | None:
    """Some proxies add a port, with or without brackets around an IPv6 address."""
    for candidate in (text, _PORT.sub("", text)):
        with contextlib.suppress(ValueError):
            ip = ipaddress.ip_address(candidate.strip("[]"))
            return (ip.ipv4_mapped or ip) if isinstance(ip, ipaddress.IPv6Address) else ip
    return None


def _group(text: str) -> str:
    ip = _parse(text)
    if ip is None:
        return UNKNOWN
    if ip.is_loopback:
        return LOOPBACK
    return str(ip if ip.version == 4 else ipaddress.IPv6Network((int(ip), 64), strict=False))
