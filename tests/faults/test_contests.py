"""A contest outlives its server. The soak strikes it at every other moment too."""

from tests.faults.contests import interrupt_contest


async def test_a_contest_survives_kill_9_with_each_hand_counted_once(casino, start_redis):
    await casino.open(start_redis(), punters=2)
    for moment, after_it_ran in [("start", True), ("pay", True)]:
        await interrupt_contest(casino, moment, after_it_ran)
    await casino.check()
