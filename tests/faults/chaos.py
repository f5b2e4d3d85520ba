"""The soak: `python -m tests.faults.chaos [--faults 200] [--seed N]`.

Faults strike three servers and their Redis, one after another, while bots bet at two tables. The
seed fixes the order of the faults and the bots' choices; the timing is the machine's.
"""

import argparse
import asyncio
import secrets
import shutil
import signal
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import chain, product
from pathlib import Path

from tests.deploy.files import DEPLOY
from tests.faults import contests, cuts, drops, mishaps, real_hands, squeezes
from tests.faults.casino import TWO_TABLES, Casino
from tests.faults.shifted_clock import ShiftedClock
from tests.harness.redis import RedisServer

SERVERS = 3
PUNTERS = 24
TAKEOVER_SECONDS = 3

_EITHER_SIDE = (False, True)

# Each fault, the arguments that it is tried with, and how many times each is in the pack.
_KINDS = [
    (mishaps.kill_coordinator, product(mishaps.STEPS, _EITHER_SIDE), 2),
    (mishaps.freeze_coordinator, product(mishaps.STEPS, _EITHER_SIDE), 2),
    (mishaps.hand_over, product(("SIGTERM", "SIGHUP")), 6),
    (mishaps.kill_gateway, product(_EITHER_SIDE), 5),
    (mishaps.freeze_gateway, product(_EITHER_SIDE), 4),
    (mishaps.lose_call, product(mishaps.CALLS, _EITHER_SIDE), 2),
    (mishaps.delay_call, product(("bets", "close", "pay", "lease"), _EITHER_SIDE), 1),
    (mishaps.flush_scripts, [()], 10),
    (mishaps.kill_redis, product(mishaps.CALLS), 2),
    (mishaps.freeze_redis, product((0.5, 2.2, 3.5)), 3),
    (mishaps.restart_redis, [()], 8),
    (mishaps.strip_default_user, [()], 3),
    (mishaps.block_log, [()], 3),
    (mishaps.fill_memory, [()], 15),
    (mishaps.fill_disk, [()], 12),
    (mishaps.step_clock, product((-3600, -2, 3600)), 2),
    (mishaps.damage_view, [()], 4),
    (mishaps.use_up_files, [()], 8),
    (cuts.interrupt_cut, product(cuts.MOMENTS, _EITHER_SIDE), 1),
    (cuts.interrupt_cut, product(cuts.MOMENTS, [True], ["redis"]), 1),
    (real_hands.interrupt_real_hand, product(real_hands.MOMENTS, _EITHER_SIDE), 1),
    (real_hands.interrupt_real_hand, product(real_hands.MOMENTS, [True], ("redis", "call")), 1),
    (real_hands.abandon_real_hand, [()], 2),
    (contests.interrupt_contest, product(contests.MOMENTS, _EITHER_SIDE), 1),
    (contests.interrupt_contest, product(("start", "pay", "end"), [True], ["redis"]), 1),
    (squeezes.interrupt_squeeze, product(squeezes.MOMENTS, _EITHER_SIDE), 1),
    (squeezes.interrupt_squeeze, product(squeezes.MOMENTS, [True], ["redis"]), 1),
    (drops.drop_player, product(drops.WAYS), 3),
    (drops.abandon_login, [()], 4),
    (drops.pile_up_dead_sockets, [()], 3),
    (drops.guess_invites, [()], 3),
]
PACK = [(fault, each) for fault, variants, copies in _KINDS for each in list(variants) * copies]


def _shuffled_packs(random):
    while True:
        yield from random.sample(PACK, len(PACK))


async def soak(folder, faults, seed):
    # The shipped config, on the oldest Redis that will do, which is also the least forgiving.
    shipped = {"config": DEPLOY / "redis.conf", "user": "baccarat", "password": "soak"}
    casino = Casino(folder, seed)
    casino.clock = ShiftedClock(folder / "clock")
    shipped["environment"] = casino.clock.environment
    redis = RedisServer(folder / "redis", build="redis-7.0", **shipped).start()
    struck, takeovers = Counter(), defaultdict(list)
    started = time.monotonic()
    try:
        await casino.open(
            redis, SERVERS, TWO_TABLES + drops.TABLES + squeezes.TABLES, punters=PUNTERS
        )
        packs = _shuffled_packs(casino.random)
        for number in range(1, faults + 1):
            fault, arguments = next(packs)
            print(f"{number:4} {fault.__name__}", *arguments, file=sys.stderr)
            struck[fault.__name__] += 1
            if seconds := await fault(casino, *arguments):
                takeovers[fault.__name__].append(seconds)
        books = await casino.check()
    finally:
        try:
            await casino.close()
        finally:
            redis.kill()
    print(f"{faults} faults in {time.monotonic() - started:.0f} s, with seed {seed}")
    _report(casino, books, struck, takeovers)
    if (slowest := max(chain([0], *takeovers.values()))) > TAKEOVER_SECONDS:
        sys.exit(f"A takeover took {slowest:.2f} s, and should take at most {TAKEOVER_SECONDS}.")


def _report(casino, books, struck, takeovers):
    for name, count in struck.most_common():
        line = f"  {name.replace('_', ' '):20}{count:4}"
        if seconds := takeovers[name]:
            line += f"   takeover: median {statistics.median(seconds):.2f} s"
            line += f", worst {max(seconds):.2f} s"
        print(line)
    slips = [slip for notebook in casino.notebooks for slip in notebook.slips.values()]
    figures = {
        "rounds dealt": len(books.outcomes),
        "rounds void": sum(each["type"] == "round_void" for each, _ in books.outcomes.values()),
        "bets sent": len(slips),
        "bets acknowledged": sum(bool(slip.acks) for slip in slips),
        "bets in the ledger": len(books.bets),
        "bets unanswered and sent again": sum(slip.doubted for slip in slips),
        "bets refused as late": casino.refusals("betting_closed"),
        "bets refused as unavailable": casino.refusals("unavailable"),
        "positions settled": len(books.paid),
        "settlements heard by bots": sum(len(each.settlements) for each in casino.notebooks),
        "reconnections": sum(len(each.close_codes) for each in casino.notebooks),
    }
    for name, figure in figures.items():
        print(f"{name:32}{figure:8,}")
    print("No bet was lost, doubled or taken late, and the audit agrees.")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.chaos", description=__doc__)
    parser.add_argument("--faults", type=int, default=200, help="how many (default: 200)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    arguments = parser.parse_args()
    if not __debug__:
        parser.error("the checks are assertions, which -O turns off")
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        # Under nohup the servers would inherit that. A handler is not inherited.
        signal.signal(signal.SIGHUP, lambda *_: None)
    folder = Path(tempfile.mkdtemp(prefix="baccarat-chaos-"))
    print(f"Seed {arguments.seed}. A failure leaves logs and data in {folder}", file=sys.stderr)
    asyncio.run(soak(folder, arguments.faults, arguments.seed))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
