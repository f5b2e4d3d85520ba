"""At any limits and any balance, a player in the terminal can either bet or rebuy."""

import asyncio
from random import Random

import pytest

from baccarat_client.sdk import Refused
from baccarat_client.terminal.joining import JoinOptions, join_table
from tests.client.console import at_table
from tests.harness.tables import NO_RATE_LIMITS

STARTING_DOLLARS = 2_000_000
HOUSE = f"starting_balance = {STARTING_DOLLARS}\n{NO_RATE_LIMITS}"
# Player wins twice and then Banker, whose commission leaves odd cents.
CARDS = ["9H", "2S", "KD", "3C"] * 2 + ["2S", "9H", "3C", "KD"]


def limits(*more):
    random = Random(1)
    minimums = [random.randint(10**digits, 8 * 10**digits) for digits in range(6)]
    chosen = [(least, least * random.choice([3, 50]) + 10**6) for least in minimums]
    table = pytest.mark.table(cards=CARDS)
    return [
        pytest.param(least, marks=table(min_bet=least, max_bet=most), id=f"{least}-{most}")
        for least, most in [*more, *chosen]
    ]


@pytest.mark.parametrize(
    "least", limits((10, 10**7), (1000, 10**7), (700_001, 700_001), (STARTING_DOLLARS,) * 2)
)
async def test_a_first_tap_bets_unless_the_server_grants_a_rebuy(place, least):
    random, rebuys = Random(least), 0
    async with join_table(JoinOptions(place.url, playing=True, name="Ada")) as model:
        table, betting, rules = model.table, model.betting, model.view.rules
        sending = asyncio.create_task(betting.keep_sending())
        async for round in table.rounds():
            if betting.broke:
                betting.rebuy()
                await betting.answered.wait()
                assert table.balance == 100 * STARTING_DOLLARS, model.messages.status
                rebuys += 1
            with pytest.raises(Refused) as refused:
                await table.rebuy()
            assert refused.value.code == "not_broke"
            model.choose_chip(random.randrange(5))
            betting.edit(lambda slip: slip.add("banker", model.chip))
            await betting.answered.wait()
            assert table.stakes.get("banker") in rules.stake_range, model.messages.status
            # Should this lose, it leaves a balance at or about the minimum.
            left = rules.min_bet + 100 * random.choice([-least, -1, -1, 0, 1, least])
            stake = (table.balance + table.stakes["banker"] - left) // 100 * 100
            await round.bet(banker=min(max(stake, rules.min_bet), rules.max_bet))
            await round.deal()
            await round.settlement()
            if round.number >= 15:
                break
        sending.cancel()
    assert rebuys


@pytest.mark.table(min_bet=123_456, max_bet=10**9)
async def test_large_chips_and_the_balance_fit_the_smallest_window(place):
    async with at_table(place) as ada:
        await ada.press("b")
        await ada.has_staked(banker=123_456)
        await ada.sees("▶  $123,456 ", "$500K", "$1M", "$5M", "$25M", "Balance $1,876,544")
        assert "…" not in ada.screen
