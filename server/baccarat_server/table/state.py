"""What the dealer is told, what it keeps, and what it asks for."""

from msgspec import Struct

from baccarat_protocol.game.cards import Card
from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.events import Event
from baccarat_protocol.wire.replies import PastShoe, Snapshot
from baccarat_server.table.settings import Pace, TableSettings


class Facts(Struct, frozen=True, array_like=True):
    """The world around a table, read from the store in one piece. Times are Unix milliseconds.

    `epoch` is when the store last went back in time, or else `founded`, when it was made.
    """

    settings: TableSettings
    now: int
    epoch: int
    founded: int
    removed: bool = False
    paused: bool = False
    shoe_to_end: int = 0
    occupied: bool = False
    all_ready: bool = False
    unsettled: int = 0


class Notes(Struct, frozen=True):
    """What the dealer keeps besides the public view. `epoch` is the one the shoe began in."""

    epoch: int
    pace: Pace = Pace()
    due: int = 0
    hands: int = 0
    shoe_finished: bool = False
    closed: bool = False


class Secret(Struct, frozen=True):
    """All that it takes to know the undealt cards."""

    seed: bytes
    script: tuple[Card, ...] = ()

    def __repr__(self) -> str:
        return "Secret(...)"


class Saved(Struct, frozen=True):
    view: Snapshot
    notes: Notes
    secret: Secret


class Step(Struct, frozen=True):
    """Store this and publish its events, all or nothing, if the table is still at `after_seq`.

    A step that closes the window holds only once the deadline has passed or all are ready.
    """

    after_seq: int
    after_round: int
    epoch: int
    events: tuple[Event, ...]
    view: Snapshot
    notes: Notes
    new_secret: Secret | None
    past_shoe: PastShoe | None


class Settle(Struct, frozen=True):
    """Pay the round's positions. With no `hand` the round is void."""

    table: str
    seq: int
    epoch: int
    round: int
    rules: Rules
    hand: Hand | None


class Wait(Struct, frozen=True):
    """Nothing to do until the facts change, or the clock reaches `until`."""

    until: int | None = None
