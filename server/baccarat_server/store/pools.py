"""Reads who is at a table and what they have staked."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, msgpack

from baccarat_protocol.wire.notices import Pool, RailPlayer, Standing
from baccarat_server.redis_link.lane import pairs
from baccarat_server.redis_link.link import Store
from baccarat_server.store.ledger import decode_stakes
from baccarat_server.store.players import decode_profile

RAIL_SIZE = 12
STANDINGS_SIZE = 10
_WAITING_FOR_SIZE = 5
_CHUNK = 1000


class _Person(Struct, array_like=True):
    player: str
    profile: str
    stakes: str
    present: bool
    ready: bool


class _Part(Struct, array_like=True):
    """A chunk of the bettors. `tally` is each distinct position, then how many hold it."""

    seq: int
    round: int
    bettors: int
    players: int
    spectators: int
    ready: int
    tally: list[str | int]
    people: list[_Person]
    standings: list[tuple[str, str, int]]


_decode_part = msgpack.Decoder(_Part).decode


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
            for stakes, holders in pairs(part.tally):
                for spot, cents in decode_stakes(stakes).items():
                    totals[spot] += cents * holders
                    bettors[spot] += holders
    rail = sorted(
        (_on_rail(person) for person in people.values()),
        key=lambda seat: (-sum(seat.stakes.values()), seat.bot, seat.name, seat.player_id),
    )
    waiting_for = [seat.name for seat in rail if people[seat.player_id].present and not seat.ready]
    profiles = [(player, decode_profile(profile), net) for player, profile, net in first.standings]
    return first.seq, Pool(
        table,
        first.round,
        dict(totals),
        dict(bettors),
        first.players,
        first.spectators,
        first.ready,
        tuple(waiting_for[:_WAITING_FOR_SIZE]),
        tuple(seat for seat in rail if seat.stakes or people[seat.player_id].present)[:RAIL_SIZE],
        tuple(Standing(player, who.name, who.bot, net) for player, who, net in profiles),
    )


async def read_head_counts(store: Store, tables: Sequence[str]) -> list[tuple[int, int]]:
    """Each table's players and spectators."""
    return pairs(await store.reads.script("tables_count", *tables))


async def _read_part(store: Store, table: str, start: int) -> _Part:
    return _decode_part(
        await store.reads.script("pool_read", table, start, _CHUNK, RAIL_SIZE, STANDINGS_SIZE)
    )


def _on_rail(person: _Person) -> RailPlayer:
    who = decode_profile(person.profile)
    return RailPlayer(person.player, who.name, who.bot, decode_stakes(person.stakes), person.ready)
