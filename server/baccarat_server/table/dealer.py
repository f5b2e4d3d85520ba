"""The round as a state machine, with no I/O, clock or randomness of its own.

closed -> betting -> dealing -> settling -> showing -> (cutting) -> betting, idle or closed

At a squeeze table, `squeezing` takes the place of `dealing`.
"""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from baccarat_protocol.game import fairness
from baccarat_protocol.game.cards import Card
from baccarat_protocol.game.hand import Hand, deal, next_side
from baccarat_protocol.game.payouts import PAYTABLE
from baccarat_protocol.game.roads import Outcome, Scoreboard
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.game.shoe import HANDS_PER_BOARD, Shoe, roads_span_shoes
from baccarat_protocol.wire.events import (
    BettingClosed,
    BettingOpen,
    DealerAwaited,
    EndReason,
    Event,
    Result,
    RoadsCleared,
    RoundVoid,
    ShoeCut,
    ShoeEnded,
    ShoeStarted,
    TableClosed,
    TableIdle,
)
from baccarat_protocol.wire.replies import PastShoe, Snapshot
from baccarat_protocol.wire.view import apply, first_view
from baccarat_server.table import contests, cutting, real_cards, squeezing
from baccarat_server.table.card_sources import CardSource
from baccarat_server.table.hand_in_play import card_dealt
from baccarat_server.table.real_cards import RealShoe
from baccarat_server.table.state import (
    Facts,
    FindSqueezers,
    Notes,
    Phase,
    Saved,
    Secret,
    Settle,
    Step,
    Wait,
)
from baccarat_server.table.wallets import wallet_for

# Rounds open no faster than this, so the store's age bounds every round, shoe and seq used so
# far. After it has gone back in time, numbering resumes from that bound.
SHORTEST_ROUND_MS = 10
_MOST_EVENTS_PER_ROUND = 100


class Dealer:
    """One table. If the store refuses a Step, drop this dealer and make one from what is stored."""

    view: Snapshot
    notes: Notes
    _secret: Secret
    _facts: Facts

    def __init__(
        self,
        table: str,
        saved: Saved | None,
        new_seed: Callable[[], bytes],
        open_shoe: Callable[[Rules, bytes, tuple[Card, ...]], CardSource] = Shoe,
    ) -> None:
        self.table = table
        self.phase: Phase = saved.phase if saved else "closed"
        self._new_seed = new_seed
        self._open_shoe = open_shoe
        self._is_new = saved is None
        self._scoreboard = Scoreboard()
        self._events: list[Event] = []
        self._past_shoe: PastShoe | None = None
        self._source: CardSource | None = None
        self._new_secret: Secret | None = None
        if saved:
            self.view, self.notes, self._secret = saved.view, saved.notes, saved.secret
            for cell in saved.view.roads.bead:
                assert cell.mark == "player" or cell.mark == "banker" or cell.mark == "tie"
                self._scoreboard.add(Outcome(cell.mark, cell.player_pair, cell.banker_pair))

    @property
    def seq(self) -> int:
        """The number of the latest event."""
        return 0 if self._is_new else self.view.seq

    def advance(self, facts: Facts) -> Step | Settle | FindSqueezers | Wait:
        return self._record(facts, self._act)

    def _record(
        self, facts: Facts, act: Callable[[], Settle | FindSqueezers | Wait | None]
    ) -> Step | Settle | FindSqueezers | Wait:
        self._facts, self._events = facts, []
        self._new_secret = self._past_shoe = None
        after_seq, after_round = self.seq, 0 if self._is_new else self.view.round
        order = act()
        if not self._events:
            return order or Wait()
        return Step(
            after_seq=after_seq,
            after_round=after_round,
            after_entropy=facts.entropy,
            epoch=facts.epoch,
            set_back=facts.set_back,
            events=tuple(self._events),
            phase=self.phase,
            view=self.view,
            notes=self.notes,
            new_secret=self._new_secret,
            past_shoe=self._past_shoe,
        )

    def _act(self) -> Settle | FindSqueezers | Wait | None:
        facts = self._facts
        if self.phase == "closed":
            if not facts.is_ending:
                return self._change_shoe()
            return None
        if self.phase == "settling" and not facts.unsettled:
            self.phase = "showing"
        if self.phase == "showing":
            self._tell_contest()
        view, went_back = self.view, self.notes.epoch != facts.epoch
        match self.phase:
            case "betting" | "dealing" | "squeezing" if went_back:
                self._void(None)
            case "betting" if self._has_new_game:
                self._void("new_game")
            case "betting" if contests.is_stopping(facts):
                self._void("contest_ended")
            case "betting" if facts.closed and not facts.unsettled:
                self._void("closing")
            case "dealing" if view.rules.real_cards:
                return self._await_cards()
            case "settling":
                played = view.result if view.result and view.result.round == view.round else None
                hand = played.cards if played else None
                return Settle(self.table, view.seq, facts.epoch, view.round, view.rules, hand)
            case "betting" if facts.all_ready or facts.steady >= self.notes.due:
                self._close_betting()
            case "squeezing":
                return self._squeeze()
            case "cutting" if (
                facts.entropy or facts.steady >= self.notes.due or went_back or facts.is_ending
            ):
                # It starts even if it must end at once, so that no shoe's number goes missing.
                wanted = self.notes.cut_wanted
                assert wanted
                self._start_shoe(wanted.shoe, cutting.answer(wanted, facts))
                return self._between_rounds()
            case "showing" if self._has_new_game:
                return self._between_rounds()
            case _ if facts.steady < self.notes.due and not went_back:
                return Wait(self.notes.due)
            case "dealing":
                self._deal()
            case _:
                return self._between_rounds()
        return None

    def _close_betting(self) -> None:
        self._emit(BettingClosed(self.table, self._next_seq, self.view.round))
        patience = self.notes.pace.abandon_ms if self.view.rules.real_cards else 0
        self.phase, self.notes = "dealing", replace(self.notes, due=self._facts.steady + patience)
        if self._facts.settings.squeeze and not self.view.rules.real_cards:
            self.phase = "squeezing"
        else:
            self._deal()

    def _await_cards(self) -> Wait | None:
        """A person may never finish the hand, so nothing else is kept waiting for that."""
        if self._has_new_game:
            self._void("new_game")
        elif self._facts.is_ending:
            self._void("closing")
        elif self._facts.steady >= self.notes.due:
            self._void("abandoned")
        return Wait(self.notes.due)

    def _void(self, reason: str | None) -> None:
        """It ends a shuffled shoe, so that no card that was shown is dealt again."""
        view, facts = self.view, self._facts
        void = RoundVoid(self.table, self._next_seq, view.round, view.shoe, facts.now, reason)
        self._emit(replace(void, **real_cards.void_record(view, facts)))
        self.phase = "settling"
        self.notes = replace(
            self.notes,
            due=facts.steady,
            voided=not view.rules.real_cards or self.notes.voids + 1 >= real_cards.MOST_VOIDS,
            voids=self.notes.voids + 1,
            void_round=view.round,
            squeezing=None,
        )

    def _deal(self) -> None:
        """Show the next card, or after the last one the result. With no pause, show them all."""
        pause = self.notes.pace.card_ms
        while next_side(self._cards):
            card = self._shoe.card(self.view.position + len(self.view.cards))
            if card is None:
                return
            self._show(card)
            if pause:
                self.notes = replace(self.notes, due=self._facts.steady + pause)
                return
        self._announce(deal(self._cards))

    def _squeeze(self) -> FindSqueezers | Wait | None:
        """A hand that nobody can squeeze is dealt like any other."""
        facts, state, pace = self._facts, self.notes.squeezing, self.notes.pace
        if state is None:
            if facts.squeezers is None:
                return FindSqueezers(self.view.round)
            if not facts.squeezers:
                self.phase = "dealing"
                self._deal()
                return None
        elif facts.steady < self.notes.due and not squeezing.is_cut_short(state, facts):
            return Wait(self.notes.due)
        hand = self._coming_hand()
        if state:
            state = squeezing.go_on(state, hand, self._next_seq, pace, facts)
        elif facts.squeezers:
            state = squeezing.begin(self.view, self._next_seq, facts.squeezers)
        pause = pace.squeeze_ms if state and state.felt.turn else pace.card_ms
        self.notes = replace(self.notes, squeezing=state, due=facts.steady + pause)
        if state is None:
            self._announce(hand)
            return None
        self._emit(state.felt)
        for card in squeezing.face_up(state.felt, hand)[len(self.view.cards) :]:
            self._show(card)
        return None

    def _coming_hand(self) -> Hand:
        cards: list[Card] = []
        while next_side(cards):
            card = self._shoe.card(self.view.position + len(cards))
            assert card, "only a shoe whose cards are known can be squeezed"
            cards.append(card)
        return deal(cards)

    def _show(self, card: Card) -> None:
        self._emit(card_dealt(self.view, self._next_seq, card))
        self.notes = replace(self.notes, shown=self._cards)

    def _announce(self, hand: Hand) -> None:
        view, notes, now = self.view, self.notes, self._facts.now
        cells = self._scoreboard.add(Outcome(hand.winner, hand.player_pair, hand.banker_pair))
        self._emit(
            Result(
                table=self.table,
                seq=self._next_seq,
                round=view.round,
                shoe=view.shoe,
                hand=view.hand,
                at=now,
                player_cards=hand.player,
                banker_cards=hand.banker,
                player_total=hand.player_total,
                banker_total=hand.banker_total,
                winner=hand.winner,
                natural=hand.natural,
                player_pair=hand.player_pair,
                banker_pair=hand.banker_pair,
                decisions=hand.decisions,
                proof=self._shoe.proof(view.position),
                cells=cells,
                ask=self._scoreboard.ask,
                good=self._scoreboard.good,
                **real_cards.result_record(view, self._facts),
            )
        )
        self.notes = replace(
            notes,
            due=max(self._facts.steady + notes.pace.result_ms, notes.opened + SHORTEST_ROUND_MS),
            hands=notes.hands + 1,
            first_round=view.round if view.hand == 1 else notes.first_round,
            shoe_finished=self._shoe.is_last_hand(view.position),
        )
        self.phase = "settling"

    def _between_rounds(self) -> Wait | None:
        """The only place where the owner's and the operator's changes take effect."""
        self._tell_contest()
        if reason := self._reason_to_end_shoe():
            self._end_shoe(reason)
            if self._facts.is_ending:
                self._emit(TableClosed(self.table, self._next_seq))
                self.phase = "closed"
                return None
            return self._change_shoe()
        if self.phase == "idle" and cutting.gives_way(self.view, self.notes, self._facts):
            self._show_seed("ended_by_host", for_cut=True)
            return self._change_shoe()
        return self._open_or_idle()

    def _tell_contest(self) -> None:
        while event := contests.progress(self.view, self._facts, self._next_seq):
            self._emit(event)

    def _reason_to_end_shoe(self) -> EndReason | None:
        facts = self._facts
        if self.notes.epoch != facts.epoch:
            return "new_epoch"
        if facts.is_ending:
            return "table_closed"
        if (facts.settings.rules, facts.settings.script) != (self.view.rules, self._secret.script):
            return "rules_changed"
        if facts.shoe_to_end == self.view.shoe or self._has_new_game or self.notes.voided:
            return "ended_by_host"
        return "finished" if self.notes.shoe_finished else None

    def _show_seed(self, reason: EndReason, for_cut: bool = False) -> None:
        secret = self._secret
        self._emit(
            ShoeEnded(
                table=self.table,
                seq=self._next_seq,
                shoe=self.view.shoe,
                at=self._facts.now,
                seed=secret.seed.hex(),
                hands=self.notes.hands,
                reason=reason,
                house_seed=secret.house_seed.hex() if secret.house_seed else None,
                for_cut=for_cut,
            )
        )

    def _end_shoe(self, reason: EndReason) -> None:
        view, now = self.view, self._facts.now
        self._show_seed(reason)
        hands = len(view.roads.bead)
        if reason == "finished" and roads_span_shoes(view.rules) and hands < HANDS_PER_BOARD:
            return
        if hands and view.result:
            last = view.result.round
            first = self.notes.first_round or last - hands + 1
            self._past_shoe = PastShoe(
                view.shoe, now, first, last, view.counts, view.roads, view.shoe_ordinal
            )
        self._scoreboard = Scoreboard()
        self._emit(RoadsCleared(self.table, self._next_seq))

    def _change_shoe(self) -> Wait | None:
        """The only place where a house seed is drawn. It is stored in the step that promises it."""
        facts, house_seed = self._facts, self._new_seed()
        self._secret = self._new_secret = Secret(house_seed)
        same_epoch = not self._is_new and self.notes.epoch == facts.epoch
        kept = self.notes if same_epoch else Notes(facts.epoch)
        self.notes = Notes(
            facts.epoch,
            opened=kept.opened,
            first_round=kept.first_round,
            void_round=kept.void_round,
        )
        number = max(0 if self._is_new else self.view.shoe, self._rounds_ever) + 1
        wanted = cutting.ask(self.table, self._next_seq, number, house_seed, facts)
        if wanted is None or self.phase == "closed":
            self._start_shoe(number, None)
            return self._open_or_idle()
        self._emit(wanted)
        self.phase = "cutting"
        self.notes = replace(self.notes, cut_wanted=wanted, due=wanted.closes_at + facts.set_back)
        return None

    def _start_shoe(self, number: int, cut: ShoeCut | None) -> None:
        settings = self._facts.settings
        rules = settings.rules
        self._secret = self._new_secret = cutting.secret_of(self._secret.seed, cut, self._facts)
        if rules.real_cards:
            self._secret = self._new_secret = Secret(b"")
        self._source = shoe = self._source_for(rules)
        head = shoe.link(0)
        self.notes = replace(self.notes, cut_wanted=None, due=0)
        ordinal = 1 if self._is_new else (self.view.shoe_ordinal or self.view.shoe) + 1
        self._emit(
            ShoeStarted(
                table=self.table,
                seq=self._next_seq,
                shoe=number,
                at=self._facts.now,
                rules=rules,
                chips=rules.chips,
                paytable={spot: PAYTABLE[spot] for spot in rules.side_bets},
                commitment=head and fairness.commit(self.table, number, rules, head),
                head=head,
                burn=shoe.burn(),
                link=shoe.link(shoe.first_position),
                cut=cut,
                shoe_ordinal=None if ordinal == number else ordinal,
                wallet=wallet_for(self.table, self._facts.game),
            )
        )

    def _open_or_idle(self) -> Wait | None:
        facts, view = self._facts, self.view
        paused = facts.paused or contests.is_over(view)
        has_audience = facts.occupied or facts.settings.deal_when_empty
        if paused or not has_audience or contests.lacks_entrants(view, facts):
            phase: Literal["paused", "waiting"] = "paused" if paused else "waiting"
            self.phase = "idle"
            if view.phase != phase:
                self._emit(TableIdle(self.table, self._next_seq, phase))
            return None
        return self._await_person() if view.rules.real_cards else self._open()

    def _await_person(self) -> Wait:
        """The latest hand stays in view until the next round opens, or its roads are cleared."""
        view = self.view
        if view.phase == "paused" or (view.phase == "result" and view.cards and not view.hand):
            self._emit(TableIdle(self.table, self._next_seq, "waiting"))
        if self.phase != "idle":
            self._emit(DealerAwaited(self.table, self._next_seq))
        self.phase = "idle"
        return Wait()

    def _open(self) -> Wait | None:
        facts, view = self._facts, self.view
        pace, hand = facts.settings.pace, len(view.roads.bead) + 1
        if facts.steady < (earliest := self.notes.opened + pace.shortest_round_ms):
            self.phase = "showing"
            return Wait(earliest)
        self.notes = replace(
            self.notes, shown=(), pace=pace, opened=facts.steady, due=facts.steady + pace.betting_ms
        )
        self.phase = "betting"
        if started := contests.start(view, facts, self._next_seq):
            self._emit(started)
        contest = self.view.contest
        self._emit(
            BettingOpen(
                table=self.table,
                seq=self._next_seq,
                round=max(view.round, self._rounds_ever) + 1,
                closes_at=facts.now + pace.betting_ms,
                opened_at=facts.now,
                hand=hand,
                last_hand=hand == HANDS_PER_BOARD
                if roads_span_shoes(view.rules)
                else self._shoe.is_last_hand(view.position),
                spots=view.rules.open_spots(hand),
                hands_left=contest.hands_left if contest else None,
                stakes_hidden=contest is not None and contest.hides_stakes,
            )
        )
        return None

    def _emit(self, event: Event) -> None:
        if self._is_new:
            assert isinstance(event, ShoeStarted)
            self.view, self._is_new = first_view(event), False
        else:
            self.view = apply(self.view, event)
        self._events.append(event)

    @property
    def _shoe(self) -> CardSource:
        """Rebuilt from its seed only when a card is needed, which keeps a takeover quick."""
        if self._source is None:
            self._source = self._source_for(self.view.rules)
        return self._source

    def _source_for(self, rules: Rules) -> CardSource:
        if rules.real_cards:
            return RealShoe(rules)
        return self._open_shoe(rules, self._secret.seed, self._secret.script)

    @property
    def _cards(self) -> tuple[Card, ...]:
        """Those of the hand in play that have been shown, in dealing order."""
        return tuple(dealt.card for dealt in self.view.cards)

    @property
    def _has_new_game(self) -> bool:
        return wallet_for(self.table, self._facts.game) != self.view.wallet

    @property
    def _rounds_ever(self) -> int:
        """The most rounds that a table can have opened before this epoch."""
        return -(-(self._facts.epoch - self._facts.founded) // SHORTEST_ROUND_MS)

    @property
    def _next_seq(self) -> int:
        return max(self.seq, self._rounds_ever * _MOST_EVENTS_PER_ROUND) + 1
