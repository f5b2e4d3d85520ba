"""Who may come in: addresses and their limits, and origins."""

import ipaddress
from collections import Counter
from functools import lru_cache

from baccarat_server.config import Config

LOOPBACK = "loopback"
_UNKNOWN = "unknown"

_Ip = ipaddress.IPv4Address | ipaddress.IPv6Address


class Addresses:
    """An address here is what limits count by: an IPv4 address, an IPv6 /64, or LOOPBACK."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._connections: Counter[str] = Counter()

    def is_proxy(self, peer: str) -> bool:
        ip = _parse(peer)
        return ip is not None and any(ip in network for network in self._config.trusted_proxies)

    def address(self, peer: str, forwarded_for: list[str]) -> str:
        """The nearest hop that is not a trusted proxy. Anything before it is the client's word."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        while hops and self.is_proxy(peer):
            peer = hops.pop()
        return _group(peer)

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
        """Bots send no Origin. A page must be one of ours, or from a site that the host named."""
        own = (f"http://{host}".removesuffix(":80"), f"https://{host}".removesuffix(":443"))
        return all(o.lower() in own or o.lower() in self._config.allowed_origins for o in origins)


@lru_cache(maxsize=4096)
def _parse(text: str) -> _Ip | None:
    try:
        ip = ipaddress.ip_address(text)
    except ValueError:
        return None
    return ip.ipv4_mapped or ip if isinstance(ip, ipaddress.IPv6Address) else ip


def _group(text: str) -> str:
    ip = _parse(text)
    if ip is None:
        return _UNKNOWN
    if ip.is_loopback:
        return LOOPBACK
    return str(ip if ip.version == 4 else ipaddress.IPv6Network((int(ip), 64), strict=False))
