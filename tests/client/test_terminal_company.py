"""The squeeze and table talk in the terminal."""

import pytest

from baccarat_client.terminal.messages import Line
from tests.client.console import at_table


@pytest.mark.table(
    cards="7H TS KD 4C 9H", squeeze=True, squeeze_seconds=120, result_seconds=120, chat=True
)
async def test_the_terminal_talks_and_squeezes_by_key(place):
    async with at_table(place) as ada:
        await ada.press("slash", "h", "i", "enter")
        await ada.until(lambda: Line("Ada says “hi”") in ada.model.messages.log)
        await ada.press("slash", "slash", "w", "o", "w", "enter")
        await ada.sees("Ada /wow")
        await ada.press("m")
        await ada.sees("Table talk is muted.")
        await ada.press("p", "d")
        await ada.sees("Your squeeze: → side", "▒")
        assert "♥" not in ada.screen
        await ada.press("right")
        await ada.sees("3 pips along the side")
        await ada.press("enter")
        await ada.until(lambda: ada.table.squeezing and ada.table.squeezing.slot == 1)
        await ada.press("up")
        await ada.sees("a frame along the end", "♥")
        await ada.press("space")
        await ada.until(lambda: ada.table.verified)
