"""The steps of a person who deals real cards. Each is refused, a repeat, or one Step."""

from functools import partial
from typing import NoReturn

from msgspec.structs import replace

from baccarat_protocol.errors import UsageError
from baccarat_protocol.game.cards import DECK, Card, parse_card
from baccarat_protocol.game.hand import deal, next_side
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import CardCorrected, Correction
from baccarat_protocol.wire.requests import (
    CloseBetting,
    ConfirmHand,
    DealingRequest,
    EnterCard,
    NewShoe,
    OpenBetting,
    VoidHand,
)
from baccarat_server.table import contests
from baccarat_server.table.card_sources import CardSource
from baccarat_server.table.dealer import Dealer
from baccarat_server.table.real_cards import RealShoe
from baccarat_server.table.state import Facts, Saved, Step, Wait

MOST_CORRECTIONS = 100


class PersonDealing(Dealer):
    """Made from what is stored, for one request. The table's leader does all that needs nobody."""

    def __init__(self, saved: Saved) -> None:
        # It starts only shoes of real cards, which have no seed.
        super().__init__(saved.view.table, saved, new_seed=bytes)
        self._burn: Card | None = None

    def is_at_rest(self, facts: Facts) -> bool:
        """Whether the leader has nothing left to do first. If it has, drop this object."""
        if not self.view.rules.real_cards:
            changing = facts.settings.rules.real_cards and not facts.is_ending
            return not changing or self.phase in ("betting", "dealing")
        if self.phase not in ("idle", "betting", "dealing", "closed"):
            return False
        return isinstance(self.advance(facts), Wait)

    def follow(self, request: DealingRequest, facts: Facts) -> Step | Wait:
        """A Wait with no time means that it has been done already. Raises Refused."""
        if not self.view.rules.real_cards:
            later = " until this round is over" if facts.settings.rules.real_cards else ""
            _out_of_turn(f"the server deals at this table{later}")
        outcome = self._record(facts, partial(self._follow, request))
        assert isinstance(outcome, Step | Wait)
        return outcome

    def _follow(self, request: DealingRequest) -> Wait | None:
        match request:
            case OpenBetting():
                return self._open_betting()
            case NewShoe():
                return self._new_shoe(None if request.burn is None else _card(request.burn))
            case _ if self._is_repeat(request):
                pass
            case _ if request.round != self.view.round or self.phase not in ("betting", "dealing"):
                _out_of_turn(f"round {request.round} is not in play")
            case CloseBetting():
                self._close_betting()
            case VoidHand():
                self._void("misdeal")
            case _ if self.phase == "betting":
                _out_of_turn("bets are still being taken; close the betting first")
            case EnterCard():
                self._enter(request.index, _card(request.card))
            case ConfirmHand():
                self._confirm()
        return None

    def _is_repeat(self, request: CloseBetting | EnterCard | ConfirmHand | VoidHand) -> bool:
        view = self.view
        if request.round < 1:
            return False
        match request:
            case CloseBetting():
                return request.round == view.round and self.phase != "betting"
            case EnterCard(index=index):
                is_entered = request.round == view.round and 0 <= index < len(view.cards)
                return is_entered and view.cards[index].card == _card(request.card)
            case ConfirmHand():
                return view.result is not None and view.result.round == request.round
            case VoidHand():
                return self.notes.void_round == request.round

    def _open_betting(self) -> Wait | None:
        if self.phase == "betting":
            return None
        self._require_no_round()
        if self._facts.paused:
            _out_of_turn("the table is paused")
        if contests.is_over(self.view):
            _out_of_turn("the contest is over; the owner starts a new game first")
        if contests.lacks_entrants(self.view, self._facts):
            _out_of_turn("the contest has no entrant yet; someone else must sit down first")
        self.notes = replace(self.notes, corrections=(), shoe_asked_at=0)
        return self._open()

    def _enter(self, index: int, card: Card) -> None:
        view, cards = self.view, self._cards
        if not 0 <= index <= len(cards):
            _out_of_turn(f"the hand has {len(cards)} cards, so there is no index {index}")
        if next_side(cards[:index]) is None:
            _out_of_turn("the rules draw no more cards; confirm the hand, or correct a card")
        if view.seen[DECK.index(card)] + cards[:index].count(card) >= view.rules.decks:
            raise Refused("bad_card", f"every {card} of this shoe has been dealt already")
        if index < len(cards):
            self._withdraw(index, card)
        self._show(card)
        self.notes = replace(self.notes, due=self._facts.steady + self.notes.pace.abandon_ms)

    def _withdraw(self, index: int, card: Card) -> None:
        view, facts = self.view, self._facts
        if len(view.corrections) >= MOST_CORRECTIONS:
            raise Refused("not_allowed", f"a hand has at most {MOST_CORRECTIONS} corrections")
        assert facts.person
        correction = Correction(facts.now, facts.person.player_id, index, card, self._cards[index:])
        self._emit(CardCorrected(self.table, self._next_seq, view.round, correction))
        self.notes = replace(self.notes, corrections=self.view.corrections)

    def _confirm(self) -> None:
        if side := next_side(self._cards):
            _out_of_turn(f"the hand is not finished: {side.capitalize()} gets the next card")
        self._announce(deal(self._cards))
        # The person sets the pace, so there is no pause for the result.
        self.notes = replace(self.notes, due=self._facts.steady)

    def _new_shoe(self, burn: Card | None) -> Wait | None:
        self._require_no_round()
        view, facts = self.view, self._facts
        if self.notes.shoe_asked_at:
            if view.seen == tuple(int(card == burn) for card in DECK):
                return None
            earliest = self.notes.shoe_asked_at + facts.settings.pace.shortest_round_ms
            if facts.steady < earliest:
                return Wait(earliest)
        self._burn = burn
        # Roads that run on across shuffles are cleared only by an early end.
        self._end_shoe("finished" if view.rules.reshuffle == "cut_card" else "ended_by_host")
        self._change_shoe()
        self.notes = replace(self.notes, shoe_asked_at=facts.steady)
        return None

    def _require_no_round(self) -> None:
        if self.phase == "closed":
            _out_of_turn("the table is closed")
        if self.phase != "idle":
            _out_of_turn(f"round {self.view.round} is in play; confirm or void it first")

    def _source_for(self, rules: Rules) -> CardSource:
        return RealShoe(rules, self._burn)


def _card(typed: str) -> Card:
    try:
        return parse_card(typed[:40])
    except UsageError as error:
        raise Refused("bad_card", str(error)) from None


def _out_of_turn(why: str) -> NoReturn:
    raise Refused("out_of_turn", why)
