"""What one of twelve players is sent in a round, in which each bet makes a pool of its own."""

import asyncio
import random
from statistics import mean

from tests.benchmarks.contenders import OPEN_WINDOW_SECONDS, OURS
from tests.harness.raw import RawClient, count_bytes

TITLE = "Bytes for one round at a table of 12"
CONTENDERS = (OURS,)
MOST_REPEATS = 1

NAMES = "Ada Bo Carmen Dmitri Eun-ji Farid Grace Hiro Imani José 美玲 Noor".split()  # noqa: SIM905
SPOTS = ("banker", "player", "banker", "player", "tie")
# A page asks the time every 3 s, and a round at the default pace takes 28.
PROBES = 9


def trial(rig, plan):
    rig.start(betting_seconds=OPEN_WINDOW_SECONDS, card_seconds=0.05, result_seconds=0.5)
    return asyncio.run(_measure(rig.server.url, plan.page_rounds))


async def _measure(url, rounds):
    """The first player does as a page does, and the second the same without compression."""
    players = [await RawClient.connect(url, compression=None) for _ in NAMES[1:]]
    players.insert(0, await RawClient.connect(url))
    watcher, chance = await RawClient.connect(url), random.Random(1)
    for player, name in zip(players, NAMES, strict=True):
        first = await player.sit("t0", name, odds=True)
    await watcher.watch("t0", odds=True)
    listeners = {"page_bytes": players[0], "plain_bytes": players[1], "spectator_bytes": watcher}
    sizes = {name: count_bytes(client) for name, client in listeners.items()}
    totals = []
    # The first round fills the standings, and is not counted.
    for round in range(first, first + rounds + 1):
        for number, player in enumerate(chance.sample(players, len(players)), 1):
            stakes = {chance.choice(SPOTS): chance.choice((500, 1000, 2500, 5000))}
            await player.bet(round, table="t0", **stakes)
            while sum((await watcher.expect("pool", round=round))["bettors"].values()) < number:
                pass
        for player in players:
            await player.ask("ready", table="t0", round=round)
        for client in listeners.values():
            await client.expect("betting_open", round=round + 1)
            for _ in range(PROBES):
                await client.ask("get_time")
        totals.append({name: sum(each) for name, each in sizes.items()})
        for each in sizes.values():
            each.clear()
    for client in (*players, watcher):
        await client.socket.close()
    return {name: mean(total[name] for total in totals[1:]) for name in listeners}
