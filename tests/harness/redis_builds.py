"""Particular versions of Redis, from conda-forge, whichever one the machine has."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from baccarat_server.embedded.programs import install_program

# Each one's package, and its folder in the cache. The latest is the one that a server installs.
_BUILDS = {
    "redis-6": ("redis-server=6.2", "redis-6"),
    "redis-7.0": ("redis-server=7.0", "redis-7.0"),
    "redis-latest": ("redis-server>=7", None),
    "valkey": ("valkey-server", "valkey"),
}
SUPPORTED = ("redis-7.0", "redis-latest", "valkey")


@cache
def redis_build(name):
    """The path of its `redis-server`. It may be called from a running loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, install_program("redis-server", *_BUILDS[name])).result()
