"""The terminal says what happened, and nothing that has stopped being true."""

import asyncio
import os
import signal

import pytest

from baccarat_client.terminal import model
from tests.client.console import at_table
from tests.client.tables import play_round, player_wins
from tests.harness.server import baccarat


async def admin(server, *arguments):
    done = await asyncio.to_thread(baccarat, "admin", *arguments, *server.store_flags)
    assert done.returncode == 0, done.stderr


async def no_longer_sees(person, text):
    await person.until(lambda: text not in person.screen)


async def test_standing_bets_are_said_only_while_they_stand(place, sdk, relay):
    link = await relay(place)
    async with at_table(link) as ada:
        await ada.press("b")
        await ada.has_staked(banker=5)
        link.cut()
        await ada.sees("Reconnected. Your bets stand: $5 on Banker.")
        elsewhere = await (await sdk(place, token=ada.model.client.token)).join()
        await elsewhere.bet({"tie": 100})
        await ada.sees("Bet $1 ")
        await no_longer_sees(ada, "Your bets stand")


@pytest.mark.table(max_bet=5000)
async def test_a_grant_is_announced_and_ends_the_refusal_that_it_makes_false(place):
    async with at_table(place) as ada:
        await ada.press("5", "b", "b", "b")
        await ada.sees("That would stake $1,500, and you have $1,000.")
        await ada.has_staked(banker=1000)
        await admin(place.server, "grant", ada.model.client.welcome.player_id, "750")
        await ada.sees("You were given $750.")
        assert ada.model.messages.status.text == ""


async def test_an_answer_that_cannot_be_read_is_not_called_a_refusal(place, relay):
    link = await relay(place)
    link.once("bet_ok", lambda ok: [{**ok, "rev": "one"}])
    async with at_table(link) as ada:
        said = list(ada.model.messages.log)
        await ada.press("b")
        await ada.sees("Your last change may not have reached the table")
        assert list(ada.model.messages.log) == said


@player_wins(result_seconds=120)
async def test_winning_one_bet_and_losing_another_is_not_a_push(place):
    async with at_table(place) as ada:
        await ada.press("p", "a", "d")
        await ada.sees("You broke even: $5 won, $5 lost.")


@pytest.mark.table(cards=["3H", "TS", "3D", "3C", "4S"], result_seconds=120)
async def test_winning_side_spots_light_with_no_bet_on_them(place):
    async with at_table(place) as ada:
        await ada.press("d")
        await ada.sees("BANKER WINS", "   wins   ")
        lit = {spot.id for spot in ada.app.screen.query("Spot.won")}
        assert lit == {"banker", "player_pair", "either_pair"}


async def test_the_host_ending_the_shoe_is_said_and_a_paused_table_shows_no_stakes(place):
    async with at_table(place) as ada:
        await admin(place.server, "end-shoe", place.name)
        await ada.press("d")
        await ada.sees("The shoe was ended early.", "Your cut")
        await ada.press("enter")
        await ada.sees("Shoe 3", "Round 2 ")
        ada.app.clear_notifications()
        await admin(place.server, "pause", place.name)
        await ada.press("b")
        await ada.sees("$5 from 1")
        await ada.press("d")
        await ada.sees("Table paused")
        await no_longer_sees(ada, "$5 from 1")


async def test_deal_pressed_in_another_window_shows_here(place, sdk):
    await (await sdk(place, name="Bo")).join()
    async with at_table(place) as ada:
        await (await (await sdk(place, token=ada.model.client.token)).join()).deal()
        await ada.sees("✓ Ready", "Waiting for Bo")


@player_wins(min_bet=600, max_bet=600)
async def test_a_double_click_on_rebuy_does_not_press_deal(place, relay):
    link = await relay(place)
    async with at_table(link) as ada:
        await ada.press("b", "d")
        await ada.sees("You are under the $600 minimum. Press D to rebuy", "Round 2 ")
        await ada.click("#deal", times=2)
        await ada.sees("You are back to $1,000.")
        await ada.press("b")
        await ada.has_staked(banker=600)
        assert (len(link.sent("rebuy")), len(link.sent("ready"))) == (1, 1)
        await no_longer_sees(ada, "You are back to")


async def test_the_mark_and_the_pin_are_only_for_hands_that_were_proved_here(place, sdk, relay):
    link = await relay(place)
    bo = await (await sdk(place, name="Bo")).join()
    async with at_table(link, None, (80, 50), playing=False) as watcher:
        await play_round(bo, tie=100)
        await watcher.sees("✓ 1 verified", "Round 2 ")
        await watcher.press("question_mark")
        await watcher.sees("baccarat verify FILE --pin")
        await watcher.press("escape")
        link.open.clear()
        link.cut()
        for _ in range(2):
            await play_round(bo, tie=100)
        link.open.set()
        await watcher.sees("Round 4 ", "Shoe sealed")


async def test_a_displaced_terminal_ends_and_says_why(place, sdk):
    async with at_table(place) as ada:
        for _ in range(16):
            await sdk(place, token=ada.model.client.token)
        await ada.until(lambda: ada.model.ending)
        assert "open in too many places" in str(ada.model.ending)


async def test_a_restore_is_said_and_the_shoes_go_on_counting(serve, tmp_path):
    server, backup = serve(), tmp_path / "backup"
    async with at_table(server) as ada:
        await admin(server, "backup", backup)
        for next_round in ("Round 2 ", "Round 3 "):
            await ada.press("b", "d")
            await ada.sees(next_round)
        await ada.press("b")
        await ada.has_staked(banker=5)
        await asyncio.to_thread(server.stop)
        await admin(server, "restore", backup, "--replace")
        await asyncio.to_thread(server.start)
        await ada.sees("went back to an earlier copy")
        await ada.until(lambda: ada.table.view.shoe_ordinal and ada.table.view.phase == "betting")
        # If shoe 3 started before she was back, it was set aside for her cut.
        ordinal = ada.table.view.shoe_ordinal
        assert ordinal in (3, 4)
        await ada.sees(f"Shoe {ordinal} ", "Place your bets")
        said = [line.text for line in ada.model.messages.log]
        assert any("your bets on rounds 1 to 2." in text for text in said)
        await ada.until(lambda: any("on round 3." in line.text for line in ada.model.messages.log))
        assert not any(text.startswith("Round 2:") for text in said)
        assert (ada.table.balance, ada.table.stakes, ada.table.proof_error) == (100_000, {}, None)


async def test_a_frozen_store_is_shown_until_it_thaws(serve, monkeypatch):
    monkeypatch.setattr(model, "_STORE_CHECK_SECONDS", 0.1)
    server = serve()
    redis = int((server.data / "redis.pid").read_text())
    async with at_table(server, None, playing=False) as watcher:
        os.kill(redis, signal.SIGSTOP)
        await watcher.sees("STALLED", "the table stands still")
        os.kill(redis, signal.SIGCONT)
        await watcher.sees("Place your bets")
        await no_longer_sees(watcher, "STALLED")
