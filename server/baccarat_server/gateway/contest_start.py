"""Tells a room that its contest has started, with no call to the store for each entrant.

Whoever is live in a seat sat down before the step that started it, so they are an entrant,
unless they deal. All entrants' snapshots are the same, and go in one write with the events.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from baccarat_protocol.wire.codecs import Codec
from baccarat_protocol.wire.events import Event, UnknownEvent
from baccarat_protocol.wire.replies import Snapshot
from baccarat_server.gateway.membership import Member, Membership
from baccarat_server.gateway.room import Room


async def tell_start(
    membership: Membership, room: Room, events: Sequence[Event | UnknownEvent], now: int
) -> None:
    contest = room.view.contest
    assert contest
    purse = {"balance": contest.chips, "balance_version": room.entry_version, "purse": room.purse}
    seat: dict[str, Any] = {
        "rev": 0,
        "stakes": {},
        "ready": False,
        "net": 0,
        "settlements": (),
        **purse,
    }
    told: set[Member] = set()
    view = room.view
    dealer = (view.dealer_id or view.owner) if view.rules.real_cards else None

    @cache
    def snapshot(codec: Codec, seated: bool) -> Snapshot:
        return room.snapshot(codec, now=now, **seat if seated else {})

    def own(member: Member) -> tuple[Snapshot, ...]:
        player = member.player
        # On another connection, they may have bet by now.
        if player and (player.roaming or len(player.connections) > 1 or player.id == dealer):
            return ()
        told.add(member)
        return (snapshot(member.connection.codec, player is not None),)

    room.pool = None
    await membership.broadcast(room, events, own)
    for member in membership.at(room.name):
        if member not in told:
            member.resync()
