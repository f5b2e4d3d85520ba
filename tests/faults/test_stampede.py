"""A server dies under 5,000 players, and they all come to another at the same moment."""

import asyncio
import json

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from baccarat_server.serving.network import raise_file_limit
from tests.faults.books import Books
from tests.harness.server import NO_RATE_LIMIT
from tests.harness.tables import table

PLAYERS = 5000
# One process speaks for every player, so on a busy machine it is slower than any real client.
PATIENT = "handshake_seconds = 3600\nheartbeat_seconds = 3600\n"
CONFIG = NO_RATE_LIMIT + PATIENT + table(betting_seconds=3600)


class Visit(asyncio.Protocol):
    """Pipelines its requests, and keeps the latest message of each type.

    RawClient would spend several times the server's CPU on this many connections.
    """

    def __init__(self, url, requests):
        self.latest = {}
        self.lost = asyncio.Event()
        self._heard = asyncio.Event()
        self._wire = ClientProtocol(parse_uri(url))
        self._requests = requests

    def connection_made(self, transport):
        self.transport = transport
        self._wire.send_request(self._wire.connect())
        self._flush()

    def data_received(self, data):
        self._wire.receive_data(data)
        for event in self._wire.events_received():
            if not isinstance(event, Frame):
                self.send(*self._requests)
            elif event.opcode is Opcode.TEXT and not event.data.startswith(b'{"type":"pool"'):
                message = json.loads(event.data)
                self.latest[message["type"]] = message
                self._heard.set()
        self._flush()

    def connection_lost(self, exc):
        self.lost.set()
        self._heard.set()

    def send(self, *requests):
        for request in requests:
            self._wire.send_text(json.dumps(request).encode())
        self._flush()

    async def expect(self, type):
        while type not in self.latest:
            assert not self.lost.is_set(), f"cut off before {type}"
            assert "error" not in self.latest, self.latest["error"]
            self._heard.clear()
            await self._heard.wait()
        return self.latest[type]

    def _flush(self):
        self.transport.writelines(self._wire.data_to_send())


async def test_five_thousand_players_reconnect_at_once(casino, start_redis):
    assert raise_file_limit() > PLAYERS + 100
    redis = start_redis()
    first, second = [await casino.add_server(CONFIG, redis=redis.url) for _ in range(2)]
    loop, visits = asyncio.get_running_loop(), []
    join = {"type": "join", "table": "main"}
    bet = {"type": "bet", "table": "main", "round": 1, "rev": 1, "stakes": {"banker": 500}}

    async def visit(server, *requests):
        _, arrived = await loop.create_connection(
            lambda: Visit(server.ws_url, requests), "127.0.0.1", server.port
        )
        visits.append(arrived)
        await arrived.expect("bet_ok" if bet in requests else "snapshot")
        return arrived

    try:
        opener = await visit(first, join)
        await opener.expect("betting_open")
        login = {"type": "login", "name": "P"}
        before = await asyncio.gather(*(visit(first, login, join, bet) for _ in range(PLAYERS)))
        first.kill()
        await asyncio.gather(*(each.lost.wait() for each in before))

        logins = [{"type": "login", "token": each.latest["welcome"]["token"]} for each in before]
        after = await asyncio.gather(*(visit(second, login, join, bet) for login in logins))
        for each in after:
            assert each.latest["snapshot"]["stakes"] == {"banker": 500}
            assert each.latest["bet_ok"]["balance"] == 99_500
            each.send({"type": "ready", "table": "main", "round": 1})
        settlements = await asyncio.gather(*(each.expect("settled") for each in after))
    finally:
        for each in visits:
            each.transport.abort()

    books = Books(redis.client)
    assert len(books.bets) == len(books.paid) == PLAYERS
    assert {(told["returned"], told["balance"]) for told in settlements} == {*books.paid.values()}
