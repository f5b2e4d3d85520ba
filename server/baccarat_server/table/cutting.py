"""The cut: when the dealer asks for one, how long it waits, and the seed that comes of it."""

from baccarat_protocol.game import fairness
from baccarat_protocol.wire.events import CutWanted, ShoeCut
from baccarat_protocol.wire.replies import Snapshot
from baccarat_server.table.state import Facts, Notes, Secret

CEREMONY_MS = 8_000
ANSWER_MS = 3_000


def ask(table: str, seq: int, shoe: int, house_seed: bytes, facts: Facts) -> CutWanted | None:
    """None if there is nobody to ask, or nothing to cut."""
    if not _can_ask(facts):
        return None
    assert facts.cutter
    ceremony = facts.settings.rules.reshuffle == "cut_card"
    closes_at = facts.now + (CEREMONY_MS if ceremony else ANSWER_MS)
    promise = fairness.seed_hash(house_seed)
    return CutWanted(
        table, seq, shoe, facts.cutter.player_id, facts.cutter.name, promise, closes_at, ceremony
    )


def answer(wanted: CutWanted, facts: Facts) -> ShoeCut | None:
    if facts.entropy is None or not _is_shuffled(facts):
        return None
    return ShoeCut(wanted.player_id, wanted.name, facts.entropy, wanted.seed_hash)


def secret_of(house_seed: bytes, cut: ShoeCut | None, facts: Facts) -> Secret:
    if cut is None:
        return Secret(house_seed, facts.settings.script)
    return Secret(fairness.cut_seed(house_seed, bytes.fromhex(cut.entropy)), (), house_seed)


def gives_way(view: Snapshot, notes: Notes, facts: Facts) -> bool:
    """Whether an idle table's shoe is uncut and unplayed, and someone has come who can cut."""
    return view.cut is None and not notes.hands and _can_ask(facts)


def _can_ask(facts: Facts) -> bool:
    return facts.cutter is not None and not facts.paused and _is_shuffled(facts)


def _is_shuffled(facts: Facts) -> bool:
    rules = facts.settings.rules
    return not (rules.scripted or rules.real_cards)
