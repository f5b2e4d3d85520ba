"""Logs on standard error, for a person or as JSON lines. Writing never blocks the caller."""

import io
import logging
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from baccarat_server.serving.output import QueuedOutput


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "process": record.process,
            "logger": record.name,
            "message": super().format(record),
        }
        return msgspec.json.encode(line).decode()


class _StderrToLog(io.TextIOBase):
    """Stands in for standard error, so that an error message or a crash comes as JSON too."""

    def __init__(self) -> None:
        self._unfinished = ""

    def write(self, text: str) -> int:
        lines, _, self._unfinished = (self._unfinished + text).rpartition("\n")
        if lines:
            logging.getLogger("stderr").error("%s", lines)
        return len(text)


def start_logging(log_format: str) -> None:
    # A stream that was closed when the program started is None.
    output, errors = (each or Path(os.devnull).open("w") for each in (sys.stdout, sys.stderr))  # noqa: SIM115
    # Streams with one destination share a queue, which keeps their lines in order.
    sys.stderr = QueuedOutput(errors)
    same = os.path.sameopenfile(output.fileno(), errors.fileno())
    sys.stdout = sys.stderr if same else QueuedOutput(output)
    handler = logging.StreamHandler()
    text = logging.Formatter("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
    handler.setFormatter(_JsonLines() if log_format == "json" else text)
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    for package in ("baccarat_server", "baccarat_client"):
        logging.getLogger(package).setLevel(logging.INFO)
    logging.captureWarnings(True)
    if log_format == "json":
        # logging reports its own failures on standard error, which would now lead back to it.
        logging.raiseExceptions = False
        sys.stderr = _StderrToLog()
        sys.excepthook = lambda *failure: logging.critical("Crashed", exc_info=failure)
