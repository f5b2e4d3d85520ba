"""Which of one connection's unfinished requests may start.

Play (bets, Deal, cuts) goes in the order sent, and waits only for what it depends on: the login, a
rebuy, and joining or leaving its own table. Any other request waits for all that came before it.
A read counts as finished once it is handed out, so nothing ever waits for one. Table talk goes
in turn like a read.
"""

from collections import deque
from dataclasses import dataclass
from math import inf

from msgspec import Struct

from baccarat_protocol.wire import requests
from baccarat_protocol.wire.requests import Bet, Cut, Join, Leave, Login, Ready, Rebuy, TurnCard

MOST_BETS_OUT = 64


class Resync(Struct, frozen=True):
    """The gateway's own request: send this connection a fresh snapshot."""

    table: str
    id: None = None


Read = requests.Query | requests.Remark
Action = requests.Action | Resync


@dataclass(slots=True)
class _Entry:
    """`needs` is the number of the latest request that a bet or Deal depends on."""

    request: Bet | Action | Read
    number: int
    needs: int = 0
    started: bool = False


class RequestOrder:
    """An action that `next` hands out stays at the head of its line until `finish`."""

    def __init__(self, bets_out: int) -> None:
        self._count = 0
        self._play: deque[_Entry] = deque()
        self._others: deque[_Entry] = deque()
        self._bets_out = deque([0] * bets_out)
        self._all_play_needs = 0
        self._table_needs: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._play) + len(self._others)

    def add(self, request: Bet | Action | Read, logged_in: bool) -> None:
        self._count += 1
        if isinstance(request, (Bet, Ready, Cut, TurnCard)):
            needs = max(self._all_play_needs, self._table_needs.get(request.table, 0))
            self._play.append(_Entry(request, self._count, needs))
            return
        self._others.append(_Entry(request, self._count))
        if isinstance(request, (Join, Leave, Resync)):
            self._table_needs[request.table] = self._count
        elif isinstance(request, Rebuy) or (isinstance(request, Login) and not logged_in):
            self._all_play_needs = self._count

    def next(self, bets_out: int) -> Bet | Action | Read | None:
        """A request that may start, now that only the latest `bets_out` bets are unanswered."""
        while len(self._bets_out) > bets_out:
            self._bets_out.popleft()
        play = self._play[0] if self._play else None
        other = self._others[0] if self._others else None
        if play and not play.started and not (other and other.number <= play.needs):
            if isinstance(play.request, Bet) and bets_out < MOST_BETS_OUT:
                self._bets_out.append(play.number)
                return self._play.popleft().request
            if not bets_out:
                play.started = True
                return play.request
        oldest_play = self._bets_out[0] if bets_out else play.number if play else inf
        if other and not other.started and other.number < oldest_play:
            other.started = True
            return (self._others.popleft() if isinstance(other.request, Read) else other).request
        return None

    def withdraw_bet(self) -> None:
        """The bet just handed out was refused on the spot, ahead of any that are still out."""
        self._bets_out.pop()

    def finish(self, action: Action) -> None:
        line = self._play if isinstance(action, (Ready, Cut, TurnCard)) else self._others
        number = line.popleft().number
        if isinstance(action, (Join, Leave, Resync)) and self._table_needs[action.table] == number:
            del self._table_needs[action.table]

    def tables_being_left(self) -> set[str]:
        """Those where the client's last word, not yet carried out, is `leave`."""
        waiting = (entry.request for entry in self._others)
        last = {each.table: each for each in waiting if isinstance(each, Join | Leave)}
        return {table for table, request in last.items() if isinstance(request, Leave)}
