"""Every request and command, on a new house and then on the same one grown large."""

import asyncio
import sys
import time
from statistics import median
from typing import get_args

from baccarat_protocol.wire.requests import Request
from baccarat_server.redis_link.link import open_store
from baccarat_server.store import presence
from tests.benchmarks.books import Play
from tests.benchmarks.contenders import OPEN_WINDOW_SECONDS, OURS
from tests.benchmarks.own_tables import start_many
from tests.benchmarks.processes import TrialFailed
from tests.benchmarks.scenarios.spectators import NATURAL
from tests.harness.raw import RawClient
from tests.harness.server import baccarat
from tests.server.parties import ON_DEAL

TITLE = "Every request and command, in ms, on a small house and a large one"
CONTENDERS = (OURS,)
MOST_REPEATS = 1

SIZES = ("small", "large")
TIMES = 3


def trial(rig, plan):
    pace = {"betting_seconds": OPEN_WINDOW_SECONDS, "card_seconds": 0, "result_seconds": 0}
    figures = {}
    small = (1, 1, 1, 0)
    large = (plan.tables, plan.crowd, plan.book_rounds, plan.tables)
    for size, (tables, *rest) in zip(SIZES, (small, large), strict=True):
        rig.start(tables, **pace)
        times = asyncio.run(_measure(rig, *rest))
        figures |= {f"{size} {name}": median(each) for name, each in times.items()}
        rig.close()
    return figures


async def _measure(rig, players, rounds, guests):
    timer = _Timer(rig)
    ada = await RawClient.connect(rig.server.url)
    async with open_store(rig.redis.url) as store:
        play = Play(store, ada, await ada.sit("t0"), "t0")
        await play.register(players)
        play.players.append(ada.welcome["player_id"])
        for _ in range(rounds):
            await play.one_round()
            ada.forget()
        await start_many(rig.server.server, guests)
        for _ in range(TIMES):
            await _at_the_house_table(timer, ada)
        for _ in range(TIMES):
            party = await _at_an_own_table(timer, store, list(play.tokens.items())[:guests])
            for ending in ("confirm_hand", "void_hand"):
                await _at_real_cards(timer, ending)
    await ada.socket.close()
    if untimed := {kind.__struct_config__.tag for kind in get_args(Request)} - timer.times.keys():
        print(f"Not timed: {', '.join(sorted(untimed))}", file=sys.stderr)
    await asyncio.to_thread(_commands, timer, party, ada.welcome["player_id"])
    return timer.times


class _Timer:
    def __init__(self, rig):
        self.rig, self.times = rig, {}

    async def ask(self, client, type, refusal=None, **fields):
        started = time.perf_counter()
        reply = await client.ask(type, **fields)
        self._note(f"{type} own" if fields.get("own") else type, started)
        if reply["type"] == "error" and reply["code"] != refusal:
            raise TrialFailed(f"{type} was refused: {reply['message']}")
        return reply

    async def newcomer(self):
        client = await RawClient.connect(self.rig.server.url)
        client.welcome = await self.ask(client, "login", name="Bo")
        return client

    def run(self, name, *arguments):
        started = time.perf_counter()
        done = baccarat(*name.split(), *arguments)
        self._note(f"baccarat {name}", started)
        if done.returncode:
            raise TrialFailed(f"{name} failed: {done.stderr}")
        return done.stdout

    def _note(self, name, started):
        self.times.setdefault(name, []).append((time.perf_counter() - started) * 1000)


async def _at_the_house_table(timer, ada):
    ask, here = timer.ask, {"table": "t0"}
    await ask(ada, "leave", **here)
    round = (await ask(ada, "join", **here))["round"]
    for type in ("get_time", "get_lobby", "get_my_tables", "get_table_options"):
        await ask(ada, type)
    for type in ("get_odds", "get_shoes", "get_results", "get_standings", "get_history"):
        await ask(ada, type, **here)
    await ask(ada, "get_history", **here, own=True, backwards=True)
    await ask(ada, "get_round", **here, round=1)
    await ask(ada, "link_device", token=ada.welcome["token"], page="https://example.org/")
    await ask(ada, "watch_lobby")
    await ada.ask("watch_lobby", on=False)
    await ask(ada, "react", **here, emote="clap")
    card = {**here, "round": round, "side": "player", "slot": 0}
    await ask(ada, "turn_card", refusal="out_of_turn", **card)
    await ask(ada, "peel", refusal="out_of_turn", **card, fold={"dx": 10, "dy": 10})
    await ask(ada, "rebuy", refusal="not_broke")
    await ask(ada, "cut", refusal="out_of_turn", **here, shoe=1, entropy="0" * 64)
    if (await ada.ask("join", **here))["phase"] != "betting":
        round = (await ada.expect("betting_open", round=round + 1))["round"]
    await ask(ada, "bet", **here, round=round, rev=1, stakes={"banker": 500})
    await ask(ada, "ready", **here, round=round)
    await ada.expect("betting_open", round=round + 1)


async def _at_an_own_table(timer, store, guests):
    ask, mei, bo = timer.ask, await timer.newcomer(), await timer.newcomer()
    made = await ask(mei, "create_table", title="Party", settings=ON_DEAL)
    here, invite = {"table": made["table"]}, made["invite"]
    guest = {**here, "player_id": bo.welcome["player_id"]}
    await mei.watch(made["table"])
    await asyncio.gather(*(presence.sit(store, made["table"], *each) for each in guests))
    await ask(mei, "say", **here, text="Good luck")
    await ask(bo, "rename", name="Bob")
    await ask(mei, "update_table", **here, locked=True)
    await ask(bo, "knock", **here, invite=invite)
    await ask(mei, "admit", **guest)
    await bo.watch(made["table"], invite=invite)
    await ask(mei, "grant", **guest, amount=500)
    await ask(bo, "open_tv", code=(await ask(mei, "create_tv_code", **here))["code"])
    for type in ("get_table", "get_invite", "new_game"):
        await ask(mei, type, **here)
    await bo.ask("leave", **here)
    await ask(mei, "start_contest", **here, hands=5, chips=100_000)
    await mei.expect("contest_started")
    await ask(mei, "add_entrant", **guest)
    await ask(mei, "get_contest", **here)
    await ask(mei, "end_contest", **here)
    await ask(mei, "ban", **guest)
    for client in (mei, bo):
        await client.socket.close()
    return made["table"]


async def _at_real_cards(timer, ending):
    """A table for each hand, since a second would wait out the shortest round that is allowed."""
    ask, mei = timer.ask, await timer.newcomer()
    made = await mei.ask("create_table", title="Club", settings=ON_DEAL | {"dealer": "owner"})
    here = {"table": made["table"]}
    await mei.ask("join", **here)
    await ask(mei, "open_betting", **here)
    hand = {**here, "round": (await mei.expect("betting_open"))["round"]}
    await ask(mei, "close_betting", **hand)
    for index, card in enumerate(NATURAL):
        await ask(mei, "enter_card", **hand, index=index, card=card)
    await ask(mei, ending, **hand)
    await ask(mei, "new_shoe", **here)
    await mei.socket.close()


def _commands(timer, party, player):
    """Most `admin` actions are one order, as `pause` and `grant` are."""
    rig, run = timer.rig, timer.run
    store, backup, export = ("--redis", rig.redis.url), rig.folder / "backup", rig.folder / "export"
    run("--help")
    run("odds")
    export.write_text(run("export", rig.server.server.url, "--table", "t0"))
    run("verify", export)
    run("audit", *store)
    for action, *arguments in (
        ("tables",),
        ("players",),
        ("table", party),
        ("contest", party),
        ("pause", "t0"),
        ("grant", player, 5),
        ("reset-standings", "t0"),
        ("backup", backup),
        ("archive", rig.folder / "archive", "--keep-days", 0),
    ):
        run(f"admin {action}", *arguments, *store)
    rig.server.server.stop()
    run("admin restore", backup, "--replace", *store)
