"""A player who is logged in here, on one connection or several."""

from dataclasses import dataclass, field

from baccarat_server.gateway.connection import Connection


@dataclass(slots=True, eq=False)
class Player:
    """`roaming` says that they are logged in through another process as well.

    `connections` are oldest first. One that is closing stays until its socket has gone.
    """

    id: str
    bot: bool
    name: str
    roaming: bool = False
    connections: list[Connection] = field(default_factory=list)
