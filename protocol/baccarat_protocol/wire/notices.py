"""Messages without `seq` that the server sends unasked.

A `balance` with a `purse` is in that table's own chips, and has its own
`balance_version`. Without one it is the player's real balance.
"""

from msgspec import Struct

from baccarat_protocol.game.payouts import Payout
from baccarat_protocol.wire.requests import Stakes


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
    `waiting_for_ids` has their ids in the same order.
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

    @property
    def names(self) -> dict[str, str]:
        """Everyone that it names, by id."""
        listed: tuple[RailPlayer | Standing, ...] = (*self.rail, *self.standings)
        awaited = dict(zip(self.waiting_for_ids, self.waiting_for, strict=False))
        return awaited | {each.player_id: each.name for each in listed}


class Announcement(BaseNotice, frozen=True, tag="announcement"):
    """The owner or the operator changed the table. `title`, `owner` and `locked` are as now.

    `what` is `title`, `settings`, `locked`, `unlocked`, `paused`, `resumed`, `closing`, `reopened`,
    `invite`, `new_game`, `standings`, `bots` (with their number as `amount`), or with a player,
    `owner`, `grant` (with its `amount`), `banned` or `admitted`.
    """

    table: str
    what: str
    title: str
    owner: str | None
    locked: bool
    player_id: str | None = None
    name: str | None = None
    amount: int | None = None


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


Notice = (
    Settled
    | Position
    | DealPressed
    | Balance
    | Renamed
    | Pool
    | Announcement
    | Removed
    | Knocked
    | KnockAnswered
)
