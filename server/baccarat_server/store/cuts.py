"""A player's cut of the coming shoe. Sitting down puts them in the queue: see presence.py."""

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.requests import Cut
from baccarat_server.redis_link.link import Store

_REFUSALS = {
    b"not_asked": "the table is not waiting for you to cut shoe {}",
    b"made": "you have already cut shoe {}, with other entropy",
    b"late": "shoe {} has started uncut",
}


async def place(store: Store, cut: Cut, player: str) -> None:
    """Returns once the cut is on disk. The shoe then starts with it, whoever leads the table."""
    refusal = await store.play.script(
        "cut_place", table=cut.table, shoe=cut.shoe, player=player, entropy=cut.entropy.lower()
    )
    if refusal:
        raise Refused("out_of_turn", _REFUSALS[refusal].format(cut.shoe))
