from itertools import count, groupby

import pytest
from msgspec.structs import replace

from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.game.shoe import Shoe
from baccarat_server.table.dealer import Dealer
from baccarat_server.table.settings import Pace, TableSettings
from baccarat_server.table.state import Facts, Saved, Settle, Step, Wait

PACE = Pace(betting_ms=20_000, card_ms=800, result_ms=4_000)
INSTANT = Pace(betting_ms=50, card_ms=0, result_ms=0)


class Table:
    """A dealer with a clock, and a store that is three attributes."""

    def __init__(self, rules="standard", pace=PACE, **facts):
        settings = TableSettings(RULE_SETS[rules], pace)
        self.facts = Facts(settings, epoch=0, founded=0, **{"now": 1000, "occupied": True, **facts})
        self.seeds = count()
        self.saved = None
        self.events = []
        self.past_shoes = []
        self.crash()

    def crash(self):
        self.dealer = Dealer("main", self.saved, lambda: next(self.seeds).to_bytes(32))

    def advance(self, **facts):
        """The names of the events of the next step, or else the order."""
        self.facts = replace(self.facts, **facts)
        order = self.dealer.advance(self.facts)
        if not isinstance(order, Step):
            return order
        self.saved = Saved(
            order.phase, order.view, order.notes, order.new_secret or self.saved.secret
        )
        self.events += order.events
        self.past_shoes += [order.past_shoe] if order.past_shoe else []
        return [event.__struct_config__.tag for event in order.events]

    def run_to(self, name, crashing=False):
        while True:
            if crashing:
                self.crash()
            order = self.advance()
            if isinstance(order, Wait):
                self.facts = replace(self.facts, now=order.until)
            elif name in order:
                return order

    def named(self, name):
        return [event for event in self.events if event.__struct_config__.tag == name]


def test_an_empty_table_commits_to_a_shoe_and_waits():
    table = Table(occupied=False)
    assert table.advance() == ["shoe_started"]
    assert table.advance() == Wait(None)
    assert table.advance(occupied=True) == ["betting_open"]


def test_the_window_closes_at_its_deadline_and_no_sooner():
    table = Table()
    table.advance()
    assert table.advance(now=20_999) == Wait(21_000)
    assert table.advance(now=21_000) == ["betting_closed", "card"]


def test_deal_closes_the_window_early_but_does_not_hurry_the_cards():
    table = Table()
    table.advance()
    assert table.advance(now=2000, all_ready=True) == ["betting_closed", "card"]
    assert table.advance() == Wait(2800)


def test_each_card_and_the_result_has_its_pause():
    table = Table()
    table.run_to("result")
    result = table.events[-1]
    assert [(card.side, card.card) for card in table.named("card")] == list(result.cards.dealt)
    assert result.at == 21_000 + 800 * len(result.cards.dealt)
    assert table.advance() == Wait(result.at + 4000)


def test_no_round_opens_while_a_bet_is_unsettled():
    table = Table()
    table.run_to("result")
    order = table.advance(now=10**6, unsettled=3)
    assert isinstance(order, Settle)
    assert (order.round, order.hand) == (1, table.events[-1].cards)
    assert table.advance(unsettled=0) == ["betting_open"]


def test_a_crash_at_every_step_changes_no_event():
    steady, crashing = Table(), Table()
    for table in (steady, crashing):
        table.run_to("shoe_ended", crashing=table is crashing)
    assert crashing.events == steady.events
    assert [event.seq for event in steady.events] == list(range(1, len(steady.events) + 1))


def test_the_last_hand_is_announced_and_the_roads_are_filed():
    table = Table(pace=INSTANT)
    change = table.run_to("shoe_ended")
    assert change == ["shoe_ended", "roads_cleared", "shoe_started", "betting_open"]
    hands = len(table.named("result"))
    assert [event.hand for event in table.named("betting_open") if event.last_hand] == [hands]
    [past] = table.past_shoes
    assert (past.first_round, past.last_round, len(past.roads.bead)) == (1, hands, hands)
    assert table.dealer.view.roads.bead == ()


def test_six_deck_shuffles_every_hand_and_clears_its_roads_after_72():
    table = Table("six-deck", INSTANT)
    table.run_to("roads_cleared")
    assert len(table.named("result")) == len(table.named("shoe_ended")) == 72
    assert all(event.burn is None for event in table.named("shoe_started"))


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ({"paused": True}, ["table_idle"]),
        ({"occupied": False}, ["table_idle"]),
        ({"removed": True}, ["shoe_ended", "roads_cleared", "table_closed"]),
        ({"shoe_to_end": 1}, ["shoe_ended", "roads_cleared", "shoe_started", "betting_open"]),
        (
            {"settings": TableSettings(RULE_SETS["ties-lose"], INSTANT)},
            ["shoe_ended", "roads_cleared", "shoe_started", "betting_open"],
        ),
    ],
)
def test_changes_wait_until_the_round_is_settled_under_its_own_rules(change, after):
    table = Table()
    table.advance()
    assert table.advance(**change) == Wait(21_000)
    table.run_to("result")
    assert table.advance(unsettled=1).rules == RULE_SETS["standard"]
    assert table.advance(unsettled=0, now=10**6) == after


def test_a_new_epoch_refunds_the_round_and_numbers_on_past_any_lost():
    lost, restored = Table(pace=INSTANT), Table(pace=INSTANT)
    restored.advance()
    lost.facts = replace(lost.facts, all_ready=True)
    for _ in range(300):
        lost.run_to("result")
    now = lost.facts.now + 1
    assert restored.advance(now=now, epoch=now, unsettled=1) == ["round_void"]
    assert restored.advance().hand is None
    assert restored.advance(unsettled=0)[0] == "shoe_ended"
    before, after = lost.dealer.view, restored.dealer.view
    assert restored.named("round_void")[0].seq > before.seq
    assert after.round > before.round
    assert after.shoe > before.shoe
    assert (after.shoe_ordinal, before.shoe_ordinal) == (2, None)


def test_each_step_names_its_phase():
    table, phases = Table(), []
    while len(table.named("betting_open")) < 2:
        if isinstance(order := table.advance(), Wait):
            table.facts = replace(table.facts, now=order.until)
        phases.append(table.dealer.phase)
    table.run_to("result")
    for change in ({"paused": True}, {"removed": True}):
        table.advance(now=10**6, **change)
        phases.append(table.saved.phase)
    named = [phase for phase, _ in groupby(phases)]
    assert named == ["betting", "dealing", "settling", "showing", "betting", "idle", "closed"]


def test_a_new_game_waits_for_cards_that_are_out_and_comes_with_a_new_shoe():
    table = Table()
    table.run_to("card")
    table.facts = replace(table.facts, game=2)
    table.run_to("result")
    assert table.dealer.view.wallet is None
    table.run_to("shoe_started")
    assert table.named("shoe_ended")[0].reason == "ended_by_host"
    assert table.dealer.view.wallet == "main:2"


def test_the_dealer_waits_for_a_source_that_does_not_know_its_next_card():
    class Slow(Shoe):
        known = 3

        def card(self, position):
            return super().card(position) if position - self.first_position < Slow.known else None

    table = Table(pace=INSTANT)
    table.dealer = Dealer("main", None, lambda: bytes(32), Slow)
    table.advance()
    assert table.advance(all_ready=True) == ["betting_closed", "card", "card", "card"]
    assert table.advance() == Wait(None)
    Slow.known = 6
    assert table.advance()[-1] == "result"


def test_deadlines_keep_their_distance_when_the_clock_is_set_back():
    table = Table()
    table.advance(now=3_601_000)
    assert table.advance(now=20_999, set_back=3_600_000) == Wait(3_621_000)
    assert table.advance(now=21_000) == ["betting_closed", "card"]


def test_a_new_game_voids_an_open_round_but_opens_the_next_no_sooner_than_its_pace():
    table = Table(pace=replace(PACE, shortest_round_ms=2000), now=5000)
    table.advance()
    assert table.advance(game=1, unsettled=2) == ["round_void"]
    assert table.advance().hand is None
    assert table.advance(unsettled=0) == ["shoe_ended", "roads_cleared", "shoe_started"]
    assert table.advance() == Wait(7000)
    assert table.advance(now=7000) == ["betting_open"]


def test_closing_voids_only_a_round_with_no_bets_and_a_void_always_ends_its_shoe():
    table = Table()
    table.advance()
    assert table.advance(closed=True, unsettled=1) == Wait(21_000)
    assert table.advance(unsettled=0) == ["round_void"]
    assert table.advance(closed=False)[0] == "shoe_ended"
