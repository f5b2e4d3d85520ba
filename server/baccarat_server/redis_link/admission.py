"""What is checked on every new connection: that this Redis keeps writes."""

import contextlib
import re
from collections.abc import Collection
from typing import NamedTuple

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from baccarat_server.redis_link import rights
from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.errors import StoreError, UnfitStore
from baccarat_server.redis_link.lane import ask, pairs
from baccarat_server.redis_link.scripts import SCRIPTS

_OLDEST = (7, 0)
_HIDDEN = "hidden"

SAFE_SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
# What `--accept-data-loss` can name: those settings, and two things that a Redis may hide.
RISKS = (*SAFE_SETTINGS, "default-user", "run_id")


async def read_info(connection: AbstractConnection, address: Address) -> dict[str, str]:
    """INFO, from a primary that we can use. A managed Redis may leave out any field."""
    text: bytes = await ask(connection, "INFO")
    info = dict(line.partition(":")[::2] for line in text.decode(errors="replace").splitlines())
    if _version(info) < _OLDEST:
        raise UnfitStore(
            f"{address.shown} is Redis {info['redis_version']}; 7.0 or later is needed"
        )
    if info.get("cluster_enabled") == "1":
        raise UnfitStore(f"{address.shown} is a Redis Cluster node; use one primary, or Sentinel")
    if info.get("role", "master") != "master" or "master_host" in info:
        raise StoreError("it is not a primary")
    if info.get("loading") == "1":
        raise StoreError("it is still loading its data")
    return info


class Memory(NamedTuple):
    """In bytes. Either is 0 if Redis hides it, and so is `limit` if there is none."""

    used: int = 0
    limit: int = 0


def memory_of(info: dict[str, str]) -> Memory:
    """Redis leaves its replicas' and its log's buffers out of what it holds to `maxmemory`."""
    used = int(info.get("used_memory", 0)) - int(info.get("mem_not_counted_for_evict", 0))
    return Memory(max(0, used), int(info.get("maxmemory", 0)))


def run_of(info: dict[str, str]) -> str:
    """A name that changes when Redis restarts or is replaced, if it shows one."""
    return info.get("run_id") or info.get("master_replid") or _HIDDEN


async def check_durability(
    connection: AbstractConnection,
    address: Address,
    info: dict[str, str],
    accepted: Collection[str],
) -> bool:
    """Whether a new run of this Redis has every write. Refuses a risk that is not `accepted`."""
    try:
        flat: list[bytes] = await ask(connection, "CONFIG", "GET", *SAFE_SETTINGS)
    except ResponseError:
        flat = []
    actual = {name.decode(): value.decode() for name, value in pairs(flat)}
    risks = {
        name: f"{name} is {actual.get(name, _HIDDEN)} (needs {safe})"
        for name, safe in SAFE_SETTINGS.items()
        if actual.get(name) != safe
    }
    if info.get("aof_enabled") != "0":
        known = await rights.check_log_replay(connection, address, _version(info))
        # A host who does without the log does without its replay too.
        if not known and "appendonly" not in risks:
            risks["default-user"] = "default-user is hidden (needs +acl|dryrun +command|info)"
    if run_of(info) == _HIDDEN:
        risks["run_id"] = "run_id is hidden (needs it in INFO, to notice a restart)"
    if refused := [problem for name, problem in risks.items() if name not in accepted]:
        raise UnfitStore(
            f"the Redis at {address.shown} could lose acknowledged bets: {', '.join(refused)}. "
            f"Change that, or pass --accept-data-loss {','.join(risks)}"
        )
    # It takes both to tell a restart from a failover.
    return not risks and "run_id" in info and "master_replid" in info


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
    but the next would take it for part of whichever script comes after it. Call this before any
    write. Redis then begins a new file, so a crash during the rewrite cannot join the two.
    """
    rewrites = ("aof_rewrites", "aof_rewrite_in_progress", "aof_rewrite_scheduled")
    if info.get("aof_enabled") != "1" or any(info.get(each) != "0" for each in rewrites):
        return
    house = f"{address.prefix}house"
    run, feed, resumed = await ask(connection, "HMGET", house, "run", "feed", "resumed")
    if int((resumed if run == run_of(info).encode() else feed) or 0):
        with contextlib.suppress(ResponseError):
            if b"no" not in await ask(connection, "CONFIG", "GET", "aof-load-truncated"):
                await ask(connection, "BGREWRITEAOF")


def count_replicas(info: dict[str, str]) -> int:
    """Those that keep up. One that is only taking a copy, as a backup tool does, is not online."""
    states = (state for field, state in info.items() if re.fullmatch(r"slave\d+", field))
    return sum(bool(re.search(r"state=online,.*lag=[01]\b", state)) for state in states)


def _version(info: dict[str, str]) -> tuple[int, ...]:
    """Valkey gives 7.2. One that gives none is taken for the oldest that will do."""
    return tuple(map(int, re.findall(r"\d+", info.get("redis_version", "")))) or _OLDEST
