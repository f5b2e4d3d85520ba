"""A coordinator dies or freezes at each step of a round, and another finishes it."""

from tests.faults import mishaps


async def test_a_coordinator_is_killed_after_each_step(casino, start_redis):
    await casino.open(start_redis())
    for step in mishaps.STEPS:
        await mishaps.kill_coordinator(casino, step, after_it_ran=True)
    books = await casino.check()
    assert {outcome["type"] for outcome, _ in books.outcomes.values()} == {"result"}


async def test_a_coordinator_frozen_at_each_step_changes_nothing_when_it_wakes(casino, start_redis):
    await casino.open(start_redis())
    for step in mishaps.STEPS:
        await mishaps.freeze_coordinator(casino, step, after_it_ran=False)
    books = await casino.check()
    assert {outcome["type"] for outcome, _ in books.outcomes.values()} == {"result"}
