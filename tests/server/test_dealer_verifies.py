"""Whatever the host does, the server's dealer publishes what the verifiers accept."""

from itertools import count

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from baccarat_client.history.verification import Verification
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.events import Result, ShoeEnded, ShoeStarted
from baccarat_protocol.wire.proofs import ProofChecker
from baccarat_server.table.dealer import Dealer
from baccarat_server.table.settings import TableSettings
from baccarat_server.table.state import Facts, Step
from tests.harness import stranger
from tests.protocol.dealer import json_lines

SCRIPT = ("9H", "KS") * 4
TABLES = [
    TableSettings(Rules(name="short", decks=1)),
    TableSettings(Rules(name="fresh", decks=1, reshuffle="every_hand")),
    TableSettings(Rules(name="drill", scripted=True), script=SCRIPT),
    TableSettings(Rules(name="drill", scripted=True, reshuffle="every_hand"), script=SCRIPT),
]
OPEN = {"removed": False, "paused": False, "occupied": True}
upsets = st.sampled_from([*TABLES, "epoch", "end shoe", "removed", "paused", "occupied"])


@given(st.sampled_from(TABLES), st.lists(st.tuples(upsets, st.integers(0, 20)), max_size=15))
def test_every_history_verifies(settings, story):
    seeds, events, checker = count(), [], ProofChecker()
    often_away = ProofChecker()
    dealer = Dealer("main", None, lambda: next(seeds).to_bytes(32))
    facts = Facts(settings, now=0, epoch=0, founded=0, **OPEN)
    for upset, steps in [(settings, 1), *story, (TABLES[0], 25)]:
        match upset:
            case TableSettings():
                facts = replace(facts, settings=upset, **OPEN)
            case "epoch":
                facts = replace(facts, epoch=facts.now + 1)
            case "end shoe":
                facts = replace(facts, shoe_to_end=dealer.view.shoe)
            case _:
                facts = replace(facts, **{upset: not getattr(facts, upset)})
        for _ in range(steps):
            facts = replace(facts, now=facts.now + 60_000)
            if isinstance(step := dealer.advance(facts), Step):
                events += step.events
                for event in step.events:
                    checker.check(event)
                checker.pin(step.view)
        often_away.pin(dealer.view)

    history = [event for event in events if isinstance(event, ShoeStarted | Result | ShoeEnded)]
    hands = sum(isinstance(event, Result) for event in history)
    assert stranger.verify(json_lines(history).splitlines()) == hands
    for published in (events, history):
        verification = Verification()
        for event in published:
            verification.check(event)
        assert verification.conclude()[0].startswith(f"Verified {hands} hand")
