import asyncio

import pytest

from baccarat_protocol.game.roads import Outcome, Scoreboard
from baccarat_server.gateway.lobby_tiles import ROAD_COLUMNS, end_of_road
from tests.harness.tables import NO_RATE_LIMITS, table

BANKER_WINS = "2H 3C 9D / KS 7D"
WINNERS = {"B": "banker", "P": "player", "T": "tie"}

HOUSE = NO_RATE_LIMITS + table("secret", invite="open-sesame")


def road(letters):
    return end_of_road(Scoreboard(Outcome(WINNERS[each]) for each in letters).roads.big)


@pytest.mark.parametrize(
    ("letters", "columns"),
    [
        ("", ()),
        ("TT", ("t",)),
        ("TBBPTP", ("bB", "pP")),
        ("B" * 8 + "PP", ("BBBBBB", "PP   B", "     B")),
        ("BP" * 20 + "P", ("B", "P") * 8 + ("B", "PP")),
        ("B" * 40 + "P", ("P    B", *["     B"] * (ROAD_COLUMNS - 1))),
    ],
)
def test_a_tile_has_the_end_of_the_big_road(letters, columns):
    assert road(letters) == columns


async def news_until(watcher, name, **wanted):
    """Every change to one table, up to the one that leaves it with these fields."""
    changes, tile = [], {}
    while not wanted.items() <= tile.items():
        news = await watcher.expect("lobby_news")
        for change in (each for each in news["tables"] if each["table"] == name):
            changes.append(change)
            tile |= change
    return changes


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
@pytest.mark.table(hands=[BANKER_WINS] * 5, min_bet=5)
async def test_a_watcher_gets_everything_once_and_then_only_changes(own_table, raw, encoding):
    name, watcher = own_table.name, await raw(own_table.server, encoding)
    assert (await watcher.ask("watch_lobby"))["type"] == "ok"
    first, page = await watcher.expect("lobby_news"), await watcher.ask("get_lobby")
    assert first["order"] == [each["table"] for each in page["tables"]]
    assert "secret" not in first["order"]
    assert first["player_tables"]
    rules = [first["rules"][tile["rules"]] for tile in first["tables"]]
    assert rules == [each["rules"] for each in page["tables"]]
    assert len(first["rules"]) < len(rules)

    dealer = await raw(own_table.server)
    await dealer.sit(name)
    for round in range(1, 5):
        await dealer.deal(round, name)
        await dealer.expect("betting_open", round=round + 1)
    now = {"road": ["BBBB"], "good": ["dragon"], "streak": "banker", "wins": [0, 4, 0]}
    changes = await news_until(watcher, name, players=1, hand=5, phase="betting", **now)
    assert not any({"title", "rules", "spectators"} & change.keys() for change in changes)
    listed = {each["table"]: each for each in (await watcher.ask("get_lobby"))["tables"]}[name]
    assert (listed["good"], len(listed["big_road"])) == (["dragon"], 4)

    late = await raw(own_table.server, encoding)
    await late.ask("watch_lobby")
    assert len(await news_until(late, name, title=name, **now)) == 1


async def test_news_stops_when_asked_and_starts_afresh(own_table, raw):
    name = own_table.name
    quitter, stayer, ada = [await raw(own_table.server) for _ in range(3)]
    for watcher in (quitter, stayer):
        await watcher.ask("watch_lobby")
    await quitter.ask("watch_lobby", on=False)
    quitter.forget()
    await ada.sit(name)
    await news_until(stayer, name, players=1)
    await quitter.ask("get_time")
    assert [message["type"] for message in quitter.seen] == ["time"]
    await quitter.ask("watch_lobby")
    assert len(await news_until(quitter, name, title=name, players=1)) == 1


async def test_a_page_is_never_older_than_the_request_however_many_ask(own_table, raw):
    async def heads(client):
        tables = (await client.ask("get_lobby"))["tables"]
        return next(each["players"] for each in tables if each["table"] == own_table.name)

    crowd = [await raw(own_table.server) for _ in range(10)]
    for seated, newcomer in enumerate(crowd[:5], 1):
        await newcomer.sit(own_table.name)
        assert await asyncio.gather(*map(heads, crowd)) == [seated] * len(crowd)


async def test_a_table_that_leaves_the_config_leaves_the_lobby(serve, start_redis, raw):
    redis = start_redis()
    watcher = await raw(serve(table("a") + table("b"), redis=redis.url))
    await watcher.ask("watch_lobby")
    serve(table("c") + table("a"), redis=redis.url)
    await watcher.expect("lobby_news", order=["c", "a"])


async def test_the_houses_bots_come_for_a_watcher(serve, raw):
    watcher = await raw(serve(table(), "--bots", "2"))
    await watcher.ask("watch_lobby")
    assert len(await news_until(watcher, "main", players=2)) > 1
