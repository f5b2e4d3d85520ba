"""Writes a history as JSON lines, which can be verified, or as CSV with a row for each hand."""

import csv
import io
from datetime import UTC, datetime, timedelta
from typing import Any

from baccarat_protocol.wire.codecs import JSON
from baccarat_protocol.wire.events import Result, ShoeStarted
from baccarat_protocol.wire.replies import History

COLUMNS = (
    "table",
    "shoe",
    "round",
    "hand",
    "time_utc",
    "player_cards",
    "banker_cards",
    "player_total",
    "banker_total",
    "winner",
    "natural",
    "player_pair",
    "banker_pair",
    "rules",
    "scripted",
    "commitment",
)

_EXPORTED = ("shoe_started", "result", "shoe_ended")
_NO_COMMITMENT = "none: a person entered the cards"
_EPOCH = datetime.fromtimestamp(0, UTC)


class JsonLines:
    """Events go out as they were published: a field that this version lacks may be hashed."""

    def encode(self, page: History) -> bytes:
        kept = (event for event in page.published["events"] if _is_exported(event))
        return b"".join(JSON.encode(event) + b"\n" for event in kept)


class Spreadsheet:
    """Give `encode` the pages in order: the first has the header, and a shoe may span several."""

    def __init__(self) -> None:
        self._header = [COLUMNS]
        self._shoe: tuple[object, ...] = ("", "", "")

    def encode(self, page: History) -> bytes:
        text = io.StringIO()
        rows = csv.writer(text)
        rows.writerows(self._header)
        self._header = []
        for event in page.events:
            match event:
                case ShoeStarted(rules=rules):
                    commitment = _NO_COMMITMENT if rules.real_cards else _text(event.commitment)
                    self._shoe = (_text(rules.name), int(rules.scripted), commitment)
                case Result():
                    rows.writerow((*_hand(event), *self._shoe))
        return text.getvalue().encode()


def _is_exported(event: dict[str, Any]) -> bool:
    """A round that a person chose to void is kept, since nothing else explains its number."""
    return event["type"] in _EXPORTED or "entered_by" in event or "reason" in event


def _hand(result: Result) -> tuple[object, ...]:
    return (
        _text(result.table),
        result.shoe,
        result.round,
        result.hand,
        f"{_EPOCH + timedelta(milliseconds=result.at):%Y-%m-%d %H:%M:%S}",
        " ".join(result.player_cards),
        " ".join(result.banker_cards),
        result.player_total,
        result.banker_total,
        result.winner,
        int(result.natural),
        int(result.player_pair),
        int(result.banker_pair),
    )


def _text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
