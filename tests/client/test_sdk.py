"""The SDK on a connection that holds."""

import asyncio
import time

import pytest

from baccarat_client.sdk import (
    BadToken,
    Client,
    Closed,
    ConnectionFailed,
    ConnectionState,
    FellBehind,
    Kicked,
    Refused,
    Replaced,
    Tokens,
    TooLate,
)
from baccarat_protocol.wire.events import Result, ShoeStarted
from baccarat_protocol.wire.notices import Position, Settled
from tests.client.tables import PLAYER_WINS, PRIVATE, heard, play_round, player_wins
from tests.harness.programs import free_port
from tests.harness.server import CONFIG, ON_DEAL, baccarat


@pytest.mark.parametrize(("encoding", "form"), [("msgpack", "url"), ("json", "ws_url")])
@player_wins
async def test_a_bet_is_placed_changed_and_paid(place, sdk, encoding, form):
    client = await sdk(getattr(place, form), name="Ada", encoding=encoding)
    table = await client.join(place.name)
    round = await table.next_round()
    await round.bet(banker=2500)
    await round.bet(player=500, tie=100, banker=0)
    assert (table.stakes, table.balance) == ({"player": 500, "tie": 100}, 99_400)
    await round.deal()
    assert (await round.result()).player_cards == ("9H", "KD")
    assert (await round.settlement()).returned == 1000
    assert (table.stakes, table.balance, table.net) == ({}, 100_400, 400)
    assert client.balance == 100_000, "a scripted table's purse is not the real balance"


async def test_refusals_name_their_cause_and_change_nothing(place, sdk):
    client = await sdk(place, name="Ada")
    table = await client.join()
    round = await table.next_round()
    for stakes, code in [
        ({"dealer": 500}, "bad_stake"),
        ({"player": 550}, "bad_stake"),
        ({"player": 5.0}, "bad_message"),
        ({"x" * 5000: 500}, "bad_message"),
        ({"player": 50_000, "banker": 50_000, "tie": 100}, "insufficient_funds"),
    ]:
        with pytest.raises(Refused) as refused:
            await round.bet(stakes)
        assert refused.value.code == code
    await round.deal()
    assert await round.settlement() is None
    await table.next_round(after=round.number)
    with pytest.raises(TooLate):
        await round.bet(player=500)
    await round.deal()
    assert (table.balance, table.ready) == (100_000, False)
    with pytest.raises(Refused, match="nowhere"):
        await client.join("nowhere")


async def test_a_first_connection_that_fails_says_so(place):
    with pytest.raises(ConnectionFailed, match="nothing is listening"):
        await Client(f"http://127.0.0.1:{free_port()}").open()
    server = place.server
    with pytest.raises(ConnectionFailed, match="404"):
        await Client(f"{server.url}/elsewhere").open()
    with pytest.raises(Refused) as refused:
        await Client(server.url, token="nobody's").open()
    assert refused.value.code == "bad_token"
    with pytest.raises(Closed, match="not open"):
        await Client(server.url).lobby()


async def test_two_connections_of_one_player_agree(place, sdk):
    phone = await sdk(place, name="Ada")
    laptop = await sdk(place, token=phone.token)
    here, there = await phone.join(), await laptop.join()
    await (await here.next_round()).bet(banker=700)
    await there.until(lambda: there.stakes)
    assert (there.stakes, there.balance) == ({"banker": 700}, 99_300)
    assert (await there.bet({"tie": 100})).rev == 2
    await here.until(lambda: here.stakes == {"tie": 100})
    assert len(heard(phone, Position)) == 1


async def test_a_bet_that_loses_a_race_is_placed_over_the_winner(place, sdk, relay):
    wire = await relay(place)
    wire.down = lambda message: [] if message["type"] == "position" else [message]
    slow = await sdk(wire, name="Ada")
    table = await slow.join()
    other = await (await sdk(place, token=slow.token)).join()
    await (await other.next_round()).bet(banker=700)
    await (await table.next_round()).bet(player=200)
    assert [bet["rev"] for bet in wire.sent("bet")] == [1, 2]
    assert (table.stakes, table.balance) == ({"player": 200}, 99_800)


async def test_bets_made_at_once_take_effect_in_order(place, sdk):
    table = await (await sdk(place, name="Ada")).join()
    round = await table.next_round()
    acks = await asyncio.gather(*(round.bet(player=100 * n) for n in range(1, 11)))
    assert [ack.rev for ack in acks] == list(range(1, 11))
    assert table.stakes == {"player": 1000}


async def test_the_rate_limit_only_slows_a_client(serve, sdk):
    client = await sdk(serve(f"[limits]\nmessages_per_second = 5\n[tables.main]\n{ON_DEAL}"))
    lobbies = await asyncio.gather(*(client.lobby() for _ in range(8)))
    assert [lobby[0].table for lobby in lobbies] == ["main"] * 8


async def test_a_spectator_can_sit_down_go_broke_rebuy_and_leave(serve, sdk):
    client = await sdk(serve(f"starting_balance = 10\n{PLAYER_WINS}"))
    table = await client.join()
    assert not table.seated
    await client.login("Ada")
    await play_round(table, banker=1000)
    assert table.seated and table.broke
    assert await table.rebuy() == 1000
    await client.leave("main")
    assert [round async for round in table.rounds()] == []
    with pytest.raises(Closed, match="left table main"):
        await table.bet({"player": 100})


async def test_an_invite_is_given_or_taken_from_the_link(serve, sdk):
    server = serve(PRIVATE)
    client = await sdk(server)
    with pytest.raises(Refused) as refused:
        await client.join("den")
    assert refused.value.code == "bad_invite"
    assert (await client.join("den", invite="sesame-street")).name == "den"
    guest = await sdk(f"{server.url}/table/den?invite=sesame-street")
    assert (await guest.odds("den")).table == "den"
    assert (await guest.join()).name == "den"


async def test_the_record_can_be_read_without_joining(serve, sdk):
    server = serve(f"{CONFIG}decks = 1\n")
    player = await sdk(server, name="Ada")
    table = await player.join()
    settlements = [await play_round(table, player=100) for _ in range(12)]
    reader = await sdk(server)
    assert [entry.table for entry in await reader.lobby()] == ["main"]
    history = [event async for event in reader.history("main")]
    assert isinstance(history[0], ShoeStarted)
    assert [event for event in history if isinstance(event, Result)] == heard(player, Result)
    first = await reader.history_page("main", limit=2)
    second = await reader.history_page("main", cursor=first.cursor, limit=2)
    assert [*first.events, *second.events] == history[:4]
    assert (await reader.shoes("main"))[-1].first_round == settlements[0].round
    assert 0 < (await reader.odds("main")).fresh["banker"].house_edge < 0.02
    assert (await player.round("main", settlements[3].round)).settled == settlements[3]


async def test_a_page_of_history_can_have_the_players_own_settlements(place, sdk):
    client = await sdk(place, name="Ada")
    table = await client.join()
    played = [await play_round(table, **stakes) for stakes in ({"tie": 100}, {}, {"tie": 200})]
    assert (await client.history_page(place.name, own=True)).settled == (played[0], played[2])
    assert (await client.history_page(place.name)).settled is None


async def test_a_bad_token_says_whether_its_player_can_be_recovered(place, sdk):
    known, client = (await sdk(place, name="Ada")).welcome.player_id, await sdk(place)
    for player_id, recoverable in ((known, True), ("0" * len(known), False), (None, None)):
        with pytest.raises(BadToken) as refused:
            await client.login(token="lost", player_id=player_id)
        assert refused.value.recoverable is recoverable


async def test_a_wrong_wall_clock_does_not_matter(place, sdk, monkeypatch):
    true_time = time.time
    monkeypatch.setattr(time, "time", lambda: true_time() + 3600)
    client = await sdk(place)
    table = await client.join()
    await table.next_round()
    assert 60 < table.seconds_left < 180
    assert abs(client.now() / 1000 - true_time()) < 60


@player_wins
async def test_updates_come_applied_and_end_with_the_client(place, caplog):
    client = Client(place.url, name="Ada")
    updates, unread, balances = client.updates(), client.updates(backlog=3), []
    client.listen(lambda update: 1 / 0)
    async with client:
        table = await client.join()
        client.listen(lambda update: isinstance(update, Settled) and balances.append(table.balance))
        await play_round(table, player=500)
    kinds = [getattr(update, "status", type(update).__name__) async for update in updates]
    wanted = ["Welcome", "online", "Snapshot", "Result", "Verified", "Settled", "closed"]
    assert [kind for kind in kinds if kind in wanted] == wanted
    assert balances == [100_500]
    assert "a listener failed" in caplog.text
    with pytest.raises(FellBehind):
        [update async for update in unread]


async def test_a_kicked_player_stays_away(place, sdk):
    server = place.server
    client = await sdk(place, name="Ada")
    table = await client.join()
    kick = ("admin", "kick", client.welcome.player_id, *server.store_flags)
    kicked = await asyncio.to_thread(baccarat, *kick)
    assert kicked.returncode == 0, kicked.stderr
    with pytest.raises(Kicked):
        await table.until(lambda: False)
    assert [state.status for state in heard(client, ConnectionState)] == ["online", "closed"]


async def test_closing_leaves_each_table_so_that_nobody_waits(place, sdk, relay):
    wire = await relay(place)
    leaving, staying = await sdk(wire, name="Ada"), await (await sdk(place, name="Bo")).join()
    table = await leaving.join()
    await (await table.next_round()).bet(tie=100)
    await leaving.close()
    assert [request["table"] for request in wire.sent("leave")] == [place.name]
    assert await play_round(staying, banker=500)
    with pytest.raises(Closed, match="the client is closed"):
        await table.bet({})


async def test_closing_does_not_wait_for_ever_on_a_silent_server(place, sdk, relay):
    wire = await relay(place)
    client = await sdk(wire, name="Ada")
    await client.join()
    wire.down = lambda _: []
    await client.close()
    assert client.state.status == "closed"


async def test_a_displaced_connection_stays_away(place, sdk):
    oldest = await sdk(place, name="Ada")
    table = await oldest.join()
    for _ in range(16):
        await sdk(place, token=oldest.token)
    with pytest.raises(Replaced, match="too many places"):
        await table.until(lambda: False)
    assert [state.status for state in heard(oldest, ConnectionState)] == ["online", "closed"]


async def test_a_table_that_the_host_removes_ends_its_rounds(serve, sdk, start_redis):
    url = start_redis().url
    client = await sdk(serve(PRIVATE, redis=url), name="Ada")
    table = await client.join("den", invite="sesame-street")
    round = await table.next_round()
    await round.bet(banker=500)
    await asyncio.to_thread(serve, CONFIG, redis=url)
    await round.deal()
    assert (await round.settlement()).stakes == {"banker": 500}
    assert [round async for round in table.rounds()] == []
    assert (client.tables, client.state.status) == ({}, "online")


async def test_a_player_is_remembered_privately_for_each_server(place, sdk):
    server = place.server
    tokens = Tokens(server.url)
    first = await tokens.login(await sdk(server), "Ada")
    again = await Tokens(f"ws://localhost:{server.port}/ws").login(await sdk(server), "Ada")
    assert again.player_id == first.player_id
    assert Tokens("http://127.0.0.1:1").get("Ada") is None
    assert [path.stat().st_mode & 0o077 for path in tokens.folder.iterdir()] == [0]


async def test_other_houses_at_the_same_address_do_not_cost_a_player(serve, sdk):
    tokens, houses = Tokens("http://127.0.0.1:1"), [serve() for _ in range(3)]
    visits = [(await tokens.login(await sdk(house), "Ada")).token for house in houses * 2]
    assert len(set(visits)) == 3 and visits[:3] == visits[3:]
