import json
import re
from itertools import islice
from pathlib import Path

import pytest

from baccarat_protocol.game.rules import RULE_SETS, Rules
from baccarat_protocol.game.shoe import Shoe
from baccarat_protocol.wire.codecs import JSON
from tests.harness import stranger
from tests.protocol.dealer import Dealer

PAGE = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text()
RULES, VECTOR = map(
    json.loads, re.findall(r"```\w+\n(.*?)```", PAGE.split("## Test vector")[1], re.S)
)
SEED = bytes.fromhex(VECTOR["seed"])


def test_the_page_alone_gives_its_vector():
    cards, leaves = stranger.shuffle(SEED, 8), stranger.leaves_of(SEED, 8)
    positions = [1 + stranger.burned(cards[0])]
    while positions[-1] < 400:
        positions.append(positions[-1] + sum(map(len, stranger.play(cards[positions[-1] :]))))
    player, banker = stranger.play(cards[positions[0] :])
    assert {
        "table": "main",
        "shoe": 1,
        "seed": SEED.hex(),
        "first_words": list(islice(stranger.words(SEED), 4)),
        "first_cards": " ".join(cards[:16]),
        "last_cards": " ".join(cards[-4:]),
        "salt_0": stranger.salt(SEED, 0),
        "leaf_0": leaves[0],
        "head": stranger.chain(leaves),
        "commitment": stranger.commitment("main", 1, RULES, stranger.chain(leaves)),
        "burned_unseen": positions[0] - 1,
        "link_after_burn": stranger.chain(leaves[positions[0] :]),
        "player_cards": " ".join(player),
        "banker_cards": " ".join(banker),
        "link_after_first_hand": stranger.chain(leaves[positions[1] :]),
        "hands": len(positions),
    } == VECTOR


def test_the_product_gives_the_same_vector():
    started, *results = Dealer().start(Shoe(RULE_SETS["standard"], SEED)).play_out().history
    assert (started.commitment, started.link, results[0].proof.link, len(results)) == tuple(
        VECTOR[key] for key in ("commitment", "link_after_burn", "link_after_first_hand", "hands")
    )


@pytest.mark.parametrize("rules", [*RULE_SETS.values(), Rules(name='é "\n', scripted=True)])
def test_a_strangers_verifier_accepts_our_shoes_and_not_a_changed_suit(rules):
    dealer = Dealer(rules, ["9H", "KS"] * 4).shoes(2)
    lines = list(map(JSON.encode, dealer.history))
    assert stranger.verify(lines) == dealer.round
    result = json.loads(lines[1])
    rank, suit = result["player_cards"][0]
    result["player_cards"][0] = rank + ("S" if suit != "S" else "H")
    with pytest.raises(AssertionError):
        stranger.verify([lines[0], json.dumps(result)])
