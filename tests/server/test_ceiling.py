"""Balances stay where Lua and browsers count exactly."""

import asyncio

from baccarat_protocol.game.money import CEILING, DOLLAR
from baccarat_protocol.game.payouts import PAYTABLE
from baccarat_protocol.game.rules import MOST_TIE_PAYS
from tests.harness.tables import NO_RATE_LIMITS, table
from tests.server.houses import succeeds

BILLION = 10**9 * DOLLAR


def test_the_ceiling_rests_on_tie_paying_the_most():
    assert max(pays for ways in PAYTABLE.values() for pays in ways.values()) <= MOST_TIE_PAYS
    assert 2 * CEILING < 2**53


async def test_a_winning_streak_stops_at_the_ceiling_with_every_cent(serve, raw, tmp_path):
    ties = table(cards="9H 9S KD KC " * 200, max_bet=10**9, tie_pays=100)
    server = serve(f"starting_balance = 999999999.99\n{NO_RATE_LIMITS}{ties}")
    ada = await raw(server)
    round = await ada.sit()
    balance = ada.snapshot["balance"]
    while (answer := await ada.bet(round, tie=(stake := min(BILLION, balance // 100 * 100))))[
        "type"
    ] == "bet_ok":
        await ada.deal(round)
        balance += 100 * stake
        assert (await ada.expect("settled"))["balance"] == balance
        round = (await ada.expect("betting_open", round=round + 1))["round"]

    assert answer["code"] == "balance_ceiling"
    assert CEILING - 101 * BILLION < balance <= CEILING
    assert (await ada.bet(round, rev=2, player=100))["type"] == "bet_ok"
    archive = "admin", "archive", tmp_path / "old", "--keep-days", 0, *server.store_flags
    assert "Moved" in await asyncio.to_thread(succeeds, *archive)
