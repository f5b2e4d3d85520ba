import hashlib
import json
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest

from baccarat_protocol.game.rules import RULE_SETS, Rules
from baccarat_protocol.game.shoe import Shoe
from baccarat_protocol.wire.codecs import JSON
from baccarat_protocol.wire.events import Result, ShoeEnded, ShoeStarted
from tests.harness import stranger
from tests.harness.server import baccarat
from tests.protocol.dealer import Dealer, json_lines
from tests.protocol.vectors import changes

PAGE = (Path(__file__).parents[2] / "docs" / "verifier.md").read_text()
RULES, VECTOR, CUT = map(
    json.loads, re.findall(r"```\w+\n(.*?)```", PAGE.split("## Test vector")[1], re.S)
)
SEED = bytes.fromhex(VECTOR["seed"])
SAMPLE = re.search(r"```jsonl\n(.*?)```", PAGE, re.S)[1]


def listed_fields(event):
    """What the page's tables say of each field of one type of event."""
    sections = re.findall(rf"### Checking (?:any event|`{event}`)\n(.*?)(?=\n###)", PAGE, re.S)
    rows = re.findall(r"^\| (`.*?) \| (.*) \|$", "\n".join(sections), re.M)
    return {name: says for names, says in rows for name in re.findall(r"`(\w+)`", names)}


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


def test_the_page_alone_and_the_product_give_the_cuts_vector():
    house_seed, entropy = bytes.fromhex(CUT["house_seed"]), bytes.fromhex(CUT["entropy"])
    seed = stranger.cut_seed(house_seed, entropy)
    assert hashlib.sha256(house_seed).hexdigest() == CUT["seed_hash"]
    assert seed.hex() == CUT["seed"]
    assert " ".join(stranger.shuffle(seed, 8)[:16]) == CUT["first_cards"]
    dealer = Dealer().ask(house_seed).cut(entropy).play().end("ended_by_host")
    started, _, ended = dealer.history
    assert (started.cut.seed_hash, started.head) == (CUT["seed_hash"], CUT["head"])
    assert (ended.house_seed, ended.seed) == (CUT["house_seed"], CUT["seed"])
    assert stranger.verify(map(JSON.encode, dealer.history)) == 1
    cheat = Dealer().ask(house_seed).cut(entropy, seed=house_seed).end("ended_by_host")
    with pytest.raises(AssertionError):
        stranger.verify(map(JSON.encode, cheat.history))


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


@pytest.mark.parametrize("kind", [ShoeStarted, Result, ShoeEnded])
def test_the_page_lists_every_field_of_an_export(kind):
    assert set(listed_fields(kind.__struct_config__.tag)) == {"type", *kind.__struct_fields__}


def test_the_sample_export_is_the_products_and_has_its_pin():
    started, result, ended = map(json.loads, SAMPLE.splitlines())
    rules = RULE_SETS["six-deck"]
    dealer = Dealer(rules).start(Shoe(rules, bytes.fromhex(ended["seed"]))).play().end()
    assert json_lines(dealer.history).decode() == SAMPLE
    pin = stranger.pin(started["commitment"], result["round"], result["proof"]["position"])
    assert set(re.findall(r"\b\d+-[0-9a-f]{32}\b", PAGE)) == {pin}
    done = baccarat("verify", "-", "--pin", pin, input=SAMPLE)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_verifier_written_from_the_page_accepts_no_false_value_that_the_page_says_is_proved():
    events = list(map(json.loads, SAMPLE.splitlines()))
    assert stranger.verify(SAMPLE.splitlines()) == 1
    accepted = set()
    for at, event in enumerate(events):
        listed = listed_fields(event["type"])
        for (field, *_), changed in changes(event):
            with suppress(AssertionError):
                stranger.verify(map(json.dumps, [*events[:at], changed, *events[at + 1 :]]))
                if listed[field] != "not proved":
                    accepted.add(field)
    # `seq` need only rise, a last line of another type is skipped, and this verifier has no roads.
    assert accepted == {"seq", "type", "cells"}
