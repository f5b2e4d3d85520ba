"""Who squeezes a round's cards, and their word to turn one. Sitting down makes them eligible."""

from itertools import count

from msgspec import Struct

from baccarat_protocol.game.hand import Side
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.requests import TurnCard
from baccarat_server.redis_link.link import Store
from baccarat_server.table.squeezing import card_name
from baccarat_server.table.state import Squeezer, Squeezing

# Bettors read in one call, so that other tables' bets are not held up behind a large room.
CHUNK = 200


class _Backer(Struct):
    """`entry` is where their bet is in the ledger."""

    side: Side
    player_id: str
    name: str
    stake: int
    entry: int


class _Chunk(Struct):
    backers: list[_Backer]
    more: bool


async def find_squeezers(store: Store, table: str, round_number: int) -> tuple[Squeezer, ...]:
    """Of those who can squeeze, the largest stake on each side. The earlier bet wins a tie."""
    backers: list[_Backer] = []
    for start in count(0, CHUNK):
        chunk = await store.tables.script_as(
            _Chunk, "squeezers_read", table=table, round=round_number, start=start, chunk=CHUNK
        )
        backers += chunk.backers
        if not chunk.more:
            break
    best: dict[Side, Squeezer] = {}
    for each in sorted(backers, key=lambda backer: (-backer.stake, backer.entry)):
        best.setdefault(each.side, Squeezer(each.side, each.player_id, each.name))
    return tuple(best.values())


def awaited(state: Squeezing | None) -> dict[str, str] | None:
    """What a step leaves in the table's hash for `_squeezers.lua`."""
    if state is None:
        return None
    felt, turn = state.felt, state.felt.turn
    return {
        "players": " ".join(each.player_id for each in state.squeezers),
        "turn": f"{turn.player_id} {card_name(felt.round, turn.side, turn.slot)}" if turn else "",
    }


async def turn_card(store: Store, request: TurnCard, player: str) -> None:
    card = card_name(request.round, request.side, request.slot)
    if not await store.play.script("squeeze_turn", table=request.table, player=player, card=card):
        raise Refused("out_of_turn", "the table is not waiting for you to turn that card")
