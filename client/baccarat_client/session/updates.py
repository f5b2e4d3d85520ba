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
class TableLost:
    """The table was closed, or would not have the client back after a reconnection."""

    table: str
    error: BaccaratError


@dataclass(frozen=True, slots=True)
class Undone:
    """The store went back in time, so the player's bets on these rounds no longer count."""

    table: str
    rounds: tuple[int, ...]


Update = ServerMessage | ConnectionState | Verified | ProofFailed | TableLost | Undone
