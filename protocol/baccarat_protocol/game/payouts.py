"""What comes back from each spot."""

from collections.abc import Mapping

from msgspec import Struct

from baccarat_protocol.game.hand import Hand, Side
from baccarat_protocol.game.rules import Rules

_DRAGON_BONUS = {
    "natural": 1,
    "natural_tie": 0,
    "by_4": 1,
    "by_5": 2,
    "by_6": 4,
    "by_7": 6,
    "by_8": 10,
    "by_9": 30,
}

# For each side bet, the ways to win and what each pays to 1. Odds of 0 are a push.
PAYTABLE: dict[str, dict[str, int]] = {
    "player_pair": {"pair": 11},
    "banker_pair": {"pair": 11},
    "either_pair": {"pair": 5},
    "perfect_pair": {"pair": 25},
    "player_bonus": _DRAGON_BONUS,
    "banker_bonus": _DRAGON_BONUS,
    "lucky_six": {"two_cards": 12, "three_cards": 20},
    "dragon_seven": {"three_cards": 40},
    "panda_eight": {"three_cards": 25},
}

# These go by the ranks and suits of the first four cards. Every other spot goes by each side's
# total and number of cards alone. The odds are counted on that footing.
PAIR_SPOTS = frozenset({"player_pair", "banker_pair", "either_pair", "perfect_pair"})


class Payout(Struct, frozen=True):
    """`returned` includes the stake, and `commission` has already been taken from it."""

    spot: str
    stake: int
    returned: int
    commission: int


class SpotOdds(Struct, frozen=True):
    """The chance that a spot wins, and the house edge on a $100 stake, both as fractions."""

    probability: float
    house_edge: float


def pay(rules: Rules, hand: Hand, spot: str, stake: int) -> Payout:
    winner, commission = hand.winner, 0
    if spot in PAYTABLE:
        odds = PAYTABLE[spot].get(_way_won(hand, spot) or "")
        returned = 0 if odds is None else stake * (1 + odds)
    elif spot != winner:
        returned = stake if winner == "tie" and rules.on_tie == "push" else 0
    elif spot == "banker":
        winnings = _banker_winnings(rules, hand, stake)
        steps = -(-winnings * rules.commission_percent // (100 * rules.commission_step))
        commission = min(winnings, steps * rules.commission_step)
        returned = stake + winnings - commission
    else:
        returned = stake * (1 + (rules.tie_pays if spot == "tie" else 1))
    return Payout(spot, stake, returned, commission)


def settle(rules: Rules, hand: Hand | None, stakes: Mapping[str, int]) -> tuple[Payout, ...]:
    """Pay a whole position. With no hand the round is void, and every stake comes back."""
    if hand is None:
        return tuple(Payout(spot, stake, stake, 0) for spot, stake in stakes.items())
    return tuple(pay(rules, hand, spot, stake) for spot, stake in stakes.items())


def _banker_winnings(rules: Rules, hand: Hand, stake: int) -> int:
    if rules.banker_six_pays_half and hand.banker_total == 6:
        return stake // 2
    if rules.banker_three_card_seven_pushes and _way_won(hand, "dragon_seven"):
        return 0
    return stake


def _way_won(hand: Hand, spot: str) -> str | None:
    match spot:
        case "player_pair" if hand.player_pair:
            return "pair"
        case "banker_pair" if hand.banker_pair:
            return "pair"
        case "either_pair" if hand.player_pair or hand.banker_pair:
            return "pair"
        case "perfect_pair" if hand.player[0] == hand.player[1] or hand.banker[0] == hand.banker[1]:
            return "pair"
        case "player_bonus":
            return _dragon_bonus(hand, "player")
        case "banker_bonus":
            return _dragon_bonus(hand, "banker")
        case "lucky_six" if hand.winner == "banker" and hand.banker_total == 6:
            return "two_cards" if len(hand.banker) == 2 else "three_cards"
        case "dragon_seven" if hand.winner == "banker" and hand.banker_total == 7:
            return "three_cards" if len(hand.banker) == 3 else None
        case "panda_eight" if hand.winner == "player" and hand.player_total == 8:
            return "three_cards" if len(hand.player) == 3 else None
    return None


def _dragon_bonus(hand: Hand, side: Side) -> str | None:
    if hand.winner == side:
        return "natural" if hand.natural else f"by_{abs(hand.player_total - hand.banker_total)}"
    return "natural_tie" if hand.natural and hand.winner == "tie" else None
