"""The server's answers. Each repeats its request's `id`."""

from typing import Literal

from msgspec import Struct

from baccarat_protocol.game.payouts import SpotOdds
from baccarat_protocol.game.roads import Cell, Roads
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.published import Published
from baccarat_protocol.wire.events import (
    CardDealt,
    Correction,
    CutWanted,
    HistoryEvent,
    Result,
    RoundVoid,
    ShoeCut,
    ShoeEnded,
    ShoeStarted,
    Squeeze,
)
from baccarat_protocol.wire.notices import Entrant, Leaderboard, Place, Pool, Settled
from baccarat_protocol.wire.requests import Stakes

Phase = Literal["waiting", "betting", "dealing", "result", "paused"]


class BaseReply(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    id: int | None = None


class Welcome(BaseReply, frozen=True, tag="welcome"):
    """Who you are. Keep `token` private: it is the only way back to this player."""

    player_id: str
    name: str
    token: str
    balance: int
    balance_version: int


class DeviceLink(BaseReply, frozen=True, tag="device_link"):
    """Until `expires_at`, `login` takes `code` for your token. `url` has it in its fragment.

    `qr` is that link's QR code, as rows of 0 and 1.
    """

    code: str
    expires_at: int
    url: str
    qr: tuple[str, ...]


class Counts(Struct, frozen=True):
    """Hands since the roads were cleared."""

    banker: int = 0
    player: int = 0
    tie: int = 0
    banker_pair: int = 0
    player_pair: int = 0
    natural: int = 0


class Contest(Struct, frozen=True, omit_defaults=True):
    """A contest's terms, and how far it has got. It has an `outcome` once it is over.

    `counted_to` is the round of its latest hand, or the last before it began.
    """

    number: int
    hands: int
    chips: int
    hidden_hands: int
    started_at: int
    counted_to: int
    played: int
    outcome: str | None = None
    ended_at: int | None = None

    @property
    def hands_left(self) -> int:
        return 0 if self.outcome else self.hands - self.played

    @property
    def hides_stakes(self) -> bool:
        """Whether the next hand to be counted is one of the hidden ones."""
        return 0 < self.hands_left <= self.hidden_hands


class Snapshot(BaseReply, frozen=True, kw_only=True, tag="snapshot"):
    """A table as of event `seq`. It comes unasked, with no `id`, when events had to be skipped.

    `cards` are those of `round` so far, and `result` is the latest hand's, which may be from an
    earlier round. `link` is the chain's link before the card at `position`. `seen` counts the
    shoe's shown cards in deck order. `now` is the store's clock. The fields from `rev` on are a
    player's own; `settlements` are their latest here, oldest first.
    """

    table: str
    seq: int
    phase: Phase
    round: int
    closes_at: int | None
    opened_at: int | None
    hand: int
    last_hand: bool
    spots: tuple[str, ...]
    cards: tuple[CardDealt, ...]
    result: Result | None
    roads: Roads
    counts: Counts
    shoe: int
    rules: Rules
    chips: tuple[int, ...]
    paytable: dict[str, dict[str, int]]
    commitment: str
    head: str
    link: str
    position: int
    seen: tuple[int, ...]
    shoe_ordinal: int | None = None
    wallet: str | None = None
    cut: ShoeCut | None = None
    cut_wanted: CutWanted | None = None
    corrections: tuple[Correction, ...] = ()
    squeeze: Squeeze | None = None
    chat: bool = False
    squeezes: bool = False
    contest: Contest | None = None
    leaderboard: Leaderboard | None = None
    title: str | None = None
    owner: str | None = None
    dealer_id: str | None = None
    locked: bool = False
    now: int | None = None
    pool: Pool | None = None
    rev: int | None = None
    stakes: Stakes | None = None
    ready: bool | None = None
    balance: int | None = None
    balance_version: int | None = None
    purse: str | None = None
    net: int | None = None
    settlements: tuple[Settled, ...] | None = None
    place: Place | None = None


class BetOk(BaseReply, frozen=True, tag="bet_ok", gc=False):
    """The bet is on disk."""

    table: str
    round: int
    rev: int
    stakes: Stakes
    balance: int
    balance_version: int
    purse: str | None = None


class Ok(BaseReply, frozen=True, tag="ok"):
    """Done. After `rebuy` it has the new balance."""

    balance: int | None = None
    balance_version: int | None = None
    purse: str | None = None


class Error(BaseReply, frozen=True, tag="error"):
    """The request changed nothing. `stale_bet` has the current `rev` and `stakes`.

    `bad_token` has `recoverable` if the login had a `player_id`: whether the house has that player.
    A refused order has a `reason`, which is finer than its code.
    """

    code: str
    message: str
    rev: int | None = None
    stakes: Stakes | None = None
    recoverable: bool | None = None
    reason: str | None = None


class Time(BaseReply, frozen=True, tag="time"):
    """The store's clock, in Unix milliseconds. `store_down` says that the server has lost Redis."""

    now: int
    store_down: bool = False


class LobbyTable(Struct, frozen=True):
    table: str
    rules: Rules
    phase: Phase
    closes_at: int | None
    hand: int
    players: int
    spectators: int
    counts: Counts
    big_road: tuple[Cell, ...]
    title: str | None = None
    good: tuple[str, ...] = ()
    squeezes: bool = False


class Lobby(BaseReply, frozen=True, tag="lobby"):
    """One page of the `total` public tables, in the config's order.

    `player_tables` says that a player may start a table.
    """

    tables: tuple[LobbyTable, ...]
    total: int
    player_tables: bool = False


class History(BaseReply, Published, frozen=True, tag="history"):
    """One page of events. `cursor` asks for the next page, and is null at the end.

    With `own`, `settled` has the asker's settlement of each round here that they bet on.
    """

    table: str
    events: tuple[HistoryEvent, ...]
    cursor: str | None
    settled: tuple[Settled, ...] | None = None
    title: str | None = None


class PastShoe(Struct, frozen=True, omit_defaults=True):
    """The roads as they were when cleared. With a shuffle per hand, `shoe` is the last one."""

    shoe: int
    ended_at: int
    first_round: int
    last_round: int
    counts: Counts
    roads: Roads
    shoe_ordinal: int | None = None


class Shoes(BaseReply, frozen=True, tag="shoes"):
    """Finished shoes. Pass the last one's `shoe` as `before` for older ones."""

    table: str
    shoes: tuple[PastShoe, ...]


class BetRecord(Struct, frozen=True, omit_defaults=True):
    """A bet as the store saw it. `refused` is the error code, or null if it was accepted.

    With `bad_stake`, `closed_spot` names a side bet in it that had closed for the shoe.
    """

    at: int
    rev: int
    stakes: Stakes
    balance: int
    refused: str | None
    closed_spot: str | None = None


class RoundRecord(BaseReply, frozen=True, tag="round"):
    """A round's permanent record. `outcome` is null while the round is in play.

    `link` is the chain's link before the hand, as published earlier. `bets` (oldest first) and
    `settled` are the asking player's own.
    """

    table: str
    round: int
    outcome: Result | RoundVoid | None
    shoe_started: ShoeStarted
    shoe_ended: ShoeEnded | None
    link: str
    bets: tuple[BetRecord, ...]
    settled: Settled | None
    title: str | None = None


class Odds(BaseReply, frozen=True, tag="odds"):
    """Each spot's odds from a `fresh` shoe, and `live` for the hand that starts at `position`.

    `live` is null at a scripted table.
    """

    table: str
    shoe: int
    position: int
    fresh: dict[str, SpotOdds]
    live: dict[str, SpotOdds] | None


class PlayedHand(Struct, frozen=True):
    at: int
    settled: Settled


class Results(BaseReply, frozen=True, tag="results"):
    """Your totals in a table's present game, and one page of the rounds that you bet on.

    `hands` and `best_win` are null if you began before totals were kept: count `played` instead.
    `next_round` is the `round` of the next page, and null at the end. There, `archived` says that
    earlier rounds have no record here any more.
    """

    table: str
    net: int
    hands: int | None
    best_win: int | None
    played: tuple[PlayedHand, ...]
    next_round: int | None
    archived: bool


class StandingsRow(Struct, frozen=True, omit_defaults=True):
    player_id: str
    name: str
    bot: bool
    rank: int
    net: int
    chips: int | None = None


class Standings(BaseReply, frozen=True, tag="standings"):
    """One page of the `total` rows, best first. Equal results share a rank."""

    table: str
    total: int
    rows: tuple[StandingsRow, ...]


class EntrantRecord(Entrant, frozen=True):
    """`by_hand` has their chips after each hand."""

    by_hand: tuple[int, ...]


class ContestResult(BaseReply, frozen=True, tag="contest_result"):
    """One page of a contest's `total` entrants, best first. A long contest has shorter pages.

    `rounds` has each hand's round, and `previous` is the number of the contest before this one.
    """

    table: str
    title: str
    contest: Contest
    previous: int | None
    rounds: tuple[int, ...]
    total: int
    rows: tuple[EntrantRecord, ...]


class TableChoices(Struct, frozen=True):
    """The `settings` that an owner may choose."""

    rules: str
    min_bet: int
    max_bet: int
    starting_balance: int
    betting_seconds: float
    card_seconds: float
    result_seconds: float
    dealer: str
    abandon_seconds: float
    squeeze: bool = False
    chat: bool = True


class RuleSetOption(Struct, frozen=True):
    rules: Rules
    odds: dict[str, SpotOdds]


class TableOptions(BaseReply, frozen=True, tag="table_options"):
    """The `settings` of a new table that names none, and the rule sets with their house edges."""

    settings: TableChoices
    rule_sets: tuple[RuleSetOption, ...]


class TableCreated(BaseReply, frozen=True, tag="table_created"):
    """The table is ready to be joined. Guests need `invite` the first time."""

    table: str
    invite: str


class Guest(Struct, frozen=True):
    """`chips` includes their stakes, and is null until they have sat down in this game."""

    player_id: str
    name: str
    bot: bool
    present: bool
    banned: bool
    knocking: bool
    chips: int | None
    net: int
    rebuys: int


class TableDetails(BaseReply, frozen=True, tag="table_details"):
    """A table as its owner sees it. `people` are some of `total`: first any who knock or are here.

    `settings`, `paused` and `closed` are as last ordered, and may be waiting for the round's end.
    `contest_ordered` holds from the order for a contest until its end.
    """

    table: str
    title: str
    owner: str | None
    invite: str | None
    settings: TableChoices
    locked: bool
    paused: bool
    closed: bool
    bots: int
    total: int
    people: tuple[Guest, ...]
    contest_ordered: bool = False


class MyTable(Struct, frozen=True):
    """`at` is when you last sat there. A `closed` table still has its history."""

    table: str
    title: str
    owned: bool
    closed: bool
    players: int
    at: int


class MyTables(BaseReply, frozen=True, tag="my_tables"):
    """The latest first."""

    tables: tuple[MyTable, ...]


class TvCode(BaseReply, frozen=True, tag="tv_code"):
    """A TV opens `/tv/CODE` before `expires_at`."""

    code: str
    expires_at: int


class TvPass(BaseReply, frozen=True, tag="tv_pass"):
    """`invite` lets a TV watch, even after the table's invite code has changed."""

    table: str
    invite: str


class Invite(BaseReply, frozen=True, tag="invite"):
    """The table's invite code, or null if it has none or only the config knows it."""

    table: str
    invite: str | None


Reply = (
    Welcome
    | DeviceLink
    | Results
    | Snapshot
    | BetOk
    | Ok
    | Error
    | Time
    | Lobby
    | History
    | Shoes
    | RoundRecord
    | Odds
    | Standings
    | ContestResult
    | TableOptions
    | TableCreated
    | TableDetails
    | MyTables
    | TvCode
    | TvPass
    | Invite
)
