"""The spots that the page lights are the ones that the server pays."""

import msgspec

from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.payouts import PAYTABLE, pay
from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.events import Result
from tests.protocol.dealer import Dealer
from tests.web.modules import run_module

SPOTS = {"player", "banker", "tie", *PAYTABLE}


def test_a_spot_lights_exactly_when_it_wins():
    results = [event for event in Dealer().shoes(12).events if isinstance(event, Result)]
    hands = [Hand(result.player_cards, result.banker_cards) for result in results]
    rules = RULE_SETS["standard"]
    paid = [
        {spot for spot in SPOTS if pay(rules, hand, spot, 100).returned > 100} for hand in hands
    ]
    assert set().union(*paid) == SPOTS

    light = "({ winningSpots }, results) => results.map(winningSpots)"
    lit = run_module("table/winning-spots.js", light, msgspec.to_builtins(results))
    assert list(map(set, lit)) == paid
