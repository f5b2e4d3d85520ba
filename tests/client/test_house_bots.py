"""The bots of `serve --bots`."""

import asyncio

import pytest
import redis

from baccarat_client.bots import house
from tests.client.tables import play_round
from tests.client.test_bots import running
from tests.faults.casino import eventually
from tests.harness.server import CONFIG
from tests.harness.tables import NO_RATE_LIMITS, table
from tests.server.houses import PREFIX, contents, listed, succeeds
from tests.server.parties import Party


class Wanted(asyncio.Queue):
    """Stands in for the server's account of where people are."""

    def __aiter__(self):
        return self

    async def __anext__(self):
        return await self.get()


def bots_at(table, staked=False):
    rail = table.pool.rail if table.pool else ()
    return {each.player_id for each in rail if each.bot and (each.stakes or not staked)}


async def test_bots_do_not_keep_a_person_waiting(serve, sdk, monkeypatch):
    monkeypatch.setattr(house, "THINKING_SECONDS", 10**6)
    server, wanted = serve(table(betting_seconds=3600)), Wanted()
    main = await (await sdk(server, name="Ada")).join()
    wanted.put_nowait({"main": (4, "")})
    async with running(house.seat_bots(server.url, ["main"], wanted)):
        await main.until(lambda: len(bots_at(main)) == 4)
        # Left to think, the bots would take longer than a test may.
        assert await play_round(main, banker=500)


@pytest.mark.parametrize("can_keep_tokens", [True, False])
async def test_the_same_bots_come_back_unless_they_were_kicked(
    serve, sdk, monkeypatch, can_keep_tokens
):
    server, wanted = serve(), Wanted()
    if not can_keep_tokens:
        monkeypatch.setenv("XDG_STATE_HOME", str(server.config))
    main = await (await sdk(server, name="Ada")).join()

    async def seated(count):
        wanted.put_nowait({"main": (3, "")} if count else {})
        await main.until(lambda: len(bots_at(main)) == count)
        return bots_at(main)

    async with running(house.seat_bots(server.url, ["main"], wanted)):
        kicked, *others = await seated(3)
        await seated(0)
        await asyncio.to_thread(succeeds, "admin", "kick", kicked, *server.store_flags)
        assert await seated(2) == set(others)
        assert len(await asyncio.to_thread(listed, "players", *server.store_flags)) == 4


async def test_bots_are_the_same_players_after_a_restart(serve, sdk):
    server = serve(CONFIG, "--bots", "3")
    main = await (await sdk(server, name="Ada")).join()
    await main.until(lambda: len(bots_at(main, staked=True)) == 3)
    before, round = bots_at(main), await main.next_round()
    server.kill()
    await asyncio.to_thread(server.start)
    await round.deal()
    await main.next_round(after=round.number)
    await main.until(lambda: len(bots_at(main, staked=True)) == 3)
    assert bots_at(main) == before


async def test_bots_play_only_where_a_person_is_looking_and_never_in_private(serve, sdk):
    quick = {"betting_seconds": 0.2}
    tables = table(**quick) + table("side", **quick) + table("den", invite="sesame", **quick)
    server = serve(NO_RATE_LIMITS + tables, "--bots", "2", "--workers", "2")
    store = redis.Redis(unix_socket_path=str(server.data / "redis.sock"))

    def seated():
        return [store.hlen(f"{PREFIX}present:{name}") for name in ("main", "side", "den")]

    def is_idle():
        phases = (store.hget(f"{PREFIX}table:{name}", "phase") for name in ("main", "side", "den"))
        return seated() == [0, 0, 0] and set(phases) == {b"idle"}

    visitor = await sdk(server)
    await visitor.join("den", invite="sesame")
    main = await visitor.join("main")
    await main.until(lambda: bots_at(main, staked=True))
    await eventually(lambda: seated() == [2, 0, 0], "bots at the watched table")
    assert int(store.hget(f"{PREFIX}table:side", "round") or 0) == 0
    await visitor.lobby()
    await eventually(lambda: seated() == [2, 2, 0], "bots at the lobby's tables")

    await visitor.close()
    store.delete(PREFIX + "lobby")  # It would expire after 15 s.
    await eventually(is_idle, "the bots to leave")
    before = contents(store)
    await asyncio.sleep(1.5)
    after = contents(store)
    assert after.keys() - before.keys() <= {key for key in after if key.startswith("lane:")}
    assert all(before[key] == after[key] for key in after if key.startswith(("ledger", "history")))
    assert len(listed("players", *server.store_flags)) == 4


async def test_players_tables_share_their_bots(serve, raw, monkeypatch):
    monkeypatch.setattr(house, "CREWS", 1)
    server, wanted, counts = serve(), Wanted(), {}
    async with running(house.seat_bots(server.url, ["main"], wanted)):
        for party in [await Party.start(server, raw) for _ in range(2)]:
            counts[party.table] = 2, party.invite
            wanted.put_nowait(counts.copy())
            await party.owner.expect("pool", players=3)
        players = await asyncio.to_thread(listed, "players", *server.store_flags)
    assert sum(each["bot"] for each in players) == 2


async def test_a_fault_in_a_bot_does_not_stop_the_server(serve, monkeypatch, caplog):
    monkeypatch.setattr(house, "play", None)
    server, wanted = serve(), Wanted()
    wanted.put_nowait({"main": (1, "")})
    seating = asyncio.create_task(house.seat_bots(server.url, ["main"], wanted))
    await eventually(lambda: seating.done() or "not callable" in caplog.text, "the fault")
    assert seating.cancel()
    await asyncio.wait([seating])
