"""A table's contests: the log of their events, the ranking in play, and the permanent result.

An entry of the log has the contest's number and the event's `seq` as its id. A contest's standings
and its `nets` after each round are never archived.
"""

from functools import reduce
from typing import Any

from msgspec import Struct, msgpack

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import (
    BettingClosed,
    BettingOpen,
    ContestEnded,
    ContestEvent,
    ContestHand,
    ContestStarted,
)
from baccarat_protocol.wire.notices import Entrant
from baccarat_protocol.wire.replies import Contest, ContestResult, EntrantRecord
from baccarat_protocol.wire.requests import GetContest
from baccarat_protocol.wire.view import contest_after
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import split_id, stream_pages
from baccarat_server.redis_link.scripts import to_lua
from baccarat_server.table.state import Step
from baccarat_server.table.wallets import wallet_for

LEADERS = 10
# Entrants times hands, in one page of a result.
MOST_FIGURES = 5000
_RANKING_PAGE = 2000

_decode_event = msgpack.Decoder(ContestEvent).decode


class _RankingPage(Struct):
    as_of: str
    flat: list[str]
    leaders: tuple[Entrant, ...]
    feed_position: tuple[int, int]


class StoredRanking(Struct):
    """Each entrant's net, as of the event `seq` of contest `number`."""

    number: int
    seq: int
    nets: dict[str, int]
    leaders: tuple[Entrant, ...]
    feed_position: tuple[int, int]


class _Row(Entrant, frozen=True):
    nets: list[int | bool]


class _ResultPage(Struct):
    rows: list[_Row]
    total: int
    feed_position: tuple[int, int]


def part_of(step: Step) -> dict[str, Any]:
    """What lua/_contest_steps.lua needs to know."""
    told = [event for event in step.events if isinstance(event, ContestEvent)]
    return {
        "starts": next((each.contest for each in told if isinstance(each, ContestStarted)), None),
        "ends": any(isinstance(each, ContestEnded) for each in told),
        "hides_stakes": any(isinstance(e, BettingOpen) and e.stakes_hidden for e in step.events),
        "shows_stakes": any(isinstance(each, BettingClosed) for each in step.events),
        "log": [
            {"id": f"{each.contest}-{each.seq}", "event": to_lua(msgpack.encode(each))}
            for each in told
        ],
    }


async def read_ranking(store: Store, table: str) -> StoredRanking | None:
    """None if there is no contest, or it moved on meanwhile. Its next event says when to retry."""
    pages: list[_RankingPage] = []
    nets: dict[str, int] = {}
    while not pages or len(pages[-1].flat) == 2 * _RANKING_PAGE:
        start = len(pages) * _RANKING_PAGE
        reply = await store.pools.script(
            "contest_ranking", table=table, start=start, count=_RANKING_PAGE, leaders=LEADERS
        )
        if reply is None:
            return None
        pages.append(page := msgpack.decode(reply, type=_RankingPage))
        if page.as_of != pages[0].as_of:
            return None
        nets |= zip(page.flat[::2], map(int, map(float, page.flat[1::2])), strict=True)
    number, seq = split_id(pages[0].as_of.encode())
    return StoredRanking(number, seq, nets, pages[0].leaders, pages[-1].feed_position)


async def latest_number(store: Store, table: str, before: int | None = None) -> int | None:
    start = "+" if before is None else max(0, before - 1)
    key = store.key("contests", table)
    entries = await store.reads.command("XREVRANGE", key, start, "-", "COUNT", 1)
    return split_id(entries[0][0])[0] if entries else None


async def read_events(store: Store, table: str, number: int) -> list[ContestEvent]:
    pages = stream_pages(store, store.key("contests", table), b"%d" % number, b"%d" % number)
    return [_decode_event(packed) async for page in pages for _, (_, packed) in page]


def fold(events: list[ContestEvent]) -> Contest | None:
    return reduce(contest_after, events, None)


async def read_result(
    store: Store, request: GetContest, title: str
) -> tuple[ContestResult, tuple[int, int]]:
    """With the place in the feed that it is as of."""
    table, number = request.table, request.contest
    if number is None:
        number = await latest_number(store, table)
    events = await read_events(store, table, number) if number else []
    contest = fold(events)
    if contest is None:
        which = "" if request.contest is None else f" {request.contest}"
        raise Refused("no_such_contest", f"table {table} has had no contest{which}")
    rounds = tuple(event.round for event in events if isinstance(event, ContestHand))
    previous = await latest_number(store, table, before=contest.number)
    reply = await store.reads.script(
        "contest_read",
        table=table,
        wallet=wallet_for(table, contest.number),
        chips=contest.chips,
        rounds=rounds,
        offset=request.offset,
        limit=min(request.limit, MOST_FIGURES // max(1, len(rounds))),
    )
    page = msgpack.decode(reply, type=_ResultPage)
    rows = tuple(_with_chips_by_hand(row, contest.chips) for row in page.rows)
    result = ContestResult(table, title, contest, previous, rounds, page.total, rows)
    return result, page.feed_position


async def read_whole_result(
    store: Store, table: str, number: int | None
) -> tuple[Contest, list[EntrantRecord]]:
    rows: list[EntrantRecord] = []
    while True:
        page, _ = await read_result(store, GetContest(table, number, len(rows)), table)
        rows += page.rows
        number = page.contest.number
        if len(rows) >= page.total:
            return page.contest, rows


def _with_chips_by_hand(row: _Row, start: int) -> EntrantRecord:
    by_hand, chips = [], start
    for net in row.nets:
        if net is not False:
            chips = start + net
        by_hand.append(chips)
    return EntrantRecord(row.player_id, row.name, row.bot, row.rank, row.chips, tuple(by_hand))
