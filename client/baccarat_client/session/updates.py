"""What a user interface follows: every message, the connection's state, and each proof."""

from dataclasses import dataclass
from typing import Literal

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.codecs import ServerMessage
from baccarat_protocol.wire.proofs import ProofError


@dataclass(frozen=True, slots=True)
class ConnectionState:
    """`online` means logged in and back at every table. `retry_in` is in seconds."""

    status: Literal["connecting", "online", "reconnecting", "closed"]
    reason: str | None = None
    retry_in: float | None = None


@dataclass(frozen=True, slots=True)
class Verified:
    """This round's cards are the ones that the link pinned before it had fixed."""

    table: str
    round: int


@dataclass(frozen=True, slots=True)
class ProofFailed:
    """The table broke its commitment. The SDK takes no more bets there."""

    table: str
    error: ProofError


@dataclass(frozen=True, slots=True)
class RealCards:
    """From now on a person enters this table's cards, so none of its hands is `Verified`."""

    table: str

    def __str__(self) -> str:
        return "A person enters the cards at this table, so its hands cannot be proved."


@dataclass(frozen=True, slots=True)
class TableLost:
    """The table was closed, or would not have the client back after a reconnection."""

    table: str
    error: BaccaratError


@dataclass(frozen=True, slots=True)
class Undone:
    """The store went back in time, so the player's bets on these rounds no longer count."""

    table: str
    rounds: tuple[int, ...]


CutFate = Literal["uncut", "other_cut", "unplayed", "unseen"]

_CUT_FATES: dict[CutFate, str] = {
    "uncut": "Your cut was not used: the shoe started uncut, so the server alone chose its seed.",
    "other_cut": (
        "Your cut was not used: the shoe was cut in your name, but not from here. "
        "Unless you are at this table on another device, do not trust it."
    ),
    "unplayed": "Your cut was not used: the shoe was ended before its first hand.",
    "unseen": "Your cut may not have been used: the table moved on without showing that shoe.",
}


@dataclass(frozen=True, slots=True)
class CutNotUsed:
    """The player was asked to cut this shoe, and did not see it dealt from their cut.

    A slow line does that too, so unlike a failed proof it stops nothing.
    """

    table: str
    shoe: int
    fate: CutFate

    def __str__(self) -> str:
        return _CUT_FATES[self.fate]


Update = (
    ServerMessage
    | ConnectionState
    | Verified
    | ProofFailed
    | TableLost
    | Undone
    | CutNotUsed
    | RealCards
)
