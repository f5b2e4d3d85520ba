"""Playing and watching in the terminal, against the real server."""

import asyncio

import pytest

from baccarat_client.terminal.words import waiting_in_words
from baccarat_protocol.wire.notices import Pool
from tests.client.console import at_table
from tests.client.relay import CUT, with_card_swapped
from tests.client.tables import PLAYER_WINS, play_round, player_wins

# Banker draws a 4 to win 7 to 6, with a Player pair.
banker_wins = pytest.mark.table(cards=["3H", "TS", "3D", "3C", "4S"])
lingering = banker_wins(result_seconds=120)


@lingering
async def test_a_round_shows_its_cards_reasons_payouts_and_proof(place):
    async with at_table(place) as ada:
        await ada.sees("SCRIPTED", "Shoe sealed", "Practice $1,000", "Press D to deal now")
        await ada.press("b", "1", "a", "t", "d")
        await ada.sees(
            "BANKER WINS",
            "Player stands on 6 · Banker draws on 3",
            "Player pair",
            "Round 1: Banker wins 7 to 6. You won $14.75 after $0.25 commission.",
            *("+$4.75", "+$11", "-$1 "),
            "Practice $1,014.75",
            "✓ 1 verified",
            "Banker 1  Player 0  Tie 0",
        )
        ranks, suits = (line.split() for line in ada.screen.splitlines()[2:4])
        assert [word for word in ranks if word.isdigit()] == ["3", "3", "10", "3", "4"]
        assert [word for word in suits if word in "♣♦♥♠"] == list("♥♦♠♣♠")
        await ada.press("p")
        await ada.sees("Betting is closed.")


@banker_wins
async def test_keys_add_take_back_double_undo_clear_and_rebet(place):
    async with at_table(place) as ada:
        for keys, stakes in (
            (["p", "p", "3", "b"], {"player": 10, "banker": 25}),
            (["x"], {"player": 20, "banker": 50}),
            (["P"], {"banker": 50}),
            (["u", "u"], {"player": 10, "banker": 25}),
            (["c"], {}),
            (["right", "enter", "left", "space"], {"player_pair": 25, "banker": 25}),
            (["delete"], {"player_pair": 25}),
        ):
            await ada.press(*keys)
            await ada.has_staked(**stakes)
        await ada.press("d")
        await ada.sees("You won $275", "Round 2 ")
        await ada.press("u")
        await ada.has_staked()
        await ada.press("r")
        await ada.has_staked(player_pair=25)


@player_wins
async def test_the_mouse_does_it_all(place):
    async with at_table(place) as ada:
        for target in ("#chip4", "#player", "#tie", "#perfect_pair", "#undo"):
            assert await ada.click(target, offset=(3, 0))
        await ada.has_staked(player=100, tie=100)
        await ada.click("#tie", button=3)
        await ada.has_staked(player=100)
        await ada.click("#deal")
        await ada.sees("You won $100.")


async def test_limits_and_funds_are_explained_and_a_broke_player_rebuys(serve):
    config = f"starting_balance = 30\n{PLAYER_WINS}min_bet = 10\nmax_bet = 25\n"
    async with at_table(serve(config)) as ada:
        await ada.press("1", "t", "4", "t")
        await ada.sees("Tie takes $10–$25, not $35.")
        await ada.press("b")
        await ada.sees("That would stake $35, and you have $30.")
        await ada.press("2", "b", "b", "b", "d")
        await ada.sees("You lost $30.", "D Rebuy", "You are out of chips")
        await ada.press("d")
        await ada.sees("You are back to $30.", "D Deal")


@pytest.mark.table(side_bets_until_hand=1)
async def test_closed_side_bets_are_marked_and_left_out_of_a_rebet(place):
    async with at_table(place) as ada:
        await ada.press("a", "p", "d")
        await ada.sees("Round 2 ", "closed")
        await ada.press("a")
        await ada.sees("Player Pair is closed for the rest of this shoe.")
        await ada.press("r")
        await ada.has_staked(player=5)


@player_wins
async def test_the_others_are_shown_and_waited_for(place, sdk):
    bot = await (await sdk(place, name="Robo", bot=True)).join()
    async with at_table(place) as ada:
        await bot.bet({"player": 2500, "player_pair": 100})
        await ada.sees("Robo bot P $25 +$1", "$25 from 1", "2 playing", "Waiting for you, Robo")
        await ada.press("d")
        await ada.sees("✓ Ready", "Waiting for Robo")
        await ada.press("b")
        await ada.sees("D Deal", "Waiting for you, Robo")
        await ada.press("d")
        await bot.deal()
        await ada.press("o")
        await ada.sees("Standings", "+$24", "Ada you")
        await ada.press("escape", "h")
        await ada.sees("History", "Round 1: Player wins 9 to 5. You lost $5.")
        await ada.press("escape", "question_mark")
        await ada.sees("House edge", "14.36%", "the chips are for practice")


@pytest.mark.parametrize(
    ("waiting", "unready", "me", "ready", "words"),
    [
        (["Bo"], 1, None, False, "Waiting for Bo"),
        (["Ada"], 1, "Ada", True, ""),
        (["Bo"], 1, "Ada", False, "Waiting for you, Bo"),
        (["Ada", "ada"], 2, "Ada", True, "Waiting for ada #ada"),
        (list("VWXYZ"), 2000, "Ada", False, "Waiting for you, V, W and 1,997 more"),
        (list("VWXYZ"), 2000, "Ada", True, "Waiting for V, W, X and 1,997 more"),
    ],
)
def test_who_is_waited_for(waiting, unready, me, ready, words):
    pool = Pool("main", 1, {}, {}, unready + 3, 0, 3, tuple(waiting), (), (), tuple(waiting))
    assert waiting_in_words(pool, me, ready) == words


@lingering
async def test_a_spectator_sees_stakes_and_hands_and_is_no_player(place, sdk):
    table = await (await sdk(place, name="Bo")).join()
    async with at_table(place, None, playing=False) as watcher:
        await play_round(table, banker=500)
        await watcher.sees("BANKER WINS", "Banker $5", "✓ 1 verified", "1 playing, 1 watching")
        assert watcher.model.client.welcome is None


async def test_a_failed_proof_is_loud_and_stops_the_betting(place, relay):
    link = await relay(place)
    link.once("result", lambda result: [with_card_swapped(result)])
    async with at_table(link) as ada:
        await ada.press("d")
        await ada.sees("DO NOT TRUST THIS TABLE", "CHECK FAILED", "round 1", "Round 2 ")
        await ada.press("p")
        await ada.sees("no more bets are sent")
        assert not link.sent("bet")


async def test_bets_stand_after_the_server_is_killed(serve):
    server = serve()
    async with at_table(server) as ada:
        await ada.press("b")
        await ada.has_staked(banker=5)
        server.kill()
        await ada.sees("OFFLINE", "Reconnecting…")
        await ada.press("p")
        await ada.sees("Not connected.")
        await asyncio.to_thread(server.start)
        await ada.sees("Reconnected.", "Your bets stand: $5 on Banker.")
        await ada.has_staked(banker=5)


@banker_wins
async def test_a_round_missed_and_a_change_lost_are_both_told(place, sdk, relay):
    link = await relay(place)
    bo = await (await sdk(place, name="Bo")).join()
    async with at_table(link) as ada:
        await ada.press("b")
        await ada.has_staked(banker=5)
        link.open.clear()
        link.once("bet", lambda _: [CUT], "up")
        await ada.press("p")
        await ada.sees("OFFLINE")
        elsewhere = await (await sdk(place, token=ada.model.client.token)).join()
        await elsewhere.deal()
        await play_round(bo, tie=100)
        link.open.set()
        await ada.sees(
            "You missed round 1. You won $4.75 after $0.25 commission.",
            "Betting closed before your last change reached the table.",
            "✓ 1 verified",
        )


@player_wins
async def test_keys_faster_than_answers_all_count_and_deal_comes_last(place, relay):
    link = await relay(place)
    async with at_table(link) as ada:
        for _ in range(60):
            ada.model.betting.edit(lambda slip: slip.add("player", 100))
        ada.model.betting.deal()
        await ada.sees("You won $60.")
        assert len(link.sent("bet")) == 1


@pytest.mark.table(betting_seconds=5, result_seconds=120)
async def test_the_countdown_runs_out_and_the_hand_is_dealt(place):
    async with at_table(place) as ada:
        seconds = ada.app.screen.query_one("Phase Digits")
        assert 0 <= int(seconds.value) <= 5
        await ada.sees("Round 1: ")
        assert not seconds.display
