"""Any order of bets, steps, takeovers and epochs, run on the real scripts beside a plain model."""

import asyncio
import contextlib
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec import json
from msgspec.structs import replace

from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.events import (
    BettingClosed,
    BettingOpen,
    ContestEnded,
    ContestHand,
    ContestStarted,
    Result,
    RoundVoid,
    ShoeStarted,
)
from baccarat_protocol.wire.requests import AddEntrant, EndContest, StartContest
from baccarat_server.redis_link.link import open_store
from baccarat_server.store import (
    bets,
    contests,
    leases,
    players,
    pools,
    presence,
    rounds,
    settlement,
    tables,
)
from baccarat_server.store.orders import Order
from baccarat_server.table.dealer import Dealer
from baccarat_server.table.settings import Pace, TableSettings
from baccarat_server.table.state import Settle, Step
from tests.faults.books import PREFIX, Books, read_accounts
from tests.faults.drops import end_graces

BALANCE = 1000
PLAYER = st.integers(0, 2)
PROCESS = st.integers(0, 1)
STAKES = st.dictionaries(st.sampled_from(["player", "tie"]), st.sampled_from([100, 400, 700]))
# A player, how far the bet's round is from the current one, its rev and its stakes.
SLIP = st.tuples(PLAYER, st.sampled_from([0, 0, 0, -1, 1]), st.integers(1, 4), STAKES)
# The window never runs out by itself, so that a failing order of events can be replayed.
TABLE = TableSettings(RULE_SETS["standard"], Pace(3_600_000, 0, 0), deal_when_empty=True)


class Model:
    """What the documented rules say, for bets on Player and Tie."""

    def __init__(self, ids, dealer=None):
        self.dealer = dealer
        self.house = self.balances = dict.fromkeys(ids, BALANCE)
        # The contest's start, its rounds that were dealt, and those that it has counted.
        self.wallet, self.contest, self.dealt, self.counted = None, None, [], []
        self.ordered = self.hides_stakes = False
        self.last_bets = {}
        self.out = {}
        self.present, self.away, self.ready = set(), set(), set()
        self.round, self.is_open, self.in_time, self.winner = 0, False, True, None

    @property
    def takes_bets(self):
        return self.is_open and self.in_time

    @property
    def may_close(self):
        can_bet = {
            who for who in self.present if self.balances.get(who, 0) >= 100 or self.out.get(who)
        }
        return not self.in_time or (bool(self.ready) and can_bet - {self.dealer} <= self.ready)

    def free(self, seats):
        self.present, self.away, self.ready = (
            each - seats for each in (self.present, self.away, self.ready)
        )

    def bet(self, who, round, rev, stakes):
        """The new balance, or the error code."""
        last_round, last_rev, _ = last = self.last_bets.get(who, (0, 0, None))
        cost = sum(stakes.values()) - sum(self.out.get(who, {}).values())
        if last != (round, rev, stakes):
            if round != self.round or not self.takes_bets:
                return "betting_closed"
            if who == self.dealer or who not in self.balances:
                return "not_allowed"
            if last_round == round and rev <= last_rev:
                return "stale_bet"
            if cost > self.balances[who]:
                return "insufficient_funds"
            self.balances[who] -= cost
            self.last_bets[who], self.out[who] = (round, rev, stakes), stakes
            self.ready.discard(who)
        return self.balances.get(who, 0)

    def hear(self, event):
        match event:
            case BettingOpen():
                assert event.round > self.round
                assert not any(self.out.values()), "a round opened before the last was settled"
                self.round, self.is_open, self.in_time = event.round, True, True
                self.ready, self.out, self.winner = set(), {}, None
                if contest := self.contest:
                    left = contest.hands - len(self.dealt)
                    assert self.ordered and event.hands_left == left > 0, "a hand too many"
                    self.hides_stakes = left <= contest.hidden_hands
            case BettingClosed():
                assert self.may_close, "the window closed early"
                self.is_open = self.hides_stakes = False
            case Result() | RoundVoid():
                assert self.winner is None, "a round had two outcomes"
                self.is_open, self.winner = False, getattr(event, "winner", "void")
                if isinstance(event, Result):
                    self.dealt.append(event.round)
            case ShoeStarted() if event.wallet != self.wallet:
                assert not any(self.out.values()), "the chips changed under a bet"
                self.wallet, self.balances, self.contest = event.wallet, {}, None
            case ContestStarted():
                assert self.contest is None, "a contest started twice"
                self.contest, self.dealt, self.counted = event, [], []
                self.balances = dict.fromkeys(self.present, event.chips)
            case ContestHand():
                assert not any(self.out.values()), "a hand was counted before it was settled"
                self.counted.append(event.round)
                assert (self.counted, event.played) == (self.dealt, len(self.dealt))
            case ContestEnded():
                assert self.ordered, "a contest had two results"
                assert self.counted == self.dealt and not any(self.out.values())
                assert (event.outcome == "finished") == (len(self.dealt) == self.contest.hands)
                self.ordered = self.hides_stakes = False

    def settle(self):
        on_player, on_tie = {"player": (2, 0), "banker": (0, 0), "tie": (1, 9), "void": (1, 1)}[
            self.winner
        ]
        for who, stakes in self.out.items():
            self.balances[who] += on_player * stakes.get("player", 0)
            self.balances[who] += on_tie * stakes.get("tie", 0)
        self.out = {}


class Round(RuleBasedStateMachine):
    """Process 0 or 1 leads. The other keeps its dealer and goes on trying, as if it had slept."""

    table = TABLE

    def __init__(self, redis, run, stores, batch_numbers):
        super().__init__()
        self.redis, self.run, self.stores, self.batch_numbers = redis, run, stores, batch_numbers
        self.gateway = stores[2]
        self.seeds, self.dealers, self.last_batch = count(), {}, None
        self.epochs, self.seq = 0, 0
        redis.flushall()
        run(self._set_up())

    async def _set_up(self):
        await tables.publish(self.gateway, {"main": self.table})
        self.ids = [
            (await players.register(self.gateway, "P", False, f"{n}", BALANCE, "", 0)).player
            for n in range(3)
        ]
        self.model = Model(self.ids)
        # The flush fenced this lane, and a Deal that has to be sent twice counts as pressed.
        await presence.press_deal(self.gateway, "main", 0, self.ids[0])
        await self._lead(0)
        await self._advance(0, fresh=True)

    @rule(slips=st.lists(SLIP, min_size=1, max_size=4))
    def place_bets(self, slips):
        flat, expected = [], []
        for number, offset, rev, stakes in slips:
            who, round = self.ids[number], self.model.round + offset
            flat += (
                who,
                round,
                rev,
                sum(stakes.values()),
                json.encode(stakes, order="sorted").decode(),
            )
            expected.append(self.model.bet(who, round, rev, stakes))
        self.last_batch = next(self.batch_numbers), [("main", flat)], expected
        self.send_the_batch_again()

    @rule()
    def send_the_batch_again(self):
        async def place():
            return await bets.place(self.gateway, number, batch)

        if self.last_batch:
            number, batch, expected = self.last_batch
            assert bets.decode_answers(self.run(place()))[0][::2] == expected

    @rule(number=PLAYER, dropped=st.booleans())
    def come_or_go(self, number, dropped):
        async def stand():
            await presence.stand(self.gateway, "main", who, dropped=dropped)

        who, model = self.ids[number], self.model
        if who in model.present - model.away:
            self.run(stand())
            model.away.add(who)
            model.free(set() if dropped else {who})
        else:
            seat = self.run(presence.sit(self.gateway, "main", who, f"{number}"))
            assert (seat.stakes, seat.ready) == (model.out.get(who, {}), who in model.ready)
            model.present.add(who)
            model.away.discard(who)

    @rule()
    def let_the_graces_end(self):
        end_graces(self.redis)
        # A renewal also ends leases, and these stores do not keep theirs.
        self.redis.zadd(f"{PREFIX}processes", {each.process: 2**50 for each in self.stores})
        self.run(leases.renew(self.gateway))
        self.model.free(self.model.away)

    @rule(number=PLAYER)
    def press_deal(self, number):
        who = self.ids[number]
        if self.run(presence.press_deal(self.gateway, "main", self.model.round, who)):
            self.model.ready |= {who} & self.model.present

    @rule()
    def reach_the_deadline(self):
        self.redis.hset(f"{PREFIX}table:main", "closes_at", 0)
        self.model.in_time = False

    @rule(process=PROCESS)
    def take_over(self, process):
        self.run(self._lead(process))

    @rule(process=PROCESS, fresh=st.booleans())
    def advance(self, process, fresh):
        self.run(self._advance(process, fresh))

    @rule(steps=st.integers(1, 3))
    def hurry_on(self, steps):
        self.reach_the_deadline()
        for _ in range(steps):
            self.advance(self.leader, fresh=True)

    @rule(steps=st.integers(0, 2), leads_again=st.booleans())
    def sleep_through_a_takeover(self, steps, leads_again):
        sleeper = self.leader
        self.take_over(1 - sleeper)
        self.hurry_on(steps)
        if leads_again:
            self.take_over(sleeper)
        self.advance(sleeper, fresh=False)

    @rule()
    def begin_an_epoch(self):
        async def reconnect_from_the_future():
            # Rounds here skip their pauses, so the epoch must move on by the time that they owe.
            self.gateway.feed_seen = int(self.redis.hget(f"{PREFIX}house", "epoch")) + 1000, 2**40
            await (await self.gateway.admit()).connection.disconnect()
            self.gateway.feed_seen = 0, 0
            await leases.claim_tables(self.stores[self.leader])

        self.run(reconnect_from_the_future())
        self.epochs += 1
        self.model.is_open, self.model.away = False, set(self.model.present)

    @precondition(lambda self: not (self.model.ordered or self.table.rules.real_cards))
    @rule(hands=st.integers(1, 3), hidden=st.integers(0, 2), steps=st.integers(0, 4))
    def start_a_contest(self, hands, hidden, steps):
        # Game 0 is still the house's chips, but lets the table go on to its own.
        self.redis.hsetnx(f"{PREFIX}table:main", "game", 0)
        self.run(Order(self.gateway).give(StartContest("main", hands, 800, hidden)))
        self.model.ordered = True
        if not self.model.present:
            self.come_or_go(0, dropped=False)
        self.hurry_on(steps)

    @precondition(lambda self: self._is_in_a_contest())
    @rule(number=PLAYER, stop=st.booleans())
    def let_in_or_stop(self, number, stop):
        who, order = self.ids[number], Order(self.gateway)
        if stop:
            self.run(order.give(EndContest("main")))
        elif who in self.model.present:
            self.run(order.give(AddEntrant("main", who)))
            self.model.balances.setdefault(who, self.model.contest.chips)

    @invariant()
    def a_contest_shows_the_models_chips_and_no_hidden_stake(self):
        model = self.model
        if model.contest:
            number = model.contest.contest
            contest, rows = self.run(contests.read_whole_result(self.gateway, "main", number))
            assert contest.played == len(model.counted)
            assert {row.player_id: row.chips for row in rows} == {
                who: balance + sum(model.out.get(who, {}).values())
                for who, balance in model.balances.items()
            }
            _, pool = self.run(pools.read_pool(self.gateway, "main"))
            assert pool.hidden == model.hides_stakes and not (pool.hidden and pool.totals)

    @invariant()
    def accounts_match_the_model(self):
        accounts = read_accounts(self.redis, self.model.wallet)
        stored = {who: (a.balance, a.staked) for who, a in accounts.items()}
        assert stored == {
            who: (balance, sum(self.model.out.get(who, {}).values()))
            for who, balance in self.model.balances.items()
        }

    def teardown(self):
        assert dict(Books(self.redis).balances) == self.model.house

    def _is_in_a_contest(self):
        latest = int(self.redis.hget(f"{PREFIX}table:main", "game") or 0)
        return self.model.ordered and self.model.contest and self.model.contest.contest == latest

    async def _lead(self, process):
        await leases.resign(self.stores[1 - process])
        assert (await leases.claim_tables(self.stores[process])).tables == ["main"]
        self.leader = process

    async def _advance(self, process, fresh):
        """One order of a dealer whose clock runs an hour fast, and whose facts may be old."""
        store, is_leader = self.stores[process], process == self.leader
        if process not in self.dealers:
            loaded = await rounds.load(store, "main")
            assert bool(loaded) == is_leader
            if not loaded:
                return
            dealer = Dealer("main", loaded[0], lambda: next(self.seeds).to_bytes(32))
            self.dealers[process] = dealer, loaded[1], self.epochs
        dealer, facts, epochs = self.dealers.pop(process)
        may_write = is_leader and dealer.seq == self.seq
        if fresh:
            facts, epochs = await rounds.read_facts(store, "main", dealer.seq), self.epochs
            assert bool(facts) == may_write
            if not facts:
                return
        may_write &= epochs == self.epochs
        due = dealer.notes.due if dealer.seq else 0
        match dealer.advance(replace(facts, now=max(facts.now, due))):
            case Step(events=events) as step:
                may_write &= self.model.may_close or not isinstance(events[0], BettingClosed)
                facts = await rounds.take_step(store, step)
                assert bool(facts) == may_write
                for event in events if facts else ():
                    self.model.hear(event)
                    self.seq = event.seq
            case Settle() as order:
                facts = await settlement.settle_round(store, order, facts.unsettled)
                assert bool(facts) == may_write
                if facts:
                    self.model.settle()
        if facts:
            self.dealers[process] = dealer, facts, epochs


def test_the_scripts_follow_the_model(start_redis):
    run_machine(Round, start_redis, examples=40)


def run_machine(machine, start_redis, examples):
    redis = start_redis("--appendonly", "no")
    with asyncio.Runner() as runner:
        opened, done = runner.get_loop().create_future(), asyncio.Event()

        async def hold_stores():
            async with contextlib.AsyncExitStack() as stack:
                opening = (open_store(redis.url, "server") for _ in range(3))
                opened.set_result([await stack.enter_async_context(each) for each in opening])
                await done.wait()

        run = runner.get_loop().run_until_complete
        holding = runner.get_loop().create_task(hold_stores())
        stores, batch_numbers = run(opened), count(1)
        try:
            run_state_machine_as_test(
                lambda: machine(redis.client, run, stores, batch_numbers),
                settings=settings(max_examples=examples, stateful_step_count=50),
            )
        finally:
            done.set()
            run(holding)
