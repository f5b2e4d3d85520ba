"""Where a server is, from any link that a person might paste."""

import ipaddress
import os
import re
import ssl
from dataclasses import dataclass, field
from urllib.parse import parse_qs, unquote, urlsplit

from websockets.exceptions import InvalidMessage

from baccarat_protocol.errors import UsageError

DEFAULT_PORT = 8765
DEFAULT_URL = f"http://127.0.0.1:{DEFAULT_PORT}"

_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_PAGE = re.compile(r"/(?:ws|(?:table|board|history|round)/(?P<table>[^/]+)(?:/\d+)?)$")


@dataclass(frozen=True, slots=True)
class Address:
    """A server. A link to one of its pages also gives `table`, and perhaps secrets."""

    secure: bool
    host: str
    port: int
    prefix: str = ""
    table: str | None = None
    invite: str | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)
    code: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, url: str) -> "Address":
        """Read `http://host:8765`, `ws://host:8765/ws`, a page's link, or a bare `host:8765`."""
        url = url.strip()
        bare = "://" not in url
        try:
            parts = urlsplit(f"http://{url}" if bare else url)
            port = parts.port
            host = (parts.hostname or "").encode("idna").decode()
        except ValueError as error:
            raise UsageError(f"{url!r} is not a URL like {DEFAULT_URL}: {error}") from None
        if parts.scheme not in _SECURE or not re.fullmatch(r"[\w.:%-]+", host):
            raise UsageError(f"{url!r} is not a URL like {DEFAULT_URL}")
        secure = _SECURE[parts.scheme]
        if port is None:
            port = DEFAULT_PORT if bare else 443 if secure else 80
        path = parts.path.rstrip("/")
        page = _PAGE.search(path)
        return cls(
            secure,
            host,
            port,
            prefix=path[: page.start()] if page else path,
            table=unquote(page["table"]) if page and page["table"] else None,
            invite=parse_qs(parts.query).get("invite", [None])[0],
            token=parse_qs(parts.fragment).get("token", [None])[0],
            code=parse_qs(parts.fragment).get("code", [None])[0],
        )

    @property
    def http_url(self) -> str:
        return f"http{self._after_scheme}"

    @property
    def ws_url(self) -> str:
        return f"ws{self._after_scheme}/ws"

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def _after_scheme(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == (443 if self.secure else 80) else f":{self.port}"
        return f"{'s' if self.secure else ''}://{host}{port}{self.prefix}"


def explain(error: Exception) -> str:
    """Why a connection could not be made, in a person's words."""
    match error:
        case ConnectionRefusedError():
            return "nothing is listening there (is `baccarat serve` running?)"
        case TimeoutError():
            return "it did not answer in time"
        case InvalidMessage():
            return "it did not answer as a websocket server"
        case ssl.SSLError():
            return f"TLS failed: {error.reason or error}"
        case OSError(errno=int(number)) if number > 0:
            return os.strerror(number).lower()
        case OSError(strerror=str(text)):
            return text.lower()
    return str(error) or type(error).__name__
