"""Spectators join a quiet table, and then watch cards being dealt one at a time."""

import time
from itertools import count, islice, pairwise
from statistics import median

from baccarat_protocol.wire.events import CardDealt
from tests.benchmarks.contenders import FLOOR, ONE_ROUND, OPEN_WINDOW_SECONDS, OURS, PEER_NAMES
from tests.benchmarks.processes import TrialFailed, resident_bytes

TITLE = "{crowd:,} spectators; CPU is for each card delivered"
CONTENDERS = (OURS, *PEER_NAMES, FLOOR)

# A hand with no third card, whose event would be longer than those that the peers send.
NATURAL = ["9H", "KS", "KH", "2S"]
WARM_UP_CARDS = 2
SETTLING_SECONDS = 0.5


def trial(rig, plan):
    # Each card must be everywhere before the next is dealt, or two would share a write.
    pause = max(0.1, plan.crowd * 25e-6)
    rig.start(
        betting_seconds=OPEN_WINDOW_SECONDS,
        card_seconds=pause,
        result_seconds=0,
        deal_when_empty=True,
        cards=NATURAL,
    )
    crowd = rig.crowd(plan.crowd, "spectators")
    empty = rig.server.collected_bytes()
    memory = _bytes_per_spectator(rig, crowd)

    waves = _real_cards(rig, crowd) if rig.contender == OURS else _handed_cards(rig, crowd, pause)
    cards = list(islice(_lone_cards(rig, crowd, waves), WARM_UP_CARDS, WARM_UP_CARDS + plan.cards))
    if gaps := crowd.do("report").gaps:
        raise TrialFailed(f"spectators missed events {gaps} times")
    figures = {name: median(card[name] for card in cards) for name in cards[0]}
    figures["memory_kib"] = memory / 1024
    if empty:
        # Last, because a forced collection also throws compiled code away.
        figures["collected_kib"] = (rig.server.collected_bytes() - empty) / crowd.size / 1024
    return figures


def _bytes_per_spectator(rig, crowd):
    """The slope from a tenth of the crowd to all of it, which leaves out one-off costs."""
    tenth, sizes = crowd.size // 10 + 1, []
    for seated in (tenth, crowd.size):
        crowd.seat(seated)
        time.sleep(SETTLING_SECONDS)
        sizes.append(resident_bytes(rig.server.pid))
    return (sizes[1] - sizes[0]) / max(1, crowd.size - tenth)


def _real_cards(rig, crowd):
    """The table's own events, with one player there to press Deal."""
    player = rig.crowd(1, "players")
    player.seat()
    while True:
        player.do("deal")
        while (wave := crowd.next_wave("card", "betting_open")).type == "card":
            yield wave
        player.next_wave("betting_open")


def _handed_cards(rig, crowd, pause):
    for seq in count(ONE_ROUND["seq"] + 1):
        next_card = time.monotonic() + pause
        rig.server.broadcast(CardDealt("t0", seq, 1, "player", "9H", 9))
        yield crowd.next_wave("card")
        time.sleep(max(0, next_card - time.monotonic()))


def _lone_cards(rig, crowd, waves):
    """The cost from one card's last delivery to the next's, where nothing else was sent."""
    mixed = 0
    for (earlier, before), (wave, after) in pairwise((wave, rig.usage(crowd)) for wave in waves):
        if wave.messages - earlier.messages == crowd.size:
            mixed = 0
            yield {
                **(after - before).per(crowd.size),
                "broadcast_ms": wave.last - wave.first,
                "frame_bytes": (wave.bytes - earlier.bytes) / crowd.size,
            }
        elif (mixed := mixed + 1) > 12:
            raise TrialFailed("cards never arrive apart from other messages")
