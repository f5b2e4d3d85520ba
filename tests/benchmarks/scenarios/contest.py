"""A whole crowd enters a contest, bets on every hand, and learns its places."""

import asyncio
import time

from baccarat_client.sdk import Client
from tests.benchmarks.contenders import OURS
from tests.benchmarks.processes import TrialFailed
from tests.harness.server import baccarat

TITLE = "{crowd:,} players in a contest"
CONTENDERS = (OURS,)
MOST_REPEATS = 1

HANDS, CHIPS = 3, 100_000


def trial(rig, plan):
    rig.start(betting_seconds=plan.contest_window, card_seconds=0.3, result_seconds=1.5)
    return asyncio.run(_run(rig, plan))


async def _run(rig, plan):
    async with Client(rig.server.server.url, name="Owner", can_cut=False) as client:
        await client.join("t0")
        await client.leave("t0")
        baccarat("admin", "--redis", rig.redis.url, "hand-over", "t0", client.welcome.player_id)
        crowd = rig.crowd(plan.crowd, "players")
        await asyncio.to_thread(crowd.seat)
        await asyncio.to_thread(crowd.next_wave, "result")
        await asyncio.to_thread(crowd.next_wave, "betting_open")
        window_ms = round(plan.contest_window * 1000)
        crowd.do(f"play {window_ms // 2} {window_ms // 8}")
        crowd.waves.clear()
        ordered = time.time() * 1000
        await client.own("t0").start_contest(HANDS, CHIPS, hidden_hands=1)
        while (await asyncio.to_thread(crowd.next_wave, "place")).round < HANDS:
            pass
        counts = crowd.do("stop")
        standings = await client.standings("t0", limit=1)
    if counts.gaps or counts.wrong_places or standings.total != crowd.size:
        raise TrialFailed(
            f"{standings.total} of {crowd.size} were ranked, {counts.wrong_places} places had the "
            f"wrong chips, and clients missed events {counts.gaps} times"
        )
    places, results, snapshots = (
        [wave for wave in crowd.waves if wave.type == type]
        for type in ("place", "result", "snapshot")
    )
    settled = {wave.round: wave.first for wave in crowd.waves if wave.type == "settled"}
    if len(places) != HANDS + 1 or not settled.keys() >= {wave.round for wave in results}:
        raise TrialFailed("not every entrant bet on each hand and was told their place")
    hands = list(zip(results, places[1:], strict=True))
    return {
        "start_seconds": (max(snapshots[-1].last, places[0].last) - ordered) / 1000,
        "place_ms": max(place.last - settled[result.round] for result, place in hands),
        "hand_kib": (places[-1].bytes - places[0].bytes) / HANDS / crowd.size / 1024,
    }
