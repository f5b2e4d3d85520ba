"""A player's own results at a table, read without looking at the rounds that they sat out."""

from msgspec import Struct

from baccarat_protocol.wire.replies import PlayedHand, Results
from baccarat_protocol.wire.requests import GetResults
from baccarat_server.redis_link.link import Store
from baccarat_server.store.ledger import SettlementLine, decode_verdict

# A page's work is bounded in bytes of the ledger, where one entry can hold 500 players' lines.
_BYTES_PER_HAND = 2500
# Trying a round that the player sat out takes about as long as decoding this many.
_BYTES_PER_MISS = 125


class _Hand(Struct):
    at: int
    line: SettlementLine
    verdict: str

    def played(self, table: str, wallet: str) -> PlayedHand:
        verdict, line = decode_verdict(self.verdict), self.line
        return PlayedHand(
            self.at, verdict.told(table, wallet, line.balance, line.version, line.net)
        )


class _Page(Struct):
    wallet: str
    net: int
    played: list[_Hand]
    archived: bool
    hands: int | None = None
    best_win: int | None = None
    next_round: int | None = None


async def read_results(store: Store, player: str, request: GetResults) -> Results:
    table = request.table
    page = await store.reads.script_as(
        _Page,
        "results_read",
        table=table,
        player=player,
        round=request.round,
        limit=request.limit,
        budget=request.limit * _BYTES_PER_HAND,
        miss_cost=_BYTES_PER_MISS,
        line_width=len(SettlementLine._fields),
    )
    played = tuple(hand.played(table, page.wallet) for hand in page.played)
    return Results(
        table, page.net, page.hands, page.best_win, played, page.next_round, page.archived
    )
