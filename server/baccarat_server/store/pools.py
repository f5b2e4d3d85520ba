"""Reads who is at a table and what they have staked."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from baccarat_protocol.wire.notices import Pool, RailPlayer, Standing
from baccarat_server.redis_link.link import Store
from baccarat_server.store.ledger import decode_stakes
from baccarat_server.store.players import decode_profile

RAIL_SIZE = 12
STANDINGS_SIZE = 10
_WAITING_FOR_SIZE = 5
_CHUNK = 1000


class _Person(Struct):
    player: str
    profile: str
    stakes: str
    present: bool
    ready: bool
    can_bet: bool

    @property
    def holds_up_deal(self) -> bool:
        return self.present and self.can_bet and not self.ready


class _Holders(Struct):
    stakes: str
    holders: int


class HeadCount(Struct, frozen=True):
    players: int = 0
    spectators: int = 0


class _Part(Struct):
    """A chunk of the bettors. `tally` says how many hold each distinct position."""

    seq: int
    round: int
    bettors: int
    players: int
    spectators: int
    ready: int
    tally: list[_Holders]
    people: list[_Person]
    standings: tuple[Standing, ...]
    hidden: bool


async def read_pool(store: Store, table: str) -> tuple[int, Pool]:
    """The pool, and the `seq` that the table had reached when it was read."""
    parts = [await _read_part(store, table, 0)]
    first = parts[0]
    for start in range(_CHUNK, first.bettors, _CHUNK):
        parts.append(await _read_part(store, table, start))
    totals, bettors = Counter[str](), Counter[str]()
    people: dict[str, _Person] = {}
    for part in parts:
        if part.round == first.round:
            people |= {person.player: person for person in part.people}
            for held in part.tally:
                for spot, cents in decode_stakes(held.stakes).items():
                    totals[spot] += cents * held.holders
                    bettors[spot] += held.holders
    rail = sorted(
        (_on_rail(person) for person in people.values()),
        key=lambda seat: (-sum(seat.stakes.values()), seat.bot, seat.name, seat.player_id),
    )
    awaited = [seat for seat in rail if people[seat.player_id].holds_up_deal][:_WAITING_FOR_SIZE]
    return first.seq, Pool(
        table,
        first.round,
        dict(totals),
        dict(bettors),
        first.players,
        first.spectators,
        first.ready,
        tuple(seat.name for seat in awaited),
        tuple(seat for seat in rail if seat.stakes or people[seat.player_id].present)[:RAIL_SIZE],
        first.standings,
        tuple(seat.player_id for seat in awaited),
        hidden=first.hidden,
    )


async def read_head_counts(store: Store, tables: Sequence[str]) -> list[HeadCount]:
    return await store.reads.script_as(list[HeadCount], "tables_count", tables=tables)


async def _read_part(store: Store, table: str, start: int) -> _Part:
    return await store.pools.script_as(
        _Part,
        "pool_read",
        table=table,
        start=start,
        chunk=_CHUNK,
        rail_size=RAIL_SIZE,
        standings_size=STANDINGS_SIZE,
    )


def _on_rail(person: _Person) -> RailPlayer:
    who = decode_profile(person.profile)
    return RailPlayer(person.player, who.name, who.bot, decode_stakes(person.stakes), person.ready)
