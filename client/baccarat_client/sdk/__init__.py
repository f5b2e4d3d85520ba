"""An async, typed client of the table. docs/bots.md is its manual."""

from baccarat_client.sdk.address import Address
from baccarat_client.sdk.client import Client
from baccarat_client.sdk.errors import (
    Closed,
    ConnectionFailed,
    FellBehind,
    Kicked,
    TooLate,
    UnreadableReply,
)
from baccarat_client.sdk.round import Round
from baccarat_client.sdk.table import Table
from baccarat_client.sdk.tokens import Tokens
from baccarat_client.sdk.updates import ConnectionState, ProofFailed, TableLost, Update, Verified
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game.money import DOLLAR, dollars
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.proofs import ProofError

__all__ = [
    "DOLLAR",
    "Address",
    "BaccaratError",
    "Client",
    "Closed",
    "ConnectionFailed",
    "ConnectionState",
    "FellBehind",
    "Kicked",
    "ProofError",
    "ProofFailed",
    "Refused",
    "Round",
    "Table",
    "TableLost",
    "Tokens",
    "TooLate",
    "UnreadableReply",
    "Update",
    "Verified",
    "dollars",
]
