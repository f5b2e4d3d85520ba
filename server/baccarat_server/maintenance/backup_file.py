"""The backup file: gzip of a line that names the format, then records, then an end mark.

Each record, and the end mark, is four bytes of big-endian length and that much MessagePack.
"""

import contextlib
import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct, msgpack

from baccarat_protocol.errors import BaccaratError
from baccarat_server.maintenance.backup import WIDTHS, Record
from baccarat_server.maintenance.key_kinds import BACKED_UP, kind_of
from baccarat_server.maintenance.private_file import private_gzip
from baccarat_server.redis_link.house import FORMAT
from baccarat_server.redis_link.lane import pairs
from baccarat_server.redis_link.paging import FIELDS_PER_PAGE

_HEADING = b"baccarat backup, format %d\n"
_LONGEST_RECORD = 2**27


class BackupError(BaccaratError):
    """A backup file cannot be restored."""


class End(Struct, frozen=True, array_like=True, tag="end"):
    """The backup's moment, by the store's clock and as a ledger entry.

    Once anything has been `archived`, that counts the ledger entries which the backup leaves out.
    """

    at: int
    entry: int
    archived: int | None = None


_decode = msgpack.Decoder(Record | End).decode


@contextlib.contextmanager
def writing(path: Path, replace: bool, format: int) -> Iterator[Callable[[Record | End], None]]:
    """A backup has the `format` of the store that it is a copy of."""
    with private_gzip(path, replace) as packed:

        def write(item: Record | End) -> None:
            payload = msgpack.encode(item)
            packed.write(len(payload).to_bytes(4, "big") + payload)

        packed.write(_HEADING % format)
        yield write


@contextlib.contextmanager
def reading(path: Path) -> Iterator[tuple[End, Iterator[Record]]]:
    """Checks the whole file, and only then gives its records."""
    with _blaming(path):
        file = path.open("rb")
    with file:
        end = _check(path, _items(path, file))
        yield end, (item for item in _items(path, file) if isinstance(item, Record))


def _items(path: Path, file: IO[bytes]) -> Iterator[Record | End]:
    with _blaming(path):
        if not file.seekable():
            raise BackupError(f"{path} is not a plain file; a backup is read twice")
        file.seek(0)
        with gzip.GzipFile(mode="rb", fileobj=file) as packed:
            _check_heading(path, packed)
            while prefix := packed.read(4):
                length = int.from_bytes(prefix, "big")
                if length > _LONGEST_RECORD:
                    raise ValueError("a record is too long")
                yield _decode(packed.read(length))


def _check_heading(path: Path, packed: gzip.GzipFile) -> None:
    heading = b""
    with contextlib.suppress(gzip.BadGzipFile):
        heading = packed.readline(64)
    match = re.fullmatch(_HEADING.replace(b"%d", rb"([1-9]\d*)"), heading)
    if match is None:
        raise BackupError(f"{path} is not a backup as `baccarat admin backup` writes them")
    if int(match[1]) > FORMAT:
        raise BackupError(
            f"{path} has format {int(match[1])}, and this release reads up to format {FORMAT}; "
            "upgrade baccarat"
        )


def _check(path: Path, items: Iterator[Record | End]) -> End:
    house: dict[bytes, bytes] = {}
    last, entries = None, 0
    with _blaming(path):
        for last in items:
            if isinstance(last, End):
                continue
            count, rest = divmod(len(last.flat), WIDTHS[last.shape])
            too_many = count > FIELDS_PER_PAGE and last.shape != "list"
            if rest or not count or too_many or kind_of(last.key) not in BACKED_UP:
                raise ValueError(f"the record for {last.key[:60]!r} is not one that a backup has")
            if last.key == "house":
                house.update(pairs(last.flat))
            entries += count * (last.key == "ledger")
        if not isinstance(last, End):
            raise EOFError
        if not all(house.get(field, b"").isdigit() for field in (b"format", b"founded", b"epoch")):
            raise ValueError("it holds no house")
        if entries != (due := last.entry - int(house.get(b"archived", 0))):
            raise ValueError(f"it has {entries:,} of its {due:,} ledger entries")
        return last


@contextlib.contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise BackupError(f"{path} is cut short") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, ValueError) as error:
        raise BackupError(f"{path} is damaged: {error}") from None
    except OSError as error:
        raise BackupError(f"cannot read {path}: {error.strerror}") from None
