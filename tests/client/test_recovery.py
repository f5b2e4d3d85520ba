"""The SDK when messages are lost, connections drop and the server dies."""

import asyncio

import pytest

from baccarat_client.sdk import (
    ConnectionFailed,
    ConnectionState,
    Refused,
    TableLost,
    UnreadableReply,
)
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.replies import Snapshot
from tests.client.relay import CUT
from tests.client.tables import PRIVATE, heard, play_round, player_wins
from tests.harness.server import CONFIG
from tests.harness.tables import NO_RATE_LIMITS

HOUSE = f"starting_balance = 10\n{NO_RATE_LIMITS}"
pytestmark = player_wins


@pytest.fixture
async def seated(place, sdk, relay):
    """A player behind a relay, in a round that takes bets, at a table where Player wins."""
    wire = await relay(place)
    client = await sdk(wire, name="Ada")
    table = await client.join()
    return wire, client, table, await table.next_round()


async def deal_from_elsewhere(sdk, server, token):
    """Play out the open round on another connection of the same player."""
    other = await sdk(server, token=token)
    table = await other.join()
    round = await table.next_round()
    await round.deal()
    await table.next_round(after=round.number)
    await other.close()


@pytest.mark.parametrize(("lost", "direction"), [("bet", "up"), ("bet_ok", "down")])
async def test_an_unanswered_bet_is_sent_again_and_taken_once(seated, lost, direction):
    wire, _, table, round = seated
    wire.once(lost, lambda _: [CUT], direction)
    ack = await round.bet(player=500)
    assert (ack.rev, table.balance, table.stakes) == (1, 500, {"player": 500})
    assert [bet["rev"] for bet in wire.sent("bet")] == [1, 1]


async def test_a_bet_whose_round_ended_while_away_is_confirmed_and_settled_once(seated, sdk):
    wire, client, table, round = seated
    wire.open.clear()
    lost = wire.once("bet_ok", lambda _: [CUT])
    betting = asyncio.create_task(round.bet(player=500))
    await lost.wait()
    await deal_from_elsewhere(sdk, wire.server, client.token)
    wire.open.set()
    assert (await betting).round == round.number
    assert (await round.settlement()).returned == 1000
    wire.cut()
    await table.until(lambda: len(heard(client, Snapshot)) == 3)
    assert [settled.round for settled in heard(client, Settled)] == [round.number]
    assert (table.balance, table.stakes, table.verified_hands) == (1500, {}, 1)


async def test_a_resent_bet_does_not_undo_a_newer_one_from_elsewhere(seated, sdk):
    wire, client, table, round = seated
    wire.open.clear()
    lost = wire.once("bet_ok", lambda _: [CUT])
    betting = asyncio.create_task(round.bet(player=500))
    await lost.wait()
    await (await (await sdk(wire.server, token=client.token)).join()).bet({"tie": 100})
    wire.open.set()
    with pytest.raises(Refused) as refused:
        await betting
    assert (refused.value.code, table.stakes, table.balance) == ("stale_bet", {"tie": 100}, 900)


async def test_a_cancelled_bet_does_not_get_in_the_way_of_the_next(seated):
    wire, _, table, round = seated
    lost = wire.once("bet_ok", lambda _: [])
    betting = asyncio.create_task(round.bet(player=500))
    await lost.wait()
    betting.cancel()
    await round.bet(banker=200)
    assert (table.stakes, table.balance) == ({"banker": 200}, 800)


async def test_an_answer_that_comes_after_the_settlement_does_not_bring_stakes_back(seated, sdk):
    wire, client, table, round = seated
    held = []

    def delay_the_answer(message):
        if message["type"] == "bet_ok":
            held.append(message)
            return []
        return [message, *held] if message["type"] == "settled" else [message]

    wire.down = delay_the_answer
    betting = asyncio.create_task(round.bet(player=500))
    other = await (await sdk(wire.server, token=client.token)).join()
    await other.until(lambda: other.stakes)
    await other.deal()
    assert (await betting).balance == 500
    assert (table.balance, table.stakes) == (1500, {})


async def test_deal_stays_pressed_across_a_reconnection(seated, sdk):
    wire, client, table, round = seated
    other = await (await sdk(wire.server, name="Bo")).join()
    await round.deal()
    await other.until(lambda: other.pool and other.pool.ready == 1)
    # A leave makes the server forget the Deal, as a long absence would.
    wire.once("get_lobby", lambda ask: [{**ask, "type": "leave", "table": table.name}], "up")
    with pytest.raises(UnreadableReply):
        await client.lobby()
    await other.until(lambda: other.pool.players == 1)
    wire.cut()
    await other.until(lambda: other.pool.ready == 1)
    await table.until(lambda: table.ready)
    assert len(wire.sent("ready")) == 2


async def test_a_rebuy_whose_answer_is_lost_succeeds(seated):
    wire, _, table, _ = seated
    await play_round(table, banker=1000)
    wire.once("ok", lambda _: [CUT])
    assert await table.rebuy() == 1000
    assert len(wire.sent("rebuy")) == 2


@pytest.mark.parametrize("dropped", ["card", "result"])
async def test_a_gap_in_seq_is_mended_with_a_snapshot(seated, dropped):
    wire, client, table, round = seated
    wire.once(dropped, lambda _: [])
    await round.bet(player=500)
    await round.deal()
    assert (await round.result()).winner == "player"
    assert (await round.settlement()).returned == 1000
    assert any("skipped event" in (state.reason or "") for state in heard(client, ConnectionState))
    assert (len(heard(client, Settled)), table.verified_hands) == (1, 1)


async def test_repeats_and_messages_from_a_newer_server_are_passed_over(seated):
    wire, client, table, _ = seated

    def meddle(message):
        if message["type"] == "betting_closed":
            return [{"type": "gossip"}, {**message, "type": "gong"}]
        return [{**message, "novelty": 1}] * 2

    wire.down = meddle
    assert (await play_round(table, player=500)).returned == 1000
    assert [state.status for state in heard(client, ConnectionState)] == ["online"]
    assert (len(heard(client, Settled)), table.verified_hands) == (1, 1)


async def test_an_unasked_snapshot_replaces_the_view_and_delivers_what_was_skipped(seated, raw):
    wire, client, table, round = seated
    await round.bet(player=500)
    wire.down = lambda message: []
    other = await raw(wire.server)
    await other.ask("login", token=client.token)
    await other.ask("join", table=table.name)
    await other.ask("ready", table=table.name, round=round.number)
    await other.expect("betting_open", round=round.number + 1)
    snapshot = await other.ask("join", table=table.name)
    del snapshot["id"]
    wire.down = lambda m: [snapshot, m] if m["type"] == "lobby" else [m] if "id" in m else []
    await client.lobby()
    assert (table.view.round, table.balance, table.stakes) == (round.number + 1, 1500, {})
    assert (await round.result()).winner == "player"
    assert [settled.returned for settled in heard(client, Settled)] == [1000]


async def test_play_goes_on_through_kill_9(serve, sdk):
    server = serve(PRIVATE)
    client = await sdk(server, name="Ada")
    table = await client.join("den", invite="sesame-street")
    for moment in ("before the bet", "after the bet", "after Deal"):
        round = await table.next_round()
        if moment != "before the bet":
            await round.bet(banker=500)
        if moment == "after Deal":
            await round.deal()
        server.kill()
        restart = asyncio.create_task(asyncio.to_thread(server.start))
        if moment == "before the bet":
            await round.bet(banker=500)
        await round.deal()
        assert (await round.settlement()).stakes == {"banker": 500}
        await restart
    settlements = heard(client, Settled)
    assert len(settlements) == table.verified_hands == 3
    assert client.balance == 100_000 + sum(settled.returned - 500 for settled in settlements)


async def test_a_table_that_is_gone_after_a_restart_is_reported(serve, sdk):
    server = serve(PRIVATE)
    client = await sdk(server)
    den, main = await client.join("den", invite="sesame-street"), await client.join("main")
    server.kill()
    server.config.write_text(PRIVATE.replace("sesame-street", "another-code"))
    await asyncio.to_thread(server.start)
    with pytest.raises(Refused):
        await den.until(lambda: False)
    await main.next_round()
    assert [lost.table for lost in heard(client, TableLost)] == ["den"]
    assert list(client.tables) == ["main"]


async def test_a_client_gives_up_when_told_to(serve, sdk):
    server = serve(CONFIG)
    client = await sdk(server, give_up_after=0.2)
    server.kill()
    with pytest.raises(ConnectionFailed, match="gave up"):
        await client.lobby()
    assert [state.status for state in heard(client, ConnectionState)][1] == "reconnecting"
