"""Editing a bet, in Python and in the browser's JavaScript, on the same vectors."""

import json
import random
import subprocess
from pathlib import Path

import msgspec
import pytest

from baccarat_client.terminal.slip import Bet, Slip, Terms, chip_in_hand
from baccarat_protocol.game.rules import RULE_SETS, Rules
from tests.web.node import node

SPOTS = ["player", "banker", "tie"]
RELEASED_CHIPS = (100, 500, 2500, 10_000, 50_000)


def vector(steps, least=1, most=500, funds=100_000, chips=None):
    rules = Rules(name="odd", min_bet=100 * least, max_bet=100 * most)
    chips = chips or rules.chips
    return {"rules": rules, "chips": chips, "spots": SPOTS, "funds": funds, "steps": steps}


def open_slip(vector):
    def terms():
        return Terms(vector["rules"], SPOTS, vector["funds"] - sum(slip.accepted.values()))

    slip = Slip(terms)
    return slip


def take(slip, vector, name, *values):
    if name == "tap":
        chip = chip_in_hand(vector["chips"], vector["rules"], slip.funds, values[1])
        refusal = slip.add(values[0], chip)
    elif name == "refuse":
        refusal = slip.refuse(slip.sent or Bet(0, {}), *values)
    else:
        refusal = getattr(slip, name)(*values)
    slip.next_bet()
    state = {"stakes": slip.stakes, "sent": slip.sent, "can_undo": slip.can_undo}
    return msgspec.to_builtins({"refusal": refusal, **state})


def in_python(vectors):
    slips = [(open_slip(each), each) for each in vectors]
    return [[take(slip, each, *step) for step in each["steps"]] for slip, each in slips]


def in_javascript(vectors):
    command = [node(), Path(__file__).with_name("slip_runner.mjs")]
    return json.loads(subprocess.check_output(command, input=msgspec.json.encode(vectors)))


B5, P5, T5 = (("add", spot, 500) for spot in ("banker", "player", "tie"))
B5_OK = ("accept", 1, {"banker": 500})

# Each story is its steps, and then the stakes shown, the rev on its way, and the refusals said.
STORIES = {
    "an edit over the limit is never sent, and the next one is": (
        [("add", "banker", 50_100), P5],
        ({"player": 500}, 1, ["bad_stake"]),
    ),
    "a bet that the server refuses leaves the next one standing": (
        [B5, P5, ("refuse", "insufficient_funds")],
        ({"player": 500}, 1, ["insufficient_funds"]),
    ),
    "of two edits refused together, the good one stands": (
        [B5, P5, T5, B5_OK, *[("refuse", "insufficient_funds")] * 2],
        ({"banker": 500, "tie": 500}, 2, ["insufficient_funds"]),
    ),
    "the close of betting takes every waiting edit": (
        [B5, B5_OK, P5, T5, ("refuse", "betting_closed")],
        ({"banker": 500}, None, ["betting_closed"]),
    ),
    "a double behind a refused chip doubles what is left": (
        [B5, B5_OK, ("add", "banker", 10_000), ("double",), ("refuse", "unavailable")],
        ({"banker": 1000}, 2, ["unavailable"]),
    ),
    "undoing a chip that is then refused takes no other": (
        [B5, B5_OK, B5, ("undo",), ("refuse", "unavailable")],
        ({"banker": 500}, None, ["unavailable"]),
    ),
    "undo leaves another tab's chips": (
        [B5, B5_OK, ("accept", 2, {"banker": 3000, "tie": 100}), ("undo",)],
        ({"banker": 2500, "tie": 100}, 3, []),
    ),
    "undo has nothing to take once another tab took the chips back": (
        [B5, B5_OK, ("accept", 2, {}), ("accept", 3, {"banker": 2500}), ("undo",)],
        ({"banker": 2500}, None, []),
    ),
    "a chip that loses a race with another tab joins that tab's": (
        [B5, ("accept", 1, {"tie": 100})],
        ({"tie": 100, "banker": 500}, 2, []),
    ),
    "a chip of unknown fate is not bet twice": (
        [B5, ("accept", 2, {"banker": 500, "tie": 100})],
        ({"banker": 500, "tie": 100}, None, ["stale_bet"]),
    ),
    "a snapshot answers the bet that it shows": ([B5, B5_OK, B5_OK], ({"banker": 500}, None, [])),
    "a move, a take-back and a clear are all undone": (
        [B5, T5, ("move", "tie", "banker"), ("take_back", "banker"), P5, ("clear",)]
        + [("undo",)] * 4,
        ({"banker": 500, "tie": 500}, 1, []),
    ),
    "a closed spot is refused, and left out of a rebet": (
        [("add", "player_pair", 500), ("rebet", {"player_pair": 500, "tie": 100})],
        ({"tie": 100}, 1, ["spot_closed"]),
    ),
    "stakes beyond the funds are refused": (
        [("add", "banker", 50_000), ("add", "player", 50_000), T5],
        ({"banker": 50_000, "player": 50_000}, 1, ["insufficient_funds"]),
    ),
}


@pytest.fixture(scope="module", params=[in_python, in_javascript])
def told(request):
    traces = request.param([vector(steps) for steps, _ in STORIES.values()])
    return dict(zip(STORIES, traces, strict=True))


@pytest.mark.parametrize("story", STORIES)
def test_story(told, story):
    trace = told[story]
    said = [state["refusal"]["code"] for state in trace if state["refusal"]]
    sent = trace[-1]["sent"]
    assert (trace[-1]["stakes"], sent and sent["rev"], said) == STORIES[story][1]


def any_limits(rng):
    least = rng.choice([1, 2, 5, 7, 10, 24, 25, 1000, rng.randint(1, 10 ** rng.randint(1, 8))])
    return least, rng.choice([least, least + 1, least + rng.randint(0, 600), least * 1000])


def test_the_default_tables_keep_their_chips():
    for rules in RULE_SETS.values():
        assert rules.chips == tuple(chip for chip in RELEASED_CHIPS if chip <= rules.max_bet)


def test_chips_suit_any_limits():
    rng = random.Random(1)
    for _ in range(2000):
        rules = vector([], *any_limits(rng))["rules"]
        chips = rules.chips
        assert list(chips) == sorted(set(chips)) and len(chips) <= 5 and rules.min_bet in chips
        for chip in chips:
            assert chip in rules.stake_range or rules.min_bet + chip in rules.stake_range
    assert vector([], 10, 500)["chips"] == (500, 1000, 2500, 10_000, 50_000)
    assert vector([], 1000, 10**5)["chips"] == (50_000, 100_000, 500_000, 2_500_000, 10**7)


@pytest.mark.parametrize("play", [in_python, in_javascript])
def test_a_first_tap_is_a_legal_bet_for_whoever_cannot_rebuy(play):
    rng, vectors = random.Random(2), []
    for _ in range(3000):
        least, most = any_limits(rng)
        funds = 100 * least + rng.choice([0, 25, rng.randint(0, 3000), rng.randint(0, 200 * most)])
        released = tuple(chip for chip in RELEASED_CHIPS if chip <= 100 * most)
        each = vector([], least, most, funds, rng.choice([None, released]))
        each["steps"].append(("tap", "banker", rng.choice([None, *each["chips"], 10**9])))
        vectors.append(each)
    for each, [state] in zip(vectors, play(vectors), strict=True):
        stake = state["sent"]["stakes"]["banker"]
        assert stake in each["rules"].stake_range and stake <= each["funds"], each


def random_play(rng):
    """A player's edits, amid the server's answers and another tab's bets."""
    least, most = any_limits(rng)
    each, rev = vector([], least, most, 100 * least * rng.randint(1, 30)), 0
    slip = open_slip(each)
    for _ in range(40):
        spot, other = rng.choice([*SPOTS, *SPOTS, "player_pair"]), rng.choice(SPOTS)
        theirs = {**rng.choice([slip.accepted, {}]), other: 100 * least}
        steps = [("tap", spot, rng.choice([None, *each["chips"]]))] * 5 + [("undo",)] * 3
        steps += [("move", spot, other), ("take_back", spot), ("clear",), ("double",)]
        steps += [("rebet", {spot: 100 * least}), ("accept", rev + rng.randint(0, 2), theirs)]
        steps += [("refuse", rng.choice(["betting_closed", *["unavailable"] * 3]))] * 2
        steps += [("accept", slip.sent.rev, slip.sent.stakes)] * 4 if slip.sent else []
        step = rng.choice(steps)
        rev = max(rev, step[1]) if step[0] == "accept" else rev
        each["steps"].append(step)
        take(slip, each, *step)
    return each


def test_both_agree_on_random_play_and_send_only_legal_bets():
    rng = random.Random(3)
    vectors = [random_play(rng) for _ in range(300)]
    for each, ours, theirs in zip(vectors, in_python(vectors), in_javascript(vectors), strict=True):
        assert ours == theirs, each
        for sent in filter(None, (state["sent"] for state in ours)):
            assert sum(sent["stakes"].values()) <= each["funds"]
            for spot, cents in sent["stakes"].items():
                assert spot in SPOTS and cents in each["rules"].stake_range
