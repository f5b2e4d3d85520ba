"""The terminal's odds, and its history of rounds before the visit."""

from baccarat_protocol.game.odds import exact_odds
from tests.client.console import at_table
from tests.client.tables import play_round, player_wins


async def test_a_spectator_sees_the_odds_follow_the_shoe(place, sdk):
    table = await (await sdk(place, name="Bo", bot=True)).join()
    async with at_table(place, None, playing=False) as watcher:
        for size, wording in (((80, 24), "B {:.2%} T"), ((80, 30), "Banker {:.2%} edge {:.2%}")):
            await watcher.resize(*size)
            await play_round(table, banker=500)
            banker = exact_odds(table.view.rules, table.view.seen).spots["banker"]
            await watcher.sees(wording.format(banker.probability, banker.house_edge))


@player_wins
async def test_the_history_reaches_back_before_the_visit(place):
    async with at_table(place) as ada:
        for round in range(1, 5):
            await ada.sees(f"Round {round} ")
            await ada.press(*"pd"[round == 2 :])
        await ada.sees("Round 4: Player wins")
    async with at_table(place) as ada:
        await ada.press("d")
        await ada.until(lambda: len(ada.model.messages.log) > 4 and ada.table.view.round == 6)
        await ada.press("h")
        await ada.sees("Round 1: Player wins 9 to 5. You won $5.", "Round 2: Player wins 9 to 5. ")
        assert [line.round for line in ada.model.messages.log if line.round] == [1, 2, 3, 4, 5]
    async with at_table(place, None, playing=False) as watcher:
        await watcher.press("h")
        await watcher.sees("Round 1: Player wins 9 to 5.", "Round 5: Player wins 9 to 5.")


async def test_a_spectator_is_told_of_real_cards_and_their_corrections(place, sdk):
    mei = await sdk(place, name="Mei")
    owned = await mei.create_table("Club", dealer="owner")
    dealing = mei.deal_at(await mei.join(owned.name))
    link, mark = await owned.invite_link(), "CARDS ENTERED BY A PERSON"
    async with at_table(link, None, playing=False, first_sight=mark) as watcher:
        await watcher.sees("The dealer opens the next round")
        await dealing.open_betting()
        await dealing.close_betting()
        await dealing.enter_card("8h")
        await dealing.enter_card("9h", index=0)
        await watcher.sees("The dealer corrected 8H to 9H.")
