"""A verifier that follows docs/fairness.md, and shares no code with the product."""

import hashlib
import hmac
import json
from itertools import count

RANKS = "A23456789TJQK"


def words(seed):
    for block in count():
        digest = hmac.new(seed, b"shuffle" + block.to_bytes(4, "big"), hashlib.sha256).digest()
        for at in range(0, 32, 4):
            yield int.from_bytes(digest[at : at + 4], "big")


def shuffle(seed, decks):
    cards, stream = [rank + suit for suit in "CDHS" for rank in RANKS] * decks, words(seed)
    for size in range(len(cards), 1, -1):
        other = next(word for word in stream if word < 2**32 - (2**32 % size)) % size
        cards[other], cards[size - 1] = cards[size - 1], cards[other]
    return cards


def salt(seed, position):
    return hmac.new(seed, b"salt" + position.to_bytes(4, "big"), hashlib.sha256).hexdigest()[:32]


def leaf(salt, card):
    return hashlib.sha256(bytes.fromhex("00" + salt) + card.encode("ascii")).hexdigest()


def chain(leaves, link="00" * 32):
    for each in reversed(leaves):
        link = hashlib.sha256(bytes.fromhex("01" + each + link)).hexdigest()
    return link


def leaves_of(seed, decks):
    return [leaf(salt(seed, at), card) for at, card in enumerate(shuffle(seed, decks))]


def commitment(table, shoe, rules, head):
    text = json.dumps(rules, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    parts = ["baccarat.v1", table, str(shoe), text, head]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def burned(card):
    return min(RANKS.index(card[0]) + 1, 10)


def total(cards):
    return sum(map(burned, cards)) % 10


def play(cards):
    player, banker, rest = cards[0:4:2], cards[1:4:2], iter(cards[4:])
    if total(player) < 8 and total(banker) < 8:
        draws = total(banker) <= 5
        if total(player) <= 5:
            player.append(next(rest))
            against = ["0123456789"] * 3 + ["012345679", "234567", "4567", "67", ""]
            draws = str(total(player[2:])) in against[total(banker)]
        if draws:
            banker.append(next(rest))
    return player, banker


def verify(lines):
    """The number of hands in a history. Raises AssertionError if it does not hold."""
    hands, shoe, ended, round, jump = 0, None, None, None, False
    for event in map(json.loads, lines):
        if event["type"] == "shoe_started":
            assert shoe is None
            assert ended is None or jump or event["shoe"] == ended["shoe"] + 1
            shoe, rules, link, burn = event, event["rules"], event["link"], event["burn"]
            head, dealt, last = event["head"], 0, False
            assert event["commitment"] == commitment(event["table"], event["shoe"], rules, head)
            assert bool(burn) == (rules["reshuffle"] == "cut_card" and not rules["scripted"])
            leaves = [leaf(burn["salt"], burn["card"]), *burn["leaves"]] if burn else []
            position = 1 + burned(burn["card"]) if burn else 0
            assert (len(leaves), chain(leaves, link)) == (position, head)
        elif event["type"] == "result":
            proof, player, banker = event["proof"], event["player_cards"], event["banker_cards"]
            cards = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
            assert shoe is not None
            assert not last
            assert round is None or jump or event["round"] == round + 1
            assert proof["position"] == position
            leaves = [leaf(*salted) for salted in zip(proof["salts"], cards, strict=True)]
            assert chain(leaves, proof["link"]) == link
            assert play(cards) == (player, banker)
            lead = total(player) - total(banker)
            assert (event["player_total"], event["banker_total"]) == (total(player), total(banker))
            assert event["winner"] == ("tie" if lead == 0 else "player" if lead > 0 else "banker")
            if rules["scripted"]:
                last = proof["link"] == "00" * 32
            else:
                last = rules["reshuffle"] == "every_hand" or position >= 52 * rules["decks"] - 16
            link, position, round = proof["link"], position + len(cards), event["round"]
            hands, dealt, jump = hands + 1, dealt + 1, False
        else:
            if not rules["scripted"]:
                assert chain(leaves_of(bytes.fromhex(event["seed"]), rules["decks"])) == head
            assert event["hands"] == dealt
            assert last or event["reason"] != "finished"
            shoe, ended = None, event
            jump = jump or event["reason"] in ("new_epoch", "table_closed")
    return hands
