"""The Lua scripts: every file in lua/, after the prelude that they share.

A script has no rollback, so each checks everything before its first write, and each is safe to
run twice, because a lane sends it again when a reply is lost.
"""

from dataclasses import dataclass
from hashlib import sha1
from pathlib import Path

_FOLDER = Path(__file__).with_name("lua")


@dataclass(frozen=True)
class Script:
    source: str
    sha: str


def _load(path: Path) -> Script:
    body = path.read_text("utf-8")
    flags, _, rest = body.partition("\n") if body.startswith("#!") else ("", "", body)
    prelude = (_FOLDER / "_prelude.lua").read_text("utf-8")
    source = f"{flags}\n{prelude}\n{rest}".lstrip()
    return Script(source, sha1(source.encode(), usedforsecurity=False).hexdigest())


SCRIPTS = {path.stem: _load(path) for path in sorted(_FOLDER.parents[1].glob("*/lua/[a-z]*.lua"))}
