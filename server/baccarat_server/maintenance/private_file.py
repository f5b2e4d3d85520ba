"""Writes a compressed file that appears whole and on disk, for its owner alone, or not at all."""

import contextlib
import gzip
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from baccarat_protocol.errors import BaccaratError


@contextlib.contextmanager
def private_gzip(path: Path, replace: bool | None = None) -> Iterator[gzip.GzipFile]:
    """`replace` is the command's --replace flag, if it has one."""
    try:
        target = path.resolve()
        _check_target(path, replace)
        descriptor, name = tempfile.mkstemp(".part", f".{target.name[:50]}.", target.parent)
        partial = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as packed:
                    yield packed
                file.flush()
                os.fsync(descriptor)
            _check_target(path, replace)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
        _sync_folder(target.parent)
    except OSError as error:
        raise BaccaratError(f"cannot write {path}: {error.strerror}") from None


def _check_target(path: Path, replace: bool | None) -> None:
    if path.exists() and not path.is_file():
        raise BaccaratError(f"{path} is not a plain file; name the file to write")
    if path.exists() and not replace:
        hint = "" if replace is None else ", or pass --replace"
        raise BaccaratError(f"{path} exists; choose another name{hint}")


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
