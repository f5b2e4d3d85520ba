"""What a name, a title or a chat line may be, and how two players with one name are told apart."""

import unicodedata
from collections.abc import Mapping

from baccarat_protocol.wire.errors import Refused

MAX_NAME_LENGTH = 32
_SHORTEST_TAG = 4
MAX_TITLE_LENGTH = 60
MAX_CHAT_LENGTH = 200

# These reorder the text around a name. Joiners are allowed: Persian and emoji need them.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Hangul fillers and the empty Braille cell count as letters or symbols, but draw nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def clean_name(typed: str) -> str:
    """The name as it is stored and shown. Raises Refused if it cannot be one."""
    return _clean(typed, "name", MAX_NAME_LENGTH)


def clean_title(typed: str) -> str:
    return _clean(typed, "title", MAX_TITLE_LENGTH)


def clean_chat(typed: str) -> str:
    return _clean(typed, "chat line", MAX_CHAT_LENGTH)


def _clean(typed: str, kind: str, longest: int) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if len(name) > longest:
        raise Refused("bad_message", f"a {kind} has at most {longest} characters, not {len(name)}")
    for char in name:
        if char in _BIDI_CONTROLS or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp"):
            raise Refused("bad_message", f"a {kind} cannot hold the control code U+{ord(char):04X}")
    if all(char in _BLANKS or unicodedata.category(char) in ("Cf", "Mn", "Zs") for char in name):
        raise Refused("bad_message", f"a {kind} needs at least one visible character")
    return name


def name_tag(player_id: str, name: str, among: Mapping[str, str]) -> str:
    """Such as "#3fa2", if another of `among`, names by id, has a name that reads the same."""
    look = _look(name)
    namesakes = [who for who, theirs in among.items() if who != player_id and _look(theirs) == look]
    length = _SHORTEST_TAG
    while length < len(player_id) and any(who.startswith(player_id[:length]) for who in namesakes):
        length += 1
    return f"#{player_id[:length]}" if namesakes else ""


def tagged_name(player_id: str, name: str, among: Mapping[str, str]) -> str:
    return f"{name} {name_tag(player_id, name, among)}".strip()


def _look(name: str) -> str:
    """Without the differences that a glance misses: case, width, spaces and unseen characters."""
    folded = unicodedata.normalize("NFKC", name).lower()
    return "".join(
        char
        for char in folded
        if char not in _BLANKS
        and unicodedata.category(char) not in ("Cf", "Zs")
        and not "\ufe00" <= char <= "\ufe0f"
    )
