"""Table events: what everyone who joined a table receives, in `seq` order."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from baccarat_protocol.game.cards import Card
from baccarat_protocol.game.fairness import Burn, Proof
from baccarat_protocol.game.hand import Decision, Hand, Side, Winner
from baccarat_protocol.game.roads import Ask, Cell
from baccarat_protocol.game.rules import Rules

EndReason = Literal["finished", "ended_by_host", "rules_changed", "table_closed", "new_epoch"]


class TableEvent(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    table: str
    seq: int


class CutWanted(TableEvent, frozen=True, tag="cut_wanted"):
    """The house commits to its seed for the coming `shoe`, and asks one player to cut it.

    The table waits until `closes_at`. With `ceremony` there is time for a person's gesture.
    """

    shoe: int
    player_id: str
    name: str
    seed_hash: str
    closes_at: int
    ceremony: bool = False


class ShoeCut(Struct, frozen=True):
    """Who cut a shoe, with what `entropy`, and the hash of the house seed that they were shown."""

    player_id: str
    name: str
    entropy: str
    seed_hash: str


class ShoeStarted(TableEvent, frozen=True, tag="shoe_started"):
    """A shoe is committed to. `head` starts its chain, and `link` follows the burn.

    `shoe_ordinal` counts the table's shoes, where `shoe` has jumped. `wallet` names the chips in
    play, at a table that has its own. `cut` is null for an uncut shoe, and absent from a shoe
    that release 0.1.0 dealt. A shoe of real cards has no commitment, and every hash is empty.
    """

    shoe: int
    at: int
    rules: Rules
    chips: tuple[int, ...]
    paytable: dict[str, dict[str, int]]
    commitment: str
    head: str
    burn: Burn | None
    link: str
    shoe_ordinal: int | None = None
    wallet: str | None = None
    cut: ShoeCut | UnsetType | None = UNSET


class ShoeEnded(TableEvent, frozen=True, tag="shoe_ended"):
    """A shoe is over after `hands` hands, and its seed is published.

    A cut shoe has `house_seed`. `for_cut` marks an uncut one, set aside unplayed so that someone
    who has just sat down can cut the next.
    """

    shoe: int
    at: int
    seed: str
    hands: int
    reason: EndReason
    house_seed: str | None = None
    for_cut: bool = False


class RoadsCleared(TableEvent, frozen=True, tag="roads_cleared"):
    """The roads start afresh."""


class BettingOpen(TableEvent, frozen=True, tag="betting_open"):
    """A round takes bets on `spots`. `hand` counts from 1 since the roads were cleared.

    In a contest, `hands_left` includes this one. With `stakes_hidden`, nobody learns another's
    stakes until betting has closed.
    """

    round: int
    closes_at: int
    opened_at: int
    hand: int
    last_hand: bool
    spots: tuple[str, ...]
    hands_left: int | None = None
    stakes_hidden: bool = False


class BettingClosed(TableEvent, frozen=True, tag="betting_closed"):
    """No more bets."""

    round: int


class CardDealt(TableEvent, frozen=True, tag="card"):
    """One card, and its side's total so far. A third card has the `decision` that drew it."""

    round: int
    side: Side
    card: Card
    total: int
    decision: Decision | None = None


class EnteredBy(Struct, frozen=True):
    player_id: str
    name: str


class Correction(Struct, frozen=True):
    """The player `by` put `card` at `index`, in place of the `withdrawn` cards from there on."""

    at: int
    by: str
    index: int
    card: Card
    withdrawn: tuple[Card, ...]


class CardCorrected(TableEvent, frozen=True, tag="card_corrected"):
    """The person who deals takes cards back. The right one follows at once, as a `card`."""

    round: int
    correction: Correction


class DealerAwaited(TableEvent, frozen=True, tag="dealer_awaited"):
    """All is settled, and no round follows until the person who deals opens one."""


class SqueezeTurn(Struct, frozen=True):
    """Who is squeezing which card, and until when. `card` is only for drawing the peel."""

    side: Side
    slot: int
    card: Card
    player_id: str
    name: str
    closes_at: int


class Squeeze(TableEvent, frozen=True, tag="squeeze"):
    """The cards of a hand that is being squeezed, as they now lie. One that is face down is null.

    A total counts only the cards that are face up. `card` events follow, in dealing order.
    """

    round: int
    player_cards: tuple[Card | None, ...]
    banker_cards: tuple[Card | None, ...]
    player_total: int | None
    banker_total: int | None
    turn: SqueezeTurn | None

    def cards_of(self, side: Side) -> tuple[Card | None, ...]:
        return self.player_cards if side == "player" else self.banker_cards


class Result(TableEvent, frozen=True, tag="result"):
    """The whole hand, its proof, the road cells to draw, and the `good` roads that now hold.

    Real cards were `entered_by` a person, perhaps with `corrections`, and their proof is empty.
    """

    round: int
    shoe: int
    hand: int
    at: int
    player_cards: tuple[Card, ...]
    banker_cards: tuple[Card, ...]
    player_total: int
    banker_total: int
    winner: Winner
    natural: bool
    player_pair: bool
    banker_pair: bool
    decisions: tuple[Decision, ...]
    proof: Proof
    cells: tuple[Cell, ...]
    ask: Ask
    good: tuple[str, ...] = ()
    entered_by: EnteredBy | None = None
    corrections: tuple[Correction, ...] = ()

    @property
    def cards(self) -> Hand:
        return Hand(self.player_cards, self.banker_cards)


class RoundVoid(TableEvent, frozen=True, tag="round_void"):
    """The round has no result, and its stakes are refunded.

    `reason` is `new_game`, `contest_ended` or `closing`. With none, the store went back in time.
    With real cards it may also be `misdeal` or `abandoned`, and the `cards` so far are kept.
    """

    round: int
    shoe: int
    at: int
    reason: str | None = None
    entered_by: EnteredBy | None = None
    cards: tuple[Card, ...] = ()
    corrections: tuple[Correction, ...] = ()


class TableIdle(TableEvent, frozen=True, tag="table_idle"):
    """No round follows until someone joins (`waiting`) or the host resumes (`paused`)."""

    phase: Literal["waiting", "paused"]


class TableClosed(TableEvent, frozen=True, tag="table_closed"):
    """The host removed the table. Nothing follows, and every connection has left it."""


class ContestStarted(TableEvent, frozen=True, tag="contest_started"):
    """Those now seated each have `chips`, for `hands` hands, of which the last few are hidden.

    `contest` is its number at this table, and its rounds come after round `after_round`.
    """

    contest: int
    at: int
    after_round: int
    hands: int
    chips: int
    hidden_hands: int


class ContestHand(TableEvent, frozen=True, tag="contest_hand"):
    """`round` is settled, and makes `played` hands of the contest."""

    contest: int
    round: int
    played: int


class ContestEnded(TableEvent, frozen=True, tag="contest_ended"):
    """The standings are final. `outcome` is `finished`, `ended_early` or `abandoned`."""

    contest: int
    at: int
    played: int
    outcome: str


class UnknownEvent(dict[str, Any]):
    """The fields of an event that only a later release knows. It changes nothing but `seq`."""

    @property
    def table(self) -> str:
        return str(self["table"])

    @property
    def seq(self) -> int:
        return int(self["seq"])


Event = (
    CutWanted
    | ShoeStarted
    | ShoeEnded
    | RoadsCleared
    | BettingOpen
    | BettingClosed
    | CardDealt
    | CardCorrected
    | DealerAwaited
    | Squeeze
    | Result
    | RoundVoid
    | TableIdle
    | TableClosed
    | ContestStarted
    | ContestHand
    | ContestEnded
)

ContestEvent = ContestStarted | ContestHand | ContestEnded

# The events that a table keeps for good.
HistoryEvent = ShoeStarted | Result | RoundVoid | ShoeEnded
