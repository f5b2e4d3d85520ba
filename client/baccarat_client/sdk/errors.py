"""What the SDK raises, besides `Refused` and `ProofError`. All are `BaccaratError`s."""

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.replies import Error


class ConnectionFailed(BaccaratError):
    """The first connection failed, or the server stayed away longer than `give_up_after`."""


class Kicked(BaccaratError):
    """The host withdrew this token, so the client does not reconnect."""


class Closed(BaccaratError):
    """The client is not open, or is no longer at this table."""


class FellBehind(BaccaratError):
    """The reader of `updates()` let its backlog fill up."""


class UnreadableReply(BaccaratError):
    """The server's answer is not one that this version of the protocol has."""


class TooLate(Refused):
    """The round no longer takes bets."""


def refusal(error: Error) -> Refused:
    return (TooLate if error.code == "betting_closed" else Refused)(error.code, error.message)
