"""Players: who they are, and their money outside a bet."""

import secrets

import msgspec
from msgspec import Struct, msgpack

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.names import clean_name
from baccarat_protocol.wire.notices import Balance, DealPressed, Position
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.scripts import to_lua
from baccarat_server.store.feed import News
from baccarat_server.table.wallets import purse_in


class Profile(Struct, frozen=True):
    """`token` is the digest of the player's token, or empty once that is revoked."""

    name: str
    bot: bool
    token: str
    since: int


decode_profile = msgspec.json.Decoder(Profile).decode


class Identity(Struct, frozen=True):
    """`roaming` says that the player is also logged in through another process."""

    player: str
    name: str
    bot: bool
    balance: int
    version: int
    roaming: bool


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
    return Identity(player, name, bot, balance, version, roaming=False)


async def log_in(store: Store, token: str) -> Identity | None:
    """The player with this token digest."""
    reply = await store.players.script("player_login", process=store.process, token=token)
    return None if reply is None else msgpack.decode(reply, type=Identity)


async def rename(store: Store, player: str, typed: str, per_minute: int = 0) -> str:
    """Returns the name as it is stored. Every other process is told."""
    name = clean_name(typed)
    if not await store.players.script(
        "player_rename", process=store.process, player=player, name=name, per_minute=per_minute
    ):
        raise Refused("rate_limited", f"a name may change {per_minute} times a minute")
    return name


async def exists(store: Store, player: str) -> bool:
    return bool(await store.players.command("HEXISTS", store.key("players"), player))


def log_out(store: Store, player: str) -> None:
    store.players.script("player_logout", process=store.process, player=player)


async def rebuy(store: Store, player: str, wallet: str, below: int, up_to: int) -> Balance:
    """Refill an account that holds less than `below` and has nothing staked."""
    account = await store.play.script_as(
        _Rebought,
        "player_rebuy",
        process=store.process,
        request=secrets.token_hex(8),
        player=player,
        wallet=wallet,
        below=below,
        up_to=up_to,
    )
    match account.refused:
        case "staked":
            raise Refused("not_broke", "you still have stakes out; rebuy once they are settled")
        case "solvent":
            raise Refused("not_broke", "you can still afford the smallest bet")
        case "contest_running":
            raise Refused("contest_running", "there are no rebuys in a contest")
        case "unknown":
            raise Refused("not_joined", "you have no account here; log in and join first")
    return Balance(account.balance, account.version, purse_in(wallet), "rebuy", account.amount)


def relay(store: Store, player: str, message: Position | DealPressed) -> None:
    """Tell a roaming player's other processes of a bet or Deal that was accepted here."""
    store.players.script(
        "feed_append",
        kind="news",
        entry=to_lua(msgpack.encode(News(store.process, player, message))),
    )
