"""The cut on the wire, with clients that share no code with the product."""

import asyncio
import json

import pytest

from tests.harness import stranger
from tests.harness.server import baccarat
from tests.harness.tables import NO_RATE_LIMITS

HOUSE = NO_RATE_LIMITS
ENTROPY = "ab" * 32

every_hand = pytest.mark.table(rules="six-deck", decks=1)


@pytest.fixture
def sit(own_table, raw):
    async def sit(name, can_cut=True, token=None, **login):
        client = await raw(own_table.server)
        client.welcome = await client.ask(
            "login", **({"token": token} if token else {"name": name}), **login
        )
        client.snapshot = await client.ask("join", table=own_table.name, can_cut=can_cut)
        return client

    return sit


async def asked(client, shoe):
    """The `cut_wanted` of a shoe, which a client that has just joined may find in its snapshot."""
    wanted = client.snapshot.get("cut_wanted")
    if wanted and wanted["shoe"] == shoe:
        return wanted
    return await client.expect("cut_wanted", shoe=shoe)


async def cut(client, wanted, **changes):
    fields = {"table": wanted["table"], "shoe": wanted["shoe"], "entropy": ENTROPY}
    return await client.ask("cut", **fields | changes)


async def first_cut(client):
    """Cut the shoe that follows a new table's first, and wait for its round."""
    await cut(client, await asked(client, 2))
    await client.expect("betting_open", round=1)


async def deal(table, round, *players):
    for player in players:
        await player.ask("ready", table=table, round=round)


@every_hand
async def test_a_shoe_comes_from_the_house_seed_and_the_cut(own_table, sit):
    ada = await sit("Ada")
    wanted = await asked(ada, 2)
    assert (await cut(ada, wanted, entropy=ENTROPY.upper()))["type"] == "ok"
    started = await ada.expect("shoe_started")
    assert started["cut"] == {
        "player_id": ada.welcome["player_id"],
        "name": "Ada",
        "entropy": ENTROPY,
        "seed_hash": wanted["seed_hash"],
    }
    assert (await ada.ask("join", table=own_table.name))["cut"] == started["cut"]
    await ada.deal(1, own_table.name)
    ended = await ada.expect("shoe_ended", shoe=2)
    told_before = json.dumps(ada.seen[: ada.seen.index(ended)])
    assert ended["house_seed"] not in told_before
    assert (await ada.expect("shoe_started"))["cut"] is None

    export = await asyncio.to_thread(baccarat, "export", own_table.url())
    assert stranger.verify(export.stdout.splitlines()) == 1
    report = await asyncio.to_thread(baccarat, "verify", "-", input=export.stdout)
    assert "the cut of 1 shoe" in report.stdout


async def test_only_the_player_asked_cuts_and_only_once(own_table, sit, raw):
    ada = await sit("Ada")
    wanted = await asked(ada, 2)
    bo, stranger = await sit("Bo"), await raw(own_table.server)
    assert (bo.snapshot["phase"], bo.snapshot["shoe"]) == ("waiting", 1)
    assert bo.snapshot["cut_wanted"] == wanted
    assert (await cut(stranger, wanted))["code"] == "not_logged_in"
    assert (await cut(bo, wanted))["code"] == "out_of_turn"
    assert (await cut(ada, wanted, shoe=3))["code"] == "out_of_turn"
    assert (await ada.bet(1, table=own_table.name, tie=100))["code"] == "betting_closed"
    for bad in ("ab" * 31, "ab" * 33, "zz" * 32, ENTROPY + "\n", None, 7):
        assert (await cut(ada, wanted, entropy=bad))["code"] == "bad_message"
    assert (await cut(ada, wanted))["type"] == "ok"
    await ada.expect("betting_open")
    assert (await cut(ada, wanted))["type"] == "ok"
    assert "already cut" in (await cut(ada, wanted, entropy="cd" * 32))["message"]


@every_hand
async def test_with_no_answer_the_shoe_is_dealt_uncut(sit):
    ada = await sit("Ada")
    wanted = await asked(ada, 2)
    started = await ada.expect("shoe_started")
    assert (started["shoe"], started["cut"]) == (2, None)
    assert started["at"] >= wanted["closes_at"]
    assert "started uncut" in (await cut(ada, wanted))["message"]


@every_hand
async def test_the_turn_goes_round_the_people_who_can_cut(own_table, sit, raw):
    ada = await sit("Ada")
    await first_cut(ada)
    others = [await sit("Old", can_cut=False), await sit("Bot", bot=True)]
    await (await raw(own_table.server)).watch(own_table.name, can_cut=True)
    people = {"Ada": ada, "Bo": await sit("Bo"), "Cy": await sit("Cy")}
    turns = []
    for round in range(1, 8):
        if round == 5:
            await people.pop("Bo").ask("leave", table=own_table.name)
        await deal(own_table.name, round, *people.values(), *others)
        wanted = await asked(ada, round + 2)
        turns.append(wanted["name"])
        await cut(people[wanted["name"]], wanted)
        await ada.expect("betting_open", round=round + 1)
    assert turns == ["Ada", "Bo", "Cy", "Ada", "Cy", "Ada", "Cy"]


@every_hand
@pytest.mark.parametrize("old_program_stays", [False, True])
async def test_nobody_waits_for_a_device_that_has_gone(own_table, sit, old_program_stays):
    ada = await sit("Ada")
    await first_cut(ada)
    bo = await sit("Bo", can_cut=False)
    if old_program_stays:
        await sit("Ada", can_cut=False, token=ada.welcome["token"])
    await deal(own_table.name, 1, ada)
    await ada.socket.close()
    # A join is stored after the drop that came before it.
    await bo.ask("join", table=own_table.name)
    await bo.deal(1, own_table.name)
    assert (await bo.expect("shoe_started"))["cut"] is None
    assert "cut_wanted" not in [message["type"] for message in bo.seen]


@pytest.mark.table(cards=["9H", "2S", "KD", "3C"])
async def test_a_scripted_shoe_is_never_cut(own_table, raw):
    ada = await raw(own_table.server)
    await ada.deal(await ada.sit(own_table.name, can_cut=True), own_table.name)
    assert (await ada.expect("shoe_started"))["cut"] is None
    assert "cut_wanted" not in [message["type"] for message in ada.seen]
