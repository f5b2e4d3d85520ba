"""Flags that BACCARAT_* variables can set too, and the pair that says where the store is."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from baccarat_protocol.errors import UsageError

VARIABLES_NOTE = "A flag such as --redis can also be set by a variable such as BACCARAT_REDIS."


def add_flag(parser: argparse.ArgumentParser, flag: str, default: Any = None, **rest: Any) -> None:
    """argparse passes a text default through `type`, so the variable is checked like the flag."""
    parser.add_argument(flag, default=_variable(flag) or default, **rest)


def add_store_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help="the folder of the embedded Redis")
    parser.add_argument("--redis", metavar="URL", help="an outside Redis, instead of --data")


def store_location(arguments: argparse.Namespace) -> str | Path:
    """A Redis URL, or else a data folder. Either flag overrides both variables."""
    import platformdirs

    redis: str | None = arguments.redis
    data: str | None = arguments.data
    if redis is None and data is None:
        redis, data = _variable("--redis"), _variable("--data")
    if redis == "" or data == "":
        raise UsageError("--redis and --data cannot be empty")
    if redis and data:
        raise UsageError("give --redis or --data, not both: --data is for the embedded Redis")
    return redis or Path(data or platformdirs.user_data_path("baccarat")).expanduser()


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


def size(text: str) -> int:
    """Bytes, from a text such as 256MB. A kilobyte is 1,024 bytes, as it is to Redis."""
    if text == "0":
        return 0
    written = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([KMG])I?)?B", text.upper())
    if not written:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 500KB, 256MB or 1.5GB")
    return int(float(written[1]) * {None: 1, "K": 2**10, "M": 2**20, "G": 2**30}[written[2]])


def one_of(*names: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in names:
            raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(names)}")
        return text.lower()

    return parse


def switch(text: str) -> bool:
    return one_of("1", "true", "yes", "0", "false", "no")(text) in ("1", "true", "yes")


def _variable(flag: str) -> str | None:
    return os.environ.get("BACCARAT_" + flag.removeprefix("--").replace("-", "_").upper()) or None
