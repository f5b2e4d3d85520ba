"""Plain HTTP: the pages and their files, the join link, the probes and the metrics."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import msgspec
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from baccarat_server import metrics
from baccarat_server.config import MAX_INVITE_LENGTH
from baccarat_server.gateway.files import accepts_gzip, inline_script_hashes, read_files
from baccarat_server.gateway.qr_codes import QrCodes
from baccarat_server.table.names import is_players_table

PROBES = ("/healthz", "/readyz")

_TABLE_PAGE = re.compile(
    r"/(?:(?P<page>table|board|history|join|contest)|(?P<round>round|contest))/(?P<table>[\w-]{1,32})"
    r"(?(round)/[0-9]{1,16})/?",
    re.ASCII,
)
_TV_PAGE = re.compile(r"/tv(/[\w-]{0,32})?/?", re.ASCII | re.IGNORECASE)
_HOST = re.compile(r"([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?")
_THIS_MACHINE = re.compile(r"(localhost|127\.[0-9.]+|0\.0\.0\.0|\[::1?\])(:[0-9]+)?")
_POLICY = (
    "default-src 'none'; script-src 'self' {inline}; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; "
    "form-action 'none'; frame-src 'self'; frame-ancestors 'self'"
)


@dataclass
class Pages:
    """`lan_host` replaces a loopback host in join links, which are for other devices."""

    web_folder: Path
    tables: Container[str]
    is_open: Callable[[], bool]
    is_ready: Callable[[], bool]
    lan_host: str | None

    def __post_init__(self) -> None:
        self._codes = QrCodes()
        self._files = read_files(self.web_folder)
        self._inline = inline_script_hashes(self._files.values())

    def respond(self, request: Request, host: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            response = plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served")
            response.headers["Allow"] = "GET, HEAD"
            return response
        host = host if _HOST.fullmatch(host) else "localhost"
        response = self._route(request, host)
        response.headers["Content-Security-Policy"] = _POLICY.format(host=host, inline=self._inline)
        if request.method == "HEAD":
            response.body = b""
        return response

    def scannable(self, url: str) -> tuple[str, list[str] | None]:
        """A link as another device should open it, and its QR code unless too many are new."""
        host = url.split("/")[2]
        if self.lan_host and _THIS_MACHINE.fullmatch(host):
            url = url.replace(f"//{host}", f"//{self.lan_host}", 1)
        return url, self._codes.rows(url)

    def _route(self, request: Request, host: str) -> Response:
        path, _, query = request.path.partition("?")
        if path == "/healthz" or (path == "/readyz" and self.is_ready()):
            return plain(HTTPStatus.OK, "ok")
        if path == "/readyz":
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "Not taking bets")
        if path == "/metrics":
            return _response(HTTPStatus.OK, metrics.exposition(), CONTENT_TYPE_PLAIN_0_0_4)
        if path == "/":
            return self._file(request, "lobby.html")
        if _TV_PAGE.fullmatch(path):
            return self._file(request, "tv.html")
        if path == "/tables":
            return self._file(request, "tables.html")
        if path.startswith("/static/"):
            return self._file(request, path.removeprefix("/"))
        if match := _TABLE_PAGE.fullmatch(path):
            page, table = match["page"] or match["round"], match["table"]
            if page == "join":
                return self._join_link(table, dict(parse_qsl(query)), host)
            # The page itself says that there is no such table, and leads back to the lobby.
            may_exist = table in self.tables or is_players_table(table)
            status = HTTPStatus.OK if may_exist else HTTPStatus.NOT_FOUND
            return self._file(request, f"{page}.html", status)
        return plain(HTTPStatus.NOT_FOUND, "No such page. The lobby is at /")

    def _file(self, request: Request, name: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
        file = self._files.get(name)
        if file is None:
            return plain(HTTPStatus.NOT_FOUND, "No such file")
        if status == HTTPStatus.OK and file.is_cached(request):
            response = _response(HTTPStatus.NOT_MODIFIED, b"", file.content_type)
            del response.headers["Content-Length"]
        elif file.gzipped and accepts_gzip(request):
            response = _response(status, file.gzipped, file.content_type)
            response.headers["Content-Encoding"] = "gzip"
        else:
            response = _response(status, file.body, file.content_type)
        # The tag is weak because both encodings share it.
        response.headers.update({"ETag": f"W/{file.etag}", "Vary": "Accept-Encoding"})
        if file.is_named_by_content:
            del response.headers["Cache-Control"]
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    def _join_link(self, table: str, query: dict[str, str], host: str) -> Response:
        """The invite is only passed along, so this route tells a guesser nothing."""
        scheme = "https" if query.get("scheme") == "https" else "http"
        url = f"{scheme}://{host}/table/{table}"
        if invite := query.get("invite", "")[:MAX_INVITE_LENGTH]:
            url += f"?{urlencode({'invite': invite})}"
        url, rows = self.scannable(url)
        if rows is None:
            return plain(HTTPStatus.TOO_MANY_REQUESTS, "Too many new QR codes; try again")
        body = msgspec.json.encode({"url": url, "qr": rows})
        return _response(HTTPStatus.OK, body, "application/json")


def plain(status: HTTPStatus, text: str) -> Response:
    return _response(status, f"{text}\n".encode(), "text/plain; charset=utf-8")


def _response(status: HTTPStatus, body: bytes, content_type: str) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
        # A link may hold an invite code.
        "Referrer-Policy": "no-referrer",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
