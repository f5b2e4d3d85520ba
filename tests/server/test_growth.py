"""Sizes, not speeds. tests/benchmarks/growth.py measures the same at full length."""

from tests.benchmarks import growth
from tests.harness.server import CONFIG


async def test_a_settled_bet_takes_at_most_200_bytes_at_a_full_table(serve, start_redis):
    """The published figure is for the Redis that a server installs. 7.0 reports a tenth more."""
    redis = start_redis(build="redis-latest")
    server = serve(growth.RICH + CONFIG, redis=redis.url)
    bet, _ = await growth.bytes_kept(server, redis, seats=7, hands=100)
    assert 50 < bet <= 200


async def test_connections_that_have_gone_leave_no_memory_behind(serve):
    sizes = [size async for _, size in growth.memory_over_connects(serve(), 6000, samples=3)]
    assert sizes[-1] - sizes[0] < 4000 * 500
