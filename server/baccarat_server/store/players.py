"""Players: who they are, where they sit, and their money outside a bet."""

import asyncio
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct, msgpack
from msgspec.structs import replace

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.notices import Balance, Position, Settled
from baccarat_protocol.wire.requests import Stakes
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.scripts import to_lua
from baccarat_server.store.feed import FeedPosition, News
from baccarat_server.store.ledger import decode_stakes, decode_verdict
from baccarat_server.table.wallets import purse_in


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


class _Rebought(Struct):
    refused: str | None = None
    balance: int = 0
    version: int = 0
    amount: int | None = None


async def register(
    store: Store, name: str, bot: bool, token: str, balance: int, address: str, per_minute: int
) -> Identity:
    """Make a player with this token digest. A `per_minute` of 0 is no limit for `address`."""
    player = secrets.token_hex(8)
    profile = msgspec.json.encode(Profile(name, bot, token, store.clock.now()))
    version = await store.players.script(
        "player_register",
        process=store.process,
        player=player,
        token=token,
        profile=profile.decode(),
        balance=balance,
        address=address,
        per_minute=per_minute,
    )
    if version is None:
        raise Refused(
            "rate_limited", f"an address may make {per_minute} new players a minute; wait a little"
        )
    return Identity(player, name, balance, version, roaming=False)


async def log_in(store: Store, token: str) -> Identity | None:
    """The player with this token digest."""
    reply = await store.players.script("player_login", process=store.process, token=token)
    return None if reply is None else msgpack.decode(reply, type=Identity)


def log_out(store: Store, player: str) -> None:
    store.players.script("player_logout", process=store.process, player=player)


async def sit(
    store: Store, table: str, player: str, token: str, starting_balance: int
) -> Seat | None:
    """Mark the player present, and open their purse if it is new. None if the token is revoked."""
    reply = await store.players.script(
        "seat_take",
        process=store.process,
        table=table,
        player=player,
        token=token,
        starting_balance=starting_balance,
    )
    if reply is None:
        return None
    seat = msgpack.decode(reply, type=_StoredSeat)
    settlements = (
        decode_verdict(each).told(table, seat.wallet, *rest)
        for each, *rest in _decode_recent(seat.recent)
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


def stand(store: Store, table: str, player: str) -> "asyncio.Future[Any]":
    return store.players.script("seat_leave", process=store.process, table=table, player=player)


async def press_deal(store: Store, table: str, round_number: int, player: str) -> bool:
    """Whether the window was still open."""
    generation = store.play.generation
    pressed = await store.play.script("seat_ready", table=table, round=round_number, player=player)
    # If the call was sent twice, the first may be what closed the window.
    return bool(pressed) or store.play.generation != generation


async def rebuy(store: Store, player: str, wallet: str, below: int, up_to: int) -> Balance:
    """Refill an account that holds less than `below` and has nothing staked."""
    reply = await store.players.script(
        "player_rebuy",
        process=store.process,
        request=secrets.token_hex(8),
        player=player,
        wallet=wallet,
        below=below,
        up_to=up_to,
    )
    account = msgpack.decode(reply, type=_Rebought)
    match account.refused:
        case "staked":
            raise Refused("not_broke", "you still have stakes out; rebuy once they are settled")
        case "solvent":
            raise Refused("not_broke", "you can still afford the smallest bet")
        case "unknown":
            raise Refused("not_joined", "you have no account here; log in and join first")
    return Balance(account.balance, account.version, purse_in(wallet), "rebuy", account.amount)


async def report(store: Store, spectators: Mapping[str, int], changed: Iterable[str]) -> None:
    """Store this process's changed spectator counts, and name the tables whose pool changed."""
    await store.pools.script(
        "pools_report", process=store.process, spectators=spectators, changed=list(changed)
    )


def relay(store: Store, player: str, position: Position) -> None:
    """Tell a roaming player's other processes of a bet that was accepted here."""
    store.players.script(
        "feed_append",
        kind="news",
        entry=to_lua(msgpack.encode(News(store.process, player, position))),
    )
