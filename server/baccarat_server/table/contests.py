"""A contest's course: which terms are allowed, and when it starts, counts a hand and ends."""

from baccarat_protocol.game.money import dollars
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.bounds import MAX_CONTEST_HANDS, USUAL_HIDDEN_HANDS
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import ContestEnded, ContestHand, ContestStarted
from baccarat_protocol.wire.replies import Snapshot
from baccarat_protocol.wire.requests import StartContest
from baccarat_server.table.choices import MOST_CHIPS
from baccarat_server.table.state import Facts


def checked_terms(request: StartContest, rules: Rules) -> dict[str, int]:
    hands, chips, hidden = request.hands, request.chips, request.hidden_hands
    if not 1 <= hands <= MAX_CONTEST_HANDS:
        raise Refused("bad_settings", f"hands must be from 1 to {MAX_CONTEST_HANDS:,}")
    if not rules.min_bet <= chips <= MOST_CHIPS:
        limits = dollars(rules.min_bet), dollars(MOST_CHIPS)
        raise Refused("bad_settings", "chips must be from min_bet, {}, to {}".format(*limits))
    if hidden is None:
        hidden = USUAL_HIDDEN_HANDS
    if hidden < 0:
        raise Refused("bad_settings", "hidden_hands cannot be below 0")
    return {"hands": hands, "chips": chips, "hidden_hands": min(hidden, hands)}


def start(view: Snapshot, facts: Facts, seq: int) -> ContestStarted | None:
    """What must come before the round that is about to open."""
    order = facts.contest
    if order is None or view.contest:
        return None
    terms = order.hands, order.chips, order.hidden_hands
    return ContestStarted(view.table, seq, order.number, facts.now, view.round, *terms)


def progress(view: Snapshot, facts: Facts, seq: int) -> ContestHand | ContestEnded | None:
    """The next thing to tell, while no round is open or unsettled."""
    contest, result = view.contest, view.result
    if contest is None or contest.outcome:
        return None
    if result and result.round > contest.counted_to:
        return ContestHand(view.table, seq, contest.number, result.round, contest.played + 1)
    outcome = facts.contest.stop if facts.contest else None
    if not contest.hands_left and outcome != "abandoned":
        outcome = "finished"
    if outcome is None and not facts.is_ending:
        return None
    return ContestEnded(
        view.table, seq, contest.number, facts.now, contest.played, outcome or "abandoned"
    )


def is_stopping(facts: Facts) -> bool:
    return facts.contest is not None and facts.contest.stop is not None


def is_over(view: Snapshot) -> bool:
    """The table then rests until the next game, so that the standings stay final."""
    return view.contest is not None and view.contest.outcome is not None


def lacks_entrants(view: Snapshot, facts: Facts) -> bool:
    return facts.contest is not None and view.contest is None and not facts.has_players
