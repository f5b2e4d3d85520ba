"""The squeeze: which card is turned next, by whom, and how long the table waits for it."""

from typing import NamedTuple

from msgspec.structs import replace

from baccarat_protocol.game.cards import Card, total
from baccarat_protocol.game.hand import Hand, Side
from baccarat_protocol.wire.events import Squeeze, SqueezeTurn
from baccarat_protocol.wire.replies import Snapshot
from baccarat_server.table.settings import Pace
from baccarat_server.table.state import Facts, Squeezer, Squeezing

_FIRST_CARDS = 4


class _Place(NamedTuple):
    side: Side
    slot: int
    card: Card


def card_name(round_number: int, side: Side, slot: int) -> str:
    """How the store names the card that is being squeezed."""
    return f"{round_number} {side} {slot}"


def begin(view: Snapshot, seq: int, squeezers: tuple[Squeezer, ...]) -> Squeezing:
    face_down = None, None
    felt = Squeeze(view.table, seq, view.round, face_down, face_down, None, None, None)
    return Squeezing(squeezers, felt)


def is_cut_short(state: Squeezing, facts: Facts) -> bool:
    """Whether the squeezer has turned their card, or has gone."""
    turn = state.felt.turn
    return turn is not None and (
        _has_turned(state.felt, facts) or turn.player_id not in facts.squeezers_here
    )


def go_on(state: Squeezing, hand: Hand, seq: int, pace: Pace, facts: Facts) -> Squeezing | None:
    """Turn the next card, or first give it to its squeezer. None once every card is face up."""
    felt, squeezers, places = replace(state.felt, seq=seq), state.squeezers, _places(hand)
    turned = sum(card is not None for card in felt.player_cards + felt.banker_cards)
    if turned == len(places):
        return None
    place = places[turned]
    if felt.turn is None:
        for each in squeezers:
            if each.side == place.side and each.player_id in facts.squeezers_here:
                turn = SqueezeTurn(*place, each.player_id, each.name, facts.now + pace.squeeze_ms)
                return Squeezing(squeezers, _lay(felt, places, turned, turn))
    elif not is_cut_short(state, facts):
        # Whoever lets the time run out has walked away, and is not waited for again.
        squeezers = tuple(each for each in squeezers if each.player_id != felt.turn.player_id)
    return Squeezing(squeezers, _lay(felt, places, turned + 1, None))


def face_up(felt: Squeeze, hand: Hand) -> list[Card]:
    """The cards in dealing order, as far as the first that is still hidden."""
    lying = {"player": iter(felt.player_cards), "banker": iter(felt.banker_cards)}
    cards: list[Card] = []
    for side, card in hand.dealt:
        if next(lying[side], None) is None:
            break
        cards.append(card)
    return cards


def _has_turned(felt: Squeeze, facts: Facts) -> bool:
    assert felt.turn
    return facts.turned == card_name(felt.round, felt.turn.side, felt.turn.slot)


def _places(hand: Hand) -> list[_Place]:
    """In the order of turning: Player's two, Banker's two, and then the third cards."""
    player = [_Place("player", slot, card) for slot, card in enumerate(hand.player)]
    banker = [_Place("banker", slot, card) for slot, card in enumerate(hand.banker)]
    return player[:2] + banker[:2] + player[2:] + banker[2:]


def _lay(felt: Squeeze, places: list[_Place], turned: int, turn: SqueezeTurn | None) -> Squeeze:
    """A third card is not dealt until its turn, since it would tell of those before it."""
    out = places[: max(_FIRST_CARDS, turned + 1 if turn else turned)]
    lying: dict[Side, list[Card | None]] = {"player": [], "banker": []}
    for number, place in enumerate(out):
        lying[place.side].append(place.card if number < turned else None)
    return replace(
        felt,
        player_cards=tuple(lying["player"]),
        banker_cards=tuple(lying["banker"]),
        player_total=_total(lying["player"]),
        banker_total=_total(lying["banker"]),
        turn=turn,
    )


def _total(lying: list[Card | None]) -> int | None:
    cards = [card for card in lying if card]
    return total(cards) if cards else None
