"""Players: who they are, where they sit, and their money outside a bet."""

import asyncio
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.notices import Balance, Position, Settled
from baccarat_protocol.wire.requests import Stakes
from baccarat_server.redis_link.link import Store
from baccarat_server.store.feed import FeedPosition, News
from baccarat_server.store.leases import LEASE_MS
from baccarat_server.store.ledger import decode_stakes, decode_verdict


class Profile(Struct, frozen=True):
    """`token` is the digest of the player's token, or empty once that is revoked."""

    name: str
    bot: bool
    token: str
    since: int


decode_profile = msgspec.json.Decoder(Profile).decode
_decode_recent = msgspec.json.Decoder(tuple[msgspec.Raw, int, int, int]).decode_lines


class Identity(Struct, frozen=True):
    """`roaming` says that the player is also logged in through another process."""

    player: str
    name: str
    balance: int
    version: int
    roaming: bool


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

    def after(self, news: Settled | Position) -> "Seat":
        """With what happened while it was being read, unless it has that already."""
        if news.balance_version <= self.version:
            return self
        seat = replace(self, balance=news.balance, version=news.balance_version, ready=False)
        if isinstance(news, Position):
            return replace(seat, round=news.round, rev=news.rev, stakes=news.stakes)
        return replace(seat, stakes={}, net=news.net, settlements=(*self.settlements, news))


async def register(
    store: Store, name: str, bot: bool, token: str, balance: int, address: str, per_minute: int
) -> Identity:
    """Make a player with this token digest. A `per_minute` of 0 is no limit for `address`."""
    player = secrets.token_hex(8)
    profile = msgspec.json.encode(Profile(name, bot, token, store.clock.now()))
    version = await store.players.script(
        "player_register", store.process, player, token, profile, balance, address, per_minute
    )
    if version is None:
        raise Refused(
            "rate_limited", f"an address may make {per_minute} new players a minute; wait a little"
        )
    return Identity(player, name, balance, version, roaming=False)


async def log_in(store: Store, token: str) -> Identity | None:
    """The player with this token digest."""
    reply = await store.players.script("player_login", store.process, token)
    if reply is None:
        return None
    player, profile, balance, version, roaming = reply
    return Identity(player.decode(), decode_profile(profile).name, balance, version, bool(roaming))


def log_out(store: Store, player: str) -> None:
    store.players.script("player_logout", store.process, player)


async def sit(store: Store, table: str, player: str, token: str, practice: int) -> Seat | None:
    """Mark the player present. None if the token is revoked. `practice` fills a new purse."""
    reply = await store.players.script(
        "seat_take", store.process, LEASE_MS, table, player, token, practice
    )
    if reply is None:
        return None
    epoch, count, round_number, rev, stakes, ready, balance, version, purse, net, recent = reply
    settlements = (
        decode_verdict(each).told(table, purse.decode(), *rest)
        for each, *rest in _decode_recent(recent)
    )
    return Seat(
        (epoch, count),
        round_number,
        rev,
        decode_stakes(stakes),
        bool(ready),
        balance,
        version,
        purse.decode() or None,
        net,
        tuple(settlements)[::-1],
    )


def stand(store: Store, table: str, player: str) -> "asyncio.Future[Any]":
    return store.players.script("seat_leave", store.process, table, player)


async def press_deal(store: Store, table: str, round_number: int, player: str) -> bool:
    """Whether the window was still open."""
    generation = store.players.generation
    pressed = await store.players.script("seat_ready", table, round_number, player)
    # If the call was sent twice, the first may be what closed the window.
    return bool(pressed) or store.players.generation != generation


async def rebuy(store: Store, player: str, purse: str | None, below: int, up_to: int) -> Balance:
    """Refill an account that holds less than `below` and has nothing staked."""
    outcome, balance, version = await store.players.script(
        "player_rebuy", store.process, secrets.token_hex(8), player, purse or "", below, up_to
    )
    if outcome == b"staked":
        raise Refused("not_broke", "you still have stakes out; rebuy once they are settled")
    if outcome == b"solvent":
        raise Refused("not_broke", "you can still afford the smallest bet")
    if outcome == b"unknown":
        raise Refused("not_joined", "you have no account here; log in and join first")
    return Balance(balance, version, purse)


async def report(store: Store, spectators: Mapping[str, int], stirred: Iterable[str]) -> None:
    """Store this process's changed spectator counts, and name the tables whose pool changed."""
    counts: list[str | int] = [part for pair in spectators.items() for part in pair]
    await store.players.script(
        "tables_stir", store.process, LEASE_MS, msgspec.json.encode(list(stirred)), *counts
    )


def relay(store: Store, player: str, position: Position) -> None:
    """Tell a roaming player's other processes of a bet that was accepted here."""
    news = msgspec.json.encode(News(store.process, player, position))
    store.players.script("feed_append", "news", news)
