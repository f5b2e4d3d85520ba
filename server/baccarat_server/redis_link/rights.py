"""The rights of Redis's users, where one that is missing would lose writes and give no error."""

import re

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.errors import UnfitStore
from baccarat_server.redis_link.lane import ask
from baccarat_server.redis_link.scripts import SCRIPTS

_CALLED = {name for each in SCRIPTS.values() for name in re.findall(r"call\('(\w+)'", each.source)}
# Redis logs any expiry as PEXPIREAT.
_LOGGED = sorted(_CALLED | {"PEXPIREAT"})
_FIRST_TO_REPLAY_WITHOUT_RIGHTS = (8, 8)


async def check_log_replay(
    connection: AbstractConnection, address: Address, version: tuple[int, ...]
) -> bool:
    """Refuse a Redis that would drop our writes when it restarts. False if it will not tell.

    Redis replays its log as the user `default`, skips what that user may not do, and starts.
    """
    we_are_default = address.options.get("username", "default") == "default"
    if we_are_default or version >= _FIRST_TO_REPLAY_WITHOUT_RIGHTS:
        return True
    key = f"{address.prefix}house"
    try:
        described = await ask(connection, "COMMAND", "INFO", *_LOGGED)
        trials = [
            ("ACL", "DRYRUN", "default", name, *[key] * (abs(arity) - 1))
            for name, arity, flags, *_ in filter(None, described)
            if b"write" in flags
        ]
        await connection.send_packed_command(connection.pack_commands(trials))
    except ResponseError:
        return False
    verdicts = [await _verdict(connection) for _ in trials]
    if denial := next((each for each in verdicts if each not in (b"OK", None)), None):
        raise UnfitStore(
            f"the Redis at {address.shown} would lose acknowledged bets when it restarts, since it "
            f"replays its log as the user `default` ({denial.decode(errors='replace')}). If it has "
            "restarted since the last bet, its log may still hold what it dropped, so do not "
            "rewrite that. Give it `user default off allkeys allchannels allcommands`, as "
            '"The default user" in docs/redis.md describes'
        )
    return None not in verdicts


async def check_replica_wait(connection: AbstractConnection, address: Address) -> None:
    """A lane waits for replicas with PUBLISH and WAIT."""
    try:
        await ask(connection, "PUBLISH", f"{address.prefix}lane:", "")
        await ask(connection, "WAIT", 0, 1)
    except ResponseError as error:
        raise UnfitStore(
            f"cannot wait for the replicas of {address.shown} ({error}); "
            f"give its user the rights &{address.prefix}* +publish +wait"
        ) from None


async def _verdict(connection: AbstractConnection) -> bytes | None:
    """OK, or why the command would be denied, or None if we may not ask."""
    try:
        verdict: bytes = await connection.read_response()
    except ResponseError:
        return None
    return verdict
