"""Each table's odds, counted once a hand, when first wanted, and sent to their followers."""

import asyncio
from functools import lru_cache
from time import thread_time

from baccarat_protocol.game.hand import MOST_CARDS
from baccarat_protocol.game.payouts import SpotOdds
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.events import Result, ShoeStarted
from baccarat_protocol.wire.replies import Odds, Snapshot
from baccarat_server.gateway.room import Room
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.store.feed import Entry, Events

# So that counting has at most a quarter of the process's time, however fast the tables deal.
_RESTS_PER_COUNT = 3
_LONGEST_REST_SECONDS = 0.02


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


class OddsSender:
    """Spares each page a request for each hand. If it falls behind, it skips to the latest."""

    def __init__(self, rooms: Rooms, counter: OddsCounter) -> None:
        self._rooms = rooms
        self._counter = counter
        self._outdated: set[str] = set()
        self._in_order: asyncio.Queue[str] = asyncio.Queue()

    def notice(self, entry: Entry) -> None:
        if isinstance(entry, Events) and any(
            isinstance(event, Result | ShoeStarted) for event in entry.events
        ):
            table = entry.events[0].table
            members = self._rooms.membership.at(table)
            if table not in self._outdated and any(each.form.with_odds for each in members):
                self._outdated.add(table)
                self._in_order.put_nowait(table)

    async def run(self) -> None:
        while True:
            table = await self._in_order.get()
            self._outdated.remove(table)
            if room := self._rooms.by_name.get(table):
                started = thread_time()
                odds = await self._counter.odds(room)
                rest = (thread_time() - started) * _RESTS_PER_COUNT
                await self._rooms.membership.broadcast(room, [odds])
                await asyncio.sleep(min(rest, _LONGEST_REST_SECONDS))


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
