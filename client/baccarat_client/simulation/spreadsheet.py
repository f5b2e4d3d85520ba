"""The CSV: a row for each hand, with every strategy's stakes and result in cents."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import get_args

from baccarat_client.simulation.kinds import KINDS
from baccarat_client.simulation.plan import Job, Plan
from baccarat_client.simulation.totals import Log
from baccarat_protocol.game.rules import MAIN_SPOTS, Rules, SideBet

_HAND_COLUMNS = (
    *("session", "shoe", "round", "hand", "player_cards", "banker_cards"),
    *("player_total", "banker_total", "winner", "natural", "player_pair", "banker_pair"),
)


def csv_rows(plan: Plan, job: Job, logs: Sequence[Log]) -> str:
    """A job's part of the file. The first has the header."""
    # An export's rules may change from shoe to shoe.
    spots = plan.source.spots if isinstance(plan.source, Rules) else MAIN_SPOTS + get_args(SideBet)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if job.start == 0:
        own = (*(f"bet_{spot}" for spot in spots), "staked", "net", "balance")
        suffixes = [f"[{name}]" for name in plan.strategies] if len(logs) > 1 else [""]
        writer.writerow((*_HAND_COLUMNS, *(name + suffix for suffix in suffixes for name in own)))
    for number, row in enumerate(_hands(plan, job)):
        for log in logs:
            stakes, balance = log.rows[number]
            row += [stakes.get(spot, 0) for spot in spots]
            row += log.staked[number], log.nets[number], balance
        writer.writerow(row)
    return text.getvalue()


def _hands(plan: Plan, job: Job) -> Iterator[list[object]]:
    for board in job.boards:
        for index in job.hands_of(board):
            hand, kind = board.hand(index), KINDS[board.kinds[index]]
            yield [
                plan.place(board.first + index)[0] + 1,
                board.shoes[index],
                board.rounds[index],
                index + 1,
                " ".join(hand.player),
                " ".join(hand.banker),
                kind.player_total,
                kind.banker_total,
                kind.outcome.winner,
                int(kind.natural),
                int(kind.outcome.player_pair),
                int(kind.outcome.banker_pair),
            ]
