"""A crash, a lost call or a damaged view while a person deals real cards."""

from tests.faults import real_hands
from tests.faults.books import PREFIX
from tests.server.real_tables import RealTable


async def test_the_dealer_carries_on_from_the_same_card(casino, start_redis, raw):
    await casino.open(start_redis(), punters=2)
    await real_hands.interrupt_real_hand(casino, "card_corrected", after_it_ran=True)
    await real_hands.interrupt_real_hand(casino, "result", after_it_ran=True, victim="call")

    real = await RealTable.start(casino.servers[0], raw)
    await real.enter(await real.open(), ("9H", "8S"))
    await real.order("enter_card", round=1, index=1, card="2S")
    casino.store.hset(f"{PREFIX}table:{real.table}", "view", "damaged")
    await real.finish(1)
    result = await real.owner.expect("result")
    assert (result["banker_cards"], len(result["corrections"])) == (["2S", "3C"], 1)
    await casino.check()
