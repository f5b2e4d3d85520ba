"""Carries out a step of the person who deals real cards.

The gateway stores the step itself, fenced by the table's `seq`, so a request either takes effect
or is refused, and none is left queued for a leader. Countdowns and settlement stay the leader's.
"""

import asyncio
import time

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import Result
from baccarat_protocol.wire.requests import DealingRequest
from baccarat_server import metrics
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.redis_link.link import Store
from baccarat_server.store import rounds
from baccarat_server.store.feed import FeedPosition
from baccarat_server.store.rounds import Asked, Turn
from baccarat_server.table.person_dealing import PersonDealing
from baccarat_server.table.state import Step, Wait
from baccarat_server.tasks import at_most

# Long enough for another process to take the table over.
_PATIENCE_SECONDS = 10
_LOOK_AGAIN_SECONDS = 1


async def take_turn(
    store: Store, rooms: Rooms, room: Room, request: DealingRequest, asked: Asked
) -> FeedPosition:
    """Returns the place in the feed by which the step, and any settlement, has been told."""
    store.tables.require_up()
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        turn = await rounds.load_turn(store, room.name, asked)
        _require_dealer(turn)
        dealer = PersonDealing(turn.saved) if turn.saved else None
        is_late = time.monotonic() > deadline
        at_rest = dealer is not None and dealer.is_at_rest(turn.facts)
        if turn.done and (at_rest or is_late):
            return turn.feed_position
        if is_late:
            raise Refused("unavailable", "the table is busy, or is changing servers; try again")
        if dealer is None or not at_rest:
            await _let_leader_act(store, rooms, room, turn)
            continue
        match dealer.follow(request, turn.facts):
            case Step() as step:
                if await rounds.take_step(store, step, asked):
                    metrics.HANDS.inc(sum(isinstance(event, Result) for event in step.events))
            case Wait(until):
                if until is None:
                    return turn.feed_position
                await asyncio.sleep((until - turn.facts.steady) / 1000)


def _require_dealer(turn: Turn) -> None:
    if turn.done:
        return
    if not turn.deals:
        raise Refused("not_owner", "only the owner may deal, or whoever they passed the dealing to")
    if turn.has_interest:
        raise Refused("not_allowed", "you have stakes on this round, so someone else must deal it")


async def _let_leader_act(store: Store, rooms: Rooms, room: Room, turn: Turn) -> None:
    """A table that sleeps may have work waiting, such as a change of epoch."""
    seq = turn.saved.view.seq if turn.saved else 0
    await rounds.nudge(store, room.name)
    await at_most(_LOOK_AGAIN_SECONDS, rooms.until(lambda: room.view.seq > seq))
