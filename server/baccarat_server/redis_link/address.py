"""Where the store is: a Redis URL, directly or through Sentinel."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.exceptions import RedisError

from baccarat_protocol.errors import UsageError
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.lane import ask

_CONNECT_SECONDS = 2
_SENTINEL_SECONDS = 0.5
_SENTINEL_PORT = 26379
_TLS_OPTIONS = (
    "ssl_ca_certs",
    "ssl_certfile",
    "ssl_keyfile",
    "ssl_cert_reqs",
    "ssl_check_hostname",
)
_OWN_OPTIONS = ("prefix", "replicas", "sentinel_password")
_OPTIONS = (*_OWN_OPTIONS, "db", "password", *_TLS_OPTIONS)
_FORMS = (
    "redis://HOST:PORT, rediss://HOST:PORT, unix:///PATH or redis+sentinel://HOST:PORT,.../NAME"
)


class _Opinion(NamedTuple):
    """Which Redis one Sentinel holds to be the primary. A later opinion sorts after an earlier."""

    failovers: int
    is_being_replaced: bool
    host: str
    port: int


@dataclass(frozen=True)
class Address:
    """`shown` is fit for a log: it has no password.

    A write waits for `replicas`, and for any more that Redis has unless `replicas_given`.
    """

    shown: str
    prefix: str
    replicas: int
    replicas_given: bool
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
        # A password with a raw "/", "?" or "#" ends the host early, and would be shown as the path.
        after_host = parts.path + parts.query + parts.fragment
        password_spilled = bool(hosts) if parts.scheme == "unix" else "@" in after_host
        if password_spilled:
            raise ValueError
        query = dict(parse_qsl(parts.query))
        if unknown := query.keys() - _OPTIONS:
            raise UsageError(f"the Redis URL has no option {min(unknown)!r}: {', '.join(_OPTIONS)}")
        prefix = query.get("prefix", "baccarat")
        if not re.fullmatch(r"[\w.-]{1,64}", prefix, re.ASCII):
            raise UsageError("the Redis URL's prefix is 1 to 64 letters, digits, '.', '-' or '_'")
        if not query.get("replicas", "0").isdecimal():
            raise UsageError("the Redis URL's replicas is a whole number, 0 or more")
        if query.get("ssl_cert_reqs", "required") not in ("required", "optional", "none"):
            raise UsageError("the Redis URL's ssl_cert_reqs is required, optional or none")
        scheme, plus, via = parts.scheme.partition("+")
        sentinels, service = [], ""
        if plus:
            service = unquote(parts.path.strip("/"))
            if via != "sentinel" or not service:
                raise ValueError
            for host in (urlsplit(f"//{each}") for each in hosts.split(",")):
                sentinels.append((host.hostname or "localhost", host.port or _SENTINEL_PORT))
            url = f"{scheme}://{credentials}{at}primary?{parts.query}"
        elif scheme in ("redis", "rediss") and not re.fullmatch(r"/?[0-9]*/?", parts.path):
            raise UsageError("the Redis URL's path is the number of a database, such as /0")
        options = {key: value for key, value in parse_url(url).items() if key not in _OWN_OPTIONS}
        if scheme != "rediss" and options.keys() & _TLS_OPTIONS:
            raise UsageError("the Redis URL has ssl_ options, so it should start with rediss")
        return cls(
            f"{parts.scheme}://{hosts}{parts.path}",
            f"{{{prefix}}}:",
            int(query.get("replicas", bool(sentinels))),
            "replicas" in query,
            tuple(sentinels),
            service,
            options,
            query.get("sentinel_password"),
        )

    async def connect(self) -> AbstractConnection:
        """A connection to the primary, with no retries or read timeout of its own."""
        if not self.sentinels:
            return await self._dial()
        host, port = await self._find_primary()
        return await self._dial(host=host, port=port)

    async def require_primary(self, connection: AbstractConnection) -> None:
        """Raise if the Sentinels have turned from this Redis since we connected to it."""
        if self.sentinels and isinstance(connection, Connection):
            reached = connection.host, connection.port
            if await self._find_primary() != reached:
                raise StoreError("a Sentinel has replaced the primary")

    async def _find_primary(self) -> tuple[str, int]:
        """Every Sentinel is asked, because one that was cut off may name a former primary."""
        answers = await asyncio.gather(*(self._ask_sentinel(*each) for each in self.sentinels))
        opinions = [answer for answer in answers if not isinstance(answer, str)]
        if not opinions:
            raise StoreError(f"no Sentinel names a primary: {'; '.join(map(str, answers))}")
        latest = max(opinions)
        if latest.is_being_replaced:
            raise StoreError("a Sentinel is replacing the primary")
        return latest.host, latest.port

    async def _dial(self, **instead: Any) -> AbstractConnection:
        options = self.options | instead
        connection_class = options.pop("connection_class", Connection)
        connection: AbstractConnection = connection_class(
            **options, protocol=2, socket_timeout=None, socket_connect_timeout=_CONNECT_SECONDS
        )
        await connection.connect()  # type: ignore[no-untyped-call]
        return connection

    async def _ask_sentinel(self, host: str, port: int) -> _Opinion | str:
        """Its opinion, or what went wrong."""
        login = {"username": None, "password": self.sentinel_password, "db": 0}
        try:
            async with asyncio.timeout(_SENTINEL_SECONDS):
                connection = await self._dial(host=host, port=port, **login)
                try:
                    flat = await ask(connection, "SENTINEL", "MASTER", self.service)
                    named = await ask(
                        connection, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", self.service
                    )
                finally:
                    await connection.disconnect(nowait=True)
        except (RedisError, OSError) as error:
            return f"{host}:{port}: {str(error) or 'no reply'}"
        # During a failover this is still the old primary, while `named` changes at the promotion.
        known = dict(zip(flat[::2], flat[1::2], strict=True))
        unchanged = named == [known[b"ip"], known[b"port"]]
        doomed = b"failover_in_progress" in known[b"flags"] and unchanged
        return _Opinion(int(known[b"config-epoch"]), doomed, named[0].decode(), int(named[1]))
