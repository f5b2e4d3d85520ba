"""The event for the next card of the hand in play."""

from baccarat_protocol.game.cards import Card, total
from baccarat_protocol.game.hand import Hand, next_side
from baccarat_protocol.wire.events import CardDealt
from baccarat_protocol.wire.replies import Snapshot


def card_dealt(view: Snapshot, seq: int, card: Card) -> CardDealt:
    side = next_side([dealt.card for dealt in view.cards])
    assert side
    held = {
        each: tuple(dealt.card for dealt in view.cards if dealt.side == each)
        for each in ("player", "banker")
    }
    held[side] += (card,)
    why = Hand(**held).decisions[side == "banker"] if len(held[side]) == 3 else None
    return CardDealt(view.table, seq, view.round, side, card, total(held[side]), why)
