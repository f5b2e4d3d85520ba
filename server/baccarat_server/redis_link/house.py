"""The house that a Redis holds: its format, and its epoch when a connection is made."""

from redis.asyncio.connection import AbstractConnection

from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.admission import run_of
from baccarat_server.redis_link.errors import NewerFormat, UnfitStore
from baccarat_server.redis_link.lane import ask, ask_script

FORMAT = 2


async def read_format(connection: AbstractConnection, address: Address) -> int | None:
    """None if there is no house here. Refuses one that a later release wrote."""
    house = f"{address.prefix}house"
    stored, restoring = await ask(connection, "HMGET", house, "format", "restoring")
    if restoring:
        raise UnfitStore(
            f"a restore into {address.shown} has not finished; "
            "wait for it, or run `baccarat admin restore` again"
        )
    if stored and int(stored) > FORMAT:
        raise NewerFormat(
            f"the data at {address.shown} has format {int(stored)}, and this release reads up to "
            f"format {FORMAT}; upgrade baccarat"
        )
    return int(stored) if stored else None


async def open_house(
    connection: AbstractConnection,
    address: Address,
    info: dict[str, str],
    restart_may_lose: bool,
    seen: tuple[str, int, int],
) -> bool:
    """Found the house, or renew its epoch if it may have gone back in time, and say if it did.

    `seen` is the run of Redis that this process last used, and its place in the feed there.
    """
    seen_run, seen_epoch, seen_count = seen
    renewed = await ask_script(
        connection,
        address.prefix,
        "house_open",
        format=FORMAT,
        run=run_of(info),
        history=info.get("master_replid", ""),
        promoted=bool(info.get("master_replid2", "").strip("0")),
        risky=restart_may_lose,
        seen_run=seen_run,
        seen_epoch=seen_epoch,
        seen_count=seen_count,
    )
    return bool(renewed)
