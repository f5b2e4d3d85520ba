"""A player's balances: the real one, and a purse for each scripted table."""

from baccarat_protocol.wire.notices import Balance, Position, Settled
from baccarat_protocol.wire.replies import BetOk, Ok, Snapshot, Welcome

_WithBalance = Welcome | Snapshot | BetOk | Ok | Settled | Position | Balance


class Balances:
    """Messages can arrive out of order, so only a higher version replaces a balance."""

    def __init__(self) -> None:
        self._cents: dict[str | None, int] = {}
        self._versions: dict[str | None, int] = {}

    def of(self, purse: str | None) -> int:
        return self._cents.get(purse, 0)

    def update(self, message: _WithBalance, purse: str | None) -> None:
        cents, version = message.balance, message.balance_version
        if cents is not None and version is not None and version > self._versions.get(purse, -1):
            self._cents[purse], self._versions[purse] = cents, version

    def forget_versions(self) -> None:
        """Believe a new connection, whose server may have been restored from a backup."""
        self._versions.clear()
