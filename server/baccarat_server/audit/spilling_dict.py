"""A dict of bounded size in front of a table in the audit's scratch database."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from msgspec import msgpack

MOST_IN_MEMORY = 100_000

Key = tuple[str, str]
Value = TypeVar("Value")


class SpillingDict(dict[Key, Value], Generic[Value]):
    """Indexing gives `default` for a key that was never set. Call `tidy` now and then."""

    def __init__(
        self, scratch: sqlite3.Connection, name: str, shape: object, default: Value
    ) -> None:
        self._scratch = scratch
        self._name = name
        self._decode: Callable[[bytes], Value] = msgpack.Decoder(shape).decode
        self._default = default
        self._spilled = False
        scratch.execute(
            f"CREATE TABLE {name} (place, player, value, PRIMARY KEY (place, player)) WITHOUT ROWID"
        )

    def __missing__(self, key: Key) -> Value:
        if self._spilled:
            query = f"SELECT value FROM {self._name} WHERE place = ? AND player = ?"
            if row := self._scratch.execute(query, key).fetchone():
                return self._decode(row[0])
        return self._default

    def tidy(self) -> None:
        if len(self) > MOST_IN_MEMORY:
            self._spill()

    def everything(self) -> Iterator[tuple[Key, Value]]:
        self._spill()
        for place, player, value in self._scratch.execute(f"SELECT * FROM {self._name}"):
            yield (place, player), self._decode(value)

    def _spill(self) -> None:
        rows = ((*key, msgpack.encode(self[key])) for key in sorted(self))
        self._scratch.executemany(f"REPLACE INTO {self._name} VALUES (?, ?, ?)", rows)
        self.clear()
        self._spilled = True
