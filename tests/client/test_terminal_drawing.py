"""What the terminal draws fits the window, and a stranger's text stays text."""

import pytest

from baccarat_client.terminal.roads import TITLES
from baccarat_protocol.game.payouts import PAYTABLE
from tests.client.console import at_table


@pytest.mark.parametrize("playing", [True, False])
@pytest.mark.table(side_bets=list(PAYTABLE))
async def test_everything_fits_at_every_size(place, playing):
    wanted = [*TITLES.values(), "PLAYER", "Next Banker", "Q Quit", "Shoe sealed"]
    wanted += ["Panda 8", "$500", "Balance $1,000", "X Double"] * playing
    async with at_table(place, playing=playing) as ada:
        for size in ((80, 24), (80, 30), (116, 24), (116, 37), (100, 42), (250, 70)):
            await ada.resize(*size)
            await ada.sees(*wanted, *["Players"] * (size[0] >= 116))
            screen, felt = ada.app.screen, ada.app.screen.query_one("#felt")
            assert (screen.max_scroll_x, screen.max_scroll_y) == (0, 0), size
            assert all(part.region in felt.region for part in felt.displayed_children), size
            assert "…" not in ada.screen


@pytest.mark.table(cards=["2C", "9H", "3D", "KS"] * 5)
async def test_a_good_road_is_labelled_at_every_size(place, raw):
    dealer = await raw(place.server)
    await dealer.sit(place.name)
    for round in range(1, 5):
        await dealer.deal(round, place.name)
        await dealer.expect("betting_open", round=round + 1)
    async with at_table(place, playing=False) as ada:
        for size in ((80, 24), (160, 50)):
            await ada.resize(*size)
            await ada.sees("Banker dragon")


async def test_names_and_messages_stay_text(place, sdk, relay):
    link = await relay(place)
    for name in ("[/][@click=x]", "[b red]$x"):
        await (await sdk(place, name=name)).join()

    def with_escapes(message):
        for player in message.get("rail", ()):
            player["name"] = player["name"].replace("$", "\x1b]0;\x9b\u202e")
        return [message]

    link.down = with_escapes
    async with at_table(link, size=(160, 40)) as ada:
        await ada.sees("[/][@click=x]", "[b red]]0;x", "[b red]$x")
        assert ada.screen.replace("\n", "").isprintable()
        refusal = {"type": "error", "code": "bad_stake", "message": "[/no]\x1b[2J"}
        link.once("bet_ok", lambda ok: [{**refusal, "id": ok["id"]}])
        await ada.press("p")
        await ada.sees("Nothing changed: [/no][2J.")
