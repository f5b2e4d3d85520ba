"""The dealer's part in the cut, with a crash before every step."""

import pytest
from msgspec.structs import replace

from baccarat_client.history.verification import Verification
from baccarat_protocol.game import fairness
from baccarat_protocol.game.rules import RULE_SETS, Rules
from baccarat_protocol.wire.events import HistoryEvent
from baccarat_protocol.wire.proofs import ProofChecker
from baccarat_server.table.cutting import ANSWER_MS, CEREMONY_MS
from baccarat_server.table.settings import TableSettings
from baccarat_server.table.state import Cutter, Wait
from tests.server.test_dealer import INSTANT, Table

ADA = Cutter("ada", "Ada")
ENTROPY = "ab" * 32


class CrashingTable(Table):
    def advance(self, **facts):
        self.crash()
        return super().advance(**facts)

    def verifies(self):
        """Play a hand. Then the events must pass live, and their history offline."""
        self.facts = replace(self.facts, paused=False, removed=False, entropy=ENTROPY)
        self.run_to("result")
        live, offline = ProofChecker(), Verification()
        for event in self.events:
            live.check(event)
            if isinstance(event, HistoryEvent):
                offline.check(event)
        return live.vouches and offline.conclude()


def awaiting_cut(rules="standard"):
    table = CrashingTable(rules, INSTANT, cutter=ADA)
    table.run_to("cut_wanted")
    return table


@pytest.mark.parametrize(("rules", "wait"), [("standard", CEREMONY_MS), ("six-deck", ANSWER_MS)])
@pytest.mark.parametrize("entropy", [ENTROPY, None])
def test_the_shoe_comes_from_the_house_seed_that_was_stored_with_the_request(rules, wait, entropy):
    table = awaiting_cut(rules)
    wanted, house_seed = table.events[-1], table.saved.secret.seed
    assert (table.saved.phase, table.saved.view.phase) == ("cutting", "result")
    assert wanted.seed_hash == fairness.seed_hash(house_seed)
    assert wanted.ceremony == (rules == "standard")
    assert table.advance() == Wait(table.facts.now + wait) == Wait(wanted.closes_at)
    answered = table.facts.now if entropy else wanted.closes_at
    assert table.advance(now=answered, entropy=entropy) == ["shoe_started", "betting_open"]
    assert bool(table.events[-2].cut) == bool(entropy)
    seed = fairness.cut_seed(house_seed, bytes.fromhex(entropy)) if entropy else house_seed
    assert table.saved.secret.seed == seed
    table.run_to("shoe_ended")
    assert table.verifies()


def test_an_unplayed_uncut_shoe_gives_way_once_to_someone_who_can_cut():
    table = CrashingTable(occupied=False)
    table.advance()
    assert table.advance(occupied=True, cutter=ADA) == ["shoe_ended", "cut_wanted"]
    assert table.events[-2].for_cut
    assert table.advance(now=10**6) == ["shoe_started", "betting_open"]
    assert table.verifies()


def test_a_shoe_that_is_cut_or_in_play_stays():
    played, cut = CrashingTable(), awaiting_cut()
    played.run_to("result")
    for table in (played, cut):
        empty = {"occupied": False, "cutter": None, "entropy": ENTROPY}
        assert table.advance(now=10**7, **empty)[-1] == "table_idle"
        assert table.advance(occupied=True, cutter=ADA) == ["betting_open"]


def test_roads_that_run_across_shoes_survive_one_being_set_aside():
    table = CrashingTable("six-deck")
    table.run_to("result")
    table.advance(now=10**6, occupied=False)
    assert table.advance(occupied=True, cutter=ADA) == ["shoe_ended", "cut_wanted"]
    assert table.verifies()
    assert table.events[-1].hand == 2


def test_nobody_is_asked_at_a_paused_table_until_it_resumes():
    table = CrashingTable("six-deck", cutter=ADA)
    table.run_to("result")
    assert table.advance(now=10**6, paused=True) == ["shoe_ended", "shoe_started", "table_idle"]
    assert table.advance() == Wait(None)
    assert table.advance(paused=False) == ["shoe_ended", "cut_wanted"]


SCRIPTED = TableSettings(Rules(name="drill", scripted=True), script=("9H", "2S", "KD", "3C"))


@pytest.mark.parametrize(
    ("change", "last"),
    [
        ({"removed": True}, "table_closed"),
        ({"paused": True, "entropy": ENTROPY}, "table_idle"),
        ({"settings": TableSettings(RULE_SETS["ez"]), "entropy": ENTROPY}, "betting_open"),
        ({"settings": SCRIPTED, "entropy": ENTROPY}, "betting_open"),
        ({"epoch": 10**6, "now": 10**6}, "cut_wanted"),
    ],
)
def test_the_promised_shoe_starts_whatever_changes_meanwhile(change, last):
    table = awaiting_cut()
    promised = table.events[-1].shoe
    step = table.advance(**change)
    assert (step[0], step[-1]) == ("shoe_started", last)
    assert table.events[-len(step)].shoe == promised
    assert table.verifies()


def test_a_house_seed_from_before_a_restore_deals_no_hand():
    """It may have been published in the time that was lost."""
    table = awaiting_cut()
    table.advance(epoch=10**6, now=10**6, entropy=ENTROPY)
    ended, (before, after) = table.named("shoe_ended")[-1], table.named("cut_wanted")
    assert (ended.shoe, ended.hands, ended.reason) == (before.shoe, 0, "new_epoch")
    assert after.seed_hash != before.seed_hash
