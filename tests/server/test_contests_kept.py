"""A contest with a large field over two servers, and what the audit makes of a changed result."""

import json

from tests.faults.books import PREFIX
from tests.harness.tables import NO_RATE_LIMITS, table
from tests.server.houses import fails, succeeds
from tests.server.test_contests import PLAYER_WINS, admin, play, seated

# More than are entered, or ranked, in one piece.
ABSENT = [f"{number:016x}" for number in range(2100)]


async def test_a_large_field_is_ranked_on_every_server_and_audited(serve, start_redis, raw):
    redis = start_redis()
    store, config = redis.client, NO_RATE_LIMITS + table(cards=PLAYER_WINS * 4)
    one, other = serve(config, redis=redis.url), serve(config, redis=redis.url)
    [ada], [bo] = await seated(one, raw, "Ada"), await seated(other, raw, "Bo")
    profile = json.dumps({"name": "Absent", "bot": True, "token": "", "since": 0})
    store.hset(f"{PREFIX}players", mapping=dict.fromkeys(ABSENT, profile))
    store.hset(f"{PREFIX}present:main", mapping=dict.fromkeys(ABSENT, 1))
    admin(one, "start-contest", "main", 1, 100)
    for client in (ada, bo):
        await client.expect("place", played=0, shared_with=2101)
    store.hdel(f"{PREFIX}present:main", *ABSENT)
    round = await play((ada, {"player": 500}), (bo, {"banker": 700}))
    await ada.expect("place", played=1, rank=1, ahead=500)
    await bo.expect("place", played=1, rank=2102, behind=700)
    board = await bo.expect("leaderboard", played=1, entrants=2102)
    assert [each["rank"] for each in board["leaders"]] == [1] + [2] * 9
    assert max(len(json.dumps(message)) for message in bo.seen) < 8000

    audit = "audit", *one.store_flags
    assert "contests ranked: 1" in succeeds(*audit)
    standings, who = f"{PREFIX}standings:main:1:practice", bo.welcome["player_id"]
    store.zadd(standings, {who: 600})
    assert "is shown with $106, but the ledger sums to $93" in fails(*audit)
    store.zrem(standings, who)
    assert "entered, but is not ranked" in fails(*audit)
    store.zadd(standings, {who: -700})
    store.hdel(f"{PREFIX}nets:main:{round}", who)
    assert "is shown with $100" in fails(*audit)
    store.xdel(f"{PREFIX}contests:main", store.xrange(f"{PREFIX}contests:main")[1][0])
    assert "it had 0 hands, not 1" in fails(*audit)
