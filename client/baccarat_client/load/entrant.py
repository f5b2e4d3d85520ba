"""A bot that plays only in the contest, and holds each place that it is told to its own books."""

from baccarat_client.load.plan import Assignment
from baccarat_client.load.player import Player
from baccarat_client.load.shared import Shared
from baccarat_client.load.tally import FinalChips
from baccarat_client.session.updates import Update
from baccarat_protocol.game.money import dollars
from baccarat_protocol.wire.events import ContestHand, ContestStarted, Event, Result
from baccarat_protocol.wire.notices import Place
from baccarat_protocol.wire.replies import Snapshot


class Entrant(Player):
    """`_has_chips` once a snapshot has shown the contest. `_hand` is the latest counted."""

    def __init__(self, shared: Shared, assignment: Assignment) -> None:
        super().__init__(shared, assignment)
        self._has_chips = False
        self._hand: ContestHand | None = None
        self._place_told: Place | None = None
        self._awaits_place = False

    @property
    def busy(self) -> bool:
        return super().busy or self._awaits_place

    def tell(self, update: Update) -> None:
        if isinstance(update, Place):
            self._hear_place(update)
        elif (
            isinstance(update, Snapshot) and update.contest and self.online and not self._has_chips
        ):
            # A bot that was already owed a snapshot never gets the event `contest_started`.
            self.shared.tally.time("contest_start", self.shared.since(update.contest.started_at))
            self.on_snapshot(update, arriving=False)
        else:
            super().tell(update)

    def on_event(self, event: Event) -> None:
        if isinstance(event, ContestStarted):
            self._books.bankroll = event.chips
        elif isinstance(event, ContestHand) and self._place_told:
            self._hand, self._awaits_place = event, True
        super().on_event(event)

    def on_snapshot(self, snapshot: Snapshot, arriving: bool) -> None:
        self._has_chips = snapshot.contest is not None
        if snapshot.place:
            self._place_told, self._awaits_place = snapshot.place, False
        super().on_snapshot(snapshot, arriving)

    def on_last_snapshot(self, snapshot: Snapshot) -> None:
        if self._place_told and self.session.welcome:
            final = FinalChips(self._books.bankroll, self._place_told)
            self.shared.tally.entrants[self.session.welcome.player_id] = final
        super().on_last_snapshot(snapshot)

    def _window_opens(self, round: int, since: int, closes_at: int) -> None:
        view, chips = self.shared.tables[self.table].view, self._books.bankroll
        if view.contest and (chips is None or chips >= view.rules.min_bet):
            super()._window_opens(round, since, closes_at)
        else:
            self._round = round

    def _hear_place(self, place: Place) -> None:
        shared, hand, chips = self.shared, self._hand, self._books.bankroll
        self._place_told = place
        if not (hand and self._awaits_place and place.played == hand.played):
            return
        self._awaits_place = False
        match shared.tables[self.table].outcomes.get(hand.round):
            case Result(at=at), _:
                shared.tally.time("place", shared.since(at))
        if chips is not None and place.chips != chips:
            told = f"{dollars(place.chips)} after hand {place.played}, not {dollars(chips)}"
            shared.tally.note("wrong_places", f"bot {self.assignment.number + 1} was told {told}")
