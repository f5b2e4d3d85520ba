"""Three players and a spectator play through a whole shoe with the SDK."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

from baccarat_client.sdk import Client
from baccarat_protocol.game.roads import Outcome, Scoreboard
from baccarat_protocol.wire.events import Result, ShoeEnded, TableEvent
from baccarat_protocol.wire.notices import Settled


def due(result, spot, stake):
    """The standard payouts, worked from the cards without the product's code."""
    player, banker = (
        sum("A23456789".find(rank) + 1 for rank, _ in cards) % 10
        for cards in (result.player_cards, result.banker_cards)
    )
    if spot == "player_pair":
        return 12 * stake * (result.player_cards[0][0] == result.player_cards[1][0])
    if player == banker:
        return 9 * stake if spot == "tie" else stake
    if spot == "player":
        return 2 * stake * (player > banker)
    return stake * 195 // 100 if spot == "banker" and banker > player else 0


async def play_the_shoe(table, seed):
    """Return each round's settlement, having checked the balance at every step."""
    random, balance, settlements = Random(seed), 100_000, []
    async for round in table.rounds():
        last_hand = table.view.last_hand
        for _ in range(random.randint(1, 2)):
            spots = random.sample(["player", "banker", "tie", "player_pair"], random.randint(1, 2))
            stakes = {spot: 100 * random.randint(1, 5) for spot in spots}
            ack = await round.bet(stakes)
            assert ack.balance == table.balance == balance - sum(stakes.values())
        await round.deal()
        result, settled = await round.result(), await round.settlement()
        returned = sum(due(result, spot, stake) for spot, stake in stakes.items())
        balance += returned - sum(stakes.values())
        assert (settled.stakes, settled.returned, settled.balance) == (stakes, returned, balance)
        assert table.balance == balance
        settlements.append(settled)
        if last_hand:
            break
    return settlements


async def test_three_players_and_a_spectator_play_a_whole_shoe(serve):
    server = serve()
    clients = [
        Client(server.url, name="Ada"),
        Client(server.url, name="Bo", encoding="json"),
        Client(server.ws_url, name="陈"),
        Client(server.url),
    ]
    async with AsyncExitStack() as stack:
        tables = [await (await stack.enter_async_context(client)).join() for client in clients]
        for table in tables:
            await table.next_round()
        start, heard = tables[0].view, [[] for _ in clients]
        for client, updates in zip(clients, heard, strict=True):
            client.listen(updates.append)

        played = await asyncio.gather(*(play_the_shoe(tables[n], n) for n in range(3)))
        hands = len(played[0])
        for table in tables:
            await table.next_round(after=played[0][-1].round)
        (past_shoe,) = await clients[3].shoes("main")
        newcomer = await (await stack.enter_async_context(Client(server.url))).join()
        for client, settlements in zip(clients, played, strict=False):
            again = await stack.enter_async_context(Client(server.url, token=client.token))
            assert again.balance == settlements[-1].balance

    events = [update for update in heard[3] if isinstance(update, TableEvent)]
    results = [event for event in events if isinstance(event, Result)]
    assert 65 <= hands == len(results) <= 102
    assert [event.seq for event in events] == list(range(start.seq + 1, newcomer.view.seq + 1))
    expected = []
    for result in results:
        cards = ["CardDealt"] * len(result.player_cards + result.banker_cards)
        expected += ["BettingOpen", "BettingClosed", *cards, "Result"]
    expected += ["ShoeEnded", "RoadsCleared", "CutWanted", "ShoeStarted", "BettingOpen"]
    assert [type(event).__name__ for event in events] == expected[1:]
    (ended,) = (event for event in events if isinstance(event, ShoeEnded))
    assert (ended.shoe, ended.hands, ended.reason) == (start.shoe, hands, "finished")
    outcomes = (Outcome(r.winner, r.player_pair, r.banker_pair) for r in results)
    assert past_shoe.roads == Scoreboard(outcomes).roads

    for table, updates, settlements in zip(tables, heard, [*played, []], strict=True):
        assert [update for update in updates if isinstance(update, TableEvent)] == events
        assert [update for update in updates if isinstance(update, Settled)] == settlements
        assert (table.view, table.verified_hands, table.proof_error) == (newcomer.view, hands, None)
