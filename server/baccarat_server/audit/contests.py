"""Recomputes each finished contest's ranking from the ledger, and compares the published result."""

from collections import defaultdict
from collections.abc import AsyncIterator

from baccarat_protocol.game.money import dollars
from baccarat_protocol.wire.events import ContestEnded, ContestHand, ContestStarted
from baccarat_protocol.wire.replies import Contest
from baccarat_server.audit.findings import Discrepancy
from baccarat_server.audit.replay import Replay
from baccarat_server.audit.rounds import RoundIndex
from baccarat_server.redis_link.link import Store
from baccarat_server.store import contests
from baccarat_server.store.boundary import read_boundary
from baccarat_server.table.wallets import wallet_for

# A table, its contest, and the round of each hand.
Finished = tuple[str, Contest, list[int]]


async def read_finished(store: Store, table: str) -> AsyncIterator[Finished]:
    """Read these before the ledger's last entry is chosen, so that it has all their play."""
    latest = number = await contests.latest_number(store, table)
    while number:
        where, events = _where(table, number), await contests.read_events(store, table, number)
        contest = contests.fold(events)
        hands = [event for event in events if isinstance(event, ContestHand)]
        course = [ContestStarted, *[ContestHand] * len(hands), ContestEnded]
        if contest and contest.outcome is None and number == latest:
            course.pop()
        if contest is None or list(map(type, events)) != course:
            raise Discrepancy(f"{where}: it does not have one start, its hands and one end")
        if [hand.played for hand in hands] != list(range(1, len(hands) + 1)):
            raise Discrepancy(f"{where}: its hands are not counted one by one")
        if len(hands) > contest.hands or (
            contest.outcome == "finished" and len(hands) != contest.hands
        ):
            raise Discrepancy(f"{where}: it had {len(hands)} hands, not {contest.hands}")
        if contest.outcome:
            yield table, contest, [hand.round for hand in hands]
        number = await contests.latest_number(store, table, before=number)


async def check(store: Store, finished: list[Finished], replay: Replay, index: RoundIndex) -> None:
    by_wallet: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (wallet, player), chips in replay.entrants.everything():
        by_wallet[wallet][player] = chips
    for table, contest, rounds in finished:
        where, wallet = _where(table, contest.number), wallet_for(table, contest.number) or ""
        archived = (await read_boundary(store, table)).archived
        dealt = [number for number in index.hands_in(table, wallet) if number > archived]
        if dealt != [number for number in rounds if number > archived]:
            raise Discrepancy(f"{where}: the hands that it counted are not those that were dealt")
        if replay.contests.get(wallet, contest.chips) != contest.chips:
            raise Discrepancy(f"{where}: its entrants did not start with {dollars(contest.chips)}")
        await _check_ranking(store, table, contest, by_wallet[wallet])
        replay.tally.contests += 1


async def _check_ranking(store: Store, table: str, contest: Contest, true: dict[str, int]) -> None:
    where = _where(table, contest.number)
    ranks: dict[int, int] = {}
    for rank, chips in enumerate(sorted(true.values(), reverse=True), 1):
        ranks.setdefault(chips, rank)
    _, rows = await contests.read_whole_result(store, table, contest.number)
    for row in rows:
        if row.player_id not in true:
            raise Discrepancy(f"{where}: player {row.player_id} is ranked, but never entered")
        chips = true.pop(row.player_id)
        plotted = row.by_hand[-1] if row.by_hand else contest.chips
        if wrong := {row.chips, plotted} - {chips}:
            raise Discrepancy(
                f"{where}: player {row.player_id} is shown with {dollars(wrong.pop())}, "
                f"but the ledger sums to {dollars(chips)}"
            )
        if row.rank != ranks[chips]:
            raise Discrepancy(
                f"{where}: player {row.player_id} is ranked {row.rank}, not {ranks[chips]}"
            )
    if true:
        raise Discrepancy(f"{where}: player {next(iter(true))} entered, but is not ranked")


def _where(table: str, number: int) -> str:
    return f"table {table}, contest {number}"
