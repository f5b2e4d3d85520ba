"""Contests from the SDK, the terminal, the example bot and the load test."""

import asyncio
import json

import pytest
from msgspec.structs import replace

from baccarat_client.load.contest import mistakes_in
from baccarat_client.load.tally import FinalChips
from baccarat_client.terminal.contest import ordinal
from baccarat_protocol.wire.notices import Place
from baccarat_protocol.wire.replies import Contest, ContestResult, EntrantRecord
from tests.client.console import at_table
from tests.client.test_examples import EXAMPLES, first_lines
from tests.harness.server import CONFIG, baccarat
from tests.server.houses import succeeds


@pytest.fixture(scope="module")
def server(serve_module):
    return serve_module(f"{CONFIG}cards = {json.dumps(['9H', '2S', 'KD', '3C'] * 8)}\n")


async def test_the_terminal_and_the_example_bot_play_one(server, sdk):
    owner = await sdk(server, name="Mei")
    await owner.join("main")
    await owner.leave("main")
    succeeds("admin", *server.store_flags, "hand-over", "main", "Mei")
    watched = await (await sdk(server)).join("main")
    async with at_table(server) as ada:
        bot = asyncio.create_task(first_lines(3, EXAMPLES / "contest_bot.py", server.url))
        await watched.until(lambda: watched.pool and watched.pool.players == 2)
        await owner.own("main").start_contest(3, 10000, hidden_hands=1)
        await ada.sees("Tied 1st of 2", "3 hands left", "$100", "Q Quit")
        await ada.press("3", "p", "d")
        await ada.sees("1st of 2 · $24 ahead", "2 hands left")
        await ada.press("b", "d")
        await ada.sees("2nd of 2 · $14 behind", "Last hand, stakes hidden")
        assert await bot == ["place 1, $100: $1", "place 2, $101: $13", "place 1, $114: $1"]
        await owner.own("main").end_contest()
        await ada.sees("Ended early", "Climber wins with $114")
    result = await owner.contest_result("main")
    assert [row.by_hand for row in result.rows] == [(10100, 11400), (12500, 10000)]


def test_places_are_ordinals():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 22, 113, 1001))) == (
        "1st 2nd 3rd 4th 11th 22nd 113th 1,001st"
    )


def test_the_load_test_plays_one_to_its_end(server, tmp_path):
    flags = "--scenario contest --players 6 --hands 1 --ramp-up 0 --deal --duration 100"
    done = baccarat("load", server.url, "--json", tmp_path / "report.json", *flags.split())
    assert done.returncode == 0, done.stderr
    report = json.loads((tmp_path / "report.json").read_text())
    assert [report["latency_ms"][name]["count"] for name in ("contest_start", "place")] == [6, 6]
    assert report["seconds"] < 100


def test_the_load_test_finds_a_ranking_that_its_books_do_not_give():
    def row(who, rank, chips):
        return EntrantRecord(who, who, True, rank, chips, (chips,))

    def own(rank, chips):
        return FinalChips(chips, Place("t", 1, 1, rank, chips, 0, None, None, False))

    rows = row("a", 1, 900), row("b", 1, 900), row("c", 3, 100)
    result = ContestResult("t", "t", Contest(1, 1, 500, 1, 0, 1, 1), None, (1,), 3, rows)
    books = {"a": own(1, 900), "b": own(1, 900), "c": own(3, 100)}
    assert not list(mistakes_in(result, books))
    for wrong in (rows[:2], (*rows[:2], row("c", 2, 100)), (*rows[:2], row("c", 3, 200))):
        assert list(mistakes_in(replace(result, rows=wrong), books))
    assert list(mistakes_in(result, books | {"b": own(2, 900)}))
