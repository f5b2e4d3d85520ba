"""The temporary folder in which a server's workers keep their metrics."""

import contextlib
import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

_PREFIX = "baccarat-metrics-"
# Made once the folder is locked, so a folder that has this and no lock has lost its server.
_MARK = "locked"


@contextlib.contextmanager
def metrics_folder() -> Iterator[str]:
    """A server that is killed with all its workers leaves its folder for the next to remove."""
    for mark in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_MARK}"):
        with contextlib.suppress(OSError), _locked(mark.parent):
            if mark.parent.lstat().st_uid == os.getuid():
                shutil.rmtree(mark.parent)
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as folder, contextlib.ExitStack() as stack:
        # Some file systems have no locks, and the metrics need none.
        with contextlib.suppress(OSError):
            stack.enter_context(_locked(Path(folder)))
            Path(folder, _MARK).touch()
        yield folder


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
