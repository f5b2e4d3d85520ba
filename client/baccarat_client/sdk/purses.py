"""A player's balances: the real one, and one for each scripted table."""

from typing import Protocol


class BalanceNews(Protocol):
    @property
    def balance(self) -> int | None: ...
    @property
    def balance_version(self) -> int | None: ...


class Purses:
    """News can arrive out of order, so only a higher version replaces a balance."""

    def __init__(self) -> None:
        self._latest: dict[str | None, tuple[int, int]] = {}

    def balance(self, purse: str | None) -> int:
        return self._latest.get(purse, (0, 0))[1]

    def hear(self, news: BalanceNews, purse: str | None) -> None:
        if news.balance is None or news.balance_version is None:
            return
        if purse not in self._latest or news.balance_version > self._latest[purse][0]:
            self._latest[purse] = (news.balance_version, news.balance)

    def forget_versions(self) -> None:
        """Believe a new connection, whose server may have been restored from a backup."""
        self._latest = {purse: (-1, balance) for purse, (_, balance) in self._latest.items()}
