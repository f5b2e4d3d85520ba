"""What a stake returns on each kind of hand, asked of `pay` once and then looked up."""

from collections import Counter
from functools import lru_cache

from baccarat_client.simulation.kinds import KINDS
from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.odds import STAKE, fresh_deals
from baccarat_protocol.game.payouts import PAIR_SPOTS, Payout, pay
from baccarat_protocol.game.rules import Rules


class Price:
    """One stake on one spot: a hand of kind k pays `payouts[grades[k]]`.

    `expected` is the exact mean of its profit, off the top of a full shoe.
    """

    __slots__ = ("expected", "grades", "payouts")

    def __init__(self, rules: Rules, spot: str, stake: int) -> None:
        self.grades, examples = _grades(rules, spot)
        self.payouts = [pay(rules, hand, spot, stake) for hand, _ in examples]
        self.expected = sum(
            chance * (payout.returned - stake)
            for payout, (_, chance) in zip(self.payouts, examples, strict=True)
        )


@lru_cache(maxsize=10_000)
def price_of(rules: Rules, spot: str, stake: int) -> Price:
    return Price(rules, spot, stake)


@lru_cache(maxsize=64)
def _grades(rules: Rules, spot: str) -> tuple[list[int], list[tuple[Hand, float]]]:
    """Hands that pay alike share a grade. Gives each kind's, and each one's example and chance."""
    deals = fresh_deals(rules.decks, spot)
    payouts = [pay(rules, hand, spot, STAKE) for hand, _ in deals]
    examples = {payout: hand for payout, (hand, _) in zip(payouts, deals, strict=True)}
    ways: Counter[Payout] = Counter()
    for payout, (_, count) in zip(payouts, deals, strict=True):
        ways[payout] += count
    grade_of = [list(examples).index(payout) for payout in payouts]
    return (
        [grade_of[kind.pairing if spot in PAIR_SPOTS else kind.ending] for kind in KINDS],
        [(hand, ways[payout] / ways.total()) for payout, hand in examples.items()],
    )
