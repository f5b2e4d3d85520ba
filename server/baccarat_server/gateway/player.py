"""A player who is logged in here, on one connection or several."""

from baccarat_protocol.wire.notices import Balance, Position, Settled
from baccarat_server.gateway.connection import Connection


class Player:
    """`roaming` says that they are logged in through another process as well."""

    __slots__ = ("connections", "id", "roaming")

    def __init__(self, player_id: str) -> None:
        self.id = player_id
        self.connections: list[Connection] = []
        self.roaming = False

    def tell(self, news: Settled | Position | Balance, but: Connection | None = None) -> None:
        """Connections at the table get the news. The others get the balance, if it is theirs."""
        for connection in self.connections:
            if connection is but:
                continue
            if not isinstance(news, Balance) and news.table in connection.seats:
                if connection.joining and connection.joining[0] == news.table:
                    connection.joining[1].append(news)
                # One that is waiting for a snapshot will find the news in it.
                elif not connection.seats[news.table].is_holding(connection):
                    connection.send(news)
            elif news.purse is None or news.purse in connection.seats:
                connection.send(Balance(news.balance, news.balance_version, news.purse))

    def is_seated(self, table: str) -> bool:
        return any(table in connection.seats for connection in self.connections)
