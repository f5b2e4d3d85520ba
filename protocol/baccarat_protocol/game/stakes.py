"""Why a table will not take some stakes."""

from collections.abc import Mapping

from baccarat_protocol.game.money import DOLLAR, dollars
from baccarat_protocol.game.rules import Rules


def stake_problem(rules: Rules, spots: tuple[str, ...], stakes: Mapping[str, int]) -> str:
    """What is wrong with stakes that are refused while `spots` are open."""
    for spot, cents in stakes.items():
        if spot in rules.spots and spot not in spots:
            return f"{spot} is closed after hand {rules.side_bets_until_hand} of the shoe"
        if spot not in spots:
            return f"this table has no spot {spot[:40]!r}; it has {', '.join(spots)}"
        if cents % DOLLAR:
            return (
                f"stakes are whole dollars, in cents: the stake on {spot} is not a multiple of 100"
            )
    limits = f"{dollars(rules.min_bet)} to {dollars(rules.max_bet)}"
    return f"a stake is outside this table's limits, {limits} a spot"
