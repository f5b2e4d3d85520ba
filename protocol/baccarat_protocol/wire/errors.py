"""Error codes, close codes, and the exception that carries a refusal."""

from enum import IntEnum
from typing import Literal

from baccarat_protocol.errors import BaccaratError

ErrorCode = Literal[
    "bad_message",
    "not_logged_in",
    "not_joined",
    "bad_token",
    "bad_invite",
    "no_such_table",
    "no_such_round",
    "betting_closed",
    "bad_stake",
    "insufficient_funds",
    "balance_ceiling",
    "stale_bet",
    "not_broke",
    "out_of_turn",
    "bad_card",
    "too_many_tables",
    "not_owner",
    "banned",
    "table_locked",
    "bad_settings",
    "no_such_player",
    "not_allowed",
    "contest_running",
    "no_such_contest",
    "rate_limited",
    "unavailable",
]


class Closing(IntEnum):
    """Why the server closes a websocket. Reconnect after any but KICKED and REPLACED."""

    FLOODING = 1008
    INTERNAL_ERROR = 1011
    RESTARTING = 1012
    KICKED = 4001
    REPLACED = 4002


class Refused(BaccaratError):
    """A request was refused, and changed nothing. `reason` tells one code's causes apart."""

    def __init__(self, code: ErrorCode | str, message: str, reason: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
