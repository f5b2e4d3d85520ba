"""How many tables players may have, what unused ones cost, and what they all survive."""

import asyncio
from functools import partial

import pytest

from baccarat_protocol.wire.requests import Grant
from baccarat_server.admin.archiving import archive
from baccarat_server.audit.examination import audit
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.maintenance import backup
from baccarat_server.maintenance.access import open_existing
from baccarat_server.maintenance.restore import restore_house
from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.link import Store, open_store
from baccarat_server.store.orders import Order
from tests.faults.casino import eventually
from tests.harness.server import CONFIG
from tests.harness.tables import table
from tests.server.houses import PREFIX, contents, succeeds
from tests.server.parties import Party, id_of, newcomer


async def create(client):
    reply = await client.ask("create_table", title="T")
    return reply.get("table") or reply["message"]


async def test_no_visitor_can_use_up_the_houses_share(serve, raw):
    limits = "[limits]\ntables_per_player = 2\nplayer_tables_in_house = 12\n"
    server = serve(f'trusted_proxies = ["127.0.0.1"]\n{limits}')

    def visitor(number):
        return newcomer(server, raw, additional_headers={"X-Forwarded-For": f"192.0.2.{number}"})

    ada, alias = await visitor(1), await visitor(1)
    first, second, third = [await create(ada) for _ in range(3)]
    assert "as a player may" in third
    await ada.ask("update_table", table=first, closed=True)
    assert (await create(ada)).startswith("_")
    assert "your address" in await create(alias)
    refusal = await ada.ask("update_table", table=first, closed=False)
    assert (refusal["code"], refusal["reason"]) == ("too_many_tables", "player_full")

    made = [await create(await visitor(number)) for number in range(2, 13)]
    assert [name[0] == "_" for name in made] == [True] * 10 + [False]
    assert "no room" in made[-1]
    await ada.ask("update_table", table=second, closed=True)
    assert (await create(await visitor(13))).startswith("_")


async def test_the_config_can_turn_players_tables_off(serve, raw):
    ada = await newcomer(serve(f"player_tables = false\n{CONFIG}"), raw)
    assert "does not let players" in await create(ada)
    assert "player_tables" not in await ada.ask("get_lobby")


async def test_an_unused_table_sleeps_and_is_then_put_away(serve, start_redis, raw):
    redis = start_redis()
    server = serve(redis=redis.url)
    party = await Party.start(server, raw)
    await party.play((party.owner, {"banker": 100}))
    await party.order("leave")

    def is_in(phase):
        asleep = redis.client.hget(f"{PREFIX}leaders", party.table) == b"asleep"
        return asleep and redis.client.hget(f"{PREFIX}table:{party.table}", "phase") == phase

    await eventually(lambda: is_in(b"idle"), "the table to fall asleep")
    server.stop()
    server.config.write_text("[limits]\nunused_table_days = 1e-9\n")
    party.owner = await raw(server.start())
    await eventually(lambda: is_in(b"closed"), "the table to be put away")
    history = await party.ask("get_history", invite=party.invite)
    assert [event["type"] for event in history["events"]] == [
        "shoe_started",
        "result",
        "shoe_ended",
    ]


async def test_a_table_outlasts_a_crash_another_config_and_a_restore(serve, raw, tmp_path):
    server = serve()
    party = await Party.start(server, raw, "生日", starting_balance=7000)
    bo, troll = await party.guest(), await party.guest("Troll")
    await party.order("ban", player_id=id_of(troll))
    await party.order("update_table", locked=True)
    await party.order("grant", player_id=id_of(bo), amount=-500)
    await bo.bet(1, table=party.table, tie=1000)
    before, token = await party.ask("get_table"), party.owner.welcome["token"]

    async def check(server):
        party.owner, guest, again = [await raw(server) for _ in range(3)]
        for client, its_token in ((party.owner, token), (guest, bo.welcome["token"])):
            await client.ask("login", token=its_token)
            assert (await client.ask("join", table=party.table))["title"] == "生日"
        assert await party.ask("get_table") | {"id": 0} == before | {"id": 0}
        assert (await party.owner.ask("get_my_tables"))["tables"][0]["owned"]
        await again.ask("login", token=troll.welcome["token"])
        assert (await again.ask("join", table=party.table))["code"] == "banned"
        await asyncio.to_thread(succeeds, "audit", *server.store_flags)

    server.kill()
    server.config.write_text(table("other"))
    await check(server.start())

    await asyncio.to_thread(succeeds, "admin", "backup", tmp_path / "backup", *server.store_flags)
    elsewhere = serve()
    elsewhere.stop()
    restore = "admin", "restore", tmp_path / "backup", "--replace", *elsewhere.store_flags
    await asyncio.to_thread(succeeds, *restore)
    await check(elsewhere.start())


async def test_a_backup_has_sleeping_tables_and_one_that_wakes_meanwhile(
    serve, start_redis, raw, monkeypatch
):
    source, target = start_redis(), start_redis()
    server = serve(redis=source.url)
    sleeper, waker = parties = [await Party.start(server, raw) for _ in range(2)]
    for party in parties:
        await party.play((party.owner, {"banker": 100}))
        await party.order("leave")
    leaders = partial(source.client.hmget, f"{PREFIX}leaders", sleeper.table, waker.table)
    await eventually(lambda: leaders() == [b"asleep"] * 2, "the tables to fall asleep")
    read_sleeping, records = backup._read_sleeping, []

    async def read_and_then_wake(store):
        copies = await read_sleeping(store)
        assert len(copies) == 2
        await waker.owner.watch(waker.table)
        return copies

    monkeypatch.setattr(backup, "_read_sleeping", read_and_then_wake)
    async with open_existing(source.url) as store:
        moment, _ = await backup.copy_house(store, records.append)
    await restore_house(target.url, records, moment.at, replace=False)
    before, after = contents(source.client), contents(target.client)
    for party in parties:
        for key in (f"{kind}:{party.table}" for kind in ("history", "tail", "bettors")):
            assert after.get(key) == before.get(key)
        assert after[f"table:{party.table}"][b"seq"] == before[f"table:{party.table}"][b"seq"]
    await asyncio.to_thread(succeeds, "audit", "--redis", target.url)


async def test_orders_leave_bounded_traces_and_work_in_a_full_store(serve, start_redis, raw):
    redis = start_redis()
    party = await Party.start(serve(redis=redis.url), raw)

    # Having sat at a hundred others since, the owner has lost this one from their list.
    await party.order("update_table", closed=True)
    redis.client.delete(f"{PREFIX}visited:{id_of(party.owner)}")
    await party.order("update_table", closed=False)
    assert len((await party.owner.ask("get_my_tables"))["tables"]) == 1

    async with open_store(redis.url) as store:
        orders = [Order(store) for _ in range(1100)]
        cent = Grant(party.table, id_of(party.owner), 1)
        await asyncio.gather(*(each.give(cent) for each in orders))
        await orders[-1].give(cent)
    assert (await party.people())["Mei"]["chips"] == 101_100
    assert len(redis.client.keys(f"{PREFIX}done:*")) == 2
    assert redis.client.zcard(f"{PREFIX}done:orders:{party.table}") == 1000

    redis.client.config_set("maxmemory", 1)
    await party.order("update_table", paused=True, locked=True, new_invite=True)


async def test_a_table_that_was_made_is_not_refused_because_redis_then_went_away():
    store = Store(Address.parse("redis://127.0.0.1"), "server", ())  # It never connects.
    store.players.down = True
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(Rooms(store).open_when_started("_abcdefghjk"), 0.01)


async def test_an_archive_takes_a_closed_tables_last_shoe_and_unplayed_ones(
    serve, start_redis, raw, tmp_path
):
    redis = start_redis()
    server = serve(redis=redis.url)
    closed, paused = [await Party.start(server, raw) for _ in range(2)]
    await closed.play((closed.owner, {"banker": 100}))
    await closed.order("update_table", closed=True)
    await closed.owner.expect("table_closed")
    await paused.order("update_table", paused=True)
    await paused.play((paused.owner, {"banker": 100}))
    for dollars in (2, 3, 4):
        await paused.order("update_table", settings={"min_bet": 100 * dollars})
        await paused.owner.expect("shoe_started", shoe=dollars)

    async def kept(party):
        return [event["type"] for event in (await party.ask("get_history"))["events"]]

    async with open_existing(redis.url) as store:
        await archive(store, tmp_path / "old", before=2**50)
        assert (await kept(closed), await kept(paused)) == ([], ["shoe_started"])
        assert (await closed.ask("get_round", round=1))["code"] == "no_such_round"
        assert not redis.client.xlen(f"{PREFIX}history:{closed.table}")
        await audit(store)

        await closed.order("update_table", closed=False)
        await paused.order("update_table", paused=False)
        for party in (closed, paused):
            [settled] = await party.play((party.owner, {"banker": 400}))
            assert (await party.ask("get_round", round=settled["round"]))["settled"]
        await audit(store)
