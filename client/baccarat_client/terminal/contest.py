"""A contest in words: the player's place, the hands left, and how it ended."""

from baccarat_client.sdk import Table, dollars
from baccarat_protocol.wire.events import ContestStarted
from baccarat_protocol.wire.names import tagged_name
from baccarat_protocol.wire.notices import Leaderboard, Place
from baccarat_protocol.wire.replies import Contest

_OUTCOMES = {"finished": "Final result", "ended_early": "Ended early", "abandoned": "Abandoned"}
_WINNERS_NAMED = 3


def ordinal(rank: int) -> str:
    suffixes = {} if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{rank:,}{suffixes.get(rank % 10, 'th')}"


def start_in_words(started: ContestStarted) -> str:
    hands = "1 hand" if started.hands == 1 else f"{started.hands:,} hands"
    return f"A contest of {hands} begins, with {dollars(started.chips)} each. Most chips wins."


def progress_in_words(contest: Contest) -> str:
    left = contest.hands_left
    if not left:
        return _OUTCOMES.get(contest.outcome or "", _OUTCOMES["finished"])
    hands = "Last hand" if left == 1 else f"{left:,} hands left"
    return f"{hands}, stakes hidden" if contest.hides_stakes else hands


def place_in_words(place: Place, entrants: int) -> str:
    parts = (
        f"{'Tied ' if place.shared_with else ''}{ordinal(place.rank)} of {entrants:,}",
        place.behind and f"{dollars(place.behind)} behind",
        place.ahead and f"{dollars(place.ahead)} ahead",
    )
    return " · ".join(part for part in parts if part)


def winners_in_words(contest: Contest, board: Leaderboard) -> str:
    """Empty until the result is final."""
    if contest.outcome == "abandoned":
        return "The contest was abandoned, with no winner"
    winners = [each for each in board.leaders if each.rank == 1]
    if not (contest.outcome and winners and board.played == contest.played):
        return ""
    chips = dollars(winners[0].chips)
    if len(winners) > _WINNERS_NAMED:
        return f"The win is shared, at {chips}"
    names = {each.player_id: each.name for each in board.leaders}
    named = (tagged_name(each.player_id, each.name, names) for each in winners)
    return f"{', '.join(named)} {'win' if winners[1:] else 'wins'} with {chips}"


def caption(table: Table) -> str:
    """What a contest has to say in place of the usual hints, if anything."""
    contest, board = table.contest, table.leaderboard
    if contest is None or board is None:
        return ""
    if contest.outcome:
        return winners_in_words(contest, board) if table.view.phase == "paused" else ""
    if not (table.seated and table.broke) or table.view.phase != "betting":
        return ""
    return "You are out of the contest" if table.place else "You are watching this contest"
