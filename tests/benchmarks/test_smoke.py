"""The benchmark's scenarios at a tiny size, on our server. They check counts, never speed."""

from dataclasses import replace

import pytest

from baccarat_protocol.wire.codecs import MSGPACK
from baccarat_protocol.wire.events import CardDealt
from tests.benchmarks.contenders import OPEN_WINDOW_SECONDS, OURS, Baccarat
from tests.benchmarks.plan import Plan
from tests.benchmarks.processes import TrialFailed
from tests.benchmarks.rig import Rig
from tests.benchmarks.scenarios import bets, reactions, readers, spectators

TINY = Plan(repeats=1, connections=8, warm_up=0, seconds=1, crowd=20, cards=2)


@pytest.fixture
def rig(tmp_path):
    with Rig(OURS, tmp_path) as rig:
        yield rig


def test_every_acknowledged_bet_is_found_after_the_server_is_killed(rig):
    figures = bets.trial(rig, TINY)
    assert figures["acks"] >= TINY.connections
    assert figures["positions_stored"] == TINY.connections


def test_a_server_that_loses_bets_gets_no_figures(rig, monkeypatch):
    kill = Baccarat.kill

    def kill_and_lose_positions(server):
        kill(server)
        for key in rig.redis.client.keys("*positions*"):
            rig.redis.client.delete(key)

    monkeypatch.setattr(Baccarat, "kill", kill_and_lose_positions)
    with pytest.raises(TrialFailed, match="only 0 of 8 players' last bets were stored"):
        bets.trial(rig, TINY)


def test_each_card_is_counted_once_for_each_spectator(rig):
    peers_card = len(MSGPACK.encode(CardDealt("t0", 1, 1, "player", "9H", 9)))
    frame_header, one_ping = 2, 10
    extra = spectators.trial(rig, TINY)["frame_bytes"] - frame_header - peers_card
    assert 0 <= extra <= one_ping


def test_each_flood_of_reads_is_answered_while_bets_are_timed(rig):
    figures = readers.trial(rig, replace(TINY, readers=2, tables=2, hands=2, flood_seconds=0.1))
    assert all(figures[f"{name}_flood_kib_per_second"] > 0 for name in readers.FLOODS)


async def test_a_reacting_crowd_is_heard_while_bets_are_timed(rig):
    # Not the whole trial, whose crowd runs only on an idle core.
    rig.start(betting_seconds=OPEN_WINDOW_SECONDS)
    crowd = rig.crowd(4, "players")
    crowd.seat()
    figures = await reactions.measure(rig, crowd, replace(TINY, flood_seconds=0.1))
    assert figures["bytes_per_connection_per_second"] > 0
