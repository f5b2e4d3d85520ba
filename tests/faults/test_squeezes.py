"""A crash while a hand is being squeezed."""

from tests.faults import squeezes
from tests.faults.casino import TWO_TABLES


async def test_a_crash_in_a_squeeze_turns_the_cards_and_pays_the_hand(casino, start_redis):
    await casino.open(start_redis(), config=TWO_TABLES + squeezes.TABLES, punters=2)
    await squeezes.interrupt_squeeze(casino, "lay", after_it_ran=True)
    await squeezes.interrupt_squeeze(casino, "turn", after_it_ran=True, victim="redis")
    await casino.check()
