"""Holds a cut shoe to the house seed that was committed to before the cut."""

from baccarat_protocol.game import fairness
from baccarat_protocol.wire.claims import Mismatch, unhex
from baccarat_protocol.wire.events import CutWanted, ShoeCut, ShoeEnded, ShoeStarted
from baccarat_protocol.wire.replies import Snapshot


class CutCheck:
    """`_cut` is that of shoe `_shoe`, the latest. `_wanted` is for the shoe after it.

    `_asked` is the latest request seen, which a snapshot from before it does not take back.
    """

    def __init__(self) -> None:
        self._shoe: int | None = None
        self._cut: ShoeCut | None = None
        self._wanted: CutWanted | None = None
        self._asked: CutWanted | None = None

    def pin(self, snapshot: Snapshot) -> None:
        if snapshot.shoe == self._shoe and snapshot.cut != self._cut:
            raise Mismatch("cut", "its cut changed")
        self._take_shoe(snapshot)
        self._wanted = None
        if snapshot.cut_wanted:
            self.ask(snapshot.cut_wanted)

    def ask(self, wanted: CutWanted) -> None:
        if self._wanted:
            raise Mismatch("cut", f"a cut was asked for again before shoe {self._wanted.shoe}")
        self._require_as_asked(wanted.shoe, wanted)
        self._wanted = self._asked = wanted

    def start(self, started: ShoeStarted, live: bool) -> None:
        """Only the `live` stream has `cut_wanted`."""
        if self._wanted and self._wanted.shoe != started.shoe:
            raise Mismatch("cut", f"the cut was asked for shoe {self._wanted.shoe}")
        if live and started.cut and not self._wanted:
            raise Mismatch("cut", "it is called cut, but no house seed was committed to first")
        self._take_shoe(started)
        self._wanted = None

    def end(self, ended: ShoeEnded) -> None:
        cut = self._cut
        if ended.for_cut and (cut or ended.hands):
            raise Mismatch("cut", "only an uncut shoe with no hand dealt is set aside for a cut")
        if cut is None:
            if ended.house_seed is not None:
                raise Mismatch("cut", "it has a house seed, but did not start as a cut shoe")
            return
        house_seed = unhex("cut", ended.house_seed or "", "the house seed", fairness.SEED_BYTES)
        if fairness.seed_hash(house_seed) != cut.seed_hash:
            raise Mismatch("cut", "its house seed is not the one committed to before the cut")
        if fairness.cut_seed(house_seed, bytes.fromhex(cut.entropy)).hex() != ended.seed:
            raise Mismatch("cut", "its seed does not come from the house seed and the cut")

    def _take_shoe(self, shoe: ShoeStarted | Snapshot) -> None:
        self._shoe, self._cut = shoe.shoe, shoe.cut or None
        if self._cut is None:
            return
        if shoe.rules.scripted:
            raise Mismatch("cut", "a scripted shoe cannot be cut")
        unhex("cut", self._cut.entropy, "the cut's entropy", fairness.ENTROPY_BYTES)
        unhex("cut", self._cut.seed_hash, "the house seed's hash")
        self._require_as_asked(shoe.shoe, self._cut)

    def _require_as_asked(self, shoe: int, later: ShoeCut | CutWanted) -> None:
        if (asked := self._asked) is None or asked.shoe != shoe:
            return
        if (later.seed_hash, later.player_id) != (asked.seed_hash, asked.player_id):
            raise Mismatch(
                "cut", "the house seed or the cutter changed after the cut was asked for"
            )
