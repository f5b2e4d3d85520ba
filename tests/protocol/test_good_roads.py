import re
from itertools import product
from types import SimpleNamespace

import msgspec
import pytest

from baccarat_protocol.game.roads import Outcome, Roads, Scoreboard
from baccarat_protocol.wire.claims import Mismatch
from baccarat_protocol.wire.replies import Counts
from baccarat_protocol.wire.road_check import RoadCheck

WINNERS = {"B": "banker", "P": "player", "T": "tie"}

# Each pattern as the wins that end it, with X for the side of its first streak.
SPELLED_OUT = {
    "dragon": "XXXX+",
    "ping_pong": "XYXY",
    "double_ping_pong": "XXYYXXY?",
    "one_two": "XYYXYY|XXYXXYX?",
    "sticky": "XX+YY+XX+YY+",
}


def board(letters):
    return Scoreboard(Outcome(WINNERS[letter]) for letter in letters)


@pytest.mark.parametrize(
    ("letters", "good"),
    [
        ("", ()),
        ("TTTT", ()),
        ("BBB", ()),
        ("TBBTBBT", ("dragon",)),
        ("P" * 30, ("dragon",)),
        ("BBBBP", ()),
        ("BPTBP", ("ping_pong",)),
        ("BBPBP", ()),
        ("BBPPBBP", ("double_ping_pong",)),
        ("BBPPBBPP", ("double_ping_pong", "sticky")),
        ("BBPBBPB", ("one_two",)),
        ("BBPPBBPPPP", ("dragon", "sticky")),
        ("B" * 9 + "P" * 8 + "BPBP", ("ping_pong",)),
    ],
)
def test_worked_examples(letters, good):
    assert board(letters).roads.good == board(letters).good == good


def test_every_run_of_eleven_wins_agrees_with_the_patterns_spelled_out():
    for wins in map("".join, product("BP", repeat=11)):
        sides = [wins.translate(str.maketrans("BP", order)) for order in ("XY", "YX")]
        expected = tuple(
            name
            for name, pattern in SPELLED_OUT.items()
            if any(re.search(f"(^|Y)({pattern})$", side) for side in sides)
        )
        roads = board(wins).roads
        assert roads.good == roads.with_cells((), roads.ask).good == expected, wins


def test_the_names_follow_each_hand_that_is_drawn():
    scoreboard, roads, seen = Scoreboard(), Roads(), []
    for letter in "BBBBTP":
        roads = roads.with_cells(scoreboard.add(Outcome(WINNERS[letter])), scoreboard.ask)
        seen.append(roads.good)
    assert seen == [(), (), (), ("dragon",), ("dragon",), ()]


def test_roads_that_were_stored_without_the_names_get_them():
    stored = msgspec.to_builtins(board("BPBP").roads)
    del stored["good"]
    roads = msgspec.json.decode(msgspec.json.encode(stored), type=Roads)
    assert roads.with_cells((), roads.ask).good == ("ping_pong",)


def test_a_snapshot_without_the_names_still_verifies():
    roads, counts = board("BBBB").roads, Counts(banker=4)
    result = SimpleNamespace(hand=4, winner="banker", player_pair=False, banker_pair=False)
    unnamed = msgspec.structs.replace(roads, good=())
    RoadCheck().pin(SimpleNamespace(roads=unnamed, counts=counts, result=result))
    moved = msgspec.structs.replace(unnamed, big=roads.big[:-1])
    with pytest.raises(Mismatch):
        RoadCheck().pin(SimpleNamespace(roads=moved, counts=counts, result=result))
