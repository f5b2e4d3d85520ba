"""The built pages and their files, held in memory."""

import gzip
import mimetypes
import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from websockets.http11 import Request

_CONTENT_NAME = re.compile(r".+-[A-Z2-7]{8}")
_INLINE_SCRIPT = re.compile(rb"<script>(.*?)</script>", re.DOTALL)
_ETAG = re.compile(r'"[^"]*"|^\*$')
_ZERO_QUALITY = re.compile(r"q=0(\.0*)?")
# Python's own table, and not the machine's, which may not know scripts or fonts.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("font/woff2", ".woff2")


@dataclass
class File:
    body: bytes
    content_type: str
    is_named_by_content: bool

    @cached_property
    def etag(self) -> str:
        return f'"{sha256(self.body).hexdigest()[:20]}"'

    @cached_property
    def gzipped(self) -> bytes | None:
        """None if it would be no smaller, as with a font."""
        packed = gzip.compress(self.body)
        return packed if len(packed) < len(self.body) else None

    def is_cached(self, request: Request) -> bool:
        tags = _ETAG.findall(",".join(request.headers.get_all("If-None-Match")))
        return self.etag in tags or "*" in tags


def read_files(folder: Path) -> dict[str, File]:
    return {
        path.relative_to(folder).as_posix(): File(
            path.read_bytes(), _type_of(path), bool(_CONTENT_NAME.fullmatch(path.stem))
        )
        for path in folder.rglob("*")
        if path.is_file()
    }


def inline_script_hashes(files: Iterable[File]) -> str:
    """What a Content-Security-Policy must list for the pages' own inline scripts to run."""
    pages = (file.body for file in files if file.content_type.startswith("text/html"))
    digests = {sha256(script).digest() for page in pages for script in _INLINE_SCRIPT.findall(page)}
    return " ".join(f"'sha256-{b64encode(digest).decode()}'" for digest in sorted(digests))


def accepts_gzip(request: Request) -> bool:
    listed = ",".join(request.headers.get_all("Accept-Encoding")).lower()
    codings = (each.partition(";") for each in "".join(listed.split()).split(","))
    accepted = {name: not _ZERO_QUALITY.fullmatch(quality) for name, _, quality in codings}
    return accepted.get("gzip", accepted.get("*", False))


def _type_of(path: Path) -> str:
    kind = _TYPES.guess_type(path.name)[0] or "text/plain"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
