"""The servers that are measured. Each is started afresh for a trial, on the server's core."""

import json
import os
import sys
import time
from functools import partial

from websockets.frames import Frame, Opcode

from baccarat_protocol.game.money import DOLLAR
from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.codecs import JSON, MSGPACK
from tests.benchmarks.processes import SERVER_CORE, Child, TrialFailed, pinned, resident_bytes
from tests.benchmarks.tools import PEERS, floor_program, node
from tests.harness.programs import free_port
from tests.harness.server import NO_RATE_LIMIT, Server

# Longer than any trial, so that the round in play stays open.
OPEN_WINDOW_SECONDS = 600
PING_SECONDS = 20
ONE_ROUND = {"table": "t0", "seq": 1, "round": 1}


class Baccarat:
    """`baccarat serve --redis URL`, with these `tables` and their settings."""

    dialect = "native"

    def __init__(self, folder, redis, tables):
        config = "".join(
            f'[tables.{name}]\nrules = "standard"\n'
            + "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
            for name, settings in tables.items()
        )
        self.server = Server(folder, NO_RATE_LIMIT + config, redis=redis.url)
        self.port, self.url = self.server.port, self.server.ws_url

    @property
    def pid(self):
        return self.server.process.pid

    def start(self):
        with pinned(SERVER_CORE):
            self.server.start()

    def kill(self):
        self.server.close()
        if "Traceback" in self.server.log:
            raise TrialFailed(f"the server logged a fault:\n{self.server.log[-2000:]}")

    def collected_bytes(self):
        """Unknown: the product cannot be told to collect its garbage."""


class Peer:
    """One table with one open round, on another stack. It deals the cards that it is handed."""

    def __init__(self, dialect, command, folder, redis, _tables, *, batched=False):
        self.dialect = dialect
        self.command = command
        self.log_path = folder / "server.log"
        self.port = free_port()
        self.child = None
        rules, closes_at = RULE_SETS["standard"], int((time.time() + OPEN_WINDOW_SECONDS) * 1000)
        redis.client.hset("table:t0", mapping={"round": 1, "closes_at": closes_at})
        self.settings = {
            "port": self.port,
            "redis": redis.url,
            "batched": batched,
            "ping_seconds": PING_SECONDS,
            "starting_balance": 1000 * DOLLAR,
            "spots": rules.spots,
            "min_bet": rules.min_bet,
            "max_bet": rules.max_bet,
            "snapshot": {**ONE_ROUND, "closes_at": closes_at},
        }

    @property
    def pid(self):
        return self.child.process.pid

    def start(self):
        self._launch(json.dumps(self.settings))

    def kill(self):
        if self.child:
            self.child.kill()

    def collected_bytes(self):
        """Resident memory after a forced collection."""
        self.child.write(b"collect\n")
        self._await("collected")
        time.sleep(0.3)  # V8 gives pages back from another thread.
        return resident_bytes(self.pid)

    def broadcast(self, event):
        self.child.write(JSON.encode(event) + b"\n")

    def _launch(self, argument):
        command, environment = [*self.command(), argument], {**os.environ, "NODE_ENV": "production"}
        self.child = Child("the peer", command, SERVER_CORE, self.log_path, env=environment)
        self._await("ready")

    def _await(self, word):
        while self.child.read_line() != word:
            pass


class Floor(Peer):
    """The bare send() loop. It takes no bets."""

    def start(self):
        self._launch(self.port)
        self.broadcast({"type": "snapshot", **ONE_ROUND})

    def collected_bytes(self):
        """It has no collector."""

    def broadcast(self, event):
        self.child.write(Frame(Opcode.BINARY, MSGPACK.encode(event)).serialize(mask=False))


def _on_node(script):
    return lambda: [node(), "--expose-gc", PEERS / script]


OURS, FLOOR = "baccarat", "floor"
CONTENDERS = {
    OURS: Baccarat,
    "colyseus": partial(Peer, "colyseus", _on_node("colyseus.js")),
    "colyseus-batched": partial(Peer, "colyseus", _on_node("colyseus.js"), batched=True),
    "socket.io": partial(Peer, "socket.io", _on_node("socketio.js")),
    "websockets": partial(Peer, "native", lambda: [sys.executable, PEERS / "stock_websockets.py"]),
    FLOOR: partial(Floor, "native", lambda: [floor_program()]),
}
PEER_NAMES = ("colyseus", "socket.io", "websockets")
