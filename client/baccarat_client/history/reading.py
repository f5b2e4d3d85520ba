"""Reads a history, one event to a line, in constant memory."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.codecs import MALFORMED, is_unknown_event
from baccarat_protocol.wire.events import Event, ShoeStarted, UnknownEvent

MAX_LINE = 64 * 1024

_T = TypeVar("_T")

_decode_known = msgspec.json.Decoder(Event).decode


class _Place(msgspec.Struct):
    """What may still be read of an event that does not validate."""

    round: int


def read_events(file: io.BufferedReader) -> Iterator[tuple[int, Event | UnknownEvent]]:
    return read_lines(file, _decode)


def read_lines(file: io.BufferedReader, decode: Callable[[str], _T]) -> Iterator[tuple[int, _T]]:
    """Each event with its line number. Raises BaccaratError at a line that is not one."""
    # Windows PowerShell redirects as UTF-16, and Notepad may add a byte order mark.
    encoding = json.detect_encoding(file.peek(4)[:4])
    with io.TextIOWrapper(file, encoding, errors="replace") as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise BaccaratError(
                    f"line {number} is over {MAX_LINE:,} characters: "
                    "a history has one event on each line"
                )
            if line.isspace():
                continue
            try:
                yield number, decode(line)
            except MALFORMED as error:
                raise BaccaratError(f"line {number}: {_cause(line, error)}") from None


def _decode(line: str) -> Event | UnknownEvent:
    try:
        event: Event = _decode_known(line)
    except msgspec.ValidationError:
        if is_unknown_event(fields := msgspec.json.decode(line)):
            return UnknownEvent(fields)
        raise
    if isinstance(event, ShoeStarted):
        event.rules.received_as(msgspec.json.decode(line)["rules"])
    return event


def _cause(line: str, error: Exception) -> str:
    if isinstance(error, msgspec.ValidationError) and line.lstrip().startswith("{"):
        where = "it"
        with suppress(*MALFORMED):
            where = f"round {msgspec.json.decode(line, type=_Place).round}"
        return f"{where} is not a valid table event: {str(error)[:200]}"
    if line.lstrip().startswith('{"'):
        return f"the event is cut short or damaged ({error})"
    return (
        f"{line.strip()[:40]!r} is not an event: a history is JSON lines, "
        "as `baccarat export` writes without --csv"
    )
