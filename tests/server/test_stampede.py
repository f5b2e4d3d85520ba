"""What lets a crowd in quickly: calls that share a script's run, and places in each turn."""

import asyncio

from baccarat_server.gateway.turnstile import Turnstile
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.link import open_store
from baccarat_server.store import players


async def test_calls_that_share_a_run_keep_their_own_answers_and_their_order(serve, start_redis):
    redis, tokens = start_redis(), [f"token{number}" for number in range(60)]
    serve(redis=redis.url)
    async with open_store(redis.url) as store:
        made = (players.register(store, "Bo", True, token, 100, "", 0) for token in tokens)
        ids = [each.player for each in await asyncio.gather(*made)]
        redis.client.hset(store.key("players"), ids[1], "not JSON")
        logins = (players.log_in(store, token) for token in [*tokens, "unknown"])
        first, damaged, *rest, unknown = await asyncio.gather(*logins, return_exceptions=True)
        assert [each.player for each in (first, *rest)] == [ids[0], *ids[2:]]
        assert isinstance(damaged, StoreError)
        assert unknown is None

        def log_in(token):
            return store.players.script("player_login", process=store.process, token=token)

        players.log_out(store, ids[0])
        log_in(tokens[2])
        players.log_out(store, ids[2])
        await log_in(tokens[0])
        online = f"{store.key('online')}:{store.process}"
        assert redis.client.smismember(online, [ids[0], ids[2]]) == [1, 0]


async def test_a_turnstile_lets_so_many_through_in_each_turn_in_order():
    turnstile, through, counts = Turnstile(10), [], []

    async def come(number):
        await turnstile.pass_through()
        through.append(number)

    tasks = [asyncio.create_task(come(number)) for number in range(35)]
    while len(through) < len(tasks):
        before = len(through)
        await asyncio.sleep(0)
        counts.append(len(through) - before)
    assert through == list(range(35))
    assert [count for count in counts if count] == [10, 10, 10, 5]
