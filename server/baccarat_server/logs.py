"""Logs on standard error, for a person or as JSON lines."""

import logging
from datetime import UTC, datetime

import msgspec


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


def start_logging(log_format: str) -> None:
    handler = logging.StreamHandler()
    text = logging.Formatter("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
    handler.setFormatter(_JsonLines() if log_format == "json" else text)
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    for package in ("baccarat_server", "baccarat_client"):
        logging.getLogger(package).setLevel(logging.INFO)
