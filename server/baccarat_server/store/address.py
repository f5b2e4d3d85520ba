"""Where the store is: a Redis URL, directly or through Sentinel."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.asyncio.sentinel import Sentinel

from baccarat_protocol.errors import UsageError

_CONNECT_SECONDS = 2
_SENTINEL_PORT = 26379
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_check_hostname")
_OPTIONS = ("prefix", "replicas", "db", "password", "sentinel_password", *_TLS_OPTIONS)
_FORMS = (
    "redis://HOST:PORT, rediss://HOST:PORT, unix:///PATH or redis+sentinel://HOST:PORT,.../NAME"
)


@dataclass(frozen=True)
class Address:
    """`shown` is fit for a log: it has no password. `replicas` is None where Redis decides."""

    shown: str
    prefix: str
    replicas: int | None
    sentinels: tuple[tuple[str, int], ...]
    service: str
    options: dict[str, Any] = field(repr=False)
    sentinel_password: str | None = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> "Address":
        try:
            return cls._parse(url)
        except ValueError:
            # The library's message may quote the password.
            raise UsageError(
                f"a Redis URL is like {_FORMS}, with a password's special characters %-encoded"
            ) from None

    @classmethod
    def _parse(cls, url: str) -> "Address":
        parts = urlsplit(url)
        credentials, at, hosts = parts.netloc.rpartition("@")
        if "@" in parts.path + parts.query + parts.fragment and parts.scheme != "unix" and not at:
            raise ValueError
        query = dict(parse_qsl(parts.query))
        if unknown := query.keys() - _OPTIONS:
            raise UsageError(f"the Redis URL has no option {min(unknown)!r}: {', '.join(_OPTIONS)}")
        prefix = query.get("prefix", "baccarat")
        if not re.fullmatch(r"[\w.-]{1,64}", prefix, re.ASCII):
            raise UsageError("the Redis URL's prefix is 1 to 64 letters, digits, '.', '-' or '_'")
        scheme, plus, via = parts.scheme.partition("+")
        sentinels, service = [], ""
        if plus:
            service = unquote(parts.path.strip("/"))
            if via != "sentinel" or not service:
                raise ValueError
            for host in (urlsplit(f"//{each}") for each in hosts.split(",")):
                sentinels.append((host.hostname or "localhost", host.port or _SENTINEL_PORT))
            url = f"{scheme}://{credentials}{at}primary?{parts.query}"
        options = {key: value for key, value in parse_url(url).items() if key not in _OPTIONS[:2]}
        options.pop("sentinel_password", None)
        if scheme != "rediss" and options.keys() & _TLS_OPTIONS:
            raise UsageError("the Redis URL has ssl_ options, so it should start with rediss")
        return cls(
            f"{parts.scheme}://{hosts}{parts.path}",
            f"{{{prefix}}}:",
            int(query["replicas"]) if "replicas" in query else 1 if sentinels else None,
            tuple(sentinels),
            service,
            options,
            query.get("sentinel_password"),
        )

    async def connect(self) -> AbstractConnection:
        """A connection to the primary, with no retries or read timeout of its own."""
        options = dict(self.options)
        connection_class = options.pop("connection_class", Connection)
        if self.sentinels:
            options["host"], options["port"] = await self._ask_sentinels()
        connection: AbstractConnection = connection_class(
            **options, protocol=2, socket_timeout=None, socket_connect_timeout=_CONNECT_SECONDS
        )
        await connection.connect()  # type: ignore[no-untyped-call]
        return connection

    async def _ask_sentinels(self) -> tuple[str, int]:
        options = {key: self.options[key] for key in _TLS_OPTIONS if key in self.options}
        options["ssl"] = self.shown.startswith("rediss")
        options |= {"password": self.sentinel_password, "socket_timeout": 0.5}
        options |= {"socket_connect_timeout": 0.5, "protocol": 2}
        async with Sentinel(self.sentinels, sentinel_kwargs=options) as sentinel:
            host, port = await sentinel.discover_master(self.service)
        return host, port
