"""Each table's odds, counted once a hand, when first asked for."""

import asyncio
from functools import lru_cache

from baccarat_protocol.game.hand import MOST_CARDS
from baccarat_protocol.game.payouts import SpotOdds
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.replies import Odds, Snapshot
from baccarat_server.gateway.room import Room


class OddsCounter:
    """Counts on the loop, in a few milliseconds.

    A thread would be worse: while one runs, the loop waits 5 ms for the interpreter's lock after
    each system call. Only the first count has one, because it takes long to import NumPy.
    """

    def __init__(self) -> None:
        self._first_count = asyncio.Lock()
        self._has_counted = False

    async def fresh(self, rules: Rules) -> dict[str, SpotOdds]:
        async with self._first_count:
            if not self._has_counted:
                await asyncio.to_thread(_fresh_odds, rules)
                self._has_counted = True
        return _fresh_odds(rules)

    async def odds(self, room: Room) -> Odds:
        await self.fresh(room.view.rules)
        room.odds = room.current_odds or _count(room.view)
        return room.odds


def _count(view: Snapshot) -> Odds:
    rules, fresh = view.rules, _fresh_odds(view.rules)
    spent = sum(view.seen) > len(view.seen) * rules.decks - MOST_CARDS
    if rules.scripted:
        live = None
    elif rules.reshuffle == "every_hand" or spent:
        live = fresh
    else:
        live = _spot_odds(rules, view.seen)
    return Odds(view.table, view.shoe, view.position, fresh, live)


@lru_cache(maxsize=256)
def _fresh_odds(rules: Rules) -> dict[str, SpotOdds]:
    return _spot_odds(rules, None)


def _spot_odds(rules: Rules, seen: tuple[int, ...] | None) -> dict[str, SpotOdds]:
    # NumPy costs memory and start-up time that a server whose clients never ask can do without.
    from baccarat_protocol.game.odds import exact_odds

    return exact_odds(rules, seen).spots
