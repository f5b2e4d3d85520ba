"""The examples and the manual's code, run as a reader would run them."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.client.tables import PLAYER_WINS
from tests.harness.server import CONFIG, baccarat

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "client" / "examples"


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


async def first_lines(count, *arguments):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-u", *arguments, stdout=subprocess.PIPE
    )
    try:
        return [(await process.stdout.readline()).decode().strip() for _ in range(count)]
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()


async def test_the_banker_bot_takes_15_lines(serve):
    script = EXAMPLES / "banker_bot.py"
    assert len([line for line in script.read_text().splitlines() if line]) <= 15
    lines = await first_lines(2, script, serve(PLAYER_WINS).url)
    assert lines == ["round 1: $995", "round 2: $990"]


async def test_the_big_eye_bot_follows_a_pattern(serve):
    banker, player = '"2S", "9H", "3C", "KD"', '"9H", "2S", "KD", "3C"'
    server = serve(f"{CONFIG}cards = [{', '.join([banker, player] * 4)}]\n")
    lines = await first_lines(2, EXAMPLES / "big_eye_bot.py", server.url)
    assert lines == ["round 4: on player, $1,005", "round 5: on banker, $1,009.75"]


def test_the_card_reader_deals_from_standard_input(serve):
    typed = "shoe 5d\nopen\n9h\nzz\n2s\nK♦\n3c\n10h\nvoid\n"
    command = [sys.executable, EXAMPLES / "card_reader.py", serve().url]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines()[2:] == ["Round 1 takes bets.", "Round 1: player, 9-5"]
    assert "is not a card" in done.stderr
    assert "A person enters the cards" in done.stderr
    assert done.returncode == 0


async def test_the_raw_example_plays_a_hand(serve):
    lines = await first_lines(5, EXAMPLES / "raw_protocol.py", serve(PLAYER_WINS).ws_url)
    assert lines[0] == "9H to player: 9"
    assert lines[4] == "1000 cents came back, which makes 100500"


def test_the_examples_pass_strict_mypy():
    command = [sys.executable, "-m", "mypy", "--strict", EXAMPLES]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def test_the_manual_opens_with_the_banker_bot():
    assert python_blocks("bots.md")[0] == (EXAMPLES / "banker_bot.py").read_text()
    assert python_blocks("../README.md") == python_blocks("bots.md")[:1]


@pytest.mark.parametrize("block", python_blocks("bots.md")[1:], ids=lambda block: len(block))
async def test_the_manuals_programs_run(serve, block):
    config = f"{CONFIG}deal_when_empty = true\n".replace("= 120", "= 0.5")
    assert all(await first_lines(2, "-c", block, serve(config).url))


def test_the_load_manuals_strategy_runs(serve, tmp_path):
    (block,) = python_blocks("load-testing.md")
    (tmp_path / "mine.py").write_text(block)
    flags = ("--strategy", "mine:pairs", "--players", 2, "--duration", 1, "--deal")
    run = baccarat("load", serve().url, *flags, cwd=tmp_path)
    assert run.returncode == 0, run.stderr
