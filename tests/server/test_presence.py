"""Who is at a table, and whom Deal waits for. tests/faults/test_drops.py has servers fail."""

import asyncio
import json

import pytest
import redis
from websockets.frames import Frame, Opcode

from baccarat_protocol.wire.notices import DealPressed, Position
from baccarat_server.redis_link.link import open_store
from baccarat_server.store import presence
from tests.faults.books import PREFIX
from tests.faults.casino import eventually
from tests.faults.drops import end_graces, is_away
from tests.harness.server import baccarat
from tests.harness.tables import table as section

HOUSE = "starting_balance = 10\n[limits]\nmessages_per_second = 0\ninvite_guesses_per_minute = 2\n"
BANKER_WINS = "2C 3C / 4D 5D"


@pytest.fixture
def store(own_table):
    with redis.Redis(unix_socket_path=str(own_table.server.data / "redis.sock")) as client:
        yield client


@pytest.fixture
async def pair(own_table, raw):
    """Two seated players, and their round."""
    ada, bob = await raw(own_table.server), await raw(own_table.server)
    await ada.sit(own_table.name)
    return ada, bob, await bob.sit(own_table.name, name="Bob")


def frames(*requests):
    texts = (json.dumps(request).encode() for request in requests)
    return b"".join(Frame(Opcode.TEXT, text).serialize(mask=True) for text in texts)


async def keeps_seat(store, table, client):
    """Wait until no server holds the player's seat, and say whether it is kept for them."""

    def holders():
        return store.hget(f"{PREFIX}present:{table}", client.welcome["player_id"])

    await eventually(lambda: holders() != b"1", "the connection to go")
    return holders() is not None


async def test_a_dropped_player_is_waited_for_ten_seconds_and_no_longer(own_table, pair, store):
    (ada, bob, round), table = pair, own_table.name
    await ada.ask("ready", table=table, round=round)
    before = (await ada.ask("get_time"))["now"]
    bob.socket.transport.abort()
    await eventually(lambda: is_away(store, table, bob), "the drop")
    ends = store.zscore(f"{PREFIX}graces", f"{table} {bob.welcome['player_id']}")
    assert before - 1000 < ends - 10_000 < (await ada.ask("get_time"))["now"] + 1000
    await ada.expect("pool", players=2, ready=1, waiting_for=["Bob"])

    end_graces(store)
    await ada.expect("result", round=round)
    await ada.expect("pool", round=round + 1, players=1)


async def test_a_player_who_came_back_outlasts_the_grace(own_table, pair, store, raw):
    (ada, bob, round), table = pair, own_table.name
    bob.socket.transport.abort()
    await eventually(lambda: is_away(store, table, bob), "the drop")
    again = await raw(own_table.server)
    await again.sit(table, token=bob.welcome["token"])
    end_graces(store)
    await eventually(lambda: not store.zcard(f"{PREFIX}graces"), "the graces to end")
    await ada.ask("ready", table=table, round=round)
    assert (await again.bet(round, table=table, tie=100))["type"] == "bet_ok"


async def test_a_leave_frees_the_seat_even_behind_a_bet_and_before_a_close(own_table, pair, store):
    (ada, bob, round), table = pair, own_table.name
    bet = {"type": "bet", "table": table, "round": round, "rev": 1, "stakes": {"tie": 100}}
    close = Frame(Opcode.CLOSE, b"").serialize(mask=True)
    bob.socket.transport.write(frames(bet, {"type": "leave", "table": table}) + close)
    assert not await keeps_seat(store, table, bob)
    await ada.deal(round, table)


async def test_a_kick_frees_the_seat_at_once(own_table, pair, store):
    (_, bob, _), table = pair, own_table.name
    kick = baccarat("admin", "kick", bob.welcome["player_id"], *own_table.server.store_flags)
    assert kick.returncode == 0, kick.stderr
    assert not await keeps_seat(store, table, bob)


async def test_a_table_with_only_dropped_players_goes_idle(own_table, pair, store):
    (ada, bob, round), table = pair, own_table.name
    await bob.ask("ready", table=table, round=round)
    bob.socket.transport.abort()
    await eventually(lambda: is_away(store, table, bob), "the drop")
    await ada.ask("leave", table=table)
    await eventually(lambda: store.hget(f"{PREFIX}table:{table}", "phase") == b"idle", "idleness")


@pytest.mark.table(hands=[BANKER_WINS] * 3, min_bet=5)
async def test_deal_waits_for_a_player_who_is_all_in_and_not_for_one_who_is_broke(own_table, pair):
    (ada, bob, round), table = pair, own_table.name
    await bob.bet(round, table=table, player=600)
    await ada.ask("ready", table=table, round=round)
    await ada.expect("pool", ready=1, waiting_for=["Bob"])
    assert (await bob.bet(round, 2, table, player=900))["balance"] == 100
    await bob.deal(round, table)

    await ada.expect("pool", round=round + 1, players=2, waiting_for=["Ada"])
    await ada.deal(round + 1, table)

    await ada.expect("betting_open", round=round + 2)
    await bob.ask("rebuy", table=table)
    await ada.ask("ready", table=table, round=round + 2)
    await ada.expect("pool", round=round + 2, ready=1, waiting_for=["Bob"])
    assert (await bob.bet(round + 2, table=table, player=500))["type"] == "bet_ok"


async def test_deal_shows_on_a_players_other_connection(own_table, pair, raw):
    (ada, _, round), table = pair, own_table.name
    tab = await raw(own_table.server)
    await tab.sit(table, token=ada.welcome["token"])
    await ada.ask("ready", table=table, round=round)
    await tab.expect("deal_pressed", table=table, round=round)
    await ada.ask("get_time")
    assert "deal_pressed" not in {message["type"] for message in ada.seen}


@pytest.mark.parametrize(
    ("missed", "expected"),
    [
        ([DealPressed("t", 7)], (7, 1, True)),
        ([DealPressed("t", 6)], (7, 1, False)),
        ([DealPressed("t", 8)], (8, 0, True)),
        ([Position("t", 7, 2, {}, 500, 4), DealPressed("t", 7)], (7, 2, True)),
        ([DealPressed("t", 7), Position("t", 7, 1, {"tie": 100}, 400, 3)], (7, 1, False)),
    ],
)
def test_a_snapshot_has_a_deal_pressed_elsewhere_while_it_was_made(missed, expected):
    seat = presence.Seat((0, 0), 7, 1, {"tie": 100}, False, 400, 3, None, 0, ()).after(missed)
    assert (seat.round, seat.rev, seat.ready) == expected


@pytest.mark.table(invite="sesame")
async def test_wrong_codes_shut_out_strangers_and_not_a_guest(own_table, raw):
    table = own_table.name
    guest, stranger, again = [await raw(own_table.server) for _ in range(3)]
    await guest.sit(table, invite="sesame")
    await stranger.ask("login", name="Eve")
    replies = [
        await stranger.ask("join", table=table, invite=code) for code in ("a", "b", "sesame")
    ]
    assert [reply["code"] for reply in replies] == ["bad_invite", "bad_invite", "rate_limited"]

    await again.ask("login", token=guest.welcome["token"])
    assert (await again.ask("join", table=table, invite="c"))["code"] == "rate_limited"
    assert (await again.ask("get_shoes", table=table, invite="sesame"))["type"] == "shoes"
    await again.watch(table, invite="sesame")


async def test_a_bad_token_says_whether_the_player_is_in_this_house(own_table, raw):
    client = await raw(own_table.server)
    known = (await (await raw(own_table.server)).ask("login", name="Ada"))["player_id"]
    replies = [await client.ask("login", token="x", player_id=each) for each in (known, "0", None)]
    assert {reply["code"] for reply in replies} == {"bad_token"}
    assert [reply.get("recoverable") for reply in replies] == [True, False, None]


async def test_only_people_at_tables_or_in_the_lobby_count_as_interest(serve, start_redis, raw):
    redis_server = start_redis()
    config = "[tables.a]\n[tables.b]\n[tables.bots]\n[tables.den]\ninvite = 'sesame'"
    server = serve(config, redis=redis_server.url)
    bot, guest, player, spectator = [await raw(server) for _ in range(4)]

    async def until(tables, lobby):
        async with asyncio.timeout(60):
            while await presence.read_interest(store) != presence.Interest(tables, lobby):
                await asyncio.sleep(0.05)

    async with open_store(redis_server.url) as store:
        await bot.ask("login", name="Bot", bot=True)
        await bot.ask("get_lobby")
        await bot.watch("bots")
        await guest.sit("den", invite="sesame")
        await player.sit("a")
        await spectator.watch("b")
        await until({"a", "b", "den"}, False)

        await spectator.ask("get_lobby")
        await spectator.socket.close()
        await until({"a", "den"}, True)
        assert redis_server.client.ttl(f"{PREFIX}lobby") > 0
        redis_server.client.delete(f"{PREFIX}lobby")
        server.stop()
        await until(set(), False)


async def test_deal_stops_waiting_for_a_player_who_goes_broke_at_another_table(serve, raw):
    server = serve("starting_balance = 10\n" + section() + section("other"))
    ada, bob = await raw(server), await raw(server)
    round = await ada.sit()
    await bob.sit(name="Bob")
    await ada.ask("ready", table="main", round=round)
    assert (await bob.bet(await bob.watch("other"), table="other", tie=1000))["balance"] == 0
    await ada.expect("result", round=round)
