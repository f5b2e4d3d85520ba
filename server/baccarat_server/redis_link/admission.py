"""What is checked on every new connection: that this Redis keeps writes."""

import contextlib
import re
from collections.abc import Collection

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.errors import StoreError, UnfitStore
from baccarat_server.redis_link.lane import ask, pairs
from baccarat_server.redis_link.scripts import SCRIPTS

SAFE_SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}


async def read_info(connection: AbstractConnection, address: Address) -> dict[str, str]:
    text: bytes = await ask(connection, "INFO")
    info = dict(line.partition(":")[::2] for line in text.decode(errors="replace").splitlines())
    if int(info["redis_version"].partition(".")[0]) < 7:
        raise UnfitStore(
            f"{address.shown} is Redis {info['redis_version']}; 7.0 or later is needed"
        )
    if info.get("cluster_enabled") == "1":
        raise UnfitStore(f"{address.shown} is a Redis Cluster node; use one primary, or Sentinel")
    if info.get("role") != "master":
        raise StoreError("it is not a primary")
    if info.get("loading") == "1":
        raise StoreError("it is still loading its data")
    return info


async def check_settings(
    connection: AbstractConnection, address: Address, accepted: Collection[str]
) -> bool:
    """Whether this Redis keeps every acknowledged write. Refuses a risk that is not `accepted`."""
    try:
        flat: list[bytes] = await ask(connection, "CONFIG", "GET", *SAFE_SETTINGS)
    except ResponseError:
        flat = []
    actual = {name.decode(): value.decode() for name, value in pairs(flat)}
    unsafe = [name for name, safe in SAFE_SETTINGS.items() if actual.get(name) != safe]
    if refused := [name for name in unsafe if name not in accepted]:
        problems = ", ".join(
            f"{name} is {actual.get(name, 'hidden')} (needs {SAFE_SETTINGS[name]})"
            for name in refused
        )
        raise UnfitStore(
            f"the Redis at {address.shown} could lose acknowledged bets: {problems}. "
            f"Change that, or pass --accept-data-loss {','.join(unsafe)}"
        )
    return not unsafe


async def load_scripts(connection: AbstractConnection) -> None:
    known = await ask(connection, "SCRIPT", "EXISTS", *(each.sha for each in SCRIPTS.values()))
    for script, loaded in zip(SCRIPTS.values(), known, strict=True):
        if not loaded:
            await ask(connection, "SCRIPT", "LOAD", script.source)


async def replace_suspect_log(
    connection: AbstractConnection, address: Address, info: dict[str, str]
) -> None:
    """After a restart, have Redis write its log afresh, unless it refuses to load a torn one.

    A write that was cut short leaves the start of a script in the log. This run has ignored it,
    but the next would take it for part of whichever script comes after it.
    """
    rewrites = ("aof_rewrites", "aof_rewrite_in_progress", "aof_rewrite_scheduled")
    if info.get("aof_enabled") != "1" or any(info.get(each) != "0" for each in rewrites):
        return
    if int(await ask(connection, "HGET", f"{address.prefix}house", "resumed") or 0):
        with contextlib.suppress(ResponseError):
            if b"no" not in await ask(connection, "CONFIG", "GET", "aof-load-truncated"):
                await ask(connection, "BGREWRITEAOF")


def count_replicas(info: dict[str, str]) -> int:
    """Those that keep up. One that is only taking a copy, as a backup tool does, is not online."""
    states = (
        info.get(f"slave{number}", "") for number in range(int(info.get("connected_slaves", 0)))
    )
    return sum(bool(re.search(r"state=online,.*lag=[01]\b", state)) for state in states)
