"""The `websockets` asyncio server as it comes: a task a connection, and a script call a bet."""

import asyncio
import gc
import hashlib
import json
import secrets
import sys
from contextlib import suppress
from pathlib import Path

import uvloop
from redis.asyncio import BlockingConnectionPool, Redis
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.wire.codecs import MSGPACK
from baccarat_protocol.wire.replies import BetOk, Error
from baccarat_protocol.wire.requests import Bet, Join, Login


def keys(table, round):
    return f"table:{table}", f"positions:{table}:{round}", "accounts", "ledger"


def refusal(code):
    return Error(code, code)


class House:
    def __init__(self, settings):
        self.settings = settings
        self.view = settings["snapshot"]
        self.spots = frozenset(settings["spots"])
        self.stake_range = range(settings["min_bet"], settings["max_bet"] + 1, DOLLAR)
        self.room = set()
        pool = BlockingConnectionPool.from_url(
            settings["redis"], max_connections=100, decode_responses=True
        )
        redis = Redis(connection_pool=pool)
        self.player_login, self.player_read, self.bet_place = (
            redis.register_script(Path(__file__).with_name(f"{name}.lua").read_text())
            for name in ("player_login", "player_read", "bet_place")
        )

    async def attend(self, socket):
        player = None
        with suppress(ConnectionClosed):
            async for frame in socket:
                match request := MSGPACK.decode_request(frame):
                    case Bet():
                        reply = await self.bet(player, socket in self.room, request)
                    case Login():
                        player, reply = await self.login(request)
                    case Join():
                        reply = await self.join(player, socket, request)
                    case _:
                        reply = refusal("bad_message")
                await socket.send(MSGPACK.encode(reply))
        self.room.discard(socket)

    async def login(self, request):
        token = request.token or secrets.token_urlsafe(24)
        newcomer = () if request.token else (request.name, self.settings["starting_balance"])
        hashed = hashlib.sha256(token.encode()).hexdigest()
        player = await self.player_login(("tokens", "names", "accounts"), (hashed, *newcomer))
        welcome = {"type": "welcome", "player_id": player, "token": token}
        return player, welcome if player else refusal("bad_token")

    async def join(self, player, socket, request):
        if request.table != self.view["table"]:
            return refusal("no_such_table")
        self.room.add(socket)
        snapshot = {"type": "snapshot", **self.view}
        if player:
            own = await self.player_read(keys(request.table, self.view["round"]), (player,))
            balance, version, rev, stakes = own
            snapshot |= {"rev": rev, "stakes": json.loads(stakes)}
            snapshot |= {"balance": balance, "balance_version": version}
        return snapshot

    async def bet(self, player, joined, bet):
        if not player:
            return refusal("not_logged_in")
        if not joined or bet.table != self.view["table"]:
            return refusal("not_joined")
        for spot, stake in bet.stakes.items():
            if spot not in self.spots or stake not in self.stake_range:
                return refusal("bad_stake")
        answer = await self.bet_place(
            keys(bet.table, bet.round),
            (player, bet.round, bet.rev, sum(bet.stakes.values()), json.dumps(bet.stakes)),
        )
        if isinstance(answer, str):
            return refusal(answer)
        return BetOk(bet.table, bet.round, bet.rev, bet.stakes, *answer)


async def main(settings):
    house = House(settings)
    async with serve(
        house.attend,
        "127.0.0.1",
        settings["port"],
        subprotocols=[MSGPACK.subprotocol],
        ping_interval=settings["ping_seconds"],
        backlog=511,  # Node's default. asyncio's 100 would drop some of the driver's connections.
    ):
        print("ready", flush=True)
        while line := await asyncio.to_thread(sys.stdin.readline):
            if line == "collect\n":
                gc.collect()
                print("collected", flush=True)
            else:
                broadcast(house.room, MSGPACK.encode(json.loads(line)))


if __name__ == "__main__":
    uvloop.run(main(json.loads(sys.argv[1])))
