"""A verifier that follows docs/verifier.md, and shares no code with the product."""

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


def cut_seed(house_seed, entropy):
    return hmac.new(house_seed, b"cut" + entropy, hashlib.sha256).digest()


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


def pin(commitment, round, position):
    text = f"baccarat.pin\n{commitment}\n{round}\n{position}"
    return f"{round}-{hashlib.sha256(text.encode()).hexdigest()[:32]}"


def announced(player, banker):
    """The fields of a `result` that follow from its cards."""
    natural = max(total(player[:2]), total(banker[:2])) >= 8
    reason, lead = "natural" if natural else "total", total(player) - total(banker)
    decisions = [
        {"side": side, "total": total(cards[:2]), "draws": len(cards) == 3, "reason": reason}
        for side, cards in (("player", player), ("banker", banker))
    ]
    if len(player) == 3:
        decisions[1] |= {"reason": "third_card", "against": total(player[2:])}
    return {
        "player_cards": player,
        "banker_cards": banker,
        "player_total": total(player),
        "banker_total": total(banker),
        "winner": "tie" if lead == 0 else "player" if lead > 0 else "banker",
        "natural": natural,
        "player_pair": player[0][0] == player[1][0],
        "banker_pair": banker[0][0] == banker[1][0],
        "decisions": decisions,
    }


def verify(lines):
    """The number of hands in a history. Raises AssertionError if it does not hold."""
    hands, shoe, ended, previous, round, hand = 0, None, None, None, None, None
    may_jump = shoes_jumped = False
    for event in map(json.loads, lines):
        assert not previous or event["table"] == previous["table"]
        assert not previous or event["seq"] > previous["seq"]
        previous = event
        if event["type"] == "shoe_started":
            assert shoe is None
            if ended and event["shoe"] != ended["shoe"] + 1:
                assert may_jump and event["shoe"] > ended["shoe"]
                shoes_jumped = True
            shoe, rules, link, burn = event, event["rules"], event["link"], event["burn"]
            head, salts, dealt, last, voided = event["head"], {}, 0, False, False
            assert event["commitment"] == commitment(event["table"], event["shoe"], rules, head)
            assert bool(burn) == (rules["reshuffle"] == "cut_card" and not rules["scripted"])
            leaves = [leaf(burn["salt"], burn["card"]), *burn["leaves"]] if burn else []
            position = 1 + burned(burn["card"]) if burn else 0
            assert (len(leaves), chain(leaves, link)) == (position, head)
            round = 0 if event["shoe"] == 1 else round
            hand = 0 if event["shoe"] == 1 or burn else hand
        elif event["type"] == "result":
            proof, player, banker = event["proof"], event["player_cards"], event["banker_cards"]
            cards = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
            assert shoe and event["shoe"] == shoe["shoe"]
            assert not last and not voided
            if round is not None and event["round"] != round + 1:
                assert may_jump and event["round"] > round
                assert shoes_jumped or event["round"] <= event["shoe"]
            assert hand is None or event["hand"] == hand + 1 or (event["hand"], dealt) == (1, 0)
            assert proof["position"] == position
            leaves = [leaf(*salted) for salted in zip(proof["salts"], cards, strict=True)]
            assert chain(leaves, proof["link"]) == link
            assert event | announced(*play(cards + ["AC"] * 2)) == event
            if rules["scripted"]:
                last = proof["link"] == "00" * 32
            else:
                last = rules["reshuffle"] == "every_hand" or position >= 52 * rules["decks"] - 16
            salts.update(enumerate(proof["salts"], position))
            link, position = proof["link"], position + len(cards)
            round, hand, hands, dealt = event["round"], event["hand"], hands + 1, dealt + 1
            may_jump = shoes_jumped = False
        elif event["type"] == "round_void" and "reason" in event:
            assert shoe and event["shoe"] == shoe["shoe"] and not voided
            assert round is None or event["round"] == round + 1 or may_jump
            round, voided, may_jump, shoes_jumped = event["round"], True, False, False
        elif event["type"] == "shoe_ended":
            assert shoe and event["shoe"] == shoe["shoe"]
            seed = bytes.fromhex(event["seed"])
            assert all(salt(seed, at) == shown for at, shown in salts.items())
            assert rules["scripted"] or chain(leaves_of(seed, rules["decks"])) == head
            assert event["hands"] == dealt
            cut = shoe.get("cut")
            assert bool(cut) == ("house_seed" in event)
            assert not (event.get("for_cut") and (cut or dealt))
            if cut:
                house_seed = bytes.fromhex(event["house_seed"])
                assert not rules["scripted"]
                assert hashlib.sha256(house_seed).hexdigest() == cut["seed_hash"]
                assert cut_seed(house_seed, bytes.fromhex(cut["entropy"])) == seed
            early = ("ended_by_host", "rules_changed", "table_closed", "new_epoch")
            assert event["reason"] in early or (last and event["reason"] == "finished")
            shoe, ended = None, event
            may_jump = may_jump or event["reason"] in ("new_epoch", "table_closed")
    return hands
