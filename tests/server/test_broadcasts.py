"""Broadcasts that are compressed once for everyone, and crowded tables beside quiet ones."""

import asyncio
import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from baccarat_server.gateway import broadcasts
from baccarat_server.gateway.backlogs import Backlogs
from baccarat_server.gateway.broadcasts import REMEMBERED, WRITES_PER_TURN
from tests.harness.raw import count_bytes
from tests.harness.tables import NO_RATE_LIMITS, table

HOUSE = NO_RATE_LIMITS + table("other")


def events(client, name, after=0):
    return [
        m
        for m in client.seen
        if m.get("table") == name and "id" not in m and m.get("seq", 0) > after
    ]


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_everyone_hears_the_same_whenever_and_however_they_joined(own_table, raw, encoding):
    name, server = own_table.name, own_table.server
    ada, plain = await raw(server, encoding), await raw(server, encoding, compression=None)
    await plain.watch(name)
    round, elsewhere = await ada.sit(name), await ada.watch("other")
    comers = []
    for hand in range(REMEMBERED):
        comers.append(await raw(server, encoding))
        await comers[-1].watch(name, odds=hand % 2 == 0)
        await comers[0].ask("get_round", table=name, round=round)
        await ada.bet(round, table=name, banker=500)
        await ada.deal(round, name)
        await ada.deal(elsewhere, "other")
        round = (await ada.expect("betting_open", table=name, round=round + 1))["round"]
        elsewhere += 1
        await ada.expect("betting_open", table="other", round=elsewhere)
    await ada.ask("leave", table="other")

    for client in (plain, *comers):
        await client.expect("betting_open", round=round)
    assert events(ada, name) == events(plain, name, ada.seen[1]["seq"])
    for client in comers:
        assert events(client, name) == events(plain, name, client.snapshot["seq"])


async def test_a_pool_that_repeats_the_last_costs_a_fraction_of_it(own_table, raw):
    name, players = own_table.name, [await raw(own_table.server) for _ in range(12)]
    for number, player in enumerate(players):
        round = await player.sit(name, f"Player {number}")
    watcher = await raw(own_table.server)
    await watcher.watch(name)
    await players[0].bet(round, table=name, banker=500)
    await watcher.expect("pool", totals={"banker": 500})
    sizes = count_bytes(watcher)
    await players[7].bet(round, table=name, tie=100)
    pool = await watcher.expect("pool", totals={"banker": 500, "tie": 100})
    assert len(pool["rail"]) == 12
    assert 0 < sum(sizes) < len(json.dumps(pool)) / 6


@pytest.mark.parametrize(
    "terms", [{"server_no_context_takeover": True}, {"server_max_window_bits": 10}]
)
async def test_an_offer_that_limits_the_server_gets_no_compression(own_table, raw, terms):
    client = await raw(own_table.server, extensions=[ClientPerMessageDeflateFactory(**terms)])
    assert client.socket.protocol.extensions == []
    await client.sit(own_table.name)


async def test_a_compressed_request_is_limited_by_its_inflated_size(own_table, raw):
    client = await raw(own_table.server)
    assert client.socket.protocol.extensions
    await client.socket.send(['{"type": "get_time",', " " * 4000, '"id": 7}'])
    await client.expect("time", id=7)
    await client.socket.send(" " * 1_000_000)
    with pytest.raises(ConnectionClosed) as closed:
        await client.expect("error")
    assert closed.value.rcvd.code == 1009


async def test_odds_come_unasked_only_to_those_who_follow_them(own_table, raw):
    name, ada, watcher = own_table.name, await raw(own_table.server), await raw(own_table.server)
    await watcher.watch(name)
    round = await ada.sit(name, odds=True)
    await ada.deal(round, name)
    sent = await ada.expect("odds")
    assert sent["live"] != sent["fresh"]
    asked = await watcher.ask("get_odds", table=name)
    assert asked == {**sent, "id": asked["id"]}
    assert [message for message in watcher.seen if message["type"] == "odds"] == [asked]


async def test_a_crowded_table_keeps_its_own_news_in_order(own_table, raw):
    name = own_table.name
    crowd = [await raw(own_table.server, compression=None) for _ in range(2 * WRITES_PER_TURN)]
    await asyncio.gather(*(each.watch(name) for each in crowd))
    last = await raw(own_table.server)
    round = await last.sit(name)
    await last.bet(round, table=name, banker=500)
    await last.deal(round, name)
    await last.expect("betting_open", round=round + 1)
    types = [message["type"] for message in last.seen if message["type"] != "pool"]
    assert types[-3:] == ["result", "settled", "betting_open"]


async def test_one_tables_backlog_holds_up_only_those_who_wait_for_that_table():
    taken, let_through = [], asyncio.Event()

    async def take_in(position, entry):
        if entry == "slow":
            await let_through.wait()
        taken.append(position)

    backlogs = Backlogs(take_in)
    async with asyncio.TaskGroup() as tasks:
        for count, (name, entry) in enumerate(
            [("big", "slow"), ("big", "next"), ("small", "next")]
        ):
            await backlogs.add(name, (1, count), entry, tasks)
        everything = tasks.create_task(backlogs.pass_beyond((1, 2)))
        await backlogs.pass_beyond((1, 2), "small")
        assert taken == [(1, 2)]
        assert not everything.done()
        let_through.set()
        await everything
        assert taken == [(1, 2), (1, 0), (1, 1)]


async def test_news_that_can_wait_goes_gently_until_it_cannot_or_is_starved(monkeypatch):
    pauses = iter([0, 0, 0, 0, 0, 1, 0, 0, 0, 0])
    monkeypatch.setattr(broadcasts, "monotonic", lambda: next(pauses))
    turns = []
    async for some in broadcasts.in_turns(range(400), can_wait=lambda: len(turns) < 2):
        turns.append(some)
    assert list(map(len, turns)) == [3, 3, 50, 250, 50, 44]
    assert [listener for some in turns for listener in some] == list(range(400))
