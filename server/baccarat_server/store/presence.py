"""Who is at each table, across all processes: seats, Deal, spectators and the lobby's visitors."""

import asyncio
from collections.abc import Collection, Sequence
from functools import reduce
from typing import Any, Literal, cast

import msgspec
from msgspec import Struct, msgpack
from msgspec.structs import replace

from baccarat_protocol.wire.notices import DealPressed, Position, Settled
from baccarat_protocol.wire.requests import Stakes
from baccarat_server.redis_link.link import Store
from baccarat_server.store.controls import Controls
from baccarat_server.store.feed import FeedPosition
from baccarat_server.store.ledger import decode_stakes, decode_verdict
from baccarat_server.table.wallets import purse_in

NoSeat = Literal["revoked", "banned", "table_locked"]
SeatNews = Settled | Position | DealPressed

# A process renews the mark this often while people ask for the lobby.
LOBBY_MARK_SECONDS = 5
_LOBBY_OPEN_SECONDS = 3 * LOBBY_MARK_SECONDS


class _Recent(Struct, array_like=True):
    """The start of a line that lua/_recent.lua describes."""

    verdict: msgspec.Raw
    balance: int
    version: int
    net: int


_decode_recent = msgspec.json.Decoder(_Recent).decode_lines


class Seat(Struct, frozen=True):
    """A player's own state at a table, as of `feed_position`."""

    feed_position: FeedPosition
    round: int
    rev: int
    stakes: Stakes
    ready: bool
    balance: int
    version: int
    purse: str | None
    net: int
    settlements: tuple[Settled, ...]

    def after(self, missed: Sequence[SeatNews]) -> "Seat":
        """With what happened while it was being read, unless it has that already."""
        seat = reduce(Seat._with, (n for n in missed if not isinstance(n, DealPressed)), self)
        match missed:
            # A bet takes Deal back, so a press counts only if nothing followed it.
            case [*_, DealPressed(round=pressed)] if pressed > seat.round:
                return replace(seat, round=pressed, rev=0, stakes={}, ready=True)
            case [*_, DealPressed(round=seat.round)]:
                return replace(seat, ready=True)
        return seat

    def _with(self, news: Settled | Position) -> "Seat":
        if news.balance_version <= self.version:
            return self
        seat = replace(self, balance=news.balance, version=news.balance_version, ready=False)
        if isinstance(news, Position):
            return replace(seat, round=news.round, rev=news.rev, stakes=news.stakes)
        return replace(seat, stakes={}, net=news.net, settlements=(*self.settlements, news))


class _StoredSeat(Struct):
    feed_position: FeedPosition
    round: int
    rev: int
    stakes: str
    ready: bool
    balance: int
    version: int
    wallet: str
    net: int
    recent: str


class Audience(Struct, frozen=True):
    """One process's part of a table's audience."""

    table: str
    spectators: int
    has_person: bool


class Interest(Struct, frozen=True):
    """The tables that a person has open, and whether one has the lobby open."""

    tables: set[str]
    lobby: bool


async def sit(
    store: Store,
    table: str,
    player: str,
    token: str,
    invite_digest: str | None = None,
    is_house_bot: bool = False,
    can_cut: bool = False,
    can_squeeze: bool = False,
) -> Seat | NoSeat:
    """Mark the player present, and open their purse if it is new."""
    reply = await store.players.script(
        "seat_take",
        process=store.process,
        table=table,
        player=player,
        token=token,
        is_house_bot=is_house_bot,
        can_cut=can_cut,
        can_squeeze=can_squeeze,
        invite_digest=invite_digest,
    )
    if reply in (b"revoked", b"banned", b"table_locked"):
        return cast(NoSeat, reply.decode())
    seat = msgpack.decode(reply, type=_StoredSeat)
    settlements = (
        decode_verdict(each.verdict).told(table, seat.wallet, each.balance, each.version, each.net)
        for each in _decode_recent(seat.recent)
    )
    return Seat(
        seat.feed_position,
        seat.round,
        seat.rev,
        decode_stakes(seat.stakes),
        seat.ready,
        seat.balance,
        seat.version,
        purse_in(seat.wallet),
        seat.net,
        tuple(settlements)[::-1],
    )


def stand(store: Store, table: str, player: str, *, dropped: bool) -> "asyncio.Future[Any]":
    """Let go of a seat. A player who only `dropped` out keeps it, and their Deal, for 10 s."""
    return store.players.script(
        "seat_leave", process=store.process, table=table, player=player, dropped=dropped
    )


def withdraw(store: Store, table: str, player: str, *, cut: bool, squeeze: bool) -> None:
    """The player keeps their seat here, but only on connections that cannot `cut` or `squeeze`."""
    store.players.script(
        "seat_withdraw", process=store.process, table=table, player=player, cut=cut, squeeze=squeeze
    )


async def press_deal(store: Store, table: str, round_number: int, player: str) -> bool:
    """Whether the window was still open."""
    generation = store.play.generation
    pressed = await store.play.script("seat_ready", table=table, round=round_number, player=player)
    # If the call was sent twice, the first may be what closed the window.
    return bool(pressed) or store.play.generation != generation


async def review_deals(store: Store) -> None:
    """Prompt the tables whose last awaited player has gone broke elsewhere."""
    await store.pools.script("deals_review")


async def report(store: Store, audiences: Sequence[Audience], changed: Collection[str]) -> None:
    """Store this process's audience at some tables, and name the tables whose pool changed."""
    await store.players.script(
        "pools_report", process=store.process, audiences=audiences, changed=changed
    )


async def mark_lobby_open(store: Store) -> None:
    await store.players.script("lobby_mark", seconds=_LOBBY_OPEN_SECONDS)


async def read_interest(store: Store) -> Interest:
    return await store.pools.script_as(Interest, "interest_read")


async def claim_bots(
    store: Store, server: str, tables: Sequence[str], usual: int
) -> list[tuple[str, Controls]]:
    if not tables:
        return []
    return await store.pools.script_as(
        list[tuple[str, Controls]], "bots_claim", server=server, tables=tables, usual=usual
    )
