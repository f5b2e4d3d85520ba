"""The names of players' tables. No table in a config can have one."""

import re

_PLAYERS_TABLE = re.compile("_[a-z0-9]{10}")


def is_players_table(name: str) -> bool:
    return _PLAYERS_TABLE.fullmatch(name) is not None
