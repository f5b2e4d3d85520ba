"""The round machine at a table of real cards, where a person's steps race with the leader's."""

from hypothesis import strategies as st
from hypothesis.stateful import rule
from msgspec.structs import replace

from baccarat_protocol.wire import requests
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import BettingClosed, CardCorrected, CardDealt, Result
from baccarat_server.store import rounds
from baccarat_server.table.person_dealing import PersonDealing
from baccarat_server.table.state import Step
from tests.faults.books import PREFIX
from tests.faults.test_round_machine import PLAYER, SLIP, TABLE, Round, run_machine

CARD = st.sampled_from(["9H", "KD", "2S", "4C"])


class RealRound(Round):
    """Player 2 deals at first. The leader's clock runs fast, so it often abandons the hand."""

    table = replace(TABLE, rules=replace(TABLE.rules, dealer="owner"))

    async def _set_up(self):
        await super()._set_up()
        self.cards, self.held, self.asked = [], None, 0
        self.pass_the_dealing(2)

    @rule(number=PLAYER)
    def pass_the_dealing(self, number):
        """Even to a player with stakes, as when the dealer is banned."""
        self.model.dealer = self.ids[number]
        self.redis.hset(f"{PREFIX}table:main", "owner", self.model.dealer)

    @rule()
    def open_betting(self):
        # The first finds the leader's dealer out of date. Then it settles, and rests.
        for _ in range(3 if self.model.winner else 0):
            self.advance(self.leader, fresh=True)
        self._ask(requests.OpenBetting("main"))

    @rule(
        kind=st.sampled_from([requests.CloseBetting, requests.ConfirmHand, requests.VoidHand]),
        delayed=st.booleans(),
    )
    def take_a_step(self, kind, delayed):
        self._ask(kind("main", self.model.round), delayed)

    @rule(slips=st.lists(SLIP, max_size=2), cards=st.lists(CARD, min_size=1, max_size=6))
    def deal_some_cards(self, slips, cards):
        self.open_betting()
        if slips:
            self.place_bets(slips)
        self.take_a_step(requests.CloseBetting, delayed=False)
        for card in cards:
            self.enter_a_card(card, 0, delayed=False)

    @rule(card=CARD, back=st.integers(-1, 2), delayed=st.booleans())
    def enter_a_card(self, card, back, delayed):
        index = len(self.cards) - back
        self._ask(requests.EnterCard("main", self.model.round, index, card), delayed)

    @rule(slip=SLIP, cards=st.lists(CARD, min_size=8, max_size=8), delayed=st.booleans())
    def deal_a_hand_with_a_correction(self, slip, cards, delayed):
        self.deal_some_cards([slip], cards[:2])
        self.enter_a_card("7D", 1, delayed=False)
        self.deal_some_cards([], cards[2:])
        self.take_a_step(requests.ConfirmHand, delayed)

    @rule()
    def change_the_shoe(self):
        self._ask(requests.NewShoe("main"))

    @rule()
    def deliver_a_delayed_step(self):
        if self.held:
            self._store(*self.held)

    def _ask(self, request, delayed=False):
        self.asked += 1
        asked = rounds.Asked(self.model.dealer, f"{self.asked}", 60)
        turn = self.run(rounds.load_turn(self.gateway, "main", asked))
        dealer = PersonDealing(turn.saved)
        try:
            step = dealer.is_at_rest(turn.facts) and dealer.follow(request, turn.facts)
        except Refused:
            return
        if isinstance(step, Step) and delayed:
            self.held = step, asked, self.epochs
        elif isinstance(step, Step):
            self._store(step, asked, self.epochs)

    def _store(self, step, asked, epochs):
        model = self.model
        has_stakes = model.winner is None and model.out.get(asked.by)
        is_current = (step.after_seq, epochs, asked.by) == (self.seq, self.epochs, model.dealer)
        self.run(rounds.take_step(self.gateway, step, asked))
        stored = int(self.redis.hget(f"{PREFIX}table:main", "seq"))
        assert stored == (step.view.seq if is_current and not has_stakes else self.seq)
        for event in step.events if stored != self.seq else ():
            self._hear(event)
        self.seq = stored

    def _hear(self, event):
        match event:
            case BettingClosed():
                self.model.in_time = False
            case CardCorrected():
                del self.cards[event.correction.index :]
            case CardDealt():
                assert not self.model.takes_bets, "a card was entered while bets were taken"
                self.cards.append(event.card)
            case Result():
                assert [card for _, card in event.cards.dealt] == self.cards
            case _:
                self.cards = []
        self.model.hear(event)


def test_a_persons_steps_follow_the_model(start_redis):
    run_machine(RealRound, start_redis, examples=12)
