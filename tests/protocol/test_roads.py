from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat_protocol.game.roads import DERIVED_ROADS, ROWS, Cell, Outcome, Roads, Scoreboard

WINNERS = {"B": "banker", "P": "player", "T": "tie"}

# Long streaks and long chops, so that tails form and meet on every road.
sequences = st.lists(
    st.tuples(st.sampled_from(["B", "P", "T", "BP", "BBPP"]), st.integers(1, 14)), max_size=24
).map(lambda runs: "".join(pattern * times for pattern, times in runs))
outcomes = st.lists(
    st.builds(Outcome, st.sampled_from(list(WINNERS.values())), st.booleans(), st.booleans())
)


def roads(sequence):
    return Scoreboard(Outcome(WINNERS[letter]) for letter in sequence).roads


def places(cells):
    return [(cell.col, cell.row) for cell in cells]


def picture(cells):
    marks = {(cell.col, cell.row): cell.mark[0] for cell in cells}
    columns = range(max(col for col, _ in marks) + 1)
    return ["".join(marks.get((col, row), ".") for col in columns) for row in range(ROWS)]


def as_a_player_reads_them(sequence, back):
    """A derived road, by looking across an unbent big road for filled and empty cells."""
    filled, marks = set(), []
    for col, (_, streak) in enumerate(groupby(sequence.replace("T", ""))):
        for row, _ in enumerate(streak):
            filled.add((col, row))
            if row == 0 and col > back:
                left, further = ({r for c, r in filled if c == col - n} for n in (1, 1 + back))
                marks.append("red" if left == further else "blue")
            elif row > 0 and col >= back:
                same = ((col - back, row) in filled) == ((col - back, row - 1) in filled)
                marks.append("red" if same else "blue")
    return marks


def test_the_bead_plate_fills_columns_of_six():
    assert picture(roads("BPTBBPT").bead) == ["bt", "p.", "t.", "b.", "b.", "p."]


def test_a_streak_turns_at_the_last_row_and_above_a_taken_cell():
    assert picture(roads("B" * 8 + "P" * 8 + "B").big) == [
        "bpb..",
        "bp...",
        "bp...",
        "bp...",
        "bpppp",
        "bbb..",
    ]


def test_a_tail_that_has_turned_does_not_go_down_again():
    assert places(roads("B" * 7 + "P" * 8).big)[-4:] == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_a_new_streak_starts_past_a_tail_along_the_top_row():
    big = roads("".join(side * 12 for side in "BPBPB") + "PPP" + "B").big
    assert places(big)[-4:] == [(5, 0), (6, 0), (7, 0), (8, 0)]


def test_ties_before_the_first_win_show_bare_and_then_count_on_it():
    assert roads("TT").big == (Cell(0, 0, "tie", ties=2),)
    assert roads("TTPT").big == (Cell(0, 0, "player", ties=3),)
    assert roads("TPP").big == (Cell(0, 0, "player", ties=1), Cell(0, 1, "player", ties=0))


def test_a_pair_dealt_in_a_tie_marks_the_latest_cell():
    board = Scoreboard([Outcome("tie", player_pair=True), Outcome("banker")])
    board.add(Outcome("tie", banker_pair=True))
    assert board.roads.big == (Cell(0, 0, "banker", 2, player_pair=True, banker_pair=True),)
    assert board.roads.bead[1] == Cell(0, 1, "banker")


@pytest.mark.parametrize(
    ("sequence", "marks"), [("BBP", []), ("BBPP", ["red"]), ("BPP", ["blue"]), ("BPB", ["red"])]
)
def test_the_first_mark_of_big_eye_boy(sequence, marks):
    assert [cell.mark for cell in roads(sequence).big_eye] == marks


@given(sequences)
def test_no_mark_is_ever_lost(sequence):
    drawn = roads(sequence)
    assert [cell.mark for cell in drawn.bead] == [WINNERS[letter] for letter in sequence]
    assert sum(cell.ties for cell in drawn.big) == sequence.count("T")
    wins = [WINNERS[letter] for letter in sequence if letter != "T"]
    assert [cell.mark for cell in drawn.big if cell.mark != "tie"] == wins
    for back, name in enumerate(DERIVED_ROADS, 1):
        marks = [cell.mark for cell in getattr(drawn, name)]
        assert marks == as_a_player_reads_them(sequence, back)
    for name in ("bead", "big", *DERIVED_ROADS):
        taken = places(getattr(drawn, name))
        assert len(set(taken)) == len(taken)
        assert all(col >= 0 and 0 <= row < ROWS for col, row in taken)


@given(sequences)
def test_every_streak_starts_on_top_goes_down_and_then_right(sequence):
    drawn = roads(sequence)
    for name in ("big", *DERIVED_ROADS):
        taken, start = set(), -1
        for _, cells in groupby(getattr(drawn, name), lambda cell: cell.mark):
            (col, row), *rest = streak = places(cells)
            assert row == 0
            assert col > start
            assert all((skipped, 0) in taken for skipped in range(start + 1, col))
            depth = next(r for r in range(ROWS) if r == ROWS - 1 or (col, r + 1) in taken)
            assert rest == [(col + max(0, n - depth), min(n, depth)) for n in range(1, len(streak))]
            taken.update(streak)
            start = col


@given(sequences)
def test_the_ask_road_foretells_the_next_marks(sequence):
    now = roads(sequence)
    for letter, asked in (("B", now.ask.banker), ("P", now.ask.player)):
        then = roads(sequence + letter)
        for name, colour in zip(DERIVED_ROADS, asked, strict=True):
            added = getattr(then, name)[len(getattr(now, name)) :]
            assert [cell.mark for cell in added] == ([colour] if colour else [])


@given(outcomes | sequences.map(lambda letters: [Outcome(WINNERS[x]) for x in letters]))
def test_drawing_each_hands_cells_gives_the_scoreboards_roads(played):
    board, drawn = Scoreboard(), Roads()
    for outcome in played:
        drawn = drawn.with_cells(board.add(outcome), board.ask)
        assert drawn == board.roads
