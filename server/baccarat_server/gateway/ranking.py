"""A contest's ranking between two hands: the leaderboard, and each entrant's own place."""

from collections import Counter
from collections.abc import Mapping

from baccarat_protocol.wire.notices import Entrant, Leaderboard, Place
from baccarat_protocol.wire.replies import Snapshot


class Ranking:
    """Entrants with equal chips have one Place between them, so it is encoded once."""

    def __init__(self, view: Snapshot, nets: Mapping[str, int], leaders: tuple[Entrant, ...]):
        contest = view.contest
        assert contest
        heading = view.table, contest.number, contest.played
        self.leaderboard = Leaderboard(*heading, len(nets), leaders)
        self._nets = nets
        self._places: dict[int | None, Place] = {}
        holders, rank = Counter(nets.values()), 1
        levels = sorted(holders, reverse=True)
        for above, net, below in zip([None, *levels], levels, [*levels[1:], None], strict=False):
            chips = contest.chips + net
            self._places[net] = Place(
                *heading,
                rank=rank,
                chips=chips,
                shared_with=holders[net] - 1,
                behind=None if above is None else above - net,
                ahead=None if below is None else net - below,
                out=chips < view.rules.min_bet,
            )
            rank += holders[net]

    def place_of(self, player: str) -> Place | None:
        return self._places.get(self._nets.get(player))
