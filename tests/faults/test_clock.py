"""Redis's clock is set back, or forward, under tables in play."""

import pytest

from tests.faults import mishaps
from tests.faults.books import Books
from tests.faults.casino import eventually
from tests.faults.shifted_clock import ShiftedClock

HOUR = 3600


@pytest.fixture
def clock(tmp_path):
    return ShiftedClock(tmp_path / "clock")


async def test_tables_play_on_and_are_taken_over_after_the_clock_steps(casino, start_redis, clock):
    casino.clock = clock
    await casino.open(start_redis(environment=clock.environment))
    for seconds in (-HOUR, HOUR, -2, *[-HOUR] * 5):
        await mishaps.step_clock(casino, seconds)
    assert any("clock went back 3600 s" in server.log for server in casino.servers)
    clock.step(-HOUR)
    await mishaps.kill_coordinator(casino, "card", after_it_ran=True)
    await casino.check()


async def test_an_open_window_keeps_its_length_when_the_clock_goes_back(
    serve, start_redis, raw, clock
):
    redis = start_redis(environment=clock.environment)
    server = serve("[tables.main]\nbetting_seconds = 600\ncard_seconds = 0\n", redis=redis.url)
    ada = await raw(server)
    round = await ada.sit()
    before = (await ada.ask("get_time"))["now"]
    clock.step(-HOUR)
    assert (await ada.bet(round, banker=100))["type"] == "bet_ok"
    await eventually(lambda: "clock went back" in server.log, "the server to notice")
    assert (await ada.ask("get_time"))["now"] < before - (HOUR - 600) * 1000
    assert (await ada.bet(round, rev=2, banker=200))["type"] == "bet_ok"

    # By the clock, the deadline is still most of an hour away.
    clock.step(601)
    assert (await ada.bet(round, rev=3, banker=300))["code"] == "betting_closed"
    assert len(Books(redis.client).bets) == 2
