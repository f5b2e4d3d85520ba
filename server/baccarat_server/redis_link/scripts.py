"""The Lua scripts, from each package's lua/ folder, and how values pass to them and back.

A script has no rollback, so each checks everything before its first write, and each is safe to
run twice, because a lane sends it again when a reply is lost.

A line `-- uses: feed, ledger` puts `_feed.lua` and `_ledger.lua` before a script. One with no
`#!lua` line is refused at its first write when Redis is at maxmemory, after it has had the chance
to recognise a repeat. Those flagged allow-oom finish what is already owed.

A line `-- together: arrivals` lets one run of a script answer several calls, which spares a crowd
the cost of starting it for each. Calls of scripts with the same word there may change places.
"""

import re
from dataclasses import dataclass
from hashlib import sha1
from pathlib import Path

from msgspec import Raw

_SOURCES = {
    path.stem: path.read_text("utf-8") for path in Path(__file__).parents[1].glob("*/lua/*.lua")
}
_STR_32 = b"\xdb"
# The length of a MessagePack string's header, by its first byte. A short string's is 1.
_HEADER_LENGTHS = {0xD9: 2, 0xDA: 3, 0xDB: 5}


@dataclass(frozen=True)
class Script:
    source: str
    sha: str
    together: str | None


def to_lua(data: bytes) -> Raw:
    """Bytes as a MessagePack string, since Redis's Lua has no binary type."""
    return Raw(_STR_32 + len(data).to_bytes(4) + data)


def from_lua(string: Raw) -> bytes:
    packed = bytes(string)
    return packed[_HEADER_LENGTHS.get(packed[0], 1) :]


def _needed_by(name: str) -> list[str]:
    """In an order that puts each file after those that it uses."""
    uses = re.search(r"^-- uses: (.+)$", _SOURCES[name], re.MULTILINE)
    used = uses[1].split(", ") if uses else []
    return [*(part for each in used for part in _needed_by(f"_{each}")), name]


def _assemble(name: str) -> Script:
    flags = "".join(re.findall(r"\A#!.*\n", _SOURCES[name]))
    parts = dict.fromkeys(["_call", *_needed_by(name)])
    *used, own = (_SOURCES[part].removeprefix(flags) for part in parts)
    if together := re.search(r"^-- together: (.+)$", own, re.MULTILINE):
        own = f"local function answer()\n{own}end\n{_SOURCES['_each']}"
    source = "".join([flags, *used, own])
    sha = sha1(source.encode(), usedforsecurity=False).hexdigest()
    return Script(source, sha, together[1] if together else None)


SCRIPTS = {name: _assemble(name) for name in sorted(_SOURCES) if not name.startswith("_")}
