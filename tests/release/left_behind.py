"""A house that the release ran until it was killed, and all that was known of it by then."""

import asyncio
import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from tests.harness.raw import RawClient
from tests.harness.server import Server
from tests.harness.tables import NO_RATE_LIMITS, table
from tests.release.installed import PROGRAMS

INVITE = "velvet-rope-41"
STAKES = {"Ada": {"banker": 1000, "tie": 100}, "Bo": {"player": 2000}}

LAST_ROUND = 4

# The tables, by where the kill finds them.
BETTING = ("main", "lesson", "club")
STALLED = ("dealing", "unpaid", "half-paid", "paid")
IDLE = ("paused", "waiting")
TABLES = BETTING + STALLED + IDLE

_SETTINGS = {
    "lesson": {"hands": ["2H 3D / 4S 5C"]},
    "club": {"invite": INVITE, "rules": "six-deck"},
    "dealing": {"card_seconds": 0.01},
    "unpaid": {"rules": "ez"},
    "half-paid": {"rules": "no-commission"},
    "paid": {"rules": "ties-lose"},
}
# Clients answer no pings while the test waits for a command.
_LIMITS = f"{NO_RATE_LIMITS}heartbeat_seconds = 3600\n"
CONFIG = _LIMITS + "".join(
    table(name, betting_seconds=3600, **_SETTINGS.get(name, {})) for name in TABLES
)


@dataclass
class LeftBehind:
    """`tokens` is by name. `views` and `records`, which are Ada's, and `exports` are by table."""

    data: Path
    backup: Path
    archive: Path
    audit: str = ""
    players: list = field(default_factory=list)
    tables: list = field(default_factory=list)
    tokens: dict = field(default_factory=dict)
    views: dict = field(default_factory=dict)
    records: dict = field(default_factory=dict)
    exports: dict = field(default_factory=dict)

    def copy_data(self, folder):
        return shutil.copytree(self.data, folder, ignore=shutil.ignore_patterns("*.sock", "*.pid"))


def read_lines(text):
    return list(map(json.loads, text.splitlines()))


def by_name(players):
    return sorted(players, key=lambda player: player["name"])


def export_flags(server, name):
    return server.url, "--table", name, "--invite", INVITE


async def read_records(client, name):
    """A table's past: an archived round, the last that surely finished, and its history."""
    where = {"table": name, "invite": INVITE}
    return {
        "archived": (await client.ask("get_round", round=1, **where))["code"],
        "round": {**await client.ask("get_round", round=LAST_ROUND - 1, **where), "id": None},
        "history": (await client.ask("get_history", **where))["events"],
    }


def as_released(new, old):
    """`new` without the fields that `old` lacks, since a later version may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        # Stakes are data, not fields.
        return {
            k: v if k == "stakes" else as_released(v, old[k]) for k, v in new.items() if k in old
        }
    if isinstance(old, list) and isinstance(new, list):
        return [*map(as_released, new, old), *new[len(old) :]]
    return new


def run_and_kill(release, folder):
    program = [release.python, PROGRAMS / "stalling_server.py"]
    with Server(folder, CONFIG, program=program) as server:
        left = LeftBehind(server.data, folder / "house.backup", folder / "archive.jsonl.gz")
        asyncio.run(_play(release, server, left))
    return left


async def _play(release, server, left):
    def admin(*arguments):
        return release.succeeds("admin", *arguments, *server.store_flags)

    clients = {name: await RawClient.connect(server.ws_url) for name in ("Ada", "Bo", "Kicked")}
    for name, client in clients.items():
        left.tokens[name] = (await client.ask("login", name=name))["token"]
    ada, bo, _ = clients.values()

    async def bet(table, round):
        for name, stakes in STAKES.items():
            assert (await clients[name].bet(round, 1, table, **stakes))["type"] == "bet_ok"

    async def deal(table, round):
        for client in (ada, bo):
            await client.ask("ready", table=table, round=round)

    async def play(round):
        for name in TABLES:
            await bet(name, round)
            await deal(name, round)
        for name in TABLES:
            if round == LAST_ROUND - 1 and name in IDLE:
                await ada.expect("table_idle", table=name)
            else:
                await ada.expect("betting_open", table=name, round=round + 1)

    for name in TABLES:
        for client in (ada, bo):
            await client.watch(name, invite=INVITE)
    admin("end-shoe", "main")
    await play(1)
    await play(2)
    admin("archive", left.archive, "--keep-days", 0)
    admin("grant", "Ada", "12.34")
    admin("kick", "Kicked")
    for name in IDLE:
        admin("pause", name)
    await play(3)
    for client in (ada, bo):
        await client.ask("leave", table="waiting")
    admin("resume", "waiting")

    for name in BETTING + STALLED:
        await bet(name, LAST_ROUND)
    for name in STALLED:
        await deal(name, LAST_ROUND)
    for _ in range(2):
        await ada.expect("card", table="dealing", round=LAST_ROUND)
    await ada.expect("result", table="unpaid", round=LAST_ROUND)
    await ada.expect("settled", table="half-paid", round=LAST_ROUND)
    await bo.expect("settled", table="paid", round=LAST_ROUND)

    for name in TABLES:
        if name != "waiting":
            left.views[name] = await ada.ask("join", table=name, invite=INVITE)
        left.records[name] = await read_records(ada, name)
    for name in BETTING:
        left.exports[name] = release.succeeds("export", *export_flags(server, name))
    left.players = by_name(read_lines(admin("players", "--json")))
    left.tables = read_lines(admin("tables", "--json"))
    left.audit = release.succeeds("audit", *server.store_flags)
    admin("backup", left.backup)
    server.close()
    for client in clients.values():
        client.socket.transport.abort()
