"""What a client sends."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from baccarat_protocol.game.hand import Side
from baccarat_protocol.wire.bounds import MAX_BOTS

MAX_REV = 2**31 - 1
MAX_HISTORY_PAGE = 500
MAX_OWN_HISTORY_PAGE = 100
MAX_LOBBY_PAGE = 100
MAX_SHOES_PAGE = 10
MAX_RESULTS_PAGE = 100
MAX_STANDINGS_PAGE = 100

RequestId = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
# Browsers and Lua both hold numbers as doubles.
Number = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Stakes = dict[str, int]
Emote = Literal["clap", "cheer", "fire", "laugh", "wow", "cry", "luck", "monkey"]
# A card's place in its hand.
Slot = Annotated[int, Meta(ge=0, le=2)]
# Any text that the sender has not used before. A request with the same one is taken for a repeat.
Key = Annotated[str, Meta(min_length=1, max_length=64)]


class BaseRequest(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    id: RequestId | None = None


class Login(BaseRequest, frozen=True, tag="login"):
    """Become a new player with `name`, or come back with `token`. Reply: `welcome`.

    `player_id` says whose the token was, so that a `bad_token` can say if they are recoverable.
    The `code` of a `device_link` stands in for a token.
    """

    name: str | None = None
    token: str | None = None
    bot: bool = False
    player_id: str | None = None
    code: str | None = None


class Rename(BaseRequest, frozen=True, tag="rename"):
    """Take a new name. Reply: `ok`, after the notice `renamed`."""

    name: str


class LinkDevice(BaseRequest, frozen=True, tag="link_device"):
    """Make a short-lived link that opens `page` as you on another device. Reply: `device_link`.

    `token` is your own, which the server does not keep.
    """

    token: str
    page: Annotated[str, Meta(pattern=r'^https?://[!"$-~]+$(?!\n)', max_length=2000)]


class Join(BaseRequest, frozen=True, tag="join"):
    """Sit at a table after `login`, or else watch it. Reply: `snapshot`.

    With `can_cut`, a player who is not a bot takes a turn to cut the shoe. With `odds`, the
    table's `odds` come unasked after each hand and each shuffle.
    With `can_squeeze`, a player who is not a bot may be given cards to squeeze.
    """

    table: str
    invite: str | None = None
    can_cut: bool = False
    odds: bool = False
    can_squeeze: bool = False


class Leave(BaseRequest, frozen=True, tag="leave"):
    """Stop receiving a table's events. Accepted stakes stand. Reply: `ok`."""

    table: str


class Bet(BaseRequest, frozen=True, tag="bet", gc=False):
    """State the whole position for a round, in cents by spot. Reply: `bet_ok`."""

    table: str
    round: Number
    rev: Annotated[int, Meta(ge=1, le=MAX_REV)]
    stakes: Stakes


class Ready(BaseRequest, frozen=True, tag="ready"):
    """Press Deal. Reply: `ok`."""

    table: str
    round: Number


class Cut(BaseRequest, frozen=True, tag="cut"):
    """Answer your `cut_wanted` with 32 random bytes. Reply: `ok`."""

    table: str
    shoe: Number
    entropy: Annotated[str, Meta(pattern=r"^[0-9a-fA-F]{64}$(?!\n)")]


class TurnCard(BaseRequest, frozen=True, tag="turn_card"):
    """Turn over the card that you are squeezing. Reply: `ok`."""

    table: str
    round: Number
    side: Side
    slot: Slot


class Fold(Struct, frozen=True):
    """How far a card's edge is pulled back over it, rightwards and downwards.

    The unit is a hundredth of the card's width.
    """

    dx: Annotated[int, Meta(ge=-300, le=300)]
    dy: Annotated[int, Meta(ge=-300, le=300)]


class Peel(BaseRequest, frozen=True, tag="peel"):
    """Show the table how you are bending the card that you are squeezing. Reply: `ok`."""

    table: str
    round: Number
    side: Side
    slot: Slot
    fold: Fold


class React(BaseRequest, frozen=True, tag="react"):
    """Send the table a reaction. Reply: `ok`."""

    table: str
    emote: Emote


class Say(BaseRequest, frozen=True, tag="say"):
    """Send the table a line of chat. Reply: `ok`."""

    table: str
    text: str


class Rebuy(BaseRequest, frozen=True, tag="rebuy"):
    """Go back to the starting balance when broke. A `table` with its own chips refills that."""

    table: str | None = None


class GetTime(BaseRequest, frozen=True, tag="get_time"):
    """Read the store's clock. Reply: `time`."""


class GetLobby(BaseRequest, frozen=True, tag="get_lobby"):
    """List the public tables. Reply: `lobby`."""

    offset: Count = 0
    limit: Annotated[int, Meta(ge=1, le=MAX_LOBBY_PAGE)] = MAX_LOBBY_PAGE


class WatchLobby(BaseRequest, frozen=True, tag="watch_lobby"):
    """Be sent `lobby_news` from now on, or no longer. Reply: `ok`, after the first of it."""

    on: bool = True


class GetHistory(BaseRequest, frozen=True, tag="get_history"):
    """Page through a table's history, from one end, a `round` or a `cursor`. Reply: `history`.

    `own`, after `login`, adds your settlements, and allows a `limit` of up to 100.
    """

    table: str
    cursor: Annotated[str, Meta(pattern=r"^[0-9]{1,16}-[0-9]{1,16}$(?!\n)")] | None = None
    round: Count | None = None
    backwards: bool = False
    limit: Annotated[int, Meta(ge=1, le=MAX_HISTORY_PAGE)] = 100
    invite: str | None = None
    own: bool = False


class GetShoes(BaseRequest, frozen=True, tag="get_shoes"):
    """List finished shoes with their roads, newest first. Reply: `shoes`."""

    table: str
    before: Count | None = None
    limit: Annotated[int, Meta(ge=1, le=MAX_SHOES_PAGE)] = 5
    invite: str | None = None


class GetRound(BaseRequest, frozen=True, tag="get_round"):
    """Read one round's record, with your own bets after `login`. Reply: `round`."""

    table: str
    round: Count
    invite: str | None = None


class GetOdds(BaseRequest, frozen=True, tag="get_odds"):
    """Ask for the exact odds of the next hand, from the cards seen so far. Reply: `odds`."""

    table: str
    invite: str | None = None


class GetResults(BaseRequest, frozen=True, tag="get_results"):
    """Read your own results at a table, newest first, from `round` back. Reply: `results`."""

    table: str
    round: Count | None = None
    limit: Annotated[int, Meta(ge=1, le=MAX_RESULTS_PAGE)] = MAX_RESULTS_PAGE
    invite: str | None = None


class GetStandings(BaseRequest, frozen=True, tag="get_standings"):
    """Page through a table's standings, best first. Reply: `standings`."""

    table: str
    offset: Count = 0
    limit: Annotated[int, Meta(ge=1, le=MAX_STANDINGS_PAGE)] = MAX_STANDINGS_PAGE
    invite: str | None = None


class GetTableOptions(BaseRequest, frozen=True, tag="get_table_options"):
    """Ask what a new table may have. Reply: `table_options`."""


class CreateTable(BaseRequest, frozen=True, tag="create_table"):
    """Start a private table with its own chips, and own it. Reply: `table_created`."""

    title: str
    settings: dict[str, Any] | None = None
    key: Key | None = None


class UpdateTable(BaseRequest, frozen=True, tag="update_table"):
    """The owner changes whatever is given. `owner` and `dealer_id` name guests. Reply: `ok`."""

    table: str
    title: str | None = None
    settings: dict[str, Any] | None = None
    locked: bool | None = None
    paused: bool | None = None
    closed: bool | None = None
    bots: Annotated[int, Meta(ge=0, le=MAX_BOTS)] | None = None
    owner: str | None = None
    new_invite: bool = False
    drop_tvs: bool = False
    key: Key | None = None
    dealer_id: str | None = None


class Grant(BaseRequest, frozen=True, tag="grant"):
    """The owner adds chips to a purse, or with a negative amount takes them back. Reply: `ok`."""

    table: str
    player_id: str
    amount: Number
    key: Key | None = None


class Ban(BaseRequest, frozen=True, tag="ban"):
    """The owner removes a player from the table. Reply: `ok`."""

    table: str
    player_id: str


class Knock(BaseRequest, frozen=True, tag="knock"):
    """Ask the owner of a locked table to be let in. Reply: `ok`, and later `knock_answered`."""

    table: str
    invite: str | None = None


class Admit(BaseRequest, frozen=True, tag="admit"):
    """The owner lets in a player who knocked or was removed, or else declines. Reply: `ok`."""

    table: str
    player_id: str
    allow: bool = True


class NewGame(BaseRequest, frozen=True, tag="new_game"):
    """The owner gives everyone the starting chips, and empties the standings. Reply: `ok`."""

    table: str
    key: Key | None = None


class StartContest(BaseRequest, frozen=True, tag="start_contest"):
    """The owner starts a new game of `hands` hands, with `chips` for each. Reply: `ok`."""

    table: str
    hands: Number
    chips: Number
    hidden_hands: Number | None = None
    key: Key | None = None


class EndContest(BaseRequest, frozen=True, tag="end_contest"):
    """The owner ends the contest as it stands, or abandons it with no winner. Reply: `ok`."""

    table: str
    abandon: bool = False
    key: Key | None = None


class AddEntrant(BaseRequest, frozen=True, tag="add_entrant"):
    """The owner lets a later arrival into the contest, with the starting chips. Reply: `ok`."""

    table: str
    player_id: str


class GetContest(BaseRequest, frozen=True, tag="get_contest"):
    """Page through the entrants of a `contest`, or else the latest. Reply: `contest_result`."""

    table: str
    contest: Count | None = None
    offset: Count = 0
    limit: Annotated[int, Meta(ge=1, le=MAX_STANDINGS_PAGE)] = MAX_STANDINGS_PAGE
    invite: str | None = None


class OpenBetting(BaseRequest, frozen=True, tag="open_betting"):
    """The person who deals opens the next round, with the table's countdown. Reply: `ok`."""

    table: str
    key: Key | None = None


class CloseBetting(BaseRequest, frozen=True, tag="close_betting"):
    """The person who deals closes the betting early. Reply: `ok`."""

    table: str
    round: Number
    key: Key | None = None


class EnterCard(BaseRequest, frozen=True, tag="enter_card"):
    """The hand's card number `index`, from 0, in dealing order. Reply: `ok`.

    Another card at an earlier index corrects it, and withdraws those after it.
    """

    table: str
    round: Number
    index: Number
    card: str
    key: Key | None = None


class ConfirmHand(BaseRequest, frozen=True, tag="confirm_hand"):
    """The cards entered are right: give the `result`, and settle. Reply: `ok`."""

    table: str
    round: Number
    key: Key | None = None


class VoidHand(BaseRequest, frozen=True, tag="void_hand"):
    """A misdeal: give `round_void`, and refund. Reply: `ok`."""

    table: str
    round: Number
    key: Key | None = None


class NewShoe(BaseRequest, frozen=True, tag="new_shoe"):
    """End the real shoe and clear the roads. `burn` is the card shown, if any. Reply: `ok`."""

    table: str
    burn: str | None = None
    key: Key | None = None


class GetTable(BaseRequest, frozen=True, tag="get_table"):
    """The owner reads the table's settings and people. Reply: `table_details`."""

    table: str


class GetMyTables(BaseRequest, frozen=True, tag="get_my_tables"):
    """List the private tables that you own or have sat at. Reply: `my_tables`."""


class CreateTvCode(BaseRequest, frozen=True, tag="create_tv_code"):
    """The owner asks for a short code that a TV can use for a few minutes. Reply: `tv_code`."""

    table: str


class OpenTv(BaseRequest, frozen=True, tag="open_tv"):
    """Exchange a TV code for a lasting pass to watch its table. Reply: `tv_pass`."""

    code: str


class GetInvite(BaseRequest, frozen=True, tag="get_invite"):
    """The owner, or a TV with its pass as `invite`, reads the invite code. Reply: `invite`.

    Anyone else is only told back the `invite` that they sent, if it is still the right one.
    """

    table: str
    invite: str | None = None


# Requests that change nothing.
Query = (
    GetLobby
    | WatchLobby
    | GetHistory
    | GetShoes
    | GetRound
    | GetOdds
    | GetResults
    | GetStandings
    | GetContest
    | GetTable
    | GetMyTables
    | GetTableOptions
    | GetInvite
)
# Company, which is never stored.
Remark = Peel | React | Say
# What an owner may do to their table, and the operator to any.
TableOrder = UpdateTable | Grant | Ban | Admit | NewGame | StartContest | EndContest | AddEntrant
DealingRequest = OpenBetting | CloseBetting | EnterCard | ConfirmHand | VoidHand | NewShoe
OwnerRequest = CreateTable | TableOrder | CreateTvCode | DealingRequest
# Requests that change something, other than a bet or a remark.
Action = (
    Login
    | Rename
    | LinkDevice
    | Join
    | Leave
    | Ready
    | Cut
    | TurnCard
    | Rebuy
    | Knock
    | OpenTv
    | OwnerRequest
)
Request = Action | Bet | Remark | GetTime | Query
