"""The SDK and the terminal cut in their turn, and say so when the cut is not used."""

from unittest.mock import patch

import pytest

from baccarat_client.sdk import Client, CutNotUsed, ProofError
from baccarat_client.session.cutter import Cutter
from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.events import CutWanted
from tests.client.console import at_table
from tests.client.relay import CUT
from tests.client.tables import heard, play_round
from tests.protocol.dealer import ENTROPY, Dealer, view_after

every_hand = pytest.mark.table(rules="six-deck", decks=1)


def fates(client):
    return [(warning.shoe, warning.fate) for warning in heard(client, CutNotUsed)]


@every_hand
async def test_the_sdk_cuts_each_shoe_by_itself_with_new_entropy(place, sdk, relay):
    wire = await relay(place)
    client = await sdk(wire, name="Ada", cut_after=5)
    table, used = await client.join(), []
    for _ in range(3):
        await table.next_round(after=len(used))
        used.append(table.view.cut.entropy)
        await play_round(table, banker=500)
    assert used == [request["entropy"] for request in wire.sent("cut")[:3]]
    assert (len(set(used)), table.verified_hands, fates(client)) == (3, 3, [])


@every_hand
@pytest.mark.parametrize("options", [{"bot": True}, {"can_cut": False}])
async def test_a_bot_or_a_client_that_declines_is_not_asked(place, sdk, options):
    client = await sdk(place, name="Ada", **options)
    table = await client.join()
    await play_round(table, banker=500)
    await table.next_round(after=1)
    assert (table.view.shoe, table.view.cut, heard(client, CutWanted)) == (2, None, [])


async def test_a_program_may_place_the_card_itself(place, sdk):
    with pytest.raises(UsageError, match="0 to 5 seconds"):
        Client(cut_after=6)
    table = await (await sdk(place, name="Ada", cut_after=5)).join()
    await table.until(lambda: table.cut_is_due)
    with pytest.raises(UsageError, match="from 0 to 1"):
        table.cut(1.5)
    table.cut(1)
    table.cut(0)
    await table.next_round()
    assert table.view.cut.entropy[:2] == "ff"


async def test_with_no_gesture_it_cuts_by_itself(place, sdk):
    table = await (await sdk(place, name="Ada", cut_after=0.05)).join()
    await table.next_round()
    assert table.view.cut.name == "Ada"


async def test_a_cut_that_is_lost_with_the_line_is_sent_again(place, sdk, relay):
    wire = await relay(place)
    wire.once("cut", lambda _: [CUT], "up")
    client = await sdk(wire, name="Ada")
    table = await client.join()
    await table.next_round()
    assert [request["entropy"] for request in wire.sent("cut")] == [table.view.cut.entropy] * 2
    assert fates(client) == []


@every_hand
@pytest.mark.parametrize(
    ("change", "fate"),
    [(lambda _: [], "uncut"), (lambda cut: [cut | {"entropy": "00" * 32}], "other_cut")],
)
async def test_it_warns_of_a_cut_that_was_ignored_or_swapped(
    place, sdk, relay, caplog, change, fate
):
    wire = await relay(place)
    wire.once("cut", change, "up")
    client = await sdk(wire, name="Ada")
    await play_round(await client.join(), banker=500)
    assert fates(client) == [(2, fate)]
    assert f"Table {place.name}, shoe 2. Your cut was not used" in caplog.text


def test_the_cutter_notices_a_shoe_that_is_dropped_or_never_shown():
    def warnings(dealer, *looks):
        cutter = Cutter()
        cutter.take_turn(view_after(dealer.events[: looks[0]]), "ada")
        cutter.cut()
        return [each.fate for at in looks for each in cutter.review(view_after(dealer.events[:at]))]

    def cut_and_ended(hands):
        dealer = Dealer().start().end("ended_by_host", for_cut=True).ask()
        return dealer.cut().play(hands).end("ended_by_host")

    with patch("secrets.token_bytes", return_value=ENTROPY):
        assert warnings(cut_and_ended(1).start(), 4, 5, None) == []
        assert warnings(cut_and_ended(0).start(), 4, 5, None) == ["unplayed"]
        assert warnings(cut_and_ended(1).start(), 4, None) == ["unseen"]
        with_new_rules = cut_and_ended(0)
        with_new_rules.rules = RULE_SETS["ez"]
        assert warnings(with_new_rules.start(), 4, 5, None) == []


@every_hand
async def test_a_house_seed_that_was_not_the_one_sealed_fails_the_proof(place, sdk, relay):
    wire = await relay(place)
    table = await (await sdk(wire, name="Ada")).join()
    await table.next_round()
    wire.once("shoe_ended", lambda ended: [ended | {"house_seed": "00" * 32}])
    await table.deal()
    with pytest.raises(ProofError, match="not the one committed to before the cut"):
        await table.next_round(after=1)


async def test_the_terminal_cuts_by_key_where_the_card_was_put(place):
    async with at_table(place, size=(120, 30), first_sight="Your cut") as ada:
        await ada.sees("Enter cuts the shoe")
        await ada.press("left", "left", "left", "right", "enter")
        await ada.sees("Place your bets", "cut by Ada")
        assert int(ada.table.view.cut.entropy[:2], 16) == round(255 * 0.375)
        assert "The shoe was ended early" not in ada.screen
        await ada.press("right", "enter")
        await ada.until(lambda: ada.table.stakes)


@every_hand
async def test_the_terminal_says_loudly_that_its_cut_was_not_used(place, relay):
    wire = await relay(place)
    wire.once("cut", lambda cut: [cut | {"entropy": "00" * 32}], "up")
    async with at_table(wire) as ada:
        await ada.sees("YOUR CUT WAS NOT USED", "the shoe was cut in your name")
