"""What a client raises, besides `Refused` and `ProofError`. All are `BaccaratError`s."""

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.errors import Closing, Refused
from baccarat_protocol.wire.replies import Error

PASSING_REFUSALS = ("unavailable", "rate_limited")


class ConnectionFailed(BaccaratError):
    """The first connection failed, or the server stayed away longer than `give_up_after`."""


class Kicked(BaccaratError):
    """The operator withdrew this token, so the client does not reconnect."""


class Replaced(BaccaratError):
    """A newer connection of this player took this one's place, so the client does not reconnect."""


class Closed(BaccaratError):
    """The client is not open, or is no longer at this table."""


class FellBehind(BaccaratError):
    """The reader of `updates()` let its backlog fill up."""


class UnreadableReply(BaccaratError):
    """The server's answer is not one that this version of the protocol has."""


class TooLate(Refused):
    """The round no longer takes bets."""


class BadToken(Refused):
    """No player has the token.

    If the login had a `player_id`, `recoverable` is whether the host can make that player a link.
    """

    def __init__(self, message: str, recoverable: bool | None) -> None:
        super().__init__("bad_token", message)
        self.recoverable = recoverable


def refusal(error: Error) -> Refused:
    if error.code == "bad_token":
        return BadToken(error.message, error.recoverable)
    return (TooLate if error.code == "betting_closed" else Refused)(error.code, error.message)


def closing(code: int | None, reason: str = "") -> BaccaratError:
    """What the end of a websocket means, given its close frame if it had one."""
    if code == Closing.KICKED:
        return Kicked("the operator removed you, or gave your player a new link")
    if code == Closing.REPLACED:
        return Replaced("your player is open in too many places, so this one, the oldest, closed")
    return ConnectionFailed(f"the connection was lost: {reason}".removesuffix(": "))


def is_passing(error: BaccaratError) -> bool:
    """Whether the same thing may work a little later."""
    if isinstance(error, Refused):
        return error.code in PASSING_REFUSALS
    return isinstance(error, ConnectionFailed)
