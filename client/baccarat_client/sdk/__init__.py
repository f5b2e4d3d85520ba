"""An async, typed client of the table. docs/bots.md is its manual."""

from baccarat_client.sdk.address import Address
from baccarat_client.sdk.client import Client
from baccarat_client.sdk.dealing import Dealing
from baccarat_client.sdk.owner import OwnedTable
from baccarat_client.sdk.table import Round, Table
from baccarat_client.sdk.tokens import Tokens
from baccarat_client.session.errors import (
    BadToken,
    Closed,
    ConnectionFailed,
    FellBehind,
    Kicked,
    Replaced,
    TooLate,
    UnreadableReply,
)
from baccarat_client.session.updates import (
    ConnectionState,
    CutNotUsed,
    ProofFailed,
    RealCards,
    TableLost,
    Undone,
    Update,
    Verified,
)
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game.money import DOLLAR, dollars
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.proofs import ProofError
from baccarat_protocol.wire.requests import Fold

__all__ = [
    "DOLLAR",
    "Address",
    "BaccaratError",
    "BadToken",
    "Client",
    "Closed",
    "ConnectionFailed",
    "ConnectionState",
    "CutNotUsed",
    "Dealing",
    "FellBehind",
    "Fold",
    "Kicked",
    "OwnedTable",
    "ProofError",
    "ProofFailed",
    "RealCards",
    "Refused",
    "Replaced",
    "Round",
    "Table",
    "TableLost",
    "Tokens",
    "TooLate",
    "Undone",
    "UnreadableReply",
    "Update",
    "Verified",
    "dollars",
]
