"""/metrics, as a host reads it."""

import asyncio
import re
import signal
from pathlib import Path

import pytest

from tests.harness.metrics import reads, scrape, workers_of
from tests.harness.programs import wait_until
from tests.harness.server import CONFIG, ON_DEAL

ACCEPTED = "baccarat_bets_total{outcome=accepted}"


async def one_player_on_each(server, workers, raw):
    """The kernel gives a connection to whichever worker is awake."""
    players = []
    for other in reversed(workers):
        other.suspend()
        try:
            players.append(await raw(server))
        finally:
            other.resume()
    return players


async def test_bets_are_counted_by_outcome_and_timed(serve, raw):
    server = serve(f"starting_balance = 100\n{CONFIG}")
    reads(server, store_up=1, processes=1)
    before = scrape(server)
    assert before["baccarat_memory_bytes"] > 10**7
    assert before["baccarat_cpu_seconds_total"] > 0
    ada = await raw(server)
    await ada.bet(1, player=100)
    round = await ada.sit()
    await ada.bet(round, 1, player=100)
    await ada.bet(round, 2, player=200)
    await ada.bet(round, 1, banker=100)
    await ada.bet(round, 3, player=150)
    await ada.bet(round, 3, player=20_000)
    await ada.bet(round + 1, 3, player=100)
    await ada.bet(round, 3, "nowhere", player=100)
    await ada.bet("soon", player=100)
    await ada.deal(round)

    after = scrape(server)
    outcomes = {name: count for name, count in after.items() if "bets_total" in name and count}
    refusals = "not_logged_in stale_bet bad_stake insufficient_funds betting_closed no_such_table"
    assert outcomes == {ACCEPTED: 2} | {
        f"baccarat_bets_total{{outcome={code}}}": 1 for code in (*refusals.split(), "bad_message")
    }
    assert after["baccarat_batch_size_sum"] == after["baccarat_ack_seconds_count"] == 6
    assert after["baccarat_ack_seconds_sum"] > 0
    assert after["baccarat_fan_out_seconds_count"] >= 2
    assert after["baccarat_connections"] == 1
    await ada.socket.close()
    reads(server, connections=0, hands_total=1, tables_led=1, tables_stalled=0)


async def test_no_series_comes_from_a_table_or_from_what_a_client_sent(serve, raw):
    server = serve(CONFIG + "".join(f"[tables.room{n}]\n{ON_DEAL}" for n in range(20)))
    before = scrape(server).keys()
    for number in range(20):
        client = await raw(server)
        round = await client.sit(f"room{number}", f"name{number}")
        await client.bet(round, 1, f"room{number}", **{f"spot{number}": 100})
        await client.bet(round, 1, f"elsewhere{number}", player=100)
        await client.ask(f"kind{number}")
        server.get(f"/page{number}")
    assert scrape(server).keys() == before
    assert len(before) < 120
    assert "room" not in server.get("/metrics")[1]


async def test_timers_and_evictions_are_counted(serve, raw):
    pace = "betting_seconds = 0.05\ncard_seconds = 0\nresult_seconds = 0.2\ndeal_when_empty = true"
    server = serve(f"[limits]\nheartbeat_seconds = 0.2\n[tables.main]\n{pace}")
    (await raw(server)).socket.transport.pause_reading()
    reads(server, **{"evictions_total{reason=silent}": 1, "connections": 0})
    for name in ("window_lateness", "loop_lag"):
        wait_until(lambda name=name: scrape(server)[f"baccarat_{name}_seconds_count"], name)

    # A stall shows only if it falls while the timer is running.
    while scrape(server)["baccarat_loop_lag_seconds_sum"] < 0.5:
        server.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(1)
        server.process.send_signal(signal.SIGCONT)
        await asyncio.sleep(0.1)


@pytest.mark.parametrize("workers", [1, 2])
def test_store_up_follows_redis(serve, start_redis, workers):
    redis = start_redis()
    config = f"[limits]\nheartbeat_seconds = 86400\n[tables.main]\n{ON_DEAL}"
    server = serve(config, "--workers", workers, redis=redis.url)
    reads(server, store_up=1, processes=workers)
    redis.kill()
    reads(server, store_up=0)
    redis.start()
    reads(server, store_up=1)


async def test_workers_add_up_and_a_dead_one_leaves_its_counts_but_not_its_gauges(serve, raw):
    server = serve(CONFIG, "--workers", 2)
    reads(server, processes=2)
    workers = workers_of(server)
    players = await one_player_on_each(server, workers, raw)
    for player in players:
        round = await player.sit()
        for rev in (1, 2, 3):
            await player.bet(round, rev, player=100 * rev)
    reads(server, connections=2, **{"bets_total{outcome=accepted}": 6})
    for frozen in workers:
        frozen.suspend()
        values = scrape(server)
        frozen.resume()
        assert (values["baccarat_connections"], values[ACCEPTED]) == (2, 6)

    for left, worker in zip((1, 0), workers, strict=True):
        worker.kill()
        reads(server, connections=left, processes=2, store_up=1, tables_led=1)
        values = scrape(server)
        assert values[ACCEPTED] == values["baccarat_batch_size_sum"] == 6
    wait_until(lambda: scrape(server)["baccarat_takeovers_total"], "the takeover")


def test_the_manual_lists_every_metric(serve):
    served = re.findall(r"# TYPE baccarat_(\w+) (\w+)", serve().get("/metrics")[1])
    manual = (Path(__file__).parents[2] / "docs" / "monitoring.md").read_text()
    listed = re.findall(r"\| `(\w+)(?:\{\w+\})?` \| (gauge|counter|histogram) \|", manual)
    assert sorted(listed) == sorted(served)
