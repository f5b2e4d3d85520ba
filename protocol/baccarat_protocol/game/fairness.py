"""The cut, the shuffle, the hash chain and the commitment, as docs/verifier.md specifies."""

import hmac
import struct
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count

import msgspec
from msgspec import Struct

from baccarat_protocol.game.cards import DECK, Card
from baccarat_protocol.game.rules import Rules

SEED_BYTES = 32
ENTROPY_BYTES = 32
SALT_BYTES = 16
HASH_BYTES = 32
LAST_LINK = bytes(HASH_BYTES)
PIN_DIGITS = 32


class Burn(Struct, frozen=True):
    """The card shown after a shuffle, and the leaf hashes of those burned unseen."""

    card: Card
    salt: str
    leaves: tuple[str, ...]


class Proof(Struct, frozen=True):
    """A hand's place in the shoe, its cards' salts in dealing order, and the link after it."""

    position: int
    salts: tuple[str, ...]
    link: str


def seed_hash(house_seed: bytes) -> str:
    """What the house publishes of its seed before a player cuts."""
    return sha256(house_seed).hexdigest()


def cut_seed(house_seed: bytes, entropy: bytes) -> bytes:
    return hmac.digest(house_seed, b"cut" + entropy, "sha256")


def shuffle(seed: bytes, decks: int) -> tuple[Card, ...]:
    """Fisher-Yates from the back, with rejection sampling so that no order is favoured."""
    cards = list(DECK * decks)
    words = _words(seed)
    for size in range(len(cards), 1, -1):
        unbiased_below = 2**32 - 2**32 % size
        while (word := next(words)) >= unbiased_below:
            pass
        other = word % size
        cards[size - 1], cards[other] = cards[other], cards[size - 1]
    return tuple(cards)


def salt(seed: bytes, position: int) -> bytes:
    return hmac.digest(seed, b"salt" + position.to_bytes(4), "sha256")[:SALT_BYTES]


def leaf(card_salt: bytes, card: Card) -> bytes:
    return sha256(b"\x00" + card_salt + card.encode()).digest()


def chain(leaves: Sequence[bytes], after: bytes = LAST_LINK) -> list[bytes]:
    """The link before each leaf, and then `after`."""
    links = [after]
    for card_leaf in reversed(leaves):
        links.append(sha256(b"\x01" + card_leaf + links[-1]).digest())
    return links[::-1]


def commit(table: str, shoe: int, rules: Rules, head: str) -> str:
    rules_json = msgspec.json.encode(rules.published, order="sorted").decode()
    return sha256(f"baccarat.v1\n{table}\n{shoe}\n{rules_json}\n{head}".encode()).hexdigest()


def hand_pin(commitment: str, round: int, position: int) -> str:
    """What a player notes of the hand that starts at `position`, to find it in an export."""
    digest = sha256(f"baccarat.pin\n{commitment}\n{round}\n{position}".encode()).hexdigest()
    return f"{round}-{digest[:PIN_DIGITS]}"


def _words(seed: bytes) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(seed, b"shuffle" + block.to_bytes(4), "sha256"))
