"""The Python and JavaScript table views, run on one stream of events."""

import json
from itertools import accumulate

import msgspec
import pytest

from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.events import RoundVoid, TableClosed, TableIdle
from baccarat_protocol.wire.view import apply, first_view
from tests.protocol.dealer import Dealer

pytestmark = pytest.mark.asyncio(loop_scope="session")

VIEWS_IN_THE_BROWSER = """async (fixture) => {
  const { apply } = await import("/static/js/wire/view.js");
  let [view, events] = JSON.parse(fixture);
  return JSON.stringify([view, ...events.map((event) => (view = apply(view, event)))]);
}"""


def every_kind_of_event():
    dealer = Dealer().shoes(1)
    dealer.rules = RULE_SETS["six-deck"]
    dealer.shoes(3).start().open()
    dealer.say(RoundVoid, dealer.round, dealer.number, dealer.now)
    for phase in ("waiting", "paused"):
        dealer.play().say(TableIdle, phase)
    dealer.play().say(TableClosed)
    return dealer.events


async def test_both_views_agree_after_every_event(serve, visit):
    first, *events = every_kind_of_event()
    views = list(accumulate(events, apply, initial=first_view(first)))
    page = (await visit(serve().url)).page
    fixture = msgspec.json.encode([views[0], events]).decode()
    theirs = json.loads(await page.evaluate(VIEWS_IN_THE_BROWSER, fixture))
    for ours, in_browser in zip(json.loads(msgspec.json.encode(views)), theirs, strict=True):
        assert in_browser == ours
