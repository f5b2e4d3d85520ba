"""Starting and running a table with the SDK, and how the terminal shows it."""

import pytest

from baccarat_client.sdk import Closed, Refused, Undone
from baccarat_client.terminal.joining import JoinOptions, join_table
from baccarat_protocol.wire.notices import KnockAnswered, Knocked
from tests.client.console import at_table
from tests.client.relay import CUT
from tests.server.parties import ON_DEAL


async def next_update(client, kind):
    updates = client.updates()
    if earlier := [each for each in client.heard if isinstance(each, kind)]:
        return earlier[0]
    return await anext(each async for each in updates if isinstance(each, kind))


async def test_an_owner_runs_an_evening(own_table, sdk):
    mei = await sdk(own_table.server, name="Mei")
    assert len((await mei.table_options()).rule_sets) == 5
    party = await mei.create_table("生日", starting_balance=5000, **ON_DEAL)
    link, table = await party.invite_link(), await mei.join(party.name)
    await party.update(title="Mei's 30th", locked=True, max_bet=2000)
    assert (table.view.title, table.view.locked) == ("Mei's 30th", True)

    bo = await sdk(link, name="Bo", bot=True)
    with pytest.raises(Refused, match="locked"):
        await bo.join()
    await bo.knock(party.name)
    await party.admit((await next_update(mei, Knocked)).player_id)
    assert (await next_update(bo, KnockAnswered)).allowed
    seat = await bo.join()
    await party.grant(bo.welcome.player_id, -1000)
    round = await seat.next_round()
    await round.bet(tie=100)
    await round.deal()
    await table.deal()
    net = (await round.settlement()).net
    assert (seat.balance, bo.balance) == (4000 + net, 100_000)
    assert [(row.name, row.net) for row in (await bo.standings(party.name)).rows] == [("Bo", net)]

    await party.new_game()
    await seat.until(lambda: (seat.balance, seat.net) == (5000, 0))
    await bo.join()
    assert not any(isinstance(update, Undone) for update in bo.heard)
    assert await party.new_invite() != link
    assert "/tv/" in await party.tv_link()

    await party.ban(bo.welcome.player_id)
    with pytest.raises(Closed, match="removed from Mei's 30th"):
        await seat.until(lambda: False)
    assert [each.owned for each in await mei.my_tables()] == [True]


async def test_a_grant_whose_reply_is_lost_is_given_once(own_table, sdk, relay):
    line = await relay(own_table.server)
    mei = await sdk(line, name="Mei")
    party = await mei.create_table("Party", **ON_DEAL)
    table = await mei.join(party.name)
    line.once("ok", lambda reply: [CUT])
    await party.grant(mei.welcome.player_id, 700)
    assert [each["type"] for each in line.requests].count("grant") == 2
    assert table.balance == 100_700


async def test_the_terminal_shows_the_title_and_each_announcement(own_table, sdk):
    mei = await sdk(own_table.server, name="Mei")
    party = await mei.create_table("[b]美的生日", **ON_DEAL)
    async with at_table(await party.invite_link()) as ada:
        await ada.sees("♠ [b]美的生日", "Chips $1,000")
        [guest] = (each for each in (await party.details()).people if each.name == "Ada")
        await party.grant(guest.player_id, -250)
        await ada.sees("Chips $997.50")
        await party.update(title="{name}")
        await ada.sees("♠ {name}")
        await party.hand_over(guest.player_id)
        told = [
            "$2.50 was taken back from Ada.",
            "The table is now called {name}.",
            "Ada owns the table now.",
        ]
        await ada.model.table.until(lambda: ada.model.view.owner == guest.player_id)
        assert [line.text for line in ada.model.messages.log][-3:] == told

    # A guest comes back with no invite.
    async with join_table(
        JoinOptions(playing=True, url=own_table.server.url, table=party.name)
    ) as model:
        assert model.table.balance == 99_750
