"""The protocol, as a client that shares no code with the server sees it."""

import asyncio
import signal

import pytest

from tests.harness.metrics import reads
from tests.harness.server import NO_RATE_LIMIT, ON_DEAL

PLAYER_WINS = "9H 2S KD 3C"
BANKER_WINS = "2S 9H 3C KD"


def scripted(cards, extra=""):
    return f"{NO_RATE_LIMIT}[tables.main]\n{ON_DEAL}cards = '{cards}'\n{extra}"


@pytest.mark.parametrize("encoding", ["json", "msgpack", None])
async def test_a_round_from_login_to_settlement(serve, raw, encoding):
    server = serve()
    ada, spectator = await raw(server, encoding), await raw(server, encoding)
    round = await ada.sit()
    await spectator.watch()
    assert (ada.welcome["name"], ada.welcome["balance"]) == ("Ada", 100_000)
    assert (ada.snapshot["rev"], ada.snapshot["stakes"]) == (0, {})
    assert "rev" not in spectator.snapshot

    ack = await ada.bet(round, player=500, banker=600, tie=100)
    assert (ack["type"], ack["balance"]) == ("bet_ok", 98_800)
    result = await ada.deal(round)
    await ada.expect("betting_open", round=round + 1)
    await spectator.expect("betting_open", round=round + 1)

    returned = {"player": 1000, "banker": 1170, "tie": 2000}[result["winner"]]
    settled = await ada.expect("settled")
    assert (settled["returned"], settled["balance"]) == (returned, 98_800 + returned)
    assert ada.welcome["balance_version"] < ack["balance_version"] < settled["balance_version"]
    order = [message["type"] for message in ada.seen if message["type"] != "pool"]
    assert order[-3:] == ["result", "settled", "betting_open"]

    events = [each for each in spectator.seen if "seq" in each]
    first = spectator.snapshot["seq"]
    assert [each["seq"] for each in events] == list(range(first, first + len(events)))
    assert events[1:] == [each for each in ada.seen if each.get("seq", 0) > first]
    assert not any(each["type"] == "settled" for each in spectator.seen)


async def test_a_bet_replaces_the_position_and_a_repeat_moves_nothing(serve, raw):
    ada = await raw(serve())
    round = await ada.sit()
    await ada.bet(round, 1, player=500)
    moved = await ada.bet(round, 5, banker=200, tie=100)
    repeated = await ada.bet(round, 5, tie=100, banker=200)
    assert moved["balance"] == 99_700
    assert {**repeated, "id": 0} == {**moved, "id": 0}
    for rev in (1, 5):
        stale = await ada.bet(round, rev, player=500)
        assert (stale["code"], stale["rev"], stale["stakes"]) == ("stale_bet", 5, moved["stakes"])

    await ada.deal(round)
    settled = await ada.expect("settled")
    await ada.expect("betting_open", round=round + 1)
    late = await ada.bet(round, 5, banker=200, tie=100)
    assert (late["type"], late["balance"]) == ("bet_ok", settled["balance"])


async def test_taking_everything_back_leaves_nothing_to_settle(serve, raw):
    ada = await raw(serve())
    round = await ada.sit()
    await ada.bet(round, 1, player=500)
    assert (await ada.bet(round, 2))["balance"] == 100_000
    await ada.deal(round)
    await ada.expect("betting_open", round=round + 1)
    await ada.bet(round + 1, tie=100)
    assert not any(each["type"] == "settled" for each in ada.seen)
    record = await ada.ask("get_round", table="main", round=round)
    assert [bet["stakes"] for bet in record["bets"]] == [{"player": 500}, {}]


async def test_requests_sent_without_waiting_take_effect_in_order(serve, raw):
    server = serve()
    round = await (await raw(server)).watch()
    ada = await raw(server, "msgpack")
    await ada.send("login", name="Ada")
    await ada.send("join", table="main")
    for rev in range(1, 301):
        await ada.send("bet", table="main", round=round, rev=rev, stakes={"player": rev * 100})
    await ada.send("ready", table="main", round=round)
    assert (await ada.expect("settled"))["stakes"] == {"player": 30_000}
    assert [each["rev"] for each in ada.seen if each["type"] == "bet_ok"] == list(range(1, 301))


async def test_the_window_waits_for_everyone_and_a_new_bet_takes_deal_back(serve, raw):
    server = serve()
    ada, bo = await raw(server), await raw(server)
    round = await ada.sit()
    await bo.sit(name="Bo")
    await ada.ask("ready", table="main", round=round)
    await ada.expect("pool", waiting_for=["Bo"], ready=1, players=2)
    await ada.bet(round, tie=100)
    await bo.ask("ready", table="main", round=round)
    await ada.expect("pool", waiting_for=["Ada"], totals={"tie": 100})
    assert (await ada.bet(round, 2, tie=200))["type"] == "bet_ok"
    assert (await ada.deal(round))["round"] == round


async def test_the_table_does_not_wait_for_someone_who_left(serve, raw):
    server = serve()
    ada, bo = await raw(server), await raw(server)
    round = await ada.sit()
    await bo.sit(name="Bo")
    await bo.bet(round, tie=100)
    await ada.ask("ready", table="main", round=round)
    assert (await bo.ask("leave", table="main"))["type"] == "ok"
    await ada.expect("betting_open", round=round + 1)
    assert not any(each["type"] == "result" for each in bo.seen)
    [settled] = (await bo.ask("join", table="main"))["settlements"]
    assert (settled["round"], settled["stakes"]) == (round, {"tie": 100})


async def test_two_tabs_are_one_player_and_stay_in_step(serve, raw):
    server = serve(f"[tables.main]\n{ON_DEAL}[tables.side]\n{ON_DEAL}")
    first, second, elsewhere = await raw(server), await raw(server), await raw(server)
    round = await first.sit()
    await second.sit(token=first.welcome["token"])
    await elsewhere.sit("side", token=first.welcome["token"])
    await first.bet(round, banker=500)
    await second.expect("position", rev=1, stakes={"banker": 500}, balance=99_500)
    await elsewhere.expect("balance", balance=99_500)
    await first.deal(round)
    assert await first.expect("settled") == await second.expect("settled")


async def test_a_tab_hears_of_a_bet_whose_sender_closed_before_the_ack(serve, raw, start_redis):
    redis = start_redis()
    server = serve(redis=redis.url)
    closing, staying = await raw(server), await raw(server)
    round = await closing.sit()
    await staying.sit(token=closing.welcome["token"])
    redis.process.send_signal(signal.SIGSTOP)
    await closing.send("bet", table="main", round=round, rev=1, stakes={"tie": 100})
    await closing.socket.close()
    reads(server, connections=1)
    redis.process.send_signal(signal.SIGCONT)
    await staying.expect("position", stakes={"tie": 100}, balance=99_900)


async def test_a_snapshot_is_whole_even_when_a_settlement_races_the_join(serve, raw):
    fast = "betting_seconds = 0.05\ncard_seconds = 0\nresult_seconds = 0\n"
    server = serve(f"{NO_RATE_LIMIT}[tables.main]\n{fast}")
    ada, tab = await raw(server), await raw(server)
    round = await ada.sit()
    await tab.sit(token=ada.welcome["token"])

    async def keep_joining():
        while True:
            own = await tab.ask("join", table="main")
            assert own["balance"] + sum(own["stakes"].values()) == 100_000 + own["net"]

    async with asyncio.TaskGroup() as tasks:
        joining = tasks.create_task(keep_joining())
        for number in range(round, round + 40):
            await ada.bet(number, player=100, tie=100)
            await ada.expect("betting_open", round=number + 1)
        joining.cancel()


async def test_a_table_deals_only_while_someone_is_there(serve, raw):
    fast = "betting_seconds = 0.05\ncard_seconds = 0\nresult_seconds = 0\n"
    server = serve(f"{NO_RATE_LIMIT}[tables.main]\n{fast}[tables.on]\n{fast}deal_when_empty = true")
    visitor = await raw(server)

    async def lobby_until(condition):
        while not condition(*(await visitor.ask("get_lobby"))["tables"]):
            await asyncio.sleep(0.02)

    await lobby_until(lambda main, on: on["hand"] >= 3)
    await visitor.watch()
    assert (visitor.snapshot["phase"], visitor.snapshot["round"]) == ("waiting", 0)
    await visitor.expect("result")
    await visitor.ask("leave", table="main")
    await lobby_until(lambda main, on: main["phase"] == "waiting" and main["spectators"] == 0)


async def test_the_rail_is_bounded_and_the_totals_count_everyone(serve, raw):
    server = serve()
    crowd = [await raw(server) for _ in range(20)]
    for number, player in enumerate(crowd, 1):
        await player.bet(await player.sit(name=f"P{number}"), banker=100 * number)
    pool = await crowd[0].expect("pool", bettors={"banker": 20}, players=20)
    assert pool["totals"] == {"banker": 21_000}
    assert [seat["name"] for seat in pool["rail"]] == [f"P{n}" for n in range(20, 8, -1)]


async def test_rebuy_is_for_the_broke_with_nothing_staked(serve, raw):
    ada = await raw(serve("starting_balance = 10.5\n" + scripted(PLAYER_WINS)))
    round = await ada.sit()
    assert (await ada.ask("rebuy", table="main"))["code"] == "not_broke"
    await ada.bet(round, banker=1000)
    assert "stakes out" in (await ada.ask("rebuy", table="main"))["message"]
    await ada.deal(round)
    await ada.expect("settled", balance=50)
    assert (await ada.ask("rebuy", table="main"))["balance"] == 1050


async def test_rebuy_refills_a_real_balance(serve, raw):
    ada = await raw(serve(f"starting_balance = 1\n{NO_RATE_LIMIT}[tables.main]\n{ON_DEAL}"))
    round, balance = await ada.sit(), 100
    while balance:
        await ada.bet(round, tie=min(balance, 50_000))
        await ada.deal(round)
        balance = (await ada.expect("settled"))["balance"]
        round = (await ada.expect("betting_open", round=round + 1))["round"]
    assert (await ada.ask("rebuy"))["balance"] == 100


async def test_a_scripted_table_never_touches_the_real_balance(serve, raw):
    ada = await raw(serve(scripted(BANKER_WINS)))
    round = await ada.sit()
    assert ada.snapshot["rules"]["scripted"]
    await ada.bet(round, banker=50_000)
    await ada.deal(round)
    await ada.expect("settled", balance=147_500, purse="main")
    assert (await ada.ask("login", token=ada.welcome["token"]))["balance"] == 100_000


@pytest.mark.parametrize(
    ("rules", "cards", "stakes", "returned"),
    [
        ("ties-lose", "9H 9S KD KC", {"player": 500, "tie": 500}, 5000),
        ("ties-lose", BANKER_WINS, {"banker": 1100}, 2125),
        ("six-deck", "9H 9S KD KC", {"player": 500, "tie": 500}, 5000),
        ("no-commission", "2H 6S 3D KC KH", {"banker": 100, "lucky_six": 100}, 150 + 1300),
        ("ez", "6H 2S KD 3C 2D", {"banker": 100, "dragon_seven": 100}, 100 + 4100),
        ("ez", "2H 7S 3D KC 3H", {"panda_eight": 100}, 2600),
        ("standard", "4H KS 4H QC", {"perfect_pair": 100, "player_bonus": 100}, 2600 + 200),
        ("standard", "KH KS QD QC 9H JS", {"player_bonus": 100, "either_pair": 100}, 3100),
    ],
)
async def test_rare_hands_pay_end_to_end(serve, raw, rules, cards, stakes, returned):
    ada = await raw(serve(scripted(cards, f"rules = '{rules}'")))
    round = await ada.sit()
    await ada.bet(round, **stakes)
    await ada.deal(round)
    assert (await ada.expect("settled"))["returned"] == returned


async def test_side_bets_close_after_the_set_hand(serve, raw):
    ada = await raw(serve(f"[tables.main]\n{ON_DEAL}side_bets_until_hand = 1"))
    round = await ada.sit()
    assert (await ada.bet(round, player_pair=100))["type"] == "bet_ok"
    await ada.deal(round)
    await ada.expect("betting_open", round=round + 1, spots=["player", "banker", "tie"])
    refusal = await ada.bet(round + 1, player_pair=100)
    assert (refusal["code"], "after hand 1" in refusal["message"]) == ("bad_stake", True)
