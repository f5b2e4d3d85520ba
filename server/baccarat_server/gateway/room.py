"""One table as this process sees it: its view, and what is worked out from that."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from baccarat_protocol.game.roads import Roads
from baccarat_protocol.wire.codecs import Codec
from baccarat_protocol.wire.events import ContestEvent, Event, UnknownEvent
from baccarat_protocol.wire.notices import Pool
from baccarat_protocol.wire.replies import Odds, Snapshot
from baccarat_protocol.wire.view import apply
from baccarat_server.gateway.broadcasts import Broadcasts
from baccarat_server.gateway.ranking import Ranking
from baccarat_server.gateway.stakes import StakeChecker
from baccarat_server.store.controls import Controls
from baccarat_server.store.tables import PublicTable
from baccarat_server.table.wallets import purse_in, wallet_of


class Room:
    view: Snapshot

    def __init__(self, table: PublicTable) -> None:
        self.name = table.view.table
        # Whether anyone has asked for it since the rooms were last swept.
        self.in_use = True
        self.broadcasts = Broadcasts()
        self._encoded_roads: dict[Codec, tuple[Roads, Raw]] = {}
        self.restart_from(table)

    @property
    def is_listed(self) -> bool:
        """Whether it belongs in the lobby: neither private nor on its way out."""
        return self.invite_digest is None and not self.controls.is_ending

    @property
    def current_odds(self) -> Odds | None:
        """The odds last counted, unless cards have been dealt since."""
        odds, view = self.odds, self.view
        return odds if odds and (odds.shoe, odds.position) == (view.shoe, view.position) else None

    def restart_from(self, table: PublicTable) -> None:
        self.pool: Pool | None = None
        self.ranking: Ranking | None = None
        # The `seq` of the contest's latest event, and the version of its entrants' new purses.
        self.contest_seq = self.entry_version = 0
        self.odds: Odds | None = None
        self.is_closed = table.closed
        # A view that an earlier release stored does not name its good roads.
        roads = table.view.roads
        self._set_view(replace(table.view, roads=roads.with_cells((), roads.ask)))
        self.take_controls(table.controls)

    def take_controls(self, controls: Controls) -> None:
        self.controls = controls
        self.title = controls.settings.title or self.name
        self.invite_digest = controls.settings.invite_digest
        self.view = replace(
            self.view,
            title=self.title,
            owner=controls.owner,
            dealer_id=controls.dealer_id,
            locked=controls.locked,
            chat=controls.settings.has_chat,
            squeezes=controls.settings.squeeze and not controls.settings.rules.real_cards,
        )
        self.is_closed &= controls.is_ending

    def apply(self, events: Sequence[Event | UnknownEvent]) -> None:
        wallet = self.wallet
        self._set_view(reduce(apply, events, self.view))
        if self.wallet != wallet:
            self.ranking = None
        for event in events:
            if isinstance(event, ContestEvent):
                self.contest_seq = event.seq

    def snapshot(self, codec: Codec, **fields: Any) -> Snapshot:
        """The view with these fields added, and its roads already in this encoding."""
        roads, cached = self.view.roads, self._encoded_roads.get(codec)
        if cached is None or cached[0] is not roads:
            cached = self._encoded_roads[codec] = roads, Raw(codec.encode(roads))
        leaderboard = self.ranking.leaderboard if self.ranking else None
        return replace(
            self.view, roads=cached[1], pool=self.pool, leaderboard=leaderboard, **fields
        )

    def _set_view(self, view: Snapshot) -> None:
        self.view = view
        self.stake_checker = StakeChecker(view.rules, view.spots)
        self.wallet = wallet_of(view)
        self.purse = purse_in(self.wallet)
