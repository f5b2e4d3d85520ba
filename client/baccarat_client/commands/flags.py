"""Flags that several commands have: counts, and the files that reports go to."""

import argparse
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from baccarat_protocol.errors import BaccaratError, UsageError


def count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}([,_][0-9]{3}){1,3}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text.replace(",", ""))


def check_outputs(outputs: Mapping[str, Path | None], replay: Path | None = None) -> None:
    """Find out now, rather than after the run. `outputs` is by flag."""
    flags = {replay.resolve(): "--replay"} if replay else {}
    for flag, path in outputs.items():
        if path is None:
            continue
        if path.is_dir():
            raise UsageError(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise UsageError(f"cannot write {path}: there is no folder {path.parent}")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise UsageError(f"cannot write {path}: permission denied")
        if (other := flags.setdefault(path.resolve(), flag)) != flag:
            raise UsageError(f"{other} and {flag} name the same file")


def write_report(path: Path | None, render: Callable[[], str]) -> None:
    try:
        if path:
            path.write_text(render(), "utf-8")
    except OSError as error:
        raise BaccaratError(f"cannot write {path}: {error.strerror}") from None


def as_json(report: object) -> str:
    import msgspec

    return msgspec.json.format(msgspec.json.encode(report)).decode() + "\n"
