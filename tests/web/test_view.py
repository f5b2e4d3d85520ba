"""The Python and JavaScript table views, run on one stream of events."""

from itertools import accumulate

import pytest
from msgspec.structs import replace

from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.events import (
    ContestEnded,
    ContestHand,
    ContestStarted,
    RoundVoid,
    Squeeze,
    TableClosed,
    TableIdle,
)
from baccarat_protocol.wire.view import apply, first_view
from tests.protocol.dealer import Dealer
from tests.protocol.real_vectors import RealDealer
from tests.protocol.vectors import plain
from tests.web.modules import run_module

VIEWS_IN_JAVASCRIPT = """({ apply }, [view, events]) =>
  [view, ...events.map((event) => (view = apply(view, event)))]"""


def every_kind_of_event():
    dealer = Dealer().shoes(1)
    dealer.rules = RULE_SETS["six-deck"]
    dealer.shoes(3).start().open()
    dealer.say(Squeeze, dealer.round, ("AC", None), (None, None), 1, None, None)
    dealer.say(RoundVoid, dealer.round, dealer.number, dealer.now)
    for phase in ("waiting", "paused"):
        dealer.play().say(TableIdle, phase)
    dealer.say(ContestStarted, 2, dealer.now, dealer.round, 5, 900, 3)
    dealer.play().say(ContestHand, 2, dealer.round, 1)
    dealer.say(ContestEnded, 2, dealer.now, 1, "ended_early")
    dealer.say(Squeeze, dealer.round, (None, None), (None, None), None, None, None)
    dealer.play().say(TableClosed)
    first, *rest = dealer.events
    return [replace(first, shoe_ordinal=7, wallet="main:2"), *rest]


@pytest.mark.parametrize("stream", [every_kind_of_event, lambda: RealDealer().events])
def test_both_views_agree_after_every_event(stream):
    first, *events = stream()
    views = plain(list(accumulate(events, apply, initial=first_view(first))))
    theirs = run_module("wire/view.js", VIEWS_IN_JAVASCRIPT, [views[0], plain(events)])
    for ours, in_javascript in zip(views, theirs, strict=True):
        assert in_javascript == ours


def test_an_unknown_event_changes_only_seq():
    view = plain(first_view(Dealer().start().events[0]))
    unknown = {"type": "added_later", "table": "main", "seq": 2, "shoe": 9, "round": 9}
    assert run_module("wire/view.js", VIEWS_IN_JAVASCRIPT, [view, [unknown]])[1] == view | {
        "seq": 2
    }
