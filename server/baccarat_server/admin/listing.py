"""Tables and players, as lines for a terminal."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime

import msgspec
from msgspec.structs import asdict

from baccarat_protocol.game.money import dollars
from baccarat_protocol.wire.replies import Contest, EntrantRecord, Guest, TableDetails
from baccarat_server.maintenance.roster import PlayerRow, TableRow
from baccarat_server.printable import printable


def print_json(rows: Iterable[TableRow | PlayerRow | TableDetails | EntrantRecord]) -> None:
    for row in rows:
        # Unlike msgspec, json escapes all that is not ASCII, which keeps a name harmless.
        print(json.dumps(msgspec.to_builtins(row)))


def print_tables(rows: Iterable[TableRow]) -> None:
    heading = (
        "TABLE",
        "RULES",
        "PHASE",
        "ROUND",
        "SHOE",
        "HAND",
        "PLAYERS",
        "SPECTATORS",
        "NOTES",
        "TITLE",
    )
    _print_columns([heading, *map(_table_cells, rows)], numbers=range(3, 8))


def print_players(rows: Iterable[PlayerRow]) -> None:
    """The name is last, so that no name can pass for another column."""
    heading = ("ID", "BALANCE", "STAKED", "SINCE", "NOTES", "NAME")
    _print_columns([heading, *map(_player_cells, rows)], numbers=range(1, 3))


def print_details(table: TableDetails) -> None:
    marks = _notes(locked=table.locked, paused=table.paused, closed=table.closed)
    facts = {"title": printable(table.title), "invite": table.invite or "-", "notes": marks}
    for key, value in {**facts, "bots": table.bots, **asdict(table.settings)}.items():
        print(f"{key:17}{dollars(value) if key.endswith(('_bet', '_balance')) else value}")
    print()
    heading = ("ID", "CHIPS", "NET", "REBUYS", "NOTES", "NAME")
    people = (_guest_cells(guest, table.owner) for guest in table.people)
    _print_columns([heading, *people], numbers=range(1, 4))


def print_contest(contest: Contest, rows: Iterable[EntrantRecord]) -> None:
    state = (contest.outcome or "running").replace("_", " ")
    print(f"Contest {contest.number}: {state}, after {contest.played} of {contest.hands} hands\n")
    cells = ((str(e.rank), dollars(e.chips), e.player_id, printable(e.name)) for e in rows)
    _print_columns([("RANK", "CHIPS", "ID", "NAME"), *cells], numbers=range(2))


def describe(player: PlayerRow) -> str:
    return f'player {player.player_id} ("{printable(player.name)}")'


def local_time(unix_ms: int) -> str:
    return f"{datetime.fromtimestamp(unix_ms / 1000):%Y-%m-%d %H:%M:%S}"


def _table_cells(row: TableRow) -> tuple[str, ...]:
    notes = _notes(
        private=row.private,
        scripted=row.scripted,
        real_cards=row.real_cards,
        pausing=row.paused and row.phase != "paused",
        ending_shoe=row.ending_shoe,
        locked=row.locked,
        closed=row.closed,
    )
    numbers = (row.round, row.shoe, row.hand, row.players, row.spectators)
    return row.table, row.rules, row.phase, *map(str, numbers), notes, printable(row.title)


def _player_cells(row: PlayerRow) -> tuple[str, ...]:
    notes = _notes(online=row.online, bot=row.bot, kicked=row.kicked, hidden=row.hidden)
    amounts = dollars(row.balance), dollars(row.staked)
    return row.player_id, *amounts, local_time(row.since), notes, printable(row.name)


def _guest_cells(guest: Guest, owner: str | None) -> tuple[str, ...]:
    notes = _notes(
        owner=guest.player_id == owner,
        here=guest.present,
        bot=guest.bot,
        knocking=guest.knocking,
        banned=guest.banned,
    )
    amounts = "-" if guest.chips is None else dollars(guest.chips), dollars(guest.net)
    return guest.player_id, *amounts, str(guest.rebuys), notes, printable(guest.name)


def _notes(**marks: bool) -> str:
    return ",".join(name.replace("_", "-") for name, on in marks.items() if on) or "-"


def _print_columns(lines: Sequence[tuple[str, ...]], numbers: range) -> None:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for *cells, last in lines:
        padded = (
            cell.rjust(widths[i]) if i in numbers else cell.ljust(widths[i])
            for i, cell in enumerate(cells)
        )
        print("  ".join((*padded, last)))
