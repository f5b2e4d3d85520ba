"""The SDK against a server that cheats."""

import pytest

from baccarat_client.sdk import ProofError, ProofFailed, Verified
from baccarat_protocol.game.fairness import hand_pin
from tests.client.relay import CUT, with_card_swapped
from tests.client.tables import heard, play_round


async def test_a_swapped_card_stops_all_betting(place, sdk, relay):
    wire = await relay(place)
    client = await sdk(wire, name="Ada")
    table = await client.join()
    assert table.hand_pin is None
    honest = await play_round(table, banker=500)
    position = table.view.result.proof.position
    assert table.hand_pin == hand_pin(table.view.commitment, honest.round, position)
    wire.once("result", lambda result: [with_card_swapped(result)])
    with pytest.raises(ProofError, match=f"round {honest.round + 1}: .* not those committed to"):
        await play_round(table, banker=500)
    with pytest.raises(ProofError):
        await table.bet({"banker": 500})
    assert len(wire.sent("bet")) == 2
    assert heard(client, Verified) == [Verified(place.name, honest.round)]
    assert heard(client, ProofFailed) == [ProofFailed(place.name, table.proof_error)]


@pytest.mark.parametrize("shown_in", ["snapshot", "round"])
async def test_dropping_the_connection_does_not_hide_a_swap(place, sdk, relay, shown_in):
    wire = await relay(place)
    table = await (await sdk(wire, name="Ada")).join()

    def cheat(message):
        match message["type"], shown_in:
            case "result", _:
                return [CUT]
            case "snapshot", "snapshot":
                return [{**message, "result": with_card_swapped(message["result"])}]
            case "snapshot", "round":
                return [{**message, "result": None, "cards": [], "roads": {}, "counts": {}}]
            case "round", "round":
                return [{**message, "outcome": with_card_swapped(message["outcome"])}]
        return [message]

    wire.down = cheat
    with pytest.raises(ProofError, match="not those committed to"):
        await play_round(table, banker=500)


async def test_a_link_that_changes_across_a_reconnection_is_caught(place, sdk, relay):
    wire = await relay(place)
    table = await (await sdk(wire, name="Ada")).join()
    await table.next_round()
    wire.once("snapshot", lambda snapshot: [{**snapshot, "link": "00" * 32}])
    wire.cut()
    with pytest.raises(ProofError, match=r"link .* changed"):
        await table.until(lambda: False)


async def test_checking_can_be_turned_off(place, sdk, relay):
    wire = await relay(place)
    table = await (await sdk(wire, name="Ada", verify=False)).join()
    swapped = wire.once("result", lambda result: [with_card_swapped(result)])
    await play_round(table, banker=500)
    assert swapped.is_set() and (table.proof_error, table.verified_hands) == (None, 0)
