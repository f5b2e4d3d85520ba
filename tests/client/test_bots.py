import asyncio
import contextlib
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from baccarat_client.bots.playing import play
from baccarat_client.bots.strategies import STRATEGIES, Situation, find_strategy
from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.roads import Outcome, Scoreboard
from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.events import ShoeStarted
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.view import first_view
from tests.client.tables import PLAYER_WINS, heard

STANDARD = RULE_SETS["standard"]
WINNERS = {"B": "banker", "P": "player", "T": "tie"}


def situation(rules=STANDARD, balance=100_000, last=None, hands="", seed=0):
    view = first_view(ShoeStarted("main", 1, 1, 0, rules, rules.chips, {}, "", "", None, ""))
    roads = Scoreboard(Outcome(WINNERS[hand]) for hand in hands).roads
    settled = last and Settled("main", 1, {"player": last[0]}, last[1], (), balance, 1, 0)
    return Situation(replace(view, roads=roads), balance, settled, Random(seed))


@given(
    st.sampled_from(list(STRATEGIES.values())),
    st.sampled_from([*RULE_SETS.values(), replace(STANDARD, min_bet=2500, max_bet=3000)]),
    st.integers(0, 200_000),
    st.none() | st.tuples(st.sampled_from([100, 500, 32_000, 50_000]), st.integers(0, 1000)),
    st.text("BPT", max_size=20),
    st.integers(0, 1000),
)
def test_a_strategy_bets_legally_whenever_it_can(strategy, rules, balance, last, hands, seed):
    stakes = strategy(situation(rules, balance, last, hands, seed))
    assert all(spot in rules.spots and stake in rules.stake_range for spot, stake in stakes.items())
    assert sum(stakes.values()) <= balance
    assert bool(stakes) == (balance >= rules.min_bet)


@pytest.mark.parametrize(
    ("last", "stake"),
    [
        (None, 500),
        ((1000, 0), 2000),
        ((1000, 1000), 1000),
        ((1000, 2000), 500),
        ((32_000, 0), 50_000),
        ((50_000, 0), 500),
    ],
)
def test_martingale_doubles_after_a_loss(last, stake):
    assert STRATEGIES["martingale"](situation(last=last)) == {"player": stake}


def test_following_the_road_stays_with_a_streak_through_ties():
    assert STRATEGIES["follow-the-road"](situation(hands="BPPT")) == {"player": 1000}


def test_random_reaches_every_spot():
    spots = {spot for seed in range(200) for spot in STRATEGIES["random"](situation(seed=seed))}
    assert spots == set(STANDARD.spots)


def test_a_strategy_is_found_by_name_module_or_file(tmp_path, monkeypatch):
    (tmp_path / "my_ties.py").write_text("def tie(situation):\n    return {'tie': 100}\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "elsewhere")
    for name in ("my_ties:tie", "my_ties.tie", "my_ties.py:tie"):
        assert find_strategy(name)(situation()) == {"tie": 100}
    assert find_strategy("Follow_the_road") is STRATEGIES["follow-the-road"]
    for name, reason in [("x", "martingale"), ("my_ties:y", "no function"), ("no_x:y", "no_x")]:
        with pytest.raises(UsageError, match=reason):
            find_strategy(name)


@contextlib.asynccontextmanager
async def running(coroutine):
    async with asyncio.TaskGroup() as group:
        task = group.create_task(coroutine)
        yield
        assert not task.done()
        task.cancel()


async def test_a_bot_rebuys_when_broke(serve, sdk):
    client = await sdk(serve(f"starting_balance = 7\n{PLAYER_WINS}"), name="Flat")
    table = await client.join()
    async with running(play(table, STRATEGIES["flat"])):
        await table.until(lambda: len(heard(client, Settled)) >= 3)
    assert [settled.stakes["banker"] for settled in heard(client, Settled)[:3]] == [500, 200, 500]
