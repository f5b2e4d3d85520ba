import io
import json

import pytest
from rich.console import Console

from baccarat_client.commands.roads import read_winners
from baccarat_client.terminal.roads import RoadDrawing, RoadsDrawing
from baccarat_protocol.game.roads import Outcome, Scoreboard
from tests.harness.server import baccarat


def roads(sequence):
    return Scoreboard(map(Outcome, read_winners(sequence))).roads


def drawn(renderable, width=80, **options):
    console = Console(file=io.StringIO(), width=width, _environ={}, **options)
    console.print(renderable)
    return console.file.getvalue()


def test_json_has_each_roads_cells_in_the_order_made():
    def cells(*marks, **more):
        return [{"col": col, "row": row, "mark": mark, **more} for col, row, mark in marks]

    assert json.loads(baccarat("roads", "BBPP", "--json").stdout) == {
        "bead": cells((0, 0, "banker"), (0, 1, "banker"), (0, 2, "player"), (0, 3, "player")),
        "big": cells(
            (0, 0, "banker"), (0, 1, "banker"), (1, 0, "player"), (1, 1, "player"), ties=0
        ),
        "big_eye": cells((0, 0, "red")),
        "small": [],
        "cockroach": [],
        "ask": {"banker": ["red", None, None], "player": ["blue", None, None]},
        "good": [],
    }


def test_good_roads_are_named():
    assert json.loads(baccarat("roads", "BPBP", "--json").stdout)["good"] == ["ping_pong"]
    assert drawn(RoadsDrawing(roads("BBPPBBPPPP"))).endswith("Good road: Player dragon, Sticky\n")
    assert drawn(RoadsDrawing(roads("BBPPBB"))).endswith("Good road: Double ping-pong\n")
    assert drawn(RoadsDrawing(roads("BPPBPP"))).endswith("Good road: One-two\n")
    assert "Good road" not in drawn(RoadsDrawing(roads("BBP")))


def test_case_spaces_commas_and_standard_input_make_no_difference():
    clean = baccarat("roads", "BBTPP").stdout
    assert "B1P" in clean
    assert baccarat("roads", "b, B", "t,,p\tP").stdout == clean
    assert baccarat("roads", "-", input="\ufeffBB\r\nTPP\r\n").stdout == clean


@pytest.mark.parametrize(("sequence", "cause"), [("BPX", "'X' at character 3"), ("B\x1b", r"\x1b")])
def test_another_letter_is_bad_usage(sequence, cause):
    done = baccarat("roads", sequence)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_an_empty_sequence_has_empty_roads():
    assert json.loads(baccarat("roads", "", "--json").stdout)["big"] == []
    assert "Bead plate" in baccarat("roads", "").stdout


def test_banker_is_red_player_blue_and_tie_green():
    text = drawn(RoadDrawing("bead", roads("BPT").bead), force_terminal=True)
    assert all(mark in text for mark in ("\x1b[91mB", "\x1b[94mP", "\x1b[92mT"))


@pytest.mark.parametrize("road", ["big_eye", "small", "cockroach"])
def test_red_and_blue_differ_without_colour(road):
    marks = drawn(RoadDrawing(road, getattr(roads("BPBPBPPBBBP"), road)))
    assert len(set(marks) - set("· \n")) == 2


def test_pairs_and_ties_show_beside_a_mark():
    board = Scoreboard(
        [Outcome("banker", banker_pair=True), Outcome("player", player_pair=True)]
        + [Outcome("banker", True, True), Outcome("player")]
        + [Outcome("tie")] * 12
    )
    assert drawn(RoadDrawing("big", board.roads.big, 4)).splitlines()[0] == "B˙P.B:P+"


def test_a_column_limit_or_a_narrow_screen_keeps_the_newest_columns():
    big = roads("BP" * 20 + "BBT").big
    expected = "B P B \n· · B1\n" + "· · · \n" * 4
    assert drawn(RoadDrawing("big", big, columns=3)) == expected
    assert drawn(RoadDrawing("big", big), width=7) == expected


def test_the_newest_mark_stays_in_view_beside_a_long_tail():
    assert "P" in drawn(RoadDrawing("big", roads("B" * 40 + "P").big, columns=8))


def test_a_road_wider_than_the_screen_goes_on_below_and_loses_nothing():
    lines = drawn(RoadsDrawing(roads("BBP" * 200)), width=50).splitlines()
    start, end = (next(i for i, x in enumerate(lines) if t in x) for t in ("Big road", "Big eye"))
    big_road = "".join(lines[start + 1 : end])
    assert (big_road.count("B"), big_road.count("P")) == (400, 200)
    assert max(map(len, lines)) <= 50
