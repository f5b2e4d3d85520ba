import pytest

from baccarat_protocol.game.payouts import PAYTABLE, Payout, pay, settle
from baccarat_protocol.game.rules import RULE_SETS, Rules
from tests.protocol.hands import hand

PLAYER = hand("4C 5C / 2D KD")
BANKER = hand("2D KD / 4C 5C")
TIE = hand("3C 4C / 2D 5D")
BANKER_SIX = hand("2C KC 3H / 6D KD")
BANKER_SIX_ON_THREE = hand("2C KC 3H / AD KD 5S")
BANKER_SEVEN = hand("6C KC / 7D KD")
DRAGON_SEVEN = hand("6C KC / 2D KD 5S")


@pytest.mark.parametrize(
    ("rules", "played", "spot", "stake", "returned", "commission"),
    [
        *((name, PLAYER, "player", 500, 1000, 0) for name in RULE_SETS),
        *((name, PLAYER, spot, 500, 0, 0) for name in RULE_SETS for spot in ("banker", "tie")),
        *((name, BANKER, spot, 500, 0, 0) for name in RULE_SETS for spot in ("player", "tie")),
        *(
            (name, TIE, spot, 500, 0 if name == "ties-lose" else 500, 0)
            for name in RULE_SETS
            for spot in ("player", "banker")
        ),
        *((name, TIE, "tie", 500, 5000 if name == "ties-lose" else 4500, 0) for name in RULE_SETS),
        ("standard", BANKER, "banker", 500, 975, 25),
        ("standard", BANKER, "banker", 100, 195, 5),
        ("standard", BANKER_SIX, "banker", 500, 975, 25),
        ("standard", DRAGON_SEVEN, "banker", 500, 975, 25),
        ("ties-lose", BANKER, "banker", 100, 175, 25),
        ("ties-lose", BANKER, "banker", 500, 975, 25),
        ("ties-lose", BANKER, "banker", 600, 1150, 50),
        ("ties-lose", BANKER, "banker", 1100, 2125, 75),
        ("six-deck", BANKER, "banker", 500, 975, 25),
        ("six-deck", BANKER, "banker", 600, 1170, 30),
        ("no-commission", BANKER, "banker", 500, 1000, 0),
        ("no-commission", BANKER_SIX, "banker", 500, 750, 0),
        ("no-commission", BANKER_SIX_ON_THREE, "banker", 100, 150, 0),
        ("no-commission", DRAGON_SEVEN, "banker", 500, 1000, 0),
        ("ez", BANKER_SEVEN, "banker", 500, 1000, 0),
        ("ez", BANKER_SIX, "banker", 500, 1000, 0),
        ("ez", DRAGON_SEVEN, "banker", 500, 500, 0),
        ("ez", DRAGON_SEVEN, "player", 500, 0, 0),
    ],
)
def test_main_spots(rules, played, spot, stake, returned, commission):
    assert pay(RULE_SETS[rules], played, spot, stake) == Payout(spot, stake, returned, commission)


@pytest.mark.parametrize(
    ("cards", "winning_odds"),
    [
        ("3C 4C / 2D 5D", {}),
        ("KC QC 7S / 2D 5D", {}),
        ("3C 3D / 2D 4D", {"player_pair": 11, "either_pair": 5}),
        ("2D 4D / 3C 3D", {"banker_pair": 11, "either_pair": 5}),
        ("3C 3C / 2D 4D", {"player_pair": 11, "either_pair": 5, "perfect_pair": 25}),
        ("2D 4D / 3C 3C", {"banker_pair": 11, "either_pair": 5, "perfect_pair": 25}),
        (
            "3C 3C / 8D 8D",
            {"player_pair": 11, "banker_pair": 11, "either_pair": 5, "perfect_pair": 25},
        ),
        ("9C KC / 8D KD", {"player_bonus": 1}),
        ("KC QC / 9D KD", {"banker_bonus": 1}),
        ("8C KC / 7D KD", {"player_bonus": 1}),
        ("8C KC / 8D KD", {"player_bonus": 0, "banker_bonus": 0}),
        ("KC QC 3S / KD QD JS", {}),
        ("KC QC 4S / KD QD JS", {"player_bonus": 1}),
        ("KC QC 5S / KD QD JS", {"player_bonus": 2}),
        ("KC QC 6S / KD QD JS", {"player_bonus": 4}),
        ("KC QC 7S / KD QD JS", {"player_bonus": 6}),
        ("KC QC 8S / KD QD JS", {"player_bonus": 10, "panda_eight": 25}),
        ("KC QC 9S / KD QD JS", {"player_bonus": 30}),
        ("KC QC JS / KD QD 4S", {"banker_bonus": 1}),
        ("KC QC JS / KD QD 5S", {"banker_bonus": 2}),
        ("KC QC JS / KD QD 6S", {"banker_bonus": 4, "lucky_six": 20}),
        ("KC QC JS / KD QD 7S", {"banker_bonus": 6, "dragon_seven": 40}),
        ("KC QC JS / KD QD 8S", {"banker_bonus": 10}),
        ("KC QC JS / KD QD 9S", {"banker_bonus": 30}),
        ("2C KC 3H / 6D KD", {"lucky_six": 12}),
        ("6C KC / 7D KD", {}),
        ("7C KC / KD QD 6S", {}),
        ("7C KC / KD QD 7S", {}),
        ("KC QC 8S / KD QD 8H", {}),
        ("KC QC 8S / KD QD 9H", {}),
    ],
)
def test_every_side_bet_pays_its_odds_or_loses(cards, winning_odds):
    rules = Rules(name="all", side_bets=tuple(PAYTABLE))
    payouts = settle(rules, hand(cards), dict.fromkeys(PAYTABLE, 200))
    assert {payout.spot: payout.returned for payout in payouts if payout.returned} == {
        spot: 200 + 200 * odds for spot, odds in winning_odds.items()
    }


def test_a_void_round_returns_every_stake():
    assert settle(RULE_SETS["ties-lose"], None, {"banker": 500, "tie": 100}) == (
        Payout("banker", 500, 500, 0),
        Payout("tie", 100, 100, 0),
    )


def test_a_commission_never_exceeds_the_winnings():
    assert pay(Rules(name="steep", commission_step=500), BANKER, "banker", 100).returned == 100


@pytest.mark.parametrize(
    ("name", "decks", "reshuffle", "most", "side_bets"),
    [
        (
            "standard",
            8,
            "cut_card",
            500,
            "player_pair banker_pair either_pair perfect_pair player_bonus banker_bonus",
        ),
        ("ties-lose", 8, "cut_card", 500, ""),
        ("six-deck", 6, "every_hand", 250, ""),
        ("no-commission", 8, "cut_card", 500, "player_pair banker_pair lucky_six"),
        ("ez", 8, "cut_card", 500, "dragon_seven panda_eight"),
    ],
)
def test_rule_sets(name, decks, reshuffle, most, side_bets):
    rules = RULE_SETS[name]
    assert (rules.decks, rules.reshuffle) == (decks, reshuffle)
    assert rules.spots == ("player", "banker", "tie", *side_bets.split())
    assert list(rules.stake_range) == [100 * stake for stake in range(1, most + 1)]
    assert rules.chips == (100, 500, 2500, 10_000, 50_000)[: 5 if most == 500 else 4]


def test_side_bets_close_after_the_set_hand():
    rules = Rules(name="early", side_bets=("lucky_six",), side_bets_until_hand=30)
    assert "lucky_six" in rules.open_spots(30)
    assert rules.open_spots(31) == ("player", "banker", "tie")
