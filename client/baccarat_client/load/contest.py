"""The owner's part in the `contest` scenario, and the check of the final ranking."""

import asyncio
import contextlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from baccarat_client.load.plan import Plan
from baccarat_client.load.record import Record
from baccarat_client.load.tally import FinalChips
from baccarat_client.sdk import BaccaratError, Client, dollars
from baccarat_protocol.wire.replies import ContestResult

_PACE = {"betting_seconds": 5, "card_seconds": 0.2, "result_seconds": 1}
_STRAGGLERS_SECONDS = 30
_PATIENCE_SECONDS = 10


class ContestHost:
    """Starts a table, and its contest once the bots are there. `plan` is for that table."""

    def __init__(self, runner: asyncio.Runner, client: Client, plan: Plan) -> None:
        self._run, self._client, self._has_started = runner.run, client, False
        self._table = self._run(client.create_table("Load test", **_PACE))
        details = self._run(self._table.details())
        self._chips = details.settings.starting_balance
        self.plan = replace(plan, tables=(details.table,), invite=details.invite)

    def is_done(self, record: Record) -> bool:
        """Call it every second."""
        plan, now = self.plan, record.timeline[-1]
        try:
            if self._has_started:
                return not self._run(self._table.details()).contest_ordered
            patience = _STRAGGLERS_SECONDS if now.online < plan.bots else 0
            if now.second >= plan.measured_from + patience:
                self._run(self._table.start_contest(plan.hands, self._chips))
                self._has_started = True
            else:
                # The connection lives only while its loop runs.
                self._run(self._client.set_clock(samples=1))
        except BaccaratError as error:
            record.problems.append(f"the contest's owner failed: {error}")
            return True
        return False

    def check(self, record: Record) -> None:
        if not self._has_started:
            record.problems.append("the contest never started (is --duration too short?)")
            return
        try:
            result = self._run(asyncio.wait_for(self._final_result(), 6 * _PATIENCE_SECONDS))
        except (BaccaratError, TimeoutError) as error:
            record.problems.append(f"the contest's result could not be read: {error!r}")
            return
        for mistake in mistakes_in(result, record.total.entrants):
            record.total.note("wrong_places", mistake)

    def close_table(self) -> None:
        with contextlib.suppress(BaccaratError):
            self._run(self._table.update(closed=True))

    async def _final_result(self) -> ContestResult:
        while (await self._table.details()).contest_ordered:
            await self._table.end_contest()
            await asyncio.sleep(0.2)
        return await self._client.contest_result(self._table.name)


@contextlib.contextmanager
def hosting(plan: Plan) -> Iterator[ContestHost]:
    with asyncio.Runner() as runner:
        client = Client(plan.address.http_url, name="Load host", give_up_after=_PATIENCE_SECONDS)
        runner.run(client.open())
        try:
            host = ContestHost(runner, client, plan)
            try:
                yield host
            finally:
                host.close_table()
        finally:
            runner.run(client.close())


def mistakes_in(result: ContestResult, books: Mapping[str, FinalChips]) -> Iterator[str]:
    """Ranks come from the bots' own chips. Only for a bot that was lost is the server believed."""
    rows = {row.player_id: row for row in result.rows}
    for missing in books.keys() - rows.keys():
        yield f"player {missing} was told a place, but is not in the result"
    chips = {who: row.chips for who, row in rows.items()}
    chips |= {who: own.chips for who, own in books.items() if own.chips is not None}
    ranks = _ranks(chips.values())
    after: dict[int, dict[int, int]] = {}
    for who, row in rows.items():
        if (row.rank, row.chips) != (ranks[chips[who]], chips[who]):
            listed, true = (row.rank, dollars(row.chips)), (ranks[chips[who]], dollars(chips[who]))
            yield "{} is listed at {} with {}, not {} with {}".format(row.name, *listed, *true)
        if who in books and (hand := (told := books[who].place).played):
            if hand not in after:
                after[hand] = _ranks(each.by_hand[hand - 1] for each in result.rows)
            if told.rank != after[hand].get(told.chips):
                yield f"{row.name} was told place {told.rank} after hand {hand}"


def _ranks(chips: Iterable[int]) -> dict[int, int]:
    ranks: dict[int, int] = {}
    for rank, amount in enumerate(sorted(chips, reverse=True), 1):
        ranks.setdefault(amount, rank)
    return ranks
