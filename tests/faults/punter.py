"""A bot that bets through any fault, and keeps its own record of all that it was told.

It shares no code with the SDK, so that the SDK's recovery hides nothing.
"""

import asyncio
import contextlib
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

SPOTS = ("player", "banker", "tie")


@dataclass
class Slip:
    """One bet. `doubted` says that a copy went unanswered, and `late` that a card was out."""

    stakes: dict
    late: bool = False
    doubted: bool = False
    acks: list = field(default_factory=list)
    refusals: list = field(default_factory=list)


class Notebook:
    """What one player sent and heard. `complaints` are promises that were seen to break."""

    def __init__(self):
        self.player = None
        self.slips = {}
        self.settlements = {}
        self.events = {}
        self.balances = {}
        self.complaints = []
        self.close_codes = []
        self.snapshots = 0

    def note_balance(self, message):
        version, balance = message["balance_version"], message["balance"]
        if self.balances.setdefault(version, balance) != balance:
            self.complaints.append(f"two balances share the version of {message}")

    def note_settlement(self, settled):
        if self.settlements.setdefault((settled["table"], settled["round"]), settled) != settled:
            self.complaints.append(f"a second, different settlement: {settled}")


class Punter:
    """Tries `urls` in turn. One that is `patient` stays on a connection that has gone silent."""

    def __init__(self, urls, tables, random, patient, heard):
        self.notebook = Notebook()
        self.betting = True
        self.url = None
        self._urls = urls
        self._tables = tables
        self._random = random
        self._patient = patient
        self._heard = heard
        self._token = None
        self._revs = defaultdict(lambda: count(1))
        self._ids = count(1)
        self._unanswered = {}
        self._views = {}

    @property
    def is_seated(self):
        return bool(self._views)

    async def run(self, first):
        for turn in count(first):
            self.url = self._urls[turn % len(self._urls)]
            with contextlib.suppress(OSError, WebSocketException):
                async with connect(
                    self.url,
                    subprotocols=["baccarat.v1.msgpack"],
                    proxy=None,
                    open_timeout=1,
                    close_timeout=0.1,
                    ping_interval=None if self._patient else 0.5,
                    ping_timeout=1,
                ) as self._socket:
                    await self._visit()
            await asyncio.sleep(0.05)

    async def _visit(self):
        async with asyncio.TaskGroup() as self._tasks:
            await self._send("login", **({"token": self._token} if self._token else {"name": "P"}))
            with contextlib.suppress(ConnectionClosed):
                async for frame in self._socket:
                    await self._receive(msgpack.unpackb(frame))
                    self._heard.set()
            self._views.clear()
        self.notebook.close_codes.append(self._socket.close_code)
        for key in self._unanswered.values():
            self.notebook.slips[key].doubted = True

    async def _receive(self, message):
        notebook = self.notebook
        if "balance_version" in message:
            notebook.note_balance(message)
        match message:
            case {"type": "welcome"}:
                self._token, notebook.player = message["token"], message["player_id"]
                for table in self._tables:
                    await self._send("join", table=table)
            case {"type": "snapshot"}:
                await self._sit_down(message)
            case {"type": "bet_ok"}:
                notebook.slips[self._unanswered.pop(message["id"])].acks.append(message)
            case {"type": "error", "id": number}:
                notebook.slips[self._unanswered.pop(number)].refusals.append(message["code"])
            case {"type": "error", "code": "unavailable"}:
                await self._socket.close()
            case {"type": "error", "code": code} if code != "no_such_table":
                notebook.complaints.append(f"refused: {message}")
            case {"type": "settled"}:
                self._collect(message)
            case {"seq": _}:
                await self._follow(message)

    async def _sit_down(self, snapshot):
        table = snapshot["table"]
        self.notebook.snapshots += 1
        for settled in snapshot["settlements"]:
            self.notebook.note_settlement(settled)
        if table not in self._views:
            for number, key in list(self._unanswered.items()):
                if key[0] == table:
                    del self._unanswered[number]
                    await self._place(key)
        told = {settled["round"] for settled in snapshot["settlements"]}
        self._views[table] = {"seq": snapshot["seq"], "told": told, "owed": set()}
        if snapshot["phase"] == "betting":
            self._tasks.create_task(self._play(table, snapshot["round"]))

    async def _follow(self, event):
        table, notebook = event["table"], self.notebook
        view = self._views[table]
        if event["seq"] != view["seq"] + 1:
            notebook.complaints.append(f"seq {view['seq']} was followed by {event}")
        view["seq"] = event["seq"]
        if notebook.events.setdefault((table, event["seq"]), event) != event:
            notebook.complaints.append(f"a seq was used twice: {event}")
        if event["type"] == "betting_open":
            if untold := view["owed"] - view["told"]:
                notebook.complaints.append(f"{table} opened before settling rounds {untold}")
            view["owed"].clear()
            self._tasks.create_task(self._play(table, event["round"]))
        elif event["type"] == "result" and self._has_stakes(table, event["round"]):
            view["owed"].add(event["round"])
        elif event["type"] == "card" and self.betting and self._random.random() < 0.05:
            await self._bet(table, event["round"], late=True)

    def _collect(self, settled):
        self.notebook.note_settlement(settled)
        if view := self._views.get(settled["table"]):
            if settled["round"] in view["told"]:
                self.notebook.complaints.append(f"told twice on one connection: {settled}")
            view["told"].add(settled["round"])

    def _has_stakes(self, table, round):
        """Whether it is sure that the round ends with stakes out."""
        slips = []
        while slip := self.notebook.slips.get((table, round, len(slips) + 1)):
            slips.append(slip)
        return any(slip.acks for slip in slips) and all(slip.stakes for slip in slips)

    async def _play(self, table, round):
        """Change the bet a few times, sometimes until past the deadline."""
        for _ in range(self._random.randint(1, 3)):
            if self.betting and table in self._views:
                await self._bet(table, round)
                await asyncio.sleep(self._random.uniform(0, 0.2))

    async def _bet(self, table, round, late=False):
        spots = self._random.sample(SPOTS, self._random.choice([0, 1, 1, 1, 1, 2, 2, 3]))
        key = table, round, next(self._revs[table, round])
        stakes = {spot: 100 * self._random.randint(1, 20) for spot in spots}
        self.notebook.slips[key] = Slip(stakes, late)
        await self._place(key)

    async def _place(self, key):
        number, (table, round, rev) = next(self._ids), key
        self._unanswered[number] = key
        stakes = self.notebook.slips[key].stakes
        await self._send("bet", id=number, table=table, round=round, rev=rev, stakes=stakes)

    async def _send(self, type, **fields):
        with contextlib.suppress(ConnectionClosed):
            await self._socket.send(msgpack.packb({"type": type, **fields}))
