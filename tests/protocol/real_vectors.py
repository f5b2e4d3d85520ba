"""A table of real cards, and what every checker must make of it: never that a hand is verified."""

from msgspec.structs import replace

from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire import requests
from baccarat_protocol.wire.events import EnteredBy
from baccarat_server.table.dealer import Dealer
from baccarat_server.table.person_dealing import PersonDealing
from baccarat_server.table.settings import TableSettings
from baccarat_server.table.state import Facts, Saved, Secret, Step

REAL = replace(RULE_SETS["standard"], dealer="owner")
MEI = {"player_id": "mei", "name": "Mei"}


class RealDealer:
    """The `events` of a hand with a correction, a misdeal, another hand and a new shoe."""

    def __init__(self):
        self.events, self._saved = [], None
        self._facts = Facts(TableSettings(REAL), 9, 1, 1, game=1, occupied=True)
        self._facts = replace(self._facts, person=EnteredBy(**MEI))
        self._lead()
        self._play(1, [(0, "9H"), (1, "8S"), (2, "KD"), (1, "2S"), (2, "KD"), (3, "3C")])
        self._play(2, [(0, "5D")], requests.VoidHand)
        self._play(3, enumerate(("AH", "2S", "2D", "3C", "4H", "4S")))
        self._ask(requests.NewShoe("main", "7C"))

    def misdeal(self, round):
        self._play(round, [], requests.VoidHand)

    def _play(self, round, cards, ending=requests.ConfirmHand):
        self._ask(requests.OpenBetting("main"))
        self._ask(requests.CloseBetting("main", round))
        for index, card in cards:
            self._ask(requests.EnterCard("main", round, index, card))
        self._ask(ending("main", round))
        self._lead()

    def _lead(self):
        self._keep(Dealer("main", self._saved, bytes).advance(self._facts))

    def _ask(self, request):
        self._keep(PersonDealing(self._saved).follow(request, self._facts))

    def _keep(self, step):
        assert isinstance(step, Step)
        self.events += step.events
        self._saved = Saved(step.phase, step.view, step.notes, Secret(b""))


def real_cards(real, usual):
    """Both are Tables, and `usual` has dealt one hand of a committed shoe."""
    events, first = real.events, real.at("result")
    yield "real cards", events, "unproved"
    yield "a hand of real cards", events[: first + 1], "unproved"
    for drop in range(1, len(events), 2):
        for back in range(drop, len(events), 3):
            resumed = [*events[:drop], real.view(back), *events[back:]]
            yield f"real cards, away from {drop} to {back}", resumed, "unproved"
    yield "real cards with a wrong winner", real.altered(first, winner="tie"), "play"
    yield "a correction left out", real.altered(first, corrections=[]), "shown"
    yield "real cards from nobody", real.altered(first, entered_by=None), "chain"
    hushed = [event for event in events[: first + 1] if event["type"] != "card_corrected"]
    yield (
        "a card changed with no correction",
        [*hushed[:-1], events[first] | {"corrections": []}],
        "shown",
    )
    opening = events[real.at("betting_open")]
    yield "real cards for the house's chips", [events[0] | {"wallet": None}, opening], "commitment"
    yield "real cards with a commitment", real.altered(0, commitment="ab" * 32), "commitment"

    dealt = usual.at("result")
    unproved = {"entered_by": MEI, "proof": usual.events[dealt]["proof"] | {"salts": []}}
    yield "a committed hand said to be entered", usual.altered(dealt, **unproved), "chain"
    in_play = usual.events[:dealt]
    yield "a committed hand corrected", [*in_play, events[real.at("card_corrected")]], "chain"
    yield "a committed hand called a misdeal", [*in_play, events[real.at("round_void")]], "chain"
    yield "a committed shoe turned real", [*in_play, real.view(first)], "replaced"
    yield "real cards before the seed is out", [*in_play, events[0] | {"shoe": 2}], "replaced"
    later = real.view(first + 1)
    later |= {"shoe": 2, "result": later["result"] | {"shoe": 2}}
    yield "a committed round ended by a person", [*in_play, later], "chain"
