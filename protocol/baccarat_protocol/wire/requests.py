"""What a client sends."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_REV = 2**31 - 1
MAX_HISTORY_PAGE = 500
MAX_OWN_HISTORY_PAGE = 100
MAX_LOBBY_PAGE = 100
MAX_SHOES_PAGE = 10
MAX_RESULTS_PAGE = 100

RequestId = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
# Browsers and Lua both hold numbers as doubles.
Number = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Stakes = dict[str, int]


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
    """Sit at a table after `login`, or else watch it. Reply: `snapshot`."""

    table: str
    invite: str | None = None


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


class Rebuy(BaseRequest, frozen=True, tag="rebuy"):
    """Go back to the starting balance when broke. A scripted `table` refills its own purse."""

    table: str | None = None


class GetTime(BaseRequest, frozen=True, tag="get_time"):
    """Read the store's clock. Reply: `time`."""


class GetLobby(BaseRequest, frozen=True, tag="get_lobby"):
    """List the public tables. Reply: `lobby`."""

    offset: Count = 0
    limit: Annotated[int, Meta(ge=1, le=MAX_LOBBY_PAGE)] = MAX_LOBBY_PAGE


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


Request = (
    Login
    | Rename
    | LinkDevice
    | Join
    | Leave
    | Bet
    | Ready
    | Rebuy
    | GetTime
    | GetLobby
    | GetHistory
    | GetShoes
    | GetRound
    | GetOdds
    | GetResults
)
