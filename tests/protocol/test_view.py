from collections import Counter
from functools import reduce

import pytest
from msgspec.structs import replace

from baccarat_protocol.game.cards import DECK
from baccarat_protocol.game.roads import Roads
from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.events import RoundVoid, TableClosed, TableIdle
from baccarat_protocol.wire.replies import Counts
from baccarat_protocol.wire.view import apply, first_view
from tests.protocol.dealer import Dealer, view_after


def test_a_round_goes_from_betting_through_its_cards_to_the_result():
    events = Dealer().start().play().events
    views = [view_after(events[:seen]) for seen in range(1, len(events) + 1)]
    cards = len(events[-1].cards.dealt)
    assert [view.phase for view in views] == (
        ["waiting", "betting"] + ["dealing"] * (1 + cards) + ["result"]
    )
    assert [len(view.cards) for view in views] == [0, 0, *range(cards + 1), cards]
    assert [view.seq for view in views] == [event.seq for event in events]
    assert (views[1].round, views[1].closes_at) == (1, events[1].closes_at)


def test_the_view_keeps_the_roads_counts_link_and_only_the_cards_shown():
    dealer = Dealer().start().play(40)
    view, results = view_after(dealer.events), dealer.history[1:]
    shoe = dealer.shoe
    shown = Counter(shoe.cards[:1] + shoe.cards[shoe.first_position : dealer.position])
    assert view.seen == tuple(shown[card] for card in DECK)
    assert (view.position, view.link) == (dealer.position, shoe.link(dealer.position))
    assert (view.roads, view.result, view.hand) == (dealer.board.roads, results[-1], 40)
    assert view.counts == Counts(
        **Counter(result.winner for result in results),
        banker_pair=sum(result.banker_pair for result in results),
        player_pair=sum(result.player_pair for result in results),
        natural=sum(result.natural for result in results),
    )


def test_a_new_shoe_clears_the_board_and_the_cards_seen():
    dealer = Dealer().shoes(1).start()
    view = view_after(dealer.events)
    assert (view.shoe, view.roads, view.counts, view.hand) == (2, Roads(), Counts(), 0)
    assert (view.commitment, sum(view.seen)) == (dealer.events[-1].commitment, 1)


def test_roads_run_on_across_a_shuffle_for_every_hand():
    view = view_after(Dealer(RULE_SETS["six-deck"]).shoes(5).start().events)
    assert (len(view.roads.bead), sum(view.seen), view.position) == (5, 0, 0)


@pytest.mark.parametrize(
    ("event", "phase"),
    [
        (TableIdle("main", 99, "waiting"), "waiting"),
        (TableIdle("main", 99, "paused"), "paused"),
        (TableClosed("main", 99), "paused"),
        (RoundVoid("main", 99, 1, 1, 0), "result"),
    ],
)
def test_a_round_that_stops_takes_its_cards_away(event, phase):
    view = apply(view_after(Dealer().start().play().events[:-1]), event)
    assert (view.phase, view.cards, view.seq) == (phase, (), 99)


def test_a_players_own_fields_are_left_alone():
    started, *events = Dealer().start().play().events
    view = reduce(apply, events, replace(first_view(started), rev=3, stakes={"tie": 100}))
    assert (view.rev, view.stakes) == (3, {"tie": 100})
