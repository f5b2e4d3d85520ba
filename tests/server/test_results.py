"""A player's own results at a table."""

import msgpack

from baccarat_client.sdk import Client
from tests.harness.server import NO_RATE_LIMIT
from tests.harness.tables import table
from tests.server.houses import PREFIX, read_ledger, succeeds
from tests.server.parties import Party

BANKER_WINS = 'cards = "' + "2H 4S 3D 5C " * 40 + '"\n'
LESSON = NO_RATE_LIMIT + table() + BANKER_WINS


async def play(player, bets, start=1, table="main"):
    """One round for each position, where None sits the round out. Returns the settlements."""
    for round, stakes in enumerate(bets, start):
        if stakes is not None:
            await player.bet(round, 1, table, tie=100)
            await player.bet(round, 2, table, **stakes)
        await player.deal(round, table)
        await player.expect("betting_open", table=table, round=round + 1)
    return [message for message in player.seen if message["type"] == "settled"]


async def pages(player, table="main", limit=100):
    found = [await player.ask("get_results", table=table, limit=limit)]
    while round := found[-1]["next_round"]:
        found.append(await player.ask("get_results", table=table, limit=limit, round=round))
    return found


def settled_in(found):
    return [hand["settled"] for page in found for hand in page["played"]][::-1]


async def test_results_are_the_players_own_settlements_with_their_totals(serve, raw):
    server = serve(LESSON + table("back", invite="open sesame"))
    ada, bo = await raw(server), await raw(server)
    await ada.sit()
    bets = [{"banker": 2000}, *[None] * 25, {"player": 500}, {}, {"banker": 1000, "tie": 100}, None]
    told = await play(ada, bets)

    found = await pages(ada, limit=1)
    assert len(found) == 3, "no page is spent on the rounds that were sat out"
    assert settled_in(found) == settled_in(await pages(ada)) == told
    assert [found[0][key] for key in ("hands", "net", "best_win")] == [3, 2250, 1900]
    assert not found[-1]["archived"]
    earlier = await ada.ask("get_results", table="main", round=28)
    assert settled_in([earlier]) == told[:2]
    async with Client(server.url, token=ada.welcome["token"]) as client:
        whole = await client.results("main")
    assert (whole.hands, [each.settled.round for each in whole.played]) == (3, [29, 27, 1])

    assert (await bo.ask("get_results", table="main"))["code"] == "not_logged_in"
    await bo.ask("login", name="Bo")
    [none] = await pages(bo)
    assert [none[key] for key in ("hands", "net", "best_win", "played")] == [0, 0, 0, []]
    assert (await bo.ask("get_results", table="back"))["code"] == "bad_invite"
    assert (await bo.ask("get_results", table="main", limit=101))["code"] == "bad_message"


async def test_a_new_game_starts_results_afresh(serve, raw):
    party = await Party.start(serve(), raw)
    mei, name = party.owner, party.table
    told = await party.play((mei, {"player": 500}))
    assert settled_in(await pages(mei, name)) == told
    await mei.expect("betting_open", round=2)
    await mei.bet(2, table=name, banker=500)
    await party.order("new_game")
    await mei.expect("betting_open", round=3)
    [page] = await pages(mei, name)
    assert (page["hands"], page["net"], page["played"]) == (0, 0, [])
    told = await party.play((mei, {"tie": 100}))
    [page] = await pages(mei, name)
    assert (page["hands"], settled_in([page])) == (1, told)


async def test_totals_outlast_archived_rounds(serve, raw, tmp_path):
    server = serve(NO_RATE_LIMIT + table(rules="six-deck"))
    ada = await raw(server)
    await ada.sit()
    await play(ada, [{"player": 500}] * 4)
    succeeds("admin", "archive", tmp_path / "old", "--keep-days", 0, *server.store_flags)
    told = await play(ada, [{"banker": 500}] * 2, start=5)
    [page] = await pages(ada)
    kept = settled_in([page])
    assert 2 <= len(kept) < 6
    assert kept == told[-len(kept) :]
    assert (page["hands"], page["net"], page["archived"]) == (6, told[-1]["net"], True)


async def test_rounds_from_store_format_1_are_found_without_their_links(serve, start_redis, raw):
    redis = start_redis()
    server = serve(LESSON, redis=redis.url)
    ada = await raw(server)
    await ada.sit()
    await play(ada, [{"banker": 2000}, *[None] * 25, {"player": 500}])
    ledger, me = read_ledger(redis.client), ada.welcome["player_id"]
    with redis.client.pipeline() as as_format_1:
        as_format_1.delete(PREFIX + "ledger")
        for number, entry in ledger.items():
            as_format_1.xadd(PREFIX + "ledger", {"entry": msgpack.packb(entry[:8])}, f"0-{number}")
        recent = redis.client.hget(PREFIX + "recent:main:practice", me)
        bare = recent.replace(b",[2,1900]", b"").replace(b",[1,1900]", b"")
        as_format_1.hset(PREFIX + "recent:main:practice", me, bare).execute()

    told = await play(ada, [None, {"banker": 100}], start=28)
    assert settled_in(await pages(ada, limit=1)) == told
    assert (await pages(ada))[0]["hands"] is None
    async with Client(server.url, token=ada.welcome["token"]) as client:
        whole = await client.results("main")
    assert (whole.hands, whole.net, whole.best_win) == (3, 1495, 1900)
