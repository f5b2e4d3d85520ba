"""Messages without `seq` that the server sends unasked.

A `balance` with a `purse` is in that table's own chips, and has its own
`balance_version`. Without one it is the player's real balance.
"""

from msgspec import Struct

from baccarat_protocol.game.hand import Side
from baccarat_protocol.game.payouts import Payout
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.requests import Fold, Stakes


class BaseNotice(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class Settled(BaseNotice, frozen=True, tag="settled", gc=False):
    """What came back from a player's stakes. `net` is their profit at this table so far."""

    table: str
    round: int
    stakes: Stakes
    returned: int
    payouts: tuple[Payout, ...]
    balance: int
    balance_version: int
    net: int
    void: bool = False
    purse: str | None = None


class Position(BaseNotice, frozen=True, tag="position"):
    """A bet of this player's was accepted on another connection."""

    table: str
    round: int
    rev: int
    stakes: Stakes
    balance: int
    balance_version: int
    purse: str | None = None


class DealPressed(BaseNotice, frozen=True, tag="deal_pressed"):
    """This player pressed Deal on another connection."""

    table: str
    round: int


class Balance(BaseNotice, frozen=True, tag="balance"):
    """The balance changed elsewhere: at another table, by a rebuy or by a grant.

    A grant has the `reason` "grant", and its `amount`.
    """

    balance: int
    balance_version: int
    purse: str | None = None
    reason: str | None = None
    amount: int | None = None


class Renamed(BaseNotice, frozen=True, tag="renamed"):
    """This player has a new name, by their own request or the host's."""

    name: str


class RailPlayer(Struct, frozen=True):
    player_id: str
    name: str
    bot: bool
    stakes: Stakes
    ready: bool


class Standing(Struct, frozen=True):
    player_id: str
    name: str
    bot: bool
    net: int


class Pool(BaseNotice, frozen=True, tag="pool"):
    """Who is at a table and what is staked. It is throttled, and only the latest matters.

    `totals` and `bettors` are by spot and count everyone. `rail` shows a bounded number of
    players, largest stakes first. `waiting_for` names a few who have not pressed Deal, and
    `waiting_for_ids` has their ids in the same order. While it is `hidden`, in a contest's last
    hands, it has no stakes and nobody is ready.
    """

    table: str
    round: int
    totals: Stakes
    bettors: dict[str, int]
    players: int
    spectators: int
    ready: int
    waiting_for: tuple[str, ...]
    rail: tuple[RailPlayer, ...]
    standings: tuple[Standing, ...]
    waiting_for_ids: tuple[str, ...] = ()
    hidden: bool = False

    @property
    def names(self) -> dict[str, str]:
        """Everyone that it names, by id."""
        listed: tuple[RailPlayer | Standing, ...] = (*self.rail, *self.standings)
        awaited = dict(zip(self.waiting_for_ids, self.waiting_for, strict=False))
        return awaited | {each.player_id: each.name for each in listed}


class Entrant(Struct, frozen=True):
    """`chips` includes any stakes that are out."""

    player_id: str
    name: str
    bot: bool
    rank: int
    chips: int


class Leaderboard(BaseNotice, frozen=True, tag="leaderboard"):
    """The first few of a contest's `entrants`, after `played` hands."""

    table: str
    contest: int
    played: int
    entrants: int
    leaders: tuple[Entrant, ...]


class Place(BaseNotice, frozen=True, tag="place"):
    """An entrant's own place after `played` hands, which `shared_with` others have too.

    They are `behind` the next better place by so many cents, and `ahead` of the next worse, where
    there is one. An entrant who cannot cover the minimum is `out`.
    """

    table: str
    contest: int
    played: int
    rank: int
    chips: int
    shared_with: int
    behind: int | None
    ahead: int | None
    out: bool


class Announcement(BaseNotice, frozen=True, tag="announcement"):
    """The owner or the operator changed the table.

    `title`, `owner`, `locked`, `chat` and `squeezes` are as they now are.

    `what` is `title`, `settings`, `locked`, `unlocked`, `paused`, `resumed`, `closing`, `reopened`,
    `invite`, `tvs`, `new_game`, `contest`, `standings`, `bots` (with their number as `amount`), or
    with a player, `entrant`, `owner`, `dealer`, `grant` (with its `amount`), `banned` or
    `admitted`. `dealer_id` is whoever now deals real cards in the owner's place. `chat_on` and
    `chat_off` take effect at once.
    """

    table: str
    what: str
    title: str
    owner: str | None
    locked: bool
    player_id: str | None = None
    name: str | None = None
    amount: int | None = None
    dealer_id: str | None = None
    chat: bool = False
    squeezes: bool = False


class Removed(BaseNotice, frozen=True, tag="removed"):
    """This connection has left the table. `reason` is `banned`, or `invite` if that changed."""

    table: str
    reason: str


class Knocked(BaseNotice, frozen=True, tag="knocked"):
    """To the owner: this player asks to be let in."""

    table: str
    player_id: str
    name: str


class KnockAnswered(BaseNotice, frozen=True, tag="knock_answered"):
    """To a player who knocked or was removed. If `allowed`, they may join."""

    table: str
    allowed: bool


class LobbyTile(Struct, frozen=True, omit_defaults=True):
    """What has changed at a public table, or all of it if it is new to the reader.

    `rules` is a place in the message's `rules`. `road` is the end of the big road: a string for
    each column, from the top down, of B, P, T or a space, in lower case where ties followed.
    `streak` is the mark of its newest cell, and `wins` counts Player's, Banker's and ties.
    """

    table: str
    title: str | None = None
    rules: int | None = None
    phase: str | None = None
    hand: int | None = None
    players: int | None = None
    spectators: int | None = None
    wins: tuple[int, ...] | None = None
    road: tuple[str, ...] | None = None
    streak: str | None = None
    good: tuple[str, ...] | None = None
    squeezes: bool | None = None


class LobbyNews(BaseNotice, frozen=True, tag="lobby_news"):
    """Changes to the lobby. `order` names all its tables, at first and whenever they change.

    With `order` comes `player_tables`, if a player may start a table.
    """

    tables: tuple[LobbyTile, ...]
    rules: tuple[Rules, ...] = ()
    order: tuple[str, ...] | None = None
    player_tables: bool = False


class Reaction(Struct, frozen=True):
    player_id: str
    name: str
    emote: str


class ChatLine(Struct, frozen=True, omit_defaults=True):
    player_id: str
    name: str
    text: str
    bot: bool = False


class Talk(BaseNotice, frozen=True, tag="talk"):
    """The latest reactions and chat. `crowd` counts, by emote, the reactions that did not fit."""

    table: str
    reactions: tuple[Reaction, ...] = ()
    crowd: dict[str, int] = {}
    lines: tuple[ChatLine, ...] = ()


class Peeled(BaseNotice, frozen=True, tag="peeled"):
    """How the card that is being squeezed is bent. Only the latest matters."""

    table: str
    round: int
    side: Side
    slot: int
    fold: Fold


Notice = (
    Settled
    | LobbyNews
    | Position
    | DealPressed
    | Balance
    | Renamed
    | Pool
    | Leaderboard
    | Place
    | Announcement
    | Removed
    | Knocked
    | KnockAnswered
    | Talk
    | Peeled
)
