"""What the dealer is told, what it keeps, and what it asks for."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from baccarat_protocol.game.cards import Card
from baccarat_protocol.game.hand import Hand, Side
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.events import Correction, CutWanted, EnteredBy, Event, Squeeze
from baccarat_protocol.wire.replies import PastShoe, Snapshot
from baccarat_server.table.settings import Pace, TableSettings

# What a table is doing. Clients are told less: see `phase` in the snapshot.
Phase = Literal[
    "closed", "idle", "betting", "dealing", "squeezing", "settling", "showing", "cutting"
]


class Cutter(Struct, frozen=True):
    """The person whose turn it is to cut."""

    player_id: str
    name: str


class ContestOrder(Struct, frozen=True):
    """A contest that has been ordered and is not over. Its `number` is its game's.

    `stop` is the outcome with which it has been told to end.
    """

    number: int
    hands: int
    chips: int
    hidden_hands: int
    stop: str | None = None


class Squeezer(Struct, frozen=True):
    """The person who turns one side's cards."""

    side: Side
    player_id: str
    name: str


class Squeezing(Struct, frozen=True):
    """How far a squeeze has got: who is still in it, and how the cards lie."""

    squeezers: tuple[Squeezer, ...]
    felt: Squeeze


class Facts(Struct, frozen=True):
    """The world around a table, read from the store in one piece. Times are Unix milliseconds.

    `epoch` is when the store last went back in time, or else `founded`, when it was made.
    `set_back` is how far the store's clock has been set back since then. A table is `removed` by
    the config or `closed` by an order. `game` numbers its own chips, and `nudges` counts changes.
    """

    settings: TableSettings
    now: int
    epoch: int
    founded: int
    set_back: int = 0
    removed: bool = False
    closed: bool = False
    game: int = 0
    nudges: int = 0
    paused: bool = False
    shoe_to_end: int = 0
    occupied: bool = False
    all_ready: bool = False
    unsettled: int = 0
    has_players: bool = False
    contest: ContestOrder | None = None
    # Who enters the cards, if they are real.
    person: EnteredBy | None = None
    cutter: Cutter | None = None
    # The answer to the cut that is awaited.
    entropy: str | None = None
    # The answer to FindSqueezers. After that: which of them are here, and the card last turned.
    squeezers: tuple[Squeezer, ...] | None = None
    squeezers_here: Sequence[str] = ()
    turned: str | None = None

    @property
    def is_ending(self) -> bool:
        return self.removed or self.closed

    @property
    def steady(self) -> int:
        """A time that never goes back, for deadlines."""
        return self.now + self.set_back


class Notes(Struct, frozen=True):
    """What the dealer keeps besides the view. `epoch` is the shoe's, and times are steady."""

    epoch: int
    pace: Pace = Pace()
    opened: int = 0
    due: int = 0
    hands: int = 0
    shoe_finished: bool = False
    cut_wanted: CutWanted | None = None
    voided: bool = False
    squeezing: Squeezing | None = None
    # The round's cards so far, in case the view is lost.
    shown: tuple[Card, ...] = ()
    corrections: tuple[Correction, ...] = ()
    # The round of the roads' first hand, and the latest void one.
    first_round: int = 0
    void_round: int = 0
    voids: int = 0
    # When a person asked for this shoe, until a round opens.
    shoe_asked_at: int = 0


class Secret(Struct, frozen=True):
    """All that it takes to know the undealt cards. Until a cut, `seed` is the house's own."""

    seed: bytes
    script: tuple[Card, ...] = ()
    house_seed: bytes | None = None

    def __repr__(self) -> str:
        return "Secret(...)"


class Saved(Struct, frozen=True):
    phase: Phase
    view: Snapshot
    notes: Notes
    secret: Secret


class Step(Struct, frozen=True, kw_only=True):
    """Store this and publish its events, all or nothing, if the table is still at `after_seq`.

    A step that closes the betting holds only once the deadline has passed or all are ready. One
    that ends the wait for a cut holds only if `after_entropy` is still the cut that is stored.
    """

    after_seq: int
    after_round: int
    after_entropy: str | None
    epoch: int
    set_back: int
    events: tuple[Event, ...]
    phase: Phase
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


class FindSqueezers(Struct, frozen=True):
    """Read who has the largest stake on each side, and come back with that in the facts."""

    round: int


class Wait(Struct, frozen=True):
    """Nothing to do until the facts change, or the steady time reaches `until`."""

    until: int | None = None
