"""Requests sent without waiting, and what a player reads of their own play."""

import pytest

from tests.server.test_presence import frames


async def test_each_request_sees_those_sent_before_it(own_table, raw):
    table, client = own_table.name, await raw(own_table.server)
    round = await (await raw(own_table.server)).watch(table)
    here = {"table": table, "round": round}
    requests = [
        {"type": "login", "name": "Ada"},
        {"type": "join", "table": table},
        {"type": "bet", **here, "rev": 1, "stakes": {"tie": 100}},
        {"type": "get_round", **here},
        {"type": "leave", "table": table},
        {"type": "bet", **here, "rev": 2, "stakes": {}},
        *({"type": "get_shoes", "table": table} for _ in range(200)),
    ]
    client.socket.transport.write(frames(*({**r, "id": n} for n, r in enumerate(requests))))
    _, _, ack, record, _, late, *shoes = [await client.expect(id=n) for n in range(len(requests))]
    assert (ack["type"], late["code"]) == ("bet_ok", "not_joined")
    assert [bet["stakes"] for bet in record["bets"]] == [{"tie": 100}]
    assert [message for message in client.seen if message["type"] == "shoes"] == shoes


async def test_own_history_has_the_askers_settlements_and_nobody_elses(own_table, raw):
    table, ada, bob = own_table.name, await raw(own_table.server), await raw(own_table.server)
    assert (await bob.ask("get_history", table=table, own=True))["code"] == "not_logged_in"
    await bob.ask("login", name="Bob")
    first, told = await ada.sit(table), []
    for round, stakes in enumerate([{"player": 100}, None, {}, {"tie": 200}], first):
        if stakes is not None:
            await ada.bet(round, table=table, **stakes)
        await ada.deal(round, table)
        await ada.expect("betting_open", round=round + 1)
        if stakes:
            told.append(await ada.expect("settled", round=round))

    async def own(client, **fields):
        return await client.ask("get_history", table=table, own=True, **fields)

    assert (await own(ada))["settled"] == told
    assert (await own(ada, backwards=True))["settled"] == told[::-1]
    assert (await own(ada, backwards=True, limit=2))["settled"] == told[1:]
    assert (await own(bob))["settled"] == []
    assert (await own(ada, limit=101))["code"] == "bad_message"
    assert "settled" not in await ada.ask("get_history", table=table)


@pytest.mark.table(side_bets=["player_pair"], side_bets_until_hand=1)
async def test_a_record_tells_a_closed_side_bet_from_a_wrong_amount(own_table, raw):
    table, ada = own_table.name, await raw(own_table.server)
    round = await ada.sit(table)

    async def refusals(round):
        record = await ada.ask("get_round", table=table, round=round)
        return [(bet["refused"], bet.get("closed_spot")) for bet in record["bets"]]

    await ada.bet(round, table=table, player_pair=150)
    await ada.deal(round, table)
    await ada.expect("betting_open", round=round + 1)
    await ada.bet(round + 1, 1, table, player=100, player_pair=100)
    await ada.bet(round + 1, 2, table, player=150)
    in_play = await refusals(round + 1)
    await ada.deal(round + 1, table)
    assert await refusals(round) == [("bad_stake", None)]
    assert (
        in_play == await refusals(round + 1) == [("bad_stake", "player_pair"), ("bad_stake", None)]
    )
