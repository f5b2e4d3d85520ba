"""What a page works out about the time that its line was down."""

from tests.web.modules import run_module

BEFORE = {"round": 5, "unanswered": None, "funds": 10_000, "lastSettled": 4}


def settled(round, profit):
    return {"round": round, "stakes": {"player": 500}, "returned": 500 + profit}


def test_a_balance_that_moved_for_another_reason_than_the_bets_is_told():
    won = [settled(4, -500), settled(5, 500)]
    cases = [
        (0, {"round": 5, "balance": 9_500, "stakes": {"tie": 500}, "settlements": won[:1]}),
        (250, {"round": 5, "balance": 9_750, "stakes": {"tie": 500}, "settlements": won[:1]}),
        (0, {"round": 6, "balance": 10_500, "settlements": won}),
        (-300, {"round": 6, "balance": 10_200, "settlements": won}),
        # Rounds played on another device that the snapshot no longer has, and a restore.
        (0, {"round": 9, "balance": 12_000, "settlements": [settled(7, 500), settled(8, 500)]}),
        (0, {"round": 900, "balance": 10_500, "settlements": [settled(3, 500)]}),
    ]
    found = run_module(
        "table/absence.js",
        "({ whatHappened }, [before, all]) => all.map((one) => whatHappened(before, one))",
        [BEFORE, [{"phase": "betting", **snapshot} for _, snapshot in cases]],
    )
    assert [one["otherChange"] for one in found] == [change for change, _ in cases]
