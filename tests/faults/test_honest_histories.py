"""Whatever befalls an honest table and a client's line, the proof checker raises no alarm."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from baccarat_protocol.game.cards import DECK
from baccarat_protocol.game.hand import next_side
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire import requests
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.events import EnteredBy
from baccarat_protocol.wire.proofs import ProofChecker
from baccarat_server.table.dealer import Dealer
from baccarat_server.table.person_dealing import PersonDealing
from baccarat_server.table.settings import Pace, TableSettings
from baccarat_server.table.state import ContestOrder, Cutter, Facts, Saved, Squeezer, Step
from tests.protocol.vectors import FRESH, SCRIPT, SCRIPTED, SHORT

PACE = Pace(1000, 1000, 1000, 1000)
SETTINGS = (
    TableSettings(SHORT, PACE),
    TableSettings(SHORT, PACE, squeeze=True),
    TableSettings(FRESH, PACE),
    TableSettings(SCRIPTED, PACE, script=tuple(SCRIPT)),
    TableSettings(Rules(name="real", decks=1, dealer="owner"), PACE),
)
ADA = "a1", "Ada"


class Table:
    """The server's own dealer. `steps` has what was stored after each step, and its events."""

    def __init__(self, random):
        self.random, self.steps = random, []
        self.facts = Facts(random.choice(SETTINGS), 0, 0, 0, game=1, person=EnteredBy(*ADA))
        self.advance()

    def advance(self):
        random, saved = self.random, self.steps[-1][0] if self.steps else None
        facts = self.facts = replace(
            self.facts,
            now=self.facts.now + 1000,
            occupied=random.random() < 0.9,
            cutter=random.choice([None, Cutter(*ADA), Cutter("b2", "Bo")]),
            entropy=random.choice([None, random.randbytes(32).hex()]),
            squeezers=(Squeezer("player", *ADA),),
        )
        step = Dealer("main", saved, lambda: random.randbytes(32)).advance(facts)
        if not isinstance(step, Step) and saved.view.rules.real_cards:
            with suppress(Refused):
                if (person := PersonDealing(saved)).is_at_rest(facts):
                    step = person.follow(self._request(saved), facts)
        if isinstance(step, Step):
            secret = step.new_secret or saved.secret
            self.steps.append((Saved(step.phase, step.view, step.notes, secret), step.events))

    def take_an_order(self):
        game = self.facts.game + 1
        orders = [
            {"settings": self.random.choice(SETTINGS)},
            {"shoe_to_end": self.steps[-1][0].view.shoe},
            {"game": game, "contest": None},
            {"game": game, "contest": ContestOrder(game, 3, 1000, 1), "has_players": True},
            {"closed": True},
            {"paused": True},
        ]
        changes = {"closed": False, "paused": False} | self.random.choice(orders)
        self.facts = replace(self.facts, **changes)

    def lose_writes(self):
        kept = max(1, len(self.steps) - self.random.choice([0, 1, 2, 5, 30]))
        # A shoe whose cut is lost starts again with another commitment, which is a true alarm.
        while kept < len(self.steps) and self.steps[kept - 1][0].phase == "cutting":
            kept -= 1
        del self.steps[kept:]
        self.facts = replace(self.facts, epoch=self.facts.now)

    def _request(self, saved):
        random, round, cards = self.random, saved.view.round, saved.view.cards
        if saved.phase == "idle":
            new_shoe = requests.NewShoe("main", random.choice([None, "7C"]))
            return new_shoe if random.random() < 0.1 else requests.OpenBetting("main")
        if random.random() < 0.05:
            return requests.VoidHand("main", round)
        if not next_side([dealt.card for dealt in cards]):
            return requests.ConfirmHand("main", round)
        index = len(cards) - (random.random() < 0.1)
        return requests.EnterCard("main", round, index, random.choice(DECK))


@pytest.mark.parametrize("seed", range(10))
def test_an_honest_table_is_never_failed(seed):
    random = Random(seed)
    table, checker = Table(random), ProofChecker()
    # The next step that the client will hear, or None while its line is down.
    due = None
    for _ in range(400):
        chance = random.random()
        if chance < 0.02:
            table.lose_writes()
            due = None
        elif chance < 0.06:
            table.take_an_order()
        elif chance < 0.16:
            due = None
        else:
            table.advance()
        if due is None and random.random() < random.choice([0.1, 0.7]):
            due = max(1, len(table.steps) - random.choice([0, 0, 1, 3, 12]))  # A server may lag.
            checker.pin(table.steps[due - 1][0].view)
        while due is not None and due < len(table.steps) and random.random() < 0.8:
            for event in table.steps[due][1]:
                checker.check(event)
            due += 1
