"""A crash, a damaged view or a restore while a shoe is being cut."""

import asyncio

from tests.faults import cuts
from tests.faults.books import PREFIX
from tests.faults.test_epochs import next_round
from tests.harness import stranger
from tests.harness.server import CONFIG, baccarat
from tests.server.houses import succeeds


async def test_a_crash_at_each_moment_of_a_cut_draws_no_new_house_seed(casino, start_redis):
    await casino.open(start_redis(), punters=2)
    for moment in cuts.MOMENTS:
        await cuts.interrupt_cut(casino, moment, after_it_ran=True)
    await cuts.interrupt_cut(casino, "cut", after_it_ran=True, victim="redis")
    await casino.check()


async def asked_to_cut(raw, server):
    ada = await raw(server)
    ada.welcome = await ada.ask("login", name="Ada")
    snapshot = await ada.ask("join", table="main", can_cut=True)
    return ada, snapshot.get("cut_wanted") or await ada.expect("cut_wanted")


async def test_a_view_rebuilt_during_a_cut_still_awaits_it(casino, start_redis, raw):
    redis = start_redis()
    first, second = [await casino.add_server(CONFIG, redis=redis.url) for _ in "12"]
    ada, wanted = await asked_to_cut(raw, second)
    redis.client.hset(f"{PREFIX}table:main", "view", "damaged")
    await asyncio.to_thread(first.stop)
    assert (await ada.expect("snapshot"))["cut_wanted"] == wanted
    await ada.ask("cut", table="main", shoe=wanted["shoe"], entropy="ab" * 32)
    assert (await ada.expect("shoe_started"))["cut"]["seed_hash"] == wanted["seed_hash"]


async def test_a_backup_taken_during_a_cut_restores_to_a_history_that_verifies(
    casino, start_redis, raw, tmp_path
):
    redis, fresh, backup = start_redis(), start_redis(), tmp_path / "backup"
    server = await casino.add_server(CONFIG, redis=redis.url)
    _, wanted = await asked_to_cut(raw, server)
    server.process.kill()
    await asyncio.to_thread(succeeds, "admin", "backup", backup, "--redis", redis.url)
    await asyncio.to_thread(succeeds, "admin", "restore", backup, "--redis", fresh.url)
    restored = await casino.add_server(CONFIG, redis=fresh.url)
    bo = await raw(restored)
    await bo.ask("login", name="Bo")
    await bo.send("join", table="main")
    assert (await bo.deal(await next_round(bo, 0)))["shoe"] > wanted["shoe"]
    export = await asyncio.to_thread(succeeds, "export", restored.url)
    assert stranger.verify(export.splitlines()) == 1
    report = await asyncio.to_thread(baccarat, "verify", "-", input=export)
    assert f"shoe {wanted['shoe']} after 0 hands, as the store was restored" in report.stdout
    await asyncio.to_thread(succeeds, "audit", "--redis", fresh.url)
