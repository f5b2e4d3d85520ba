"""The squeeze on the wire."""

import asyncio

import pytest
from msgspec.structs import replace

from baccarat_client.sdk import Client, Fold
from baccarat_protocol.wire.events import Squeeze, SqueezeTurn
from baccarat_protocol.wire.view import first_view
from baccarat_server.mqtt.topics import Topics
from baccarat_server.store.squeezes import CHUNK
from tests.harness.tables import NO_RATE_LIMITS
from tests.protocol.dealer import Dealer
from tests.server.parties import Party, id_of

HOUSE = NO_RATE_LIMITS
FOLD = {"dx": -40, "dy": 3}
# Player has 2H 3D 4S, and Banker TS 4C 9H.
SIX_CARDS = {"cards": "2H TS 3D 4C 4S 9H", "squeeze": True, "squeeze_seconds": 120}
PLACES = [("player", 0), ("player", 1), ("banker", 0), ("banker", 1), ("player", 2), ("banker", 2)]


@pytest.fixture
def sit(own_table, raw):
    async def sit(name, can_squeeze=True, bot=False, **stakes):
        client = await raw(own_table.server)
        client.welcome = await client.ask("login", name=name, bot=bot)
        await client.watch(own_table.name, can_squeeze=can_squeeze)
        assert (await client.bet(1, table=own_table.name, **stakes))["type"] == "bet_ok"
        return client

    return sit


async def deal(table, *players):
    for player in players:
        await player.ask("ready", table=table, round=1)


async def next_turn(client):
    while not (turn := (await client.expect("squeeze"))["turn"]):
        pass
    return turn


def turns_seen(client):
    return [news["turn"] for news in client.seen if news["type"] == "squeeze" and news["turn"]]


def card(table, side, slot):
    return {"table": table, "round": 1, "side": side, "slot": slot}


@pytest.mark.table(**SIX_CARDS)
async def test_each_sides_largest_bettor_turns_its_cards_and_all_else_waits(own_table, sit, raw):
    name, tv = own_table.name, await raw(own_table.server, "msgpack")
    await tv.watch(name)
    small = await sit("Small", player=100, banker=100, tie=9000)
    ada, late = await sit("Ada", player=500), await sit("Late", player=500)
    bo = await sit("Bo", banker=200)
    bot, old = await sit("Bot", bot=True, player=9000), await sit("Old", False, banker=9000)
    await deal(name, small, ada, late, bo, bot, old)

    for number, (side, slot) in enumerate(PLACES):
        turn, squeezer = await next_turn(tv), ada if side == "player" else bo
        assert (turn["side"], turn["slot"], turn["player_id"]) == (side, slot, id_of(squeezer))
        view = await late.ask("join", table=name, can_squeeze=True)
        lying = view["squeeze"]["player_cards"] + view["squeeze"]["banker_cards"]
        assert (sum(map(bool, lying)), len(lying)) == (number, max(4, number + 1))
        assert len(view["cards"]) == [0, 1, 1, 3, 4, 5][number]
        assert (view["result"], view["roads"]["bead"], view["settlements"]) == (None, [], [])
        assert sum(view["seen"]) == 0
        assert (await late.ask("get_round", table=name, round=1))["outcome"] is None

        place = card(name, side, slot)
        assert (await late.ask("peel", **place, fold=FOLD))["code"] == "out_of_turn"
        assert (await late.ask("turn_card", **place))["code"] == "out_of_turn"
        assert (await squeezer.ask("peel", **place, fold=FOLD))["type"] == "ok"
        assert await tv.expect("peeled") == {"type": "peeled", **place, "fold": FOLD}
        for _ in range(2):
            assert (await squeezer.ask("turn_card", **place))["type"] == "ok"

    result = await tv.expect("result")
    assert (result["player_cards"], result["winner"]) == (["2H", "3D", "4S"], "player")
    kinds = [news["type"] for news in tv.seen]
    assert kinds.index("betting_closed") < kinds.index("squeeze")
    dealt = [news["card"] for news in tv.seen if news["type"] == "card"]
    assert dealt == SIX_CARDS["cards"].split()
    assert (await ada.expect("settled"))["returned"] == 1000


@pytest.mark.table(**SIX_CARDS)
async def test_a_hand_that_nobody_can_squeeze_is_dealt_as_usual(own_table, sit):
    players = await sit("Old", False, banker=100), await sit("Ada", tie=100)
    await deal(own_table.name, *players)
    await players[0].expect("settled")
    assert "squeeze" not in {news["type"] for news in players[0].seen}


@pytest.mark.table(**SIX_CARDS | {"squeeze_seconds": 1})
async def test_whoever_lets_the_time_run_out_is_not_waited_for_again(own_table, sit):
    ada = await sit("Ada", player=100, banker=100)
    result = await ada.deal(1, own_table.name)
    (turn,) = turns_seen(ada)
    assert result["at"] >= turn["closes_at"]


@pytest.mark.table(**SIX_CARDS)
@pytest.mark.parametrize("way", ["drop", "leave", "only an old program stays"])
async def test_a_squeezer_who_goes_is_not_waited_for(own_table, sit, raw, way):
    name, tv = own_table.name, await raw(own_table.server)
    await tv.watch(name)
    ada = await sit("Ada", banker=100)
    await deal(name, ada)
    assert (await next_turn(tv))["side"] == "banker"
    if way == "only an old program stays":
        program = await raw(own_table.server)
        await program.ask("login", token=ada.welcome["token"])
        await program.ask("join", table=name)
    if way == "leave":
        await ada.ask("leave", table=name)
    else:
        ada.socket.transport.abort()
    await tv.expect("result")
    assert len(turns_seen(tv)) == 1


@pytest.mark.table(**SIX_CARDS)
async def test_the_largest_bettor_is_found_beyond_the_first_chunk(own_table, sit):
    crowd = await asyncio.gather(*(sit("Crowd", banker=100) for _ in range(CHUNK)))
    last = await sit("Last", banker=200)
    await asyncio.gather(*(deal(own_table.name, each) for each in (*crowd, last)))
    assert (await next_turn(last))["name"] == "Last"


async def test_the_sdk_squeezes_and_verifies_at_a_players_table(own_table, raw):
    party = await Party.start(own_table.server, raw, squeeze=True)
    assert (await party.ask("get_table"))["settings"]["squeeze"] is True
    async with Client(own_table.server.url, name="Ada", can_squeeze=True) as client:
        table = await client.join(party.table, invite=party.invite)
        round = await table.next_round()
        await round.bet(player=100)
        await round.deal()
        await party.ask("ready", round=round.number)
        turned = []
        await table.until(lambda: table.squeezing)
        while turn := table.squeezing:
            assert not table.verified
            turned.append(turn.card)
            await table.peel(Fold(**FOLD))
            await table.turn_card()
            await table.until(lambda: table.squeezing not in (turn, None) or table.view.result)
        assert tuple(turned) == (await round.result()).player_cards
        assert table.verified_hands == 1
        await table.say("Monkey!")
        assert (await party.owner.expect("talk"))["lines"][0]["text"] == "Monkey!"


def test_a_sign_is_not_told_the_card_that_is_face_down():
    turn = SqueezeTurn("banker", 0, "9H", "id", "Ada", 0)
    squeeze = Squeeze("main", 4, 1, ("2H", "3D"), (None, None), 5, None, turn)
    view = replace(first_view(Dealer().start().events[0]), squeeze=squeeze)
    for message in (Topics("baccarat").event(squeeze), Topics("baccarat").state(view)):
        assert b'"3D"' in message.payload
        assert b'"9H"' not in message.payload
